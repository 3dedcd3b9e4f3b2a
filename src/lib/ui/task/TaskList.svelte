<script lang="ts">
  import type { CallbackSummary, Outline, TaskSummary } from '../../airflow/load/outline';
  import type { Place } from '../../airflow/place';
  import { callbackNameIn } from '../../airflow/task/definition';
  import { defaultScenario } from '../../scenario/scenario';
  import TextField from '../controls/TextField.svelte';
  import RunBar from '../folder/RunBar.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import Choices from './Choices.svelte';
  import Instances from './Instances.svelte';

  let { outline, onreveal }: { outline: Outline; onreveal: (place: Place) => void } = $props();

  const playground = getPlayground();
  const { scenario } = $derived(playground);
  const { tasks, callbacks, chosen } = $derived(outline);
  const task = $derived(tasks[chosen]);
  const hasSeveralDags = $derived(tasks.some(({ dagId }) => dagId !== tasks[0].dagId));
  const callbackName = $derived(callbackNameIn(scenario.field));
  const callback = $derived(
    callbacks.find(({ name, dagId, taskId }) => name === callbackName && dagId === task?.dagId && taskId === task.id),
  );
  const isOfDag = $derived(callback?.name.startsWith('dag.'));
  const hasException = $derived(!!callback && /^(email|on_(failure|retry))/.test(callback.name));
  /** A folder's side panel lists the tasks and notifiers, though not the emails. */
  const isListedBeside = $derived(scenario.dagPath !== null && !playground.embedding);
  const offered = $derived(callbacks.filter(({ notifier }) => !isListedBeside || notifier === null));

  const inDag = (dagId: string, name: string) => (hasSeveralDags ? `${dagId} / ${name}` : name);

  function choose(dagId: string, taskId: string, field: string) {
    const isSameTask = dagId === task?.dagId && taskId === task.id;
    playground.update({ dagId, taskId, field, ...(!isSameTask && { mapIndex: 0 }) });
  }

  function taskChoice({ id, dagId, operator, instances, hasTemplates }: TaskSummary, index: number) {
    return {
      text: inDag(dagId, id),
      badge: instances && `× ${instances.count ?? '?'}`,
      title: [operator, instances && 'mapped', !hasTemplates && 'no templates'].filter(Boolean).join(', '),
      isChosen: index === chosen && !callback,
      isPlain: !hasTemplates,
      choose: () => choose(dagId, id, defaultScenario().field),
    };
  }

  function callbackChoice(one: CallbackSummary) {
    const { name, notifier, dagId, taskId, field } = one;
    const hasNamesake = callbacks.some((other) => other !== one && other.name === name && other.dagId === dagId);
    const text = notifier ? name.replace('_callback', '') : 'failure email';
    return {
      text: inDag(dagId, hasNamesake ? `${taskId} ${text}` : text),
      badge: notifier ?? undefined,
      isChosen: one === callback,
      choose: () => choose(dagId, taskId, field),
    };
  }
</script>

<div class={['stack', { beside: isListedBeside }]}>
  {#if !isListedBeside}<Choices label="Tasks" choices={tasks.map(taskChoice)} />{/if}
  <div class="row">
    {#if task}
      <p class="hint">
        <button class="link" title="Show in the file" onclick={() => onreveal((callback ?? task).place)}>
          {#if callback}
            {callback.notifier ?? 'The failure email'}
          {:else}
            {task.isMapped ? 'Mapped ' : ''}{task.operator}
          {/if}
        </button>
        {#if callback && !isOfDag}of <code>{task.id}</code>{/if}
        {isOfDag ? 'of the DAG' : 'in'} <code>{task.dagId}</code>.
      </p>
    {/if}
    {#if offered.length > 0}<Choices label="Callbacks" choices={offered.map(callbackChoice)} />{/if}
  </div>
  {#if task}
    {#if task.instances && !isOfDag}
      {#key `${task.dagId} ${task.id}`}<Instances {task} />{/key}
    {/if}
    {#if hasException && playground.shows('mocks')}
      <TextField
        label="Exception that the task failed with"
        isMultiline
        placeholder="ValueError: its message"
        value={scenario.exception}
        oninput={(exception) => playground.update({ exception })}
      />
    {/if}
  {/if}
</div>
{#if isListedBeside}<RunBar />{/if}

<style>
  .row {
    flex-wrap: wrap;
    justify-content: space-between;
    row-gap: 2px;
  }

  .row > :global(*) {
    min-width: 0;
  }

  .stack {
    gap: 5px;
    padding: 6px 14px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }

  /* The bar of its run follows. */
  .beside {
    padding-bottom: 0;
    border-bottom: 0;
  }
</style>
