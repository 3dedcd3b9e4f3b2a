<script lang="ts">
  import { callbackNameIn } from '../../airflow/task/definition';
  import type { RenderedField } from '../../airflow/task/fields';
  import type { Place } from '../../airflow/place';
  import { shownText } from '../../assist/wording';
  import CopyButton from '../controls/CopyButton.svelte';
  import FailureCard from '../output/FailureCard.svelte';
  import OutputText from '../output/OutputText.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { highlight, languageOf } from './highlight';

  interface Props {
    field: RenderedField;
    /** Whether it is the one that stands for the task, in links, comparisons and backfills. */
    isMain: boolean;
    isFirstError: boolean;
    onreveal: (place: Place) => void;
  }

  let { field, isMain, isFirstError, onreveal }: Props = $props();

  const MAX_HIGHLIGHTED = 100_000;

  const playground = getPlayground();
  const { scenario, answer } = $derived(playground);
  const { name, outcome, place } = $derived(field);
  // The list of tasks shows which callback a field belongs to.
  const shortName = $derived(callbackNameIn(name) ? name.split('.').at(-1) : name);
  const text = $derived(shownText(outcome, scenario) ?? '');
  const language = $derived(languageOf(field));
  const testId = $derived(isMain ? 'output' : null);
</script>

<div role="group" aria-label="Field {name}" data-language={language}>
  <div class="row heading">
    {#if place}
      <button class="link" title="Show in the file" onclick={() => onreveal(place)}><code>{shortName}</code></button>
    {:else}
      <code>{name}</code>
    {/if}
    {#if 'type' in outcome}
      <code class="type">{outcome.type}</code>
      {#if !field.isTemplate}<span class="hint">not a template field</span>{/if}
      {#if playground.shows('tools')}<span class="copy"><CopyButton {text} /></span>{/if}
    {/if}
  </div>
  {#if !('text' in outcome)}
    <FailureCard
      {outcome}
      {testId}
      missing={isFirstError && playground.shows('mocks') ? answer?.missing : undefined}
      {onreveal}
    />
  {:else if scenario.view.whitespace || !text || text.length > MAX_HIGHLIGHTED}
    <OutputText {text} {testId} substitutions={[]} showsWhitespace={!!scenario.view.whitespace} />
  {:else}
    <pre class="pane-text" data-testid={testId}>{#each highlight(text, language) as token, index (index)}<span
          class={token.kind}>{token.text}</span
        >{/each}</pre>
  {/if}
</div>

<style>
  [role='group'] {
    border-bottom: 1px solid var(--line);
  }

  .heading {
    min-height: 39px;
    margin-bottom: -10px;
    padding: 8px 14px 0;
    font-weight: 600;
  }

  .type,
  .hint,
  .copy {
    font-weight: 400;
  }

  .copy {
    z-index: 1;
    margin-left: auto;
  }

  .keyword {
    color: light-dark(#8a2fc4, #d2a0ff);
  }

  .name {
    color: var(--accent);
  }

  .string {
    color: var(--good);
  }

  .number {
    color: var(--note);
  }

  .comment {
    color: var(--muted);
  }
</style>
