<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import { toFragment } from '../../scenario/link';
  import { AIRFLOW_VERSIONS, defaultScenario, hasDagFile } from '../../scenario/scenario';
  import { scheduleText } from '../../scenario/typed-schedule';
  import VersionChoice from '../run/VersionChoice.svelte';
  import { readableInstant } from '../run/wording';
  import { PAUSE_MS } from '../state/assistance.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { siteAddress } from '../site';

  let { fragment, isComparing, onreset }: { fragment?: string; isComparing: boolean; onreset: () => void } = $props();

  const playground = getPlayground();
  const { scenario } = $derived(playground);

  /** A DAG file states these itself, and the scenario's own then count for nothing. */
  function settings() {
    const { schedule, timezone, native, operator, field } = scenario;
    const usual = defaultScenario();
    return [
      !playground.shows('schedule') && (schedule === null ? 'no schedule' : scheduleText(schedule)),
      !playground.shows('timezone') && timezone !== usual.timezone && timezone,
      !playground.shows('tools') && native && 'native',
      (operator !== usual.operator || field !== usual.field) && `${operator}.${field}`,
    ];
  }

  /** The output depends on these, so each is named where it has no control. */
  const facts = $derived.by(() => {
    const date = playground.settled ? playground.answer?.run?.logicalDate : undefined;
    return [
      !isComparing && `Airflow ${RELEASES[scenario.airflow].name}`,
      !isComparing && !playground.shows('date') && (readableInstant(date ?? scenario.logicalDate) || 'no logical date'),
      scenario.runType !== 'scheduled' && `${scenario.runType} run`,
      scenario.tryNumber > 1 && `try ${scenario.tryNumber}`,
      ...(!hasDagFile(scenario) ? settings() : []),
    ].filter(Boolean);
  });

  let written = $state.raw<{ scenario: typeof scenario; fragment: string }>();
  let link: HTMLElement;
  let timer: ReturnType<typeof setTimeout>;
  let problem = $state<string>();
  const href = $derived(siteAddress() + (fragment ?? written?.fragment ?? ''));

  async function write() {
    await playground.rendered();
    const { scenario, reads } = playground;
    try {
      const { withhold } = await import('../../scenario/withholding');
      const { result, breakdown } = await playground.assistant.ask('outgoingScenario', scenario, reads, {});
      if (breakdown) throw new Error('The link could not be made. Try again.');
      if (result) written = { scenario, fragment: await toFragment(withhold(result)) };
      problem = undefined;
    } catch (error) {
      problem = (error as Error).message;
    }
  }

  $effect(() => {
    if (fragment !== undefined || !scenario) return;
    timer = setTimeout(write, PAUSE_MS);
    return () => clearTimeout(timer);
  });

  function reset() {
    // The button is about to go.
    link.focus();
    onreset();
  }

  async function follow(event: MouseEvent) {
    if (fragment !== undefined || written?.scenario === scenario) return;
    event.preventDefault();
    // The worker would drop this job for the timer's, and the playground would open without the edit.
    clearTimeout(timer);
    await write();
    if (!problem) open(href, '_blank', 'noopener');
  }
</script>

<div class="row footer">
  {#if playground.shows('version') || playground.shows('compare')}
    <VersionChoice
      versions={playground.shows('version') ? AIRFLOW_VERSIONS : [scenario.airflow]}
      canCompare={playground.shows('compare')}
    />
  {/if}
  <p class="hint">{facts.join(' · ')}</p>
  <div class="row actions">
    {#if fragment === undefined}<button class="link" onclick={reset}>Reset</button>{/if}
    <!-- eslint-disable-next-line svelte/no-navigation-without-resolve -- The address is whole. -->
    <a bind:this={link} class="link" {href} target="_blank" rel="noopener" onclick={follow}>
      Open in the playground <span aria-hidden="true">↗</span>
    </a>
  </div>
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
</div>

<style>
  .footer {
    flex-wrap: wrap;
    gap: 4px 12px;
    padding: 6px 14px;
    border-top: 1px solid var(--line);
    background: var(--panel);
  }

  .actions {
    gap: 16px;
    margin-left: auto;
  }

  a {
    line-height: 24px;
    text-decoration: none;
  }
</style>
