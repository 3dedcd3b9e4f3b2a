<script lang="ts">
  import { getPlayground } from '../state/playground.svelte';

  const playground = getPlayground();
  const { undoable } = $derived(playground);
</script>

{#if undoable}
  <div role="status">
    <p>{undoable.done}</p>
    <button class="link" onclick={() => playground.update(undoable.restore)}>Undo</button>
    <button class="icon" aria-label="Dismiss" onclick={() => (playground.undoable = undefined)}>×</button>
  </div>
{/if}

<style>
  div {
    position: fixed;
    z-index: 10;
    bottom: 16px;
    left: 50%;
    display: flex;
    align-items: center;
    gap: 14px;
    width: max-content;
    max-width: calc(100vw - 24px);
    padding: 4px 6px 4px 14px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: 0 6px 20px #0003;
    translate: -50%;
  }

  p {
    overflow-wrap: anywhere;
  }
</style>
