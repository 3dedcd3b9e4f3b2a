<script lang="ts">
  import { hasDagFile } from '../../scenario/scenario';
  import { getPlayground } from '../state/playground.svelte';

  const playground = getPlayground();
  const run = $derived(playground.answer?.run);

  /** A reason that lasts, and so folds the panel. A file that is being typed fails to load at every other key. */
  const lastingReason = $derived.by(() => {
    if (run?.type === null) return 'The task has no such run. Choose another date, or a manual run.';
    if (!run || run.cron || run.delta) return undefined;
    if (run.type === 'asset') return 'Assets start this run, so there is no schedule to show.';
    const verb = hasDagFile(playground.scenario) ? 'Give the DAG' : 'Choose';
    return `Other runs need a schedule that repeats. ${verb} one, such as @daily.`;
  });

  const passingReason = $derived(
    !run && playground.answer?.outline
      ? "The DAG's schedule is not known here. Add the file that defines it."
      : 'The runs are not known yet. See the output for what to mend.',
  );
</script>

<p class={['hint', { 'no-runs': lastingReason }]}>{lastingReason ?? passingReason}</p>

<style>
  p {
    flex: 1 1 240px;
    padding-block: 6px;
  }
</style>
