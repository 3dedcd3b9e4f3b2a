<script lang="ts">
  import type { Rendered } from '../../airflow/outcome';
  import type { Place } from '../../airflow/place';
  import { RELEASES } from '../../airflow/versions/releases';
  import { shownText } from '../../assist/wording';
  import { hasDagFile } from '../../scenario/scenario';
  import Announcer from '../controls/Announcer.svelte';
  import CopyButton from '../controls/CopyButton.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { originOfValue } from '../highlight/highlighter.svelte';
  import { extras, taskOutput } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import FailureCard from './FailureCard.svelte';
  import Leaves from './Leaves.svelte';
  import OutputText from './OutputText.svelte';

  let { onreveal }: { onreveal: (place: Place) => void } = $props();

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
  const release = $derived(RELEASES[scenario.airflow]);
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
  <div class="pane-bar">
    {#if playground.shows('tools') && !hasDagFile(scenario)}<Segmented
        label="Rendering"
        options={[
          { value: false, text: 'String' },
          {
            value: true,
            text: 'Native',
            disabled: !release.hasNative,
            title: release.hasNative ? 'render_template_as_native_obj' : `Not in Airflow ${release.name}`,
          },
        ]}
        value={scenario.native}
        onchange={(native) => playground.update({ native })}
      />{:else}<span class="title">Output</span>{/if}
    {#if value}<code class="type" data-testid="type" title="The value's Python type">{value.type}</code>{/if}
    {#if playground.shows('tools')}<div class="row tools">
        <button
          class="toggle"
          aria-pressed={!!view.whitespace}
          onclick={() => playground.updateView({ whitespace: !view.whitespace })}
        >
          Whitespace
        </button>
        {#if release.hasMasking}
          <button
            class="toggle"
            aria-pressed={!!view.masked}
            title="As Airflow's Rendered Template view shows it"
            onclick={() => playground.updateView({ masked: !view.masked })}
          >
            Mask secrets
          </button>
        {/if}
        {#if !hasFields}<CopyButton {text} disabled={!value || isStale} />{/if}
      </div>{/if}
  </div>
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
      <OutputText {text} origin={originOfValue(value.type, scenario.field)} substitutions={answer?.substitutions} />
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

  .pane-bar {
    gap: 4px 8px;
    padding-block: 5px;
    font-size: 12.5px;
  }

  .title {
    font-size: 13.5px;
    font-weight: 600;
  }

  .tools {
    flex-wrap: wrap;
    gap: 2px;
    margin-left: auto;
  }

  .tools > :global(.button) {
    min-height: 29px;
    padding-block: 3px;
  }

  .toggle {
    padding: 5px 6px;
    border-radius: var(--radius);
    color: var(--muted);
    white-space: nowrap;
  }

  .toggle:hover {
    color: var(--text);
  }

  .toggle[aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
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
