<script lang="ts">
  import { clipboard } from '../share/clipboard.svelte';

  interface Props {
    text: string;
    label?: string;
    disabled?: boolean;
    /** A link is quieter, for where there are many. */
    look?: 'button' | 'link';
  }

  let { text, label = 'Copy', disabled = false, look = 'button' }: Props = $props();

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

<button class={look} {disabled} onclick={copy} aria-live="polite">{shown}</button>
