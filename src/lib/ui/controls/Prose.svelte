<script lang="ts">
  /** Code stands between backticks. */
  let { text }: { text: string } = $props();
</script>

{#each text.split('`') as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}

<style>
  code {
    font-size: 0.93em;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
</style>
