<script lang="ts">
  /** Code stands between backticks. */
  let { text }: { text: string } = $props();

  /** A date or a name reads badly when it breaks at a hyphen. */
  const MAX_UNBROKEN = 20;
</script>

{#each text.split('`') as part, index (index)}{#if index % 2}<code class={{ whole: part.length <= MAX_UNBROKEN }}>
      {part}
    </code>{:else}{part}{/if}{/each}

<style>
  code {
    font-size: 0.93em;
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .whole {
    white-space: nowrap;
  }
</style>
