<script lang="ts">
  import { callbackNameIn } from '../../airflow/task/definition';
  import type { RenderedField } from '../../airflow/task/fields';
  import type { Place } from '../../airflow/place';
  import { shownText } from '../../assist/wording';
  import CopyButton from '../controls/CopyButton.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { originOfValue } from '../highlight/highlighter.svelte';
  import FailureCard from '../output/FailureCard.svelte';
  import OutputText from '../output/OutputText.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import ValueTree from './ValueTree.svelte';

  interface Props {
    field: RenderedField;
    /** Whether it is the one that stands for the task, in links and downloads. */
    isMain: boolean;
    isFirstError: boolean;
    onreveal: (place: Place) => void;
  }

  let { field, isMain, isFirstError, onreveal }: Props = $props();

  const VIEWS = ['Tree', 'Python', 'JSON'] as const;
  /** A list or dict that fits on a line reads best as Python writes it. */
  const MAX_ONE_LINE = 80;
  const MAX_BESIDE_NAME = 60;

  const playground = getPlayground();
  const { scenario, answer } = $derived(playground);
  const { name, outcome, place } = $derived(field);
  // The list of tasks shows which callback a field belongs to.
  const shortName = $derived(callbackNameIn(name) ? name.split('.').at(-1) : name);
  const tree = $derived(answer?.trees?.get(name)?.[scenario.view.masked ? 'masked' : 'plain']);
  const python = $derived(shownText(outcome, scenario) ?? '');
  let chosen = $state<(typeof VIEWS)[number]>();
  const view = $derived.by(() => {
    if (!tree || (chosen === 'JSON' && !tree.json)) return 'Python';
    return chosen ?? (python.length > MAX_ONE_LINE || python.includes('\\n') ? 'Tree' : 'Python');
  });
  const text = $derived(view === 'JSON' ? tree!.json! : python);
  const isBesideName = $derived(!tree && 'text' in outcome && text.length <= MAX_BESIDE_NAME && !text.includes('\n'));
  const substitutions = $derived(answer?.substitutions?.get(name) ?? []);
  const testId = $derived(isMain ? 'output' : null);
</script>

<div class="field" role="group" aria-label="Field {name}">
  {#if place}
    <button class="link name" title="Show in the file" onclick={() => onreveal(place)}><code>{shortName}</code></button>
  {:else}
    <code class="name">{name}</code>
  {/if}
  {#if 'type' in outcome}
    <code class="type">{outcome.type}</code>
    {#if !field.isTemplate}<span class="hint">not a template field</span>{/if}
    <span class="row tools">
      {#if tree}
        <Segmented
          label="View of {name}"
          options={VIEWS.map((value) => ({ value, text: value, disabled: value === 'JSON' && !tree.json }))}
          value={view}
          onchange={(value) => (chosen = value)}
        />
      {/if}
      {#if playground.shows('tools')}<CopyButton {text} look="link" />{/if}
    </span>
  {/if}
  <div class={['value', { below: !isBesideName }]}>
    {#if !('text' in outcome)}
      <FailureCard
        {outcome}
        {testId}
        missing={isFirstError && playground.shows('mocks') ? answer?.missing : undefined}
        {onreveal}
      />
    {:else if tree && view === 'Tree'}
      <ValueTree leaves={tree} substitutions={substitutions.slice(1)} {testId} />
    {:else}
      <OutputText
        {text}
        origin={view === 'JSON' ? { name: '', language: 'json' } : originOfValue(outcome.type, name, field.language)}
        substitutions={view === 'JSON' ? [] : substitutions[0]}
        {testId}
      />
    {/if}
  </div>
</div>

<style>
  .field {
    --text-margin: 0;
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 4px 8px;
    padding: 8px 14px;
    border-bottom: 1px solid var(--line);
  }

  .name {
    font-weight: 600;
    overflow-wrap: anywhere;
    text-align: left;
  }

  .tools {
    order: 1;
    margin-left: auto;
    font-size: 12.5px;
  }

  .value {
    min-width: 0;
  }

  .below {
    flex-basis: 100%;
    order: 2;
  }
</style>
