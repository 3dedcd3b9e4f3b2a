<script lang="ts">
  import type { Rendered } from '../../airflow/outcome';
  import type { Place } from '../../airflow/place';
  import { shownText } from '../../assist/wording';
  import { hasDagFile } from '../../scenario/scenario';
  import Announcer from '../controls/Announcer.svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import { originOfValue } from '../highlight/highlighter.svelte';
  import { extras, taskOutput } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import FailureCard from './FailureCard.svelte';
  import Leaves from './Leaves.svelte';
  import OutputBar from './OutputBar.svelte';
  import OutputText from './OutputText.svelte';

  let { onreveal, hasTwoBars = false }: { onreveal: (place: Place) => void; hasTwoBars?: boolean } = $props();

  const FIELD_NAMES = new Map(
    Object.entries({
      templateJson: 'the list or dict',
      logicalDate: 'the logical date',
      timezone: 'the time zone',
      previousSuccess: 'the previous success',
      conf: 'the run conf',
      connections: 'a connection',
      xcoms: 'an XCom',
      assetEvents: 'an event',
      partitions: 'a Hive table',
      settings: 'an Airflow setting',
      otherFields: 'the other field',
      dagId: 'the DAG id',
      taskId: 'the task id',
    }),
  );

  const playground = getPlayground();
  const { answer, scenario, isStale } = $derived(playground);
  const { view } = $derived(scenario);
  const outcome = $derived(answer?.outcome);
  const hasFields = $derived(!!(answer?.fields || answer?.outline));
  const assumed = $derived(
    [outcome, ...(answer?.fields?.map((field) => field.outcome) ?? [])].find((one) => one && 'assumed' in one) as
      Rendered | undefined,
  );
  const value = $derived((!hasFields || taskOutput.hasFailed) && outcome && 'text' in outcome ? outcome : undefined);
  const text = $derived((value && shownText(value, scenario)) ?? '');
  const unreadable = $derived(playground.problems[0]?.field.split('.')[0]);

  $effect(() => {
    if (hasDagFile(scenario) || hasFields) taskOutput.load().catch(console.warn);
  });

  // Most renders take less than a frame, and a mark that flickered with each key would only distract.
  let isSlow = $state(false);
  const isRendering = $derived(playground.isRendering);
  $effect(() => {
    const timer = setTimeout(() => (isSlow = isRendering), isRendering ? 200 : 0);
    return () => clearTimeout(timer);
  });
</script>

<section class="pane" aria-label="Output" aria-busy={isRendering} data-stale={isStale || isSlow}>
  <OutputBar type={value?.type} hasTwoRows={hasTwoBars}>
    {#snippet copy()}{#if !hasFields}<CopyButton {text} disabled={!value || isStale} />{/if}{/snippet}
  </OutputBar>
  <Announcer />
  <div role="status">
    {#if isStale}
      <p class="stale">
        <strong>{outcome ? 'Stale output.' : 'No output yet.'}</strong> Fix {FIELD_NAMES.get(unreadable) ??
          `the ${unreadable}`} to render again.
      </p>
    {:else if isSlow}
      <p class="stale">
        {#if outcome}<strong>Stale output.</strong>{/if} Rendering…
      </p>
    {/if}
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (It scrolls, so the keyboard must reach it.) -->
  <div class={['result', { long: hasFields || text.length > 120 }]} tabindex="0">
    {#if assumed}<p class="stale"><strong>Assumed.</strong> {assumed.assumed}</p>{/if}
    {#if scenario.dagFile?.trim() === ''}
      <p class="empty hint">The file's tasks and their rendered fields appear here.</p>
    {:else if hasFields && !taskOutput.hasFailed}
      {#if taskOutput.loaded}<taskOutput.loaded.default answer={answer!} {onreveal} />{/if}
    {:else if outcome && !('text' in outcome)}
      <FailureCard {outcome} missing={playground.shows('mocks') ? answer?.missing : undefined} {onreveal} />
    {:else if value}
      <OutputText
        {text}
        origin={originOfValue(value.type, scenario.field)}
        substitutions={answer?.substitutions?.get(scenario.field)?.[0]}
      />
      {#if answer?.leaves?.plain.first.length}
        <Leaves leaves={view.masked ? answer.leaves.masked : answer.leaves.plain} />
      {/if}
    {/if}
  </div>
  {#if extras.loaded && playground.shows('hints')}<extras.loaded.Hints {onreveal} />{/if}
</section>

<style>
  section {
    position: relative;
  }

  .empty {
    padding: 14px;
  }

  .stale {
    padding: 8px 14px;
    background: var(--note-soft);
  }

  .stale strong {
    color: var(--note);
  }

  .result {
    flex: 1;
    min-height: var(--pane-min-height, 120px);
    overflow: auto;
  }

  /* The hints take what room they need, but not this. */
  .long {
    min-height: max(var(--pane-min-height, 120px), 45%);
  }

  [data-stale='true'] .result {
    color: var(--muted);
  }
</style>
