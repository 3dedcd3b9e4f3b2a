<script lang="ts">
  import type { Raised, Unsupported } from '../../airflow/outcome';
  import type { Place } from '../../airflow/place';
  import type { MissingMock } from '../../airflow/installation';
  import { otherFieldOf, textIn } from '../../airflow/documents';
  import { addMock } from '../mocks/boxes';
  import { getPlayground } from '../state/playground.svelte';
  import SetupButton from './SetupButton.svelte';
  import { setupAt } from './setups';

  interface Props {
    outcome: Raised | Unsupported;
    missing?: MissingMock;
    testId?: string | null;
    onreveal: (place: Place) => void;
  }

  let { outcome, missing, testId = 'output', onreveal }: Props = $props();

  /** A message may quote a long text, and ends in its next step. */
  const LONG_MIDDLE = /^(.{700}).{2,}(.{200})$/s;

  const playground = getPlayground();
  const { scenario } = $derived(playground);
  const setup = $derived(setupAt(outcome, playground));

  function describe({ file, start }: Place): string {
    const line = (textIn(file, scenario) ?? '').slice(0, start).split('\n').length;
    return `Show line ${line}${file === null ? '' : ` of ${otherFieldOf(file, scenario) ?? file}`}`;
  }

  const add = ({ kind, name, isJson }: MissingMock) => addMock(playground, `${kind}s`, name, isJson);
</script>

<div class={['card', { raised: 'error' in outcome }]}>
  <div data-testid={testId}>
    {#if 'error' in outcome}
      <strong>{outcome.error}</strong>
      <pre>{outcome.message.slice(0, 5000)}</pre>
    {:else}
      <p><strong>Not simulated here:</strong> {outcome.unsupported.replace(LONG_MIDDLE, '$1…$2')}.</p>
    {/if}
  </div>
  {#if outcome.place || missing}
    <div class="row">
      {#if missing}<button class="button" onclick={() => add(missing)}>
          Add {missing.kind} <code>{missing.name}</code>
        </button>{/if}
      {#if setup}<SetupButton {setup} {onreveal} />{/if}
      {#if outcome.place}
        <button class="link" onclick={() => onreveal(outcome.place!)}>{describe(outcome.place)}</button>
      {/if}
    </div>
  {/if}
</div>

<style>
  .card {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 6px 14px;
    margin: var(--text-margin, 14px);
    padding: 10px 12px;
    border-radius: var(--radius);
    background: var(--note-soft);
    overflow-wrap: anywhere;
  }

  .card > :first-child {
    flex: auto;
    min-width: 0;
  }

  .raised {
    background: var(--bad-soft);
  }

  strong {
    color: var(--note);
  }

  .raised strong {
    display: block;
    margin-bottom: 4px;
    color: var(--bad);
  }

  pre {
    font-size: 13px;
    line-height: 1.6;
    white-space: pre-wrap;
  }

  .row {
    flex-wrap: wrap;
    gap: 6px 14px;
  }

  .button {
    white-space: normal;
  }
</style>
