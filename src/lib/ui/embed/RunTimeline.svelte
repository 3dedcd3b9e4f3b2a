<script lang="ts">
  import type { Timeline } from '../../assist/runs';
  import NoRuns from '../panel/NoRuns.svelte';
  import RunSteps from '../panel/RunSteps.svelte';
  import { follow } from '../state/assistance.svelte';

  let timeline = $state.raw<Timeline | null>();
  follow('timeline', (result) => (timeline = result ?? null));
</script>

{#if timeline}
  <RunSteps {timeline} />
{:else if timeline === null}
  <div><NoRuns /></div>
{/if}

<style>
  div {
    padding-inline: 14px;
  }
</style>
