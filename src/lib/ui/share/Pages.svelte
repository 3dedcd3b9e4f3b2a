<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';

  let { items, row, label }: { items: Item[]; row: Snippet<[Item, number]>; label: string } = $props();

  const PAGE_SIZE = 100;

  let count = $state(PAGE_SIZE);
  const left = $derived(items.length - count);
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class="stack" role="group" aria-label={label} tabindex="0">
  {#each items.slice(0, count) as item, index (index)}{@render row(item, index)}{/each}
  {#if left > 0}
    <button class="link" onclick={() => (count += PAGE_SIZE)}>
      Show {left > PAGE_SIZE ? `${PAGE_SIZE} more of ${left.toLocaleString('en-US')}` : `${left} more`}
    </button>
  {/if}
</div>

<style>
  div {
    max-height: 260px;
    overflow-y: auto;
  }
</style>
