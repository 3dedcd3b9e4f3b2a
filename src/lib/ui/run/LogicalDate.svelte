<script lang="ts">
  import { cityOf } from '../../assist/wording';
  import { readLoggedRun, readRunId } from '../../scenario/typed-run';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { toScheduledRun, withoutGeneratedId } from './moves';
  import { readableInstant } from './wording';

  const playground = getPlayground();
  const run = $derived(playground.answer?.run);
  const problem = $derived(playground.problemAt('logicalDate'));
  const hasRun = $derived(!playground.hasProblemIn('logicalDate', 'schedule', 'timezone'));

  const hint = $derived.by(() => {
    const { logicalDate, triggeredAt } = playground.scenario;
    if (logicalDate === null) return 'This run has no logical date.';
    if (!run || !hasRun) return undefined;
    if (run.type === null) return 'The task has no such run.';
    if (run.localTime === null)
      return `This run has no logical date.${triggeredAt === null ? ' It is triggered at this time.' : ''}`;
    const local = `${run.localTime} in ${cityOf(run.zoneName)}`;
    if (run.lacksTask)
      return `${local}. Airflow leaves the task out of this run, which is outside its start and end dates.`;
    if (!run.wasMoved) return local;
    const shown = `${readableInstant(run.logicalDate)}${run.zoneName === 'UTC' ? '' : ` (${local})`}`;
    return run.wasMoved === 'next'
      ? `Not on the schedule. Showing the next run, ${shown}.`
      : `Showing the run of ${shown}.`;
  });

  function set(text: string) {
    const logged = readLoggedRun(text);
    if (logged) return playground.overwrite("Took the run, its try and its ids from the task's log.", logged);
    const id = readRunId(text);
    playground.update({
      ...withoutGeneratedId(playground.scenario),
      logicalDate: text,
      ...(id && { runType: id.type }),
    });
  }

  /** A manual run stays one, at the next point of the schedule. */
  function step(logicalDate: string) {
    playground.update(
      run?.type === 'manual' ? { logicalDate, runType: 'manual', runId: null } : toScheduledRun(logicalDate, run),
    );
  }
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
    onclick={() => step(run!.previousRun!)}
  >
    ‹
  </button>
  <button
    class="icon"
    aria-label="Next run"
    title="Next run"
    disabled={!hasRun || !run?.nextRun}
    onclick={() => step(run!.nextRun!)}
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
