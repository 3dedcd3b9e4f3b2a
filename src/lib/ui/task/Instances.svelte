<script lang="ts">
  import type { TaskSummary } from '../../airflow/load/outline';
  import type { Outcome } from '../../airflow/outcome';
  import { MAX_LISTED_INSTANCES } from '../../airflow/task/definition';
  import { shownText } from '../../assist/wording';
  import { follow } from '../state/assistance.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import Choices from './Choices.svelte';

  let { task }: { task: TaskSummary } = $props();

  const MAX_LABEL_LENGTH = 80;

  const playground = getPlayground();
  const { scenario } = $derived(playground);
  const { count, unknown, missingXComs } = $derived(task.instances!);

  let labels = $state.raw<Outcome[]>([]);
  follow('instanceLabels', (outcomes) => (labels = outcomes));

  function labelOf(index: number): string {
    const label = labels[index] && shownText(labels[index], scenario);
    return label ? `${index}: ${label.slice(0, MAX_LABEL_LENGTH)}` : String(index);
  }

  const choices = $derived(
    Array.from({ length: Math.min(count ?? 0, MAX_LISTED_INSTANCES) }, (_, mapIndex) => ({
      text: labelOf(mapIndex),
      isChosen: mapIndex === scenario.mapIndex,
      choose: () => playground.update({ mapIndex }),
    })),
  );

  function addXComs({ taskId, isMapped }: (typeof missingXComs)[number]) {
    const added = isMapped
      ? ['"a"', '"b"'].map((value, mapIndex) => ({ taskId, mapIndex, value }))
      : [{ taskId, value: '["a", "b"]' }];
    playground.update({ xcoms: [...scenario.xcoms, ...added] });
  }

  function typeIndex({ currentTarget: box }: { currentTarget: HTMLInputElement }) {
    if (box.value && box.validity.valid) playground.update({ mapIndex: box.valueAsNumber });
  }
</script>

{#if count}
  <p class="hint">{count.toLocaleString('en-US')} instance{count > 1 ? 's' : ''}, by map index:</p>
  <Choices label="Instances" {choices} />
  {#if count > MAX_LISTED_INSTANCES}
    <label class="row hint">
      Any map index
      <input class="input" type="number" min="0" max={count - 1} value={scenario.mapIndex} oninput={typeIndex} />
    </label>
  {/if}
{:else if missingXComs.length > 0}
  <p class="hint">
    Its instances depend on what another task returns.
    {#each playground.shows('mocks') ? missingXComs : [] as missing (missing.taskId)}
      <button class="link" onclick={() => addXComs(missing)}>Add an XCom for {missing.taskId}</button>
    {/each}
  </p>
{:else}
  <p class="hint">{unknown ? `Its instances are not known: ${unknown}.` : 'It has no instances.'}</p>
{/if}

<style>
  .link {
    margin-right: 8px;
    overflow-wrap: anywhere;
  }

  input {
    width: 12ch;
  }
</style>
