<script lang="ts">
  import { onDestroy, untrack, type Snippet } from 'svelte';
  import type { Timeline as Slots } from '../../assist/runs';
  import { codeOf } from '../../scenario/shareable';
  import Checkbox from '../controls/Checkbox.svelte';
  import { readableInstant } from '../run/wording';
  import { follow, PAUSE_MS } from '../state/assistance.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { Backfill } from './backfill.svelte';
  import NoRuns from './NoRuns.svelte';
  import RunSteps from './RunSteps.svelte';
  import RunTable from './RunTable.svelte';

  let { tabs }: { tabs: Snippet } = $props();

  const playground = getPlayground();
  const backfill = new Backfill();
  /** Null where there are no other runs, or they are not known. */
  let timeline = $state.raw<Slots | null>();
  follow('timeline', (result) => (timeline = result ?? null));

  const { view } = $derived(playground.scenario);
  const [first, last] = $derived(
    [0, -1].map((index) => readableInstant(timeline?.slots.at(index)?.logicalDate ?? null)),
  );
  const [from, to] = $derived([view.backfillFrom?.trim() || first, view.backfillTo?.trim() || last]);
  const isBackfill = $derived(playground.answer?.run?.type === 'backfill');
  const readsPreviousSuccess = $derived(/prev\w+_success/.test(codeOf(playground.scenario)));
  const total = $derived(backfill.dates.length);
  const count = (number: number) => number.toLocaleString('en-US');

  // Choosing one of a cron's runs changes none of the others, so it does not start the preview again.
  const subject = $derived.by(() => {
    const scenario = playground.settled;
    if (!scenario || !timeline) return undefined;
    const origin = playground.answer?.run?.cron ? null : scenario.logicalDate;
    const view = [scenario.view.masked, scenario.view.backfillChained];
    return JSON.stringify([{ ...scenario, logicalDate: origin, runType: isBackfill, runId: null, view }, from, to]);
  });

  const preview = () => void backfill.start(playground.pinned(), from, to);

  $effect(() => {
    if (!subject) return;
    const timer = setTimeout(preview, untrack(() => total) > 0 ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });
  onDestroy(() => backfill.cancel());
</script>

{#snippet bound(field: 'from' | 'to', key: 'backfillFrom' | 'backfillTo', placeholder: string)}
  <input
    class="input"
    aria-label="Backfill {field}"
    aria-invalid={backfill.problem?.field === field}
    spellcheck="false"
    {placeholder}
    value={view[key] ?? ''}
    oninput={(event) => playground.updateView({ [key]: event.currentTarget.value })}
  />
{/snippet}

<div class="pane-bar">
  {@render tabs()}
  {#if timeline}
    <div class="row progress" role="status">
      {#if backfill.problem}
        <span class="problem">{backfill.problem.problem}</span>
      {:else if backfill.status === 'waiting'}
        <span class="hint">Rendering…</span>
      {:else if backfill.status === 'done' || total <= 8}
        <span class="hint">{count(total)} {total === 1 ? 'run' : 'runs'}</span>
      {:else if backfill.status === 'running'}
        <progress aria-label="Runs rendered" max={total} value={backfill.checked}></progress>
        <button class="link" onclick={() => backfill.cancel()}>Cancel</button>
      {:else}
        <span class="hint">Stopped after {count(backfill.checked)} of {count(total)} runs</span>
        <button class="link" onclick={preview}>Start again</button>
      {/if}
      {#if backfill.failures > 0}<span class="problem">{count(backfill.failures)} failing</span>{/if}
    </div>
    <div class="row range hint">
      Backfill {@render bound('from', 'backfillFrom', first)} to {@render bound('to', 'backfillTo', last)}
    </div>
    {#if view.backfillChained || readsPreviousSuccess}
      <div class="hint">
        <Checkbox
          checked={!!view.backfillChained}
          onchange={(backfillChained) => playground.updateView({ backfillChained })}
        >
          Each run's previous success is the row before
        </Checkbox>
      </div>
    {/if}
  {:else if timeline === null}
    <NoRuns />
  {/if}
</div>
{#if timeline}
  <RunSteps {timeline}>
    {#snippet children(onselect)}
      <RunTable {backfill} selected={playground.answer?.run?.logicalDate} {onselect} />
    {/snippet}
  </RunSteps>
{/if}

<style>
  .progress {
    margin-left: auto;
  }

  .range {
    padding-block: 5px;
    white-space: nowrap;
  }

  input {
    width: calc(20ch + 24px);
  }

  @media (max-width: 560px) {
    .range {
      display: grid;
      flex: 1 0 100%;
      grid-template-columns: auto minmax(0, 1fr);
    }

    input {
      width: 100%;
    }
  }
</style>
