<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import { DEFAULT_DATE, RUN_TYPES, type RunType } from '../../scenario/scenario';
  import { readRunId } from '../../scenario/typed-run';
  import Checkbox from '../controls/Checkbox.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import TextField from '../controls/TextField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { withoutGeneratedId } from './moves';
  import { readableInstant } from './wording';

  const playground = getPlayground();
  const { scenario } = $derived(playground);
  const { allowsNoLogicalDate, assetWord } = $derived(RELEASES[scenario.airflow]);
  const run = $derived(playground.answer?.run);

  // Until the render answers, the control shows what was chosen.
  const type = $derived((!playground.isRendering && run?.type) || scenario.runType);
  const types = $derived(run?.types ?? RUN_TYPES.filter((each) => each !== 'asset'));
  const texts = $derived({
    scheduled: 'Scheduler',
    manual: 'Manual trigger',
    backfill: 'Backfill',
    asset: assetWord === 'dataset' ? 'Dataset' : 'Asset',
  });
  const options = $derived(
    RUN_TYPES.filter((value) => value === 'scheduled' || value === type || types.includes(value)).map((value) => ({
      value,
      text: texts[value],
      disabled: !types.includes(value),
    })),
  );

  const triggerHint = $derived.by(() => {
    if (allowsNoLogicalDate) return 'It gives run_id and run_after.';
    return type === 'asset'
      ? "It is the run's date. The data interval is empty here; Airflow takes it from the runs that wrote the datasets."
      : 'When the run starts.';
  });

  let lastDate = DEFAULT_DATE;

  function choose(runType: RunType) {
    const date = scenario.logicalDate ?? lastDate;
    playground.update({ ...withoutGeneratedId(scenario), runType, logicalDate: readRunId(date)?.date ?? date });
  }

  function dropDate(isDropped: boolean) {
    lastDate = scenario.logicalDate ?? lastDate;
    playground.update({ logicalDate: isDropped ? null : lastDate, runType: 'manual' });
  }
</script>

<div class={['stack started-by', { 'in-two-rows': options.length > 3 }]}>
  <span aria-hidden="true">Started by</span>
  <Segmented label="Started by" {options} value={type} onchange={choose} />
</div>
{#if type !== 'asset' && (scenario.logicalDate === null || (type === 'manual' && allowsNoLogicalDate))}
  <Checkbox checked={scenario.logicalDate === null} onchange={dropDate}>Triggered without a date</Checkbox>
{/if}
{#if type === 'manual' || type === 'asset' || playground.hasProblemIn('triggeredAt')}
  <TextField
    label="Triggered at"
    value={readableInstant(scenario.triggeredAt)}
    oninput={(text) => playground.update({ triggeredAt: text.trim() ? text : null })}
    placeholder={readableInstant(scenario.logicalDate ?? DEFAULT_DATE)}
    hint={triggerHint}
    problem={playground.problemAt('triggeredAt')}
  />
{/if}

<style>
  .started-by {
    gap: 4px;
  }

  .started-by :global(label) {
    flex: auto;
    padding-inline: 6px;
    text-align: center;
  }

  .in-two-rows :global(label) {
    flex-basis: 40%;
  }

  .in-two-rows > :global([role='radiogroup']) {
    justify-self: stretch;
  }

  span {
    font-weight: 500;
  }
</style>
