<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import { DEFAULT_DATE, hasDagFile } from '../../scenario/scenario';
  import Checkbox from '../controls/Checkbox.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { sourceTools } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import LogicalDate from './LogicalDate.svelte';
  import Schedule from './Schedule.svelte';
  import TimeZone from './TimeZone.svelte';

  const playground = getPlayground();
  const { scenario } = $derived(playground);
  const hasNoSchedule = $derived(
    !hasDagFile(scenario) ? scenario.schedule === null : playground.answer?.run?.types.length === 1,
  );
  const isManual = $derived(scenario.runType === 'manual' || hasNoSchedule || scenario.logicalDate === null);

  let lastDate = DEFAULT_DATE;

  function dropDate(isDropped: boolean) {
    lastDate = scenario.logicalDate ?? lastDate;
    playground.update({ logicalDate: isDropped ? null : lastDate });
  }
</script>

<LogicalDate />
{#if !hasDagFile(scenario)}
  <Schedule />
  <TimeZone />
{:else if sourceTools.loaded}
  <sourceTools.loaded.DagSettings />
{/if}
<div class="stack started-by">
  <span aria-hidden="true">Started by</span>
  <Segmented
    label="Started by"
    options={[
      { value: false, text: 'Scheduler', disabled: hasNoSchedule },
      { value: true, text: 'Manual trigger' },
    ]}
    value={isManual}
    onchange={(isNowManual) =>
      playground.update({
        runType: isNowManual ? 'manual' : 'scheduled',
        logicalDate: scenario.logicalDate ?? lastDate,
      })}
  />
</div>
{#if scenario.logicalDate === null || (isManual && RELEASES[scenario.airflow].allowsNoLogicalDate)}
  <Checkbox checked={scenario.logicalDate === null} onchange={dropDate}>Triggered without a date</Checkbox>
{/if}

<style>
  .started-by {
    gap: 4px;
  }

  span {
    font-weight: 500;
  }
</style>
