<script lang="ts">
  let { count, isBad = false }: { count: number; isBad?: boolean } = $props();
</script>

{#if count > 0}<span class={{ bad: isBad }}>{count.toLocaleString('en-US')}</span>{/if}

<style>
  span {
    padding: 1px 6px;
    border-radius: 9px;
    background: var(--note-soft);
    color: var(--note);
    font-size: 11.5px;
    font-weight: 600;
  }

  .bad {
    background: var(--bad-soft);
    color: var(--bad);
  }
</style>
