<script lang="ts">
  import { cityOf } from '../../assist/wording';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { readableInstant } from './wording';

  const playground = getPlayground();
  const run = $derived(playground.answer?.run);
  const problem = $derived(playground.problemAt('logicalDate'));
  const hasRun = $derived(!playground.hasProblemIn('logicalDate', 'schedule', 'timezone'));

  const hint = $derived.by(() => {
    if (playground.scenario.logicalDate === null) return 'This run has no logical date.';
    if (!run?.localTime || !hasRun) return undefined;
    const local = `${run.localTime} in ${cityOf(run.zoneName)}`;
    if (!run.wasMoved) return local;
    return `Not on the schedule. Showing the next run, ${readableInstant(run.logicalDate)}${run.zoneName === 'UTC' ? '' : ` (${local})`}.`;
  });

  const set = (logicalDate: string) => playground.update({ logicalDate });
</script>

<TextField
  label="Logical date"
  value={readableInstant(playground.scenario.logicalDate)}
  oninput={set}
  placeholder="None"
  {hint}
  {problem}
>
  <button
    class="icon"
    aria-label="Previous run"
    title="Previous run"
    disabled={!hasRun || !run?.previousRun}
    onclick={() => set(run!.previousRun!)}
  >
    ‹
  </button>
  <button
    class="icon"
    aria-label="Next run"
    title="Next run"
    disabled={!hasRun || !run?.nextRun}
    onclick={() => set(run!.nextRun!)}
  >
    ›
  </button>
  <!-- Browsers refuse showPicker() in a frame of another origin. -->
  {#if !playground.embedding}<span class="icon picker">
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M2.5 3.5h11v10h-11zM2.5 6.5h11M5.5 2v3M10.5 2v3" /></svg>
      <input
        type="datetime-local"
        aria-label="Pick a date, in UTC"
        title="Pick a date, in UTC"
        value={run?.logicalDate?.slice(0, 16)}
        onclick={(event) => event.currentTarget.showPicker()}
        onchange={({ currentTarget: { value } }) => value && set(`${value}:00Z`)}
      />
    </span>{/if}
</TextField>

<style>
  svg {
    width: 14px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.2;
  }
</style>
