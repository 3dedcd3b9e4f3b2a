<script lang="ts">
  import { PLACEHOLDER, stillWithheld } from '../scenario/scenario';
  import UndoToast from './controls/UndoToast.svelte';
  import type { Persistence } from './state/persistence.svelte';
  import { getPlayground } from './state/playground.svelte';

  let { persistence }: { persistence?: Persistence } = $props();

  const playground = getPlayground();
  const { scenario } = $derived(playground);
  const hasPlaceholders = $derived(stillWithheld(scenario).length > 0);

  function warnOfLoss(event: Event) {
    persistence?.flush();
    if (persistence?.saveProblem) event.preventDefault();
  }
</script>

<svelte:window onbeforeunload={warnOfLoss} />

<div>
  {#if persistence?.linkProblem}
    <div class="notice bad" role="alert">
      <p><strong>The link could not be opened.</strong> {persistence.linkProblem}</p>
      <button class="button" onclick={() => persistence.openLatest()}>Go to the playground</button>
    </div>
  {/if}
  {#if hasPlaceholders}
    <div class="notice" role="status">
      <p>
        <strong>Placeholders stand in for secrets.</strong>
        <code>{PLACEHOLDER}</code> is not the real value of: {scenario.withheld
          .slice(0, 12)
          .join('; ')
          .slice(0, 600)}{scenario.withheld.length > 12 ? '; and more' : ''}.
      </p>
    </div>
  {/if}
  {#if persistence?.saveProblem}
    <div class="notice" role="status">
      <p>
        <strong>No draft is being kept.</strong>
        {persistence.saveProblem === 'storage'
          ? "The browser's storage is full or blocked. Use Share to keep this work, or delete old drafts."
          : 'Part of the page could not be loaded. Your work is safe in this tab: reload once you are online.'}
      </p>
    </div>
  {/if}
  <UndoToast />
</div>

<style>
  .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 14px;
    padding: 8px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--note-soft);
    overflow-wrap: anywhere;
  }

  strong {
    color: var(--note);
  }

  .bad {
    background: var(--bad-soft);
  }

  .bad strong {
    color: var(--bad);
  }
</style>
