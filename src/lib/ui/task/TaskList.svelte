<script lang="ts">
  import type { Outline, TaskSummary } from '../../airflow/load/outline';
  import type { Place } from '../../airflow/place';
  import { defaultScenario } from '../../scenario/scenario';
  import { getPlayground } from '../state/playground.svelte';

  let { outline, onreveal }: { outline: Outline; onreveal: (place: Place) => void } = $props();

  /** More than this go into a menu. */
  const MAX_BUTTONS = 24;

  const playground = getPlayground();
  const { tasks, chosen } = $derived(outline);
  const task = $derived(tasks[chosen]);
  const hasSeveralDags = $derived(tasks.some(({ dagId }) => dagId !== tasks[0].dagId));

  const labelOf = ({ id, dagId, isMapped }: TaskSummary) =>
    `${hasSeveralDags ? `${dagId} / ` : ''}${id}${isMapped ? ' [ ]' : ''}`;
  const choose = ({ id, dagId }: TaskSummary) =>
    playground.update({ taskId: id, dagId, field: defaultScenario().field });
</script>

<div class="stack">
  {#if tasks.length > MAX_BUTTONS}
    <select
      class="input"
      aria-label="Tasks"
      value={chosen}
      onchange={({ currentTarget }) => choose(tasks[currentTarget.selectedIndex])}
    >
      {#each tasks as one, index (index)}<option value={index}>{labelOf(one)}</option>{/each}
    </select>
  {:else}
    <div class="tasks" role="group" aria-label="Tasks">
      {#each tasks as one, index (index)}
        <button
          class={['button mono', { plain: !one.hasTemplates }]}
          aria-pressed={index === chosen}
          title="{one.operator}{one.isMapped ? ', mapped' : one.hasTemplates ? '' : ', no templates'}"
          onclick={() => choose(one)}
        >
          {labelOf(one)}
        </button>
      {/each}
    </div>
  {/if}
  {#if task}
    <p class="hint">
      <button class="link" title="Show in the file" onclick={() => onreveal(task.place)}>
        {task.isMapped ? 'Mapped ' : ''}{task.operator}
      </button>
      in <code>{task.dagId}</code>.
    </p>
  {/if}
</div>

<style>
  .stack {
    gap: 4px;
    padding: 10px 14px 6px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }

  .tasks {
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
  }

  .button {
    max-width: 100%;
    min-height: 26px;
    padding: 2px 9px;
    overflow: hidden;
    font: 12.5px var(--mono);
    text-overflow: ellipsis;
  }

  .plain {
    border-style: dashed;
    color: var(--muted);
  }

  [aria-pressed='true'] {
    border: 1px solid var(--accent);
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
