<script lang="ts">
  import { readSchedule, scheduleText } from '../../scenario/typed-schedule';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { readableDelta } from './wording';

  const PRESETS = [
    '@hourly',
    '@daily',
    '@weekly',
    '@monthly',
    '@quarterly',
    '@yearly',
    '*/15 * * * *',
    '0 6 * * MON-FRI',
    'timedelta(hours=6)',
    'timedelta(days=1)',
    '@once',
    'None',
  ];

  const playground = getPlayground();
  const run = $derived(playground.answer?.run);

  let cronInWords = $state<(expression: string) => string>();
  $effect(() => {
    if (run?.cron && playground.hasPainted)
      void import('./cron-words').then((module) => (cronInWords = module.cronInWords));
  });

  const hint = $derived.by(() => {
    const { schedule } = playground.scenario;
    if (schedule === null) return 'No schedule: every run is manual';
    if (schedule === '@once') return 'One run only';
    const words = run?.delta ? `Every ${readableDelta(run.delta)}` : run?.cron && cronInWords?.(run.cron);
    return words ? `${words}${run!.hasIntervals ? ', once its interval has ended' : ''}` : '\xa0';
  });

  const set = (text: string) => playground.update({ schedule: readSchedule(text) });

  function choose({ currentTarget: select }: { currentTarget: HTMLSelectElement }) {
    set(select.value);
    select.value = '';
  }
</script>

<TextField
  label="Schedule"
  value={scheduleText(playground.scenario.schedule)}
  oninput={set}
  {hint}
  problem={playground.problemAt('schedule')}
>
  <span class="icon picker">
    <span aria-hidden="true">▾</span>
    <select aria-label="Presets" title="Presets" onchange={choose}>
      <option value="" hidden></option>
      {#each PRESETS as preset (preset)}<option>{preset}</option>{/each}
    </select>
  </span>
</TextField>

<style>
  .picker {
    font-size: 12px;
  }
</style>
