<script lang="ts">
  import { untrack } from 'svelte';
  import MarkedText from '../controls/MarkedText.svelte';
  import { readableInstant } from '../run/wording';
  import type { Backfill } from './backfill.svelte';

  let {
    backfill,
    selected,
    onselect,
  }: { backfill: Backfill; selected?: string | null; onselect: (logicalDate: string) => void } = $props();

  const ROW_HEIGHT = 23;
  /** Only the rows in sight are drawn, since there may be thousands. */
  const DRAWN = 40;

  let scroller: HTMLElement;
  let scrollTop = $state(0);
  const { dates, rows } = $derived(backfill);
  const firstDrawn = $derived(Math.max(Math.min(Math.floor(scrollTop / ROW_HEIGHT) - 5, dates.length - DRAWN), 0));
  const selectedIndex = $derived(dates.indexOf(selected ?? ''));
  /** A run without an interval starts at its logical date, which leaves two columns nothing to tell. */
  const hasIntervals = $derived(rows.some((row) => row?.length));
  /** Those of the range before may still be there. */
  const rowAt = (index: number) => (rows[index]?.logicalDate === dates[index] ? rows[index] : undefined);
  const time = (instant: string) => readableInstant(instant).replace(' UTC', '');

  $effect(() => {
    const start = firstDrawn;
    untrack(() => backfill.show(start, start + DRAWN));
  });

  $effect(() => {
    if (selectedIndex < 0) return;
    const [top, room] = [selectedIndex * ROW_HEIGHT, scroller.clientHeight - 2 * ROW_HEIGHT];
    scroller.scrollTop = Math.min(
      top,
      Math.max(
        untrack(() => scrollTop),
        top - room,
      ),
    );
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls, so the keyboard must reach it.) -->
<div
  class="scroller"
  tabindex="0"
  bind:this={scroller}
  onscroll={() => (scrollTop = scroller.scrollTop)}
  style:--row="{ROW_HEIGHT}px"
>
  <div class="line head hint">
    <span class="time">Logical date (UTC)</span>
    {#if hasIntervals}<span class="time detail">Starts at (UTC)</span><span class="detail">Interval</span>{/if}
    <span class="changes">What changes in the output</span>
  </div>
  <div
    class="mono"
    data-testid="runs"
    style:padding-top="{firstDrawn * ROW_HEIGHT}px"
    style:height="{dates.length * ROW_HEIGHT}px"
  >
    {#each dates.slice(firstDrawn, firstDrawn + DRAWN) as logicalDate, index (logicalDate)}
      {const row = $derived(rowAt(firstDrawn + index))}
      <button
        class={['line', { problem: row?.failure }]}
        tabindex="-1"
        aria-current={logicalDate === selected}
        onclick={() => onselect(logicalDate)}
      >
        <span class="time">{time(logicalDate)}</span>
        {#if hasIntervals}<span class="time detail">{row && time(row.startsAt)}</span><span class="detail">
            {row?.length}
          </span>{/if}
        <span class="changes">
          {#if row?.failure}✕ {row.failure}{:else if row}<MarkedText parts={row.parts} />{/if}
        </span>
      </button>
    {/each}
  </div>
</div>

<style>
  .scroller {
    flex: 1;
    min-height: calc(2 * var(--row));
    container-type: inline-size;
    overflow: auto;
    overflow-anchor: none;
  }

  .line {
    display: flex;
    gap: 8px;
    width: 100%;
    height: var(--row);
    padding-inline: 14px;
    font-size: 12.5px;
    line-height: var(--row);
    text-align: left;
  }

  .head {
    position: sticky;
    top: 0;
    background: var(--page);
  }

  span {
    flex: 0 0 64px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
  }

  .time {
    flex-basis: 148px;
  }

  .changes {
    flex: 1;
  }

  @container (max-width: 600px) {
    .detail {
      display: none;
    }
  }

  button:hover {
    background: var(--panel);
  }

  button[aria-current='true'] {
    background: var(--accent-soft);
  }
</style>
