<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Timeline as Slots } from '../../assist/runs';
  import { toScheduledRun } from '../run/moves';
  import { getPlayground } from '../state/playground.svelte';
  import Timeline from './Timeline.svelte';

  /** The timeline, and anything else that chooses a run by its logical date. */
  let { timeline, children }: { timeline: Slots; children?: Snippet<[(logicalDate: string) => void]> } = $props();

  const playground = getPlayground();
  const select = (logicalDate: string) => playground.update(toScheduledRun(logicalDate, playground.answer?.run));

  function step(event: KeyboardEvent) {
    if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
    const run = playground.isRendering ? undefined : playground.answer?.run;
    const target = /Left|Up/.test(event.key) ? run?.previousRun : run?.nextRun;
    if (target) select(target);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (The arrow keys step through the runs from anywhere in it.) -->
<div
  class="runs"
  role="group"
  aria-label="Runs; the arrow keys choose one"
  tabindex="0"
  onkeydown={step}
  onclick={(event) => event.currentTarget.focus()}
>
  <Timeline {timeline} onselect={select} />
  {@render children?.(select)}
</div>

<style>
  .runs {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow-y: auto;
  }
</style>
