<script lang="ts">
  import type { Place } from '../../airflow/place';
  import { callbackNameIn } from '../../airflow/task/definition';
  import MissingMocks from '../mocks/MissingMocks.svelte';
  import FailureCard from '../output/FailureCard.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import type { Answer } from '../worker/answer';
  import FieldOutput from './FieldOutput.svelte';
  import TaskList from './TaskList.svelte';

  let { answer, onreveal }: { answer: Answer; onreveal: (place: Place) => void } = $props();

  const playground = getPlayground();
  const { outcome, outline, fields = [] } = $derived(answer);
  // A DAG file's outcome may be that of an attribute that is no template field.
  const templated = $derived(
    fields.filter(({ isTemplate, name }) => isTemplate || !outline || name === playground.scenario.field),
  );
  const shown = $derived(templated.filter((field) => !field.isUnset || 'error' in field.outcome));
  const unset = $derived(templated.filter((field) => !shown.includes(field)).map(({ name }) => name));
  const failing = $derived(shown.find((field) => 'error' in field.outcome));
  const main = $derived(failing ?? shown.find(({ name }) => name === playground.scenario.field) ?? shown[0]);
</script>

{#if outline}<TaskList {outline} {onreveal} />{/if}
{#if outcome && !('text' in outcome) && fields.length === 0}
  <FailureCard {outcome} missing={playground.shows('mocks') ? answer.missing : undefined} {onreveal} />
{:else if failing && shown.length > 1}
  <p class="problem">
    The error in <code>{failing.name}</code>
    {callbackNameIn(failing.name) ? 'keeps this from being sent' : 'fails the task'}. The other fields are shown as they
    would render.
  </p>
{/if}
{#each shown as field (field.name)}
  <FieldOutput {field} isMain={field === main} isFirstError={field === failing} {onreveal} />
{/each}
{#if playground.shows('mocks')}
  <MissingMocks placeholders={answer.reads.placeholders} label="Read, and without a value yet" />
{/if}
{#if unset.length > 0}
  <p class="hint">
    Template fields that are not set: <code>{unset.join(', ')}</code>
  </p>
{:else if fields.length > 0 && shown.length === 0}
  <p class="hint">This task has no template fields.</p>
{/if}

<style>
  p {
    padding: 10px 14px;
  }

  .problem {
    background: var(--bad-soft);
  }
</style>
