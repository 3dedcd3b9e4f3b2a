<script lang="ts" generics="Row extends { key: string }">
  import { untrack, type Snippet } from 'svelte';

  interface Props {
    label: string;
    /** Only those in sight and near it are in the page. */
    rows: Row[];
    /** The key of the row to bring into sight, whenever it changes. */
    current?: string;
    /** One button. */
    row: Snippet<[Row]>;
  }

  let { label, rows, current, row }: Props = $props();

  const ROW_HEIGHT = 28;
  const SPARE_ROWS = 15;

  let view: HTMLElement;
  let scrollTop = $state(0);
  let height = $state(0);
  const visibleCount = $derived(Math.ceil(height / ROW_HEIGHT));
  const top = $derived(Math.min(Math.floor(scrollTop / ROW_HEIGHT), rows.length - visibleCount));
  const first = $derived(Math.max(top - SPARE_ROWS, 0));

  const isVisible = $derived(height > 0);
  const hasCurrent = $derived(rows.some(({ key }) => key === current));

  $effect(() => {
    if (!isVisible || !hasCurrent || current === undefined) return;
    untrack(() => {
      const offset = rows.findIndex(({ key }) => key === current) * ROW_HEIGHT;
      if (offset + ROW_HEIGHT <= view.scrollTop || offset >= view.scrollTop + height)
        view.scrollTop = offset - height / 2;
    });
  });

  function moveFocus(event: KeyboardEvent) {
    const item = (event.target as Element).closest('li');
    const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
    if (!next) return;
    event.preventDefault();
    next.querySelector('button')?.focus();
  }
</script>

<div bind:this={view} bind:clientHeight={height} onscroll={(event) => (scrollTop = event.currentTarget.scrollTop)}>
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions (The keys come from its buttons.) -->
  <ul
    aria-label={label}
    style:height="{rows.length * ROW_HEIGHT}px"
    style:padding-top="{first * ROW_HEIGHT}px"
    onkeydown={moveFocus}
  >
    {#each rows.slice(first, first + visibleCount + 2 * SPARE_ROWS) as one, index (one.key)}
      <li style:height="{ROW_HEIGHT}px" aria-posinset={first + index + 1} aria-setsize={rows.length}>
        {@render row(one)}
      </li>
    {/each}
  </ul>
</div>

<style>
  div {
    flex: 0 1 auto;
    max-height: var(--list-height, 60vh);
    margin-inline: -14px;
    overflow-y: auto;
    overflow-anchor: none;
  }

  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li :global(button) {
    position: relative;
    display: flex;
    align-items: center;
    gap: 6px;
    width: 100%;
    height: 100%;
    padding-inline: calc(14px + var(--depth, 0) * 16px) 14px;
    text-align: left;
    white-space: nowrap;
  }

  li :global(button:hover) {
    background: var(--sunken);
  }

  li :global(button[aria-current='true']) {
    background: var(--accent-soft);
    font-weight: 600;
  }

  li :global(button::before) {
    flex: none;
    width: 12px;
    color: var(--muted);
    font-size: 11px;
  }

  li :global(button[aria-expanded='false']::before) {
    content: '▸' / '';
  }

  li :global(button[aria-expanded='true']::before) {
    content: '▾' / '';
  }

  li :global(.name) {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
