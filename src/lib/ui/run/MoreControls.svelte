<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import { hasDagFile, type FullScenario } from '../../scenario/scenario';
  import Section from '../controls/Section.svelte';
  import TextField from '../controls/TextField.svelte';
  import { extras } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { readableInstant } from './wording';

  const playground = getPlayground();
  const { scenario, answer } = $derived(playground);
  const { defaultTimetable } = $derived(RELEASES[scenario.airflow]);

  const changed = $derived(
    Object.entries({
      'previous success': scenario.previousSuccess,
      try: scenario.tryNumber > 1 || null,
      'run id': scenario.runId,
      timetable: scenario.timetable,
      clock: scenario.clock,
      seed: scenario.seed,
    })
      .filter(([, value]) => value !== null)
      .map(([name]) => name),
  );

  const previousHint = $derived.by(() => {
    if (scenario.previousSuccess === null) return 'A date, or the id of a manual run.';
    if (!answer?.run) return undefined;
    const placed = answer.run.previousSuccess;
    if (placed) return `The run of ${readableInstant(placed)}`;
    return answer.run.logicalDate === null
      ? 'Airflow finds none for a run without a logical date.'
      : 'Not before this run, so it does not count.';
  });

  let tryProblem = $state<string>();

  function setTry(text: string) {
    tryProblem = /^\s*(0*[1-9]\d{0,5})?\s*$/.test(text) ? undefined : 'A try is a whole number from 1.';
    if (!tryProblem) playground.update({ tryNumber: Number(text) || 1 });
  }

  let seedProblem = $state<string>();

  function setSeed(text: string) {
    seedProblem = /^\s*(-?\d{1,15})?\s*$/.test(text) ? undefined : 'The seed must be a whole number.';
    if (!seedProblem) playground.update({ seed: text.trim() ? Number(text) : null });
  }
</script>

<Section
  title="More"
  status={changed.length > 0 ? `set: ${changed.join(', ')}` : 'first run, try, clock…'}
  hasProblem={playground.hasProblemIn('previousSuccess', 'runId', 'clock', 'dagId', 'taskId', 'settings')}
>
  <TextField
    label="Previous success"
    value={readableInstant(scenario.previousSuccess)}
    oninput={(text) => playground.update({ previousSuccess: text.trim() ? text : null })}
    placeholder="None: this is the first run"
    hint={previousHint}
    problem={playground.problemAt('previousSuccess')}
  />
  <TextField
    label="Try number"
    value={scenario.tryNumber > 1 ? String(scenario.tryNumber) : ''}
    oninput={setTry}
    onblur={() => (tryProblem = undefined)}
    placeholder="1"
    problem={tryProblem}
  />
  {#if scenario.runId !== null || answer?.run?.type === 'manual'}
    <TextField
      label="Run id"
      value={scenario.runId ?? ''}
      oninput={(text) => playground.update({ runId: text.trim() || null })}
      placeholder="The one that Airflow makes"
      problem={playground.problemAt('runId')}
    />
  {/if}
  {#if defaultTimetable || scenario.timetable}
    <label class="stack">
      Timetable
      <select
        class="input"
        value={scenario.timetable ?? ''}
        onchange={(event) =>
          playground.update({ timetable: (event.currentTarget.value || null) as FullScenario['timetable'] })}
      >
        <option value="">This version's{defaultTimetable ? ` (${defaultTimetable})` : ''}</option>
        <option value="interval">Interval: runs when it ends</option>
        <option value="trigger">Trigger: runs at the logical date</option>
      </select>
    </label>
  {/if}
  <TextField
    label="Clock"
    value={readableInstant(scenario.clock)}
    oninput={(text) => playground.update({ clock: text.trim() ? text : null })}
    placeholder="The real time"
    hint="What now() and today() give."
    problem={playground.problemAt('clock')}
  />
  <TextField
    label="Random seed"
    value={String(scenario.seed ?? '')}
    oninput={setSeed}
    onblur={() => (seedProblem = undefined)}
    placeholder="Any"
    problem={seedProblem}
  />
  {#if !hasDagFile(scenario)}
    <div class="pair">
      <TextField
        label="DAG id"
        value={scenario.dagId}
        oninput={(text) => playground.update({ dagId: text.trim() })}
        problem={playground.problemAt('dagId')}
      />
      <TextField
        label="Task id"
        value={scenario.taskId}
        oninput={(text) => playground.update({ taskId: text.trim() })}
        problem={playground.problemAt('taskId')}
      />
    </div>
    <TextField
      label="File endings"
      value={scenario.templateExt.join(' ')}
      oninput={(text) => playground.update({ templateExt: text.split(/[\s,'"()[\]]+/).filter(Boolean) })}
      hint="A string with one of these endings names a file."
    />
  {/if}
  <div>
    {#if extras.loaded}{#if !hasDagFile(scenario)}<extras.loaded.JinjaOptions />{/if}<extras.loaded.AirflowSettings
      />{/if}
  </div>
</Section>

<style>
  label {
    gap: 4px;
    font-weight: 500;
  }

  select {
    font-weight: 400;
  }
</style>
