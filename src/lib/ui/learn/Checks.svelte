<script lang="ts">
  import { differenceOf } from '../../learning/difference';
  import { startOf } from '../../learning/exercise';
  import { LESSONS, type Lesson } from '../../learning/lessons';
  import { hasDagFile } from '../../scenario/scenario';
  import MarkedText from '../controls/MarkedText.svelte';
  import SecretsToFill from '../mocks/SecretsToFill.svelte';
  import type { Attempt } from './attempt.svelte';
  import LessonLink from './LessonLink.svelte';
  import { progress } from './progress.svelte';

  let { lesson, attempt }: { lesson: Lesson; attempt: Attempt } = $props();

  const { verdicts, isSolved } = $derived(attempt);
  const passing = $derived(verdicts?.filter(({ passes }) => passes).length);
  const firstFailing = $derived(verdicts?.find(({ passes }) => !passes));
  const next = $derived(LESSONS[LESSONS.indexOf(lesson) + 1]);
  const versions = $derived([
    ...new Set(lesson.checks.map(({ inputs }) => inputs?.airflow ?? startOf(lesson).airflow)),
  ]);
  const { airflow } = $derived(attempt.playground.scenario);
</script>

<section class="pane" aria-label="Checks">
  <div class={['pane-bar', { solved: isSolved }]}>
    <h2>Checks <span class="hint">on Airflow {versions.join(' and ')}</span></h2>
    <p role="status">
      {#if isSolved}Solved{:else if verdicts}{passing} of {verdicts.length} pass{/if}
    </p>
    {#if isSolved && next}<LessonLink lesson={next} class="button primary">Next lesson</LessonLink>{/if}
  </div>
  <SecretsToFill />
  <ul>
    {#each lesson.checks as check, index (index)}
      {const verdict = $derived(verdicts?.[index])}
      <li>
        <button class="row" title="Show this run in the playground" onclick={() => attempt.showRunOf(check)}>
          <span class={['badge', verdict && (verdict.passes ? 'passed' : 'failed')]} aria-hidden="true">
            {verdict && (verdict.passes ? '✓' : '×')}
          </span>
          {check.label}
          {#if verdict}<span class="visually-hidden">({verdict.passes ? 'passes' : 'fails'})</span>{/if}
        </button>
        {#if verdict && verdict === firstFailing}
          {const { wanted, got } = $derived(differenceOf(lesson, check, verdict))}
          <dl class="sample">
            <dt>Wanted</dt>
            <dd><MarkedText parts={wanted} /></dd>
            <dt>Got</dt>
            <dd class={['got', { problem: verdict.hasFailed }]}>
              <MarkedText parts={got} />
            </dd>
          </dl>
        {/if}
      </li>
    {/each}
    {#if isSolved && !next}
      <li class="last">That was the last lesson. Take a template of your own to the Playground next.</li>
    {/if}
  </ul>
  <div role="status">
    {#if !versions.includes(airflow)}
      <p class="hint last">The output is from Airflow {airflow}, so it may differ from what the checks get.</p>
    {/if}
    {#if hasDagFile(attempt.playground.scenario) && !lesson.start.dagFile}
      <p class="problem last">The checks read the template, and not a DAG file. Close the file to go on.</p>
    {/if}
    {#if progress.cannotSave}
      <p class="problem last">
        The browser's storage is full or blocked, so your progress lasts only while this page is open.
      </p>
    {/if}
  </div>
</section>

<style>
  h2 {
    font-size: inherit;
  }

  h2 span {
    font-weight: 400;
  }

  .pane-bar {
    padding-block: 5px;
  }

  .pane-bar p {
    flex: 1;
    white-space: nowrap;
    color: var(--muted);
  }

  .solved {
    background: var(--good-soft);
  }

  .solved p {
    color: var(--good);
    font-weight: 600;
  }

  ul {
    margin: 0;
    padding: 8px;
    list-style: none;
  }

  button {
    position: relative;
    width: 100%;
    padding: 5px 6px;
    border-radius: var(--radius);
    text-align: left;
  }

  button:hover {
    background: var(--panel);
  }

  .failed {
    background: var(--bad-soft);
    color: var(--bad);
    font-size: 15px;
  }

  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 6px 12px;
    margin: 2px 6px 6px 36px;
  }

  dt {
    color: var(--muted);
  }

  dd {
    margin: 0;
    font-family: var(--mono);
    font-variant-ligatures: none;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  .got :global(mark) {
    background: var(--bad-soft);
    color: var(--bad);
  }

  .last {
    padding: 8px;
  }
</style>
