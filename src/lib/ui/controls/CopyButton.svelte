<script lang="ts">
  let { text, label = 'Copy', disabled = false }: { text: string; label?: string; disabled?: boolean } = $props();

  let result = $state<string>();

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      result = 'Copied';
    } catch {
      result = 'Not allowed';
    }
    setTimeout(() => (result = undefined), 1500);
  }
</script>

<button class="button" {disabled} onclick={copy} aria-live="polite">{result ?? label}</button>
