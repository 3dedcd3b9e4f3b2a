<script lang="ts" generics="Row">
  import type { Snippet } from 'svelte';

  /** The rows of the lower panel, some at a time. */
  let { label, rows, row }: { label: string; rows: Row[]; row: Snippet<[Row]> } = $props();

  const AT_A_TIME = 100;

  let shownCount = $state(AT_A_TIME);
</script>

<ul aria-label={label}>
  {#each rows.slice(0, shownCount) as one, index (index)}<li>{@render row(one)}</li>{/each}
  {#if rows.length > shownCount}
    <li>
      <button class="link more" onclick={() => (shownCount += AT_A_TIME)}>
        Show more of the other {(rows.length - shownCount).toLocaleString('en-US')}
      </button>
    </li>
  {/if}
</ul>

<style>
  ul {
    container-type: inline-size;
    margin: 0;
    padding: 0;
    overflow-y: auto;
    list-style: none;
  }

  li {
    border-bottom: 1px solid var(--line);
  }

  .more {
    margin: 6px 14px;
  }
</style>
