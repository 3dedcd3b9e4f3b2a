<script lang="ts">
  import { hasDagFile } from '../../scenario/scenario';
  import { sourceTools } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import LogicalDate from './LogicalDate.svelte';
  import Schedule from './Schedule.svelte';
  import StartedBy from './StartedBy.svelte';
  import TimeZone from './TimeZone.svelte';

  let { part = 'all' }: { part?: 'all' | 'date' | 'rest' } = $props();

  const playground = getPlayground();
  const { scenario } = $derived(playground);
</script>

{#if part !== 'rest'}<LogicalDate />{/if}
{#if part !== 'date'}
  {#if !hasDagFile(scenario)}
    {#if scenario.runType !== 'asset'}<Schedule />{/if}
    <TimeZone />
  {:else if sourceTools.loaded}
    <sourceTools.loaded.DagSettings />
  {/if}
  <StartedBy />
{/if}
