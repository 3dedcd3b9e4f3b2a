<script lang="ts">
  import { clipboard } from '../share/clipboard.svelte';

  let { text, label = 'Copy', disabled = false }: { text: string; label?: string; disabled?: boolean } = $props();

  const SHOWN_MS = 1500;

  let result = $state.raw<{ text: string; isCopied: boolean }>();
  const shown = $derived.by(() => {
    if (result?.text !== text) return label;
    return result.isCopied ? 'Copied' : 'Not allowed';
  });

  async function copy() {
    const own = { text, isCopied: await clipboard.write(text) };
    result = own;
    setTimeout(() => result === own && (result = undefined), SHOWN_MS);
  }
</script>

<button class="button" {disabled} onclick={copy} aria-live="polite">{shown}</button>
