<script lang="ts">
  import type { Timeline } from '../../assist/runs';

  let { timeline, onselect }: { timeline: Timeline; onselect: (logicalDate: string) => void } = $props();

  const { slots, logicalDateAt, startsAt, interval } = $derived(timeline);
  const isInInterval = (index: number) => !!interval && index >= interval[0] && index + 1 <= interval[1];
  const left = (position: number) => `${(100 * position) / slots.length}%`;
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls, so the keyboard must reach it.) -->
<div class="timeline" data-testid="timeline" tabindex="0">
  <div class="markers">
    {#if logicalDateAt === startsAt}
      <span style:left={left(startsAt)}>▾ logical date, <span class="starts">and the task starts</span></span>
    {:else}
      {#if !Number.isNaN(logicalDateAt)}<span style:left={left(logicalDateAt)}>▾ logical date</span>{/if}
      <span class="starts" style:left={left(startsAt)}>▾ task starts</span>
    {/if}
  </div>
  <div class="slots">
    {#each slots as { logicalDate, label, length, clockChange }, index (index)}
      <button
        tabindex="-1"
        title="Show the run of {label}"
        aria-current={index === logicalDateAt}
        onclick={() => onselect(logicalDate)}
      >
        <span class={['bar', { interval: isInInterval(index), changes: clockChange }]}>
          {[isInInterval(index) && 'data interval', clockChange && `${length}: clocks go ${clockChange}`]
            .filter(Boolean)
            .join(', ')}
        </span>
        <span class="hint">{label}</span>
      </button>
    {/each}
  </div>
</div>

<style>
  .timeline {
    flex: none;
    padding: 6px 14px 4px;
    overflow-x: auto;
  }

  .markers,
  .slots {
    min-width: 700px;
  }

  .markers {
    position: relative;
    height: 20px;
    color: var(--accent);
    font-size: 12px;
    font-weight: 600;
  }

  .markers > span {
    position: absolute;
    margin-left: -3px;
    white-space: nowrap;
  }

  .starts {
    color: var(--good);
  }

  .slots {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 2px;
  }

  button {
    text-align: left;
  }

  .bar {
    display: block;
    height: 24px;
    padding-inline: 4px;
    border-radius: 5px;
    background: var(--track);
    font-size: 12px;
    line-height: 24px;
    overflow: hidden;
    text-align: center;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  button:hover .bar:not(.interval) {
    background: var(--accent-soft);
  }

  .changes {
    background: var(--note-soft);
    color: var(--note);
  }

  .interval {
    background: var(--accent);
    color: var(--on-accent);
  }

  [aria-current='true'] .hint {
    color: var(--accent);
    font-weight: 600;
  }
</style>
