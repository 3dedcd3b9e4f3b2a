<script lang="ts">
  let { label, text }: { label: string; text: string } = $props();

  /** A text area lays out all that it holds. */
  const MAX_SHOWN = 100_000;
</script>

<textarea
  class="input"
  aria-label={label}
  readonly
  rows="7"
  value={text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text}></textarea>

<style>
  textarea {
    white-space: pre;
    resize: vertical;
  }
</style>
