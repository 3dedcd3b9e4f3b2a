<script lang="ts">
  import { readableInstant } from '../run/wording';
  import { getPlayground } from '../state/playground.svelte';

  // In a folder the side panel mostly lists DAGs, so the output says which run it is of.
  const playground = getPlayground();
  const run = $derived(playground.answer?.run);
  const isLastRun = $derived(playground.notes.lastRun?.shown === playground.scenario.logicalDate);
</script>

{#snippet step(label: string, sign: string, logicalDate: string | null)}
  <button
    class="icon"
    aria-label={label}
    title={label}
    disabled={!logicalDate}
    onclick={() => playground.update({ logicalDate })}
  >
    {sign}
  </button>
{/snippet}

{#if run?.type}
  <div role="group" aria-label="Run shown">
    {@render step('Show the run before', '‹', run.previousRun)}
    <strong>{readableInstant(run.logicalDate) || 'No logical date'}</strong>
    {@render step('Show the run after', '›', run.nextRun)}
    <span class="hint">{isLastRun ? 'its last' : run.type}, try {playground.scenario.tryNumber}</span>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 2px;
    padding: 0 14px 3px 6px;
    font-size: 12.5px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }
</style>
