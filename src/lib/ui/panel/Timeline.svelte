<script lang="ts">
  import type { Timeline } from '../../assist/runs';

  let { timeline, onselect }: { timeline: Timeline; onselect: (logicalDate: string) => void } = $props();

  const { slots, logicalDateAt, startsAt, interval, arePoints } = $derived(timeline);
  const isInInterval = (index: number) => !!interval && index >= interval[0] && index + 1 <= interval[1];
  /** A point is drawn in the middle of its slot. */
  const shareOf = (position: number) => Math.min((position + (arePoints ? 0.5 : 0)) / slots.length, 1);

  const markers = $derived(
    [
      { name: 'logical date', kind: 'logical', share: shareOf(logicalDateAt) },
      { name: 'task starts', kind: 'starts', share: shareOf(startsAt) },
    ]
      .filter(({ share }) => !Number.isNaN(share))
      .sort((one, other) => one.share - other.share),
  );
  /** The names face away from each other where both have room. Otherwise each has a line, and faces the middle. */
  const sharesLine = $derived(markers.length === 2 && markers[0].share > 0.33 && markers[1].share < 0.67);
</script>

<div class={['timeline', { points: arePoints }]} data-testid="timeline">
  <div class="markers">
    {#each markers as { name, kind, share }, index (kind)}
      {const facesLeft = $derived(sharesLine ? index === 0 : share > 0.5)}
      <span
        class={[kind, { 'faces-left': facesLeft }]}
        style:grid-row={sharesLine ? 1 : index + 1}
        style:--at="{100 * share}%"
      >
        {name}
      </span>
    {/each}
  </div>
  <div class="slots">
    {#each slots as { logicalDate, label, length, clockChange }, index (index)}
      {const change = $derived(clockChange && `${length}: clocks go ${clockChange}`)}
      <button
        tabindex="-1"
        title="Show the run of {label}"
        aria-current={index === logicalDateAt}
        onclick={() => onselect(logicalDate)}
      >
        {#if arePoints}
          <span class="point"></span>
        {:else}
          <span class={['bar', { interval: isInInterval(index), changes: change }]}>
            {[isInInterval(index) && 'data interval', change].filter(Boolean).join(', ')}
          </span>
        {/if}
        <span class="hint">
          {label}
          {#if arePoints && change}<span class="changes">next in {change}</span>{/if}
        </span>
      </button>
    {/each}
  </div>
</div>

<style>
  .timeline {
    flex: none;
    padding: 6px 14px 4px;
    container-type: inline-size;
  }

  .markers {
    display: grid;
    grid-template-columns: 100%;
    color: var(--accent);
    font-size: 12px;
    font-weight: 600;
    line-height: 18px;
  }

  .markers > span {
    position: relative;
    grid-column: 1;
    justify-self: start;
    margin-left: var(--at);
    padding-left: 9px;
    white-space: nowrap;
  }

  .markers > .faces-left {
    justify-self: end;
    margin: 0 calc(100% - var(--at)) 0 0;
    padding: 0 9px 0 0;
  }

  .markers > span::before {
    content: '';
    position: absolute;
    bottom: 3px;
    left: -5px;
    border: solid transparent;
    border-width: 7px 5px 0;
    border-top-color: currentColor;
  }

  .markers > .faces-left::before {
    left: calc(100% - 5px);
  }

  .starts {
    color: var(--good);
  }

  .slots {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    grid-template-rows: auto auto;
    gap: 2px;
    font-size: 12px;
  }

  button {
    display: grid;
    grid-row: span 2;
    grid-template: subgrid / 100%;
    text-align: left;
  }

  .hint {
    align-self: start;
    padding-right: 6px;
    font-size: inherit;
  }

  .bar {
    display: grid;
    place-items: center;
    min-height: 24px;
    border-radius: 5px;
    background: var(--track);
    line-height: 1.15;
    overflow-wrap: anywhere;
    text-align: center;
  }

  button:hover .bar:not(.interval) {
    background: var(--accent-soft);
  }

  .changes {
    border-radius: 5px;
    background: var(--note-soft);
    color: var(--note);
  }

  .interval {
    background: var(--accent);
    color: var(--on-accent);
  }

  .points .slots {
    column-gap: 0;
  }

  .points button {
    text-align: center;
  }

  .points .hint {
    padding-inline: 3px;
  }

  .points .changes {
    display: block;
  }

  .point {
    display: grid;
    place-items: center;
    height: 24px;
    background: linear-gradient(var(--line) 0 0) center / 100% 2px no-repeat;
  }

  .point::before {
    content: '';
    width: 8px;
    height: 8px;
    border: 2px solid var(--muted);
    border-radius: 50%;
    background: var(--page);
  }

  button:hover .point::before {
    border-color: var(--accent);
  }

  [aria-current='true'] .point::before {
    border-color: var(--accent);
    background: var(--accent);
    box-shadow: 0 0 0 4px var(--accent-soft);
  }

  [aria-current='true'] .hint {
    color: var(--accent);
    font-weight: 600;
  }

  @container (max-width: 480px) {
    .slots {
      font-size: 11px;
    }
  }
</style>
