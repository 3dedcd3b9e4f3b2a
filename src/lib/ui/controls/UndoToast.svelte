<script lang="ts">
  import { getPlayground } from '../state/playground.svelte';

  const { history } = getPlayground();
  const step = $derived(history.steps.at(-1));
  const undone = $derived(history.undone.at(-1));
</script>

{#if (step || undone) && !history.isDismissed}
  <div role="status">
    <p>{step?.done ?? `Undone: ${undone?.done}`}</p>
    {#if undone}
      <button class="link" title={undone.done} data-once onclick={() => history.redo()}>Redo</button>
    {/if}
    {#if step}<button class="link" data-once onclick={() => history.undo()}>Undo</button>{/if}
    <button class="icon" aria-label="Dismiss" onclick={() => (history.isDismissed = true)}>×</button>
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
