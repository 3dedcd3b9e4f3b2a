<script lang="ts">
  import { PLACEHOLDER } from '../scenario/secrets';
  import type { Persistence } from './state/persistence.svelte';
  import { getPlayground } from './state/playground.svelte';

  let { persistence }: { persistence: Persistence } = $props();

  const playground = getPlayground();
  const { scenario, undoable } = $derived(playground);
  const hasPlaceholders = $derived(
    scenario.withheld.length > 0 && JSON.stringify({ ...scenario, withheld: [] }).includes(PLACEHOLDER),
  );
</script>

<div>
  {#if persistence.linkProblem}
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
  {#if persistence.cannotSave}
    <div class="notice" role="status">
      <p>
        <strong>No draft is being kept.</strong> The browser's storage is full or blocked. Use Share to keep this work, or
        delete old drafts.
      </p>
    </div>
  {/if}
  {#if undoable}
    <div class="notice toast" role="status">
      <p>{undoable.done}</p>
      <button class="link" onclick={() => playground.update(undoable.restore)}>Undo</button>
      <button class="icon" aria-label="Dismiss" onclick={() => (playground.undoable = undefined)}>×</button>
    </div>
  {/if}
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

  .toast {
    position: fixed;
    z-index: 10;
    bottom: 16px;
    left: 50%;
    padding: 4px 6px 4px 14px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: 0 6px 20px #0003;
    translate: -50%;
  }
</style>
