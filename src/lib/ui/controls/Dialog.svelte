<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, onclose, children }: { title: string; onclose: () => void; children: Snippet } = $props();

  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    // The browser gives the focus back when a dialog closes, but not when it is taken out of the page.
    return () => opener?.focus();
  });
</script>

<dialog bind:this={dialog} aria-labelledby={id} closedby="any" {onclose}>
  <div class="stack">
    <div class="row">
      <h2 {id}>{title}</h2>
      <button class="icon" aria-label="Close" onclick={() => dialog.close()}>×</button>
    </div>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    --margin: min(64px, 5dvh);
    width: min(520px, 100vw - 24px);
    max-width: none;
    max-height: calc(100dvh - 2 * var(--margin));
    margin-top: var(--margin);
    padding: 14px 18px 18px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--page);
    box-shadow: 0 12px 40px #0003;
    color: inherit;
  }

  dialog::backdrop {
    background: #0004;
  }

  h2 {
    flex: 1;
    font-size: 15px;
  }
</style>
