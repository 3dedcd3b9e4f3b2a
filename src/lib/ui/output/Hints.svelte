<script lang="ts" module>
  import { SvelteSet } from 'svelte/reactivity';

  const dismissedKinds = new SvelteSet<string>();
</script>

<script lang="ts">
  import type { Place } from '../../airflow/place';
  import type { Hint } from '../../assist/hints';
  import Prose from '../controls/Prose.svelte';
  import { follow } from '../state/assistance.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { withAllFiles, withEachAction } from '../worker/actions';
  import SetupButton from './SetupButton.svelte';
  import { setupAt } from './setups';

  let { onreveal }: { onreveal: (place: Place) => void } = $props();

  const playground = getPlayground();
  const isShown = ({ level, kind }: Hint) => level === 'mistake' || !dismissedKinds.has(kind);
  const hints = $derived(playground.isStale ? [] : (playground.hints?.all ?? []));
  const isCurrent = $derived(playground.hints?.scenario === playground.scenario);
  // The card of an error shows its own.
  const atError = $derived(setupAt(playground.answer?.outcome, playground));

  follow('findHints', (all, scenario) => {
    playground.hints = {
      scenario,
      all: all.filter(isShown).map((hint) => withEachAction(hint, withAllFiles, scenario)),
    };
  });

  function dismiss({ kind }: Hint) {
    dismissedKinds.add(kind);
    playground.hints = { ...playground.hints!, all: hints.filter(isShown) };
  }
</script>

<ul aria-label="Hints" hidden={hints.length === 0}>
  {#each hints as hint, index (index)}
    <li class={hint.level}>
      <p><span class="visually-hidden">{hint.level}:</span> <Prose text={hint.message} /></p>
      <div class="row">
        {#if hint.place}<button class="link" disabled={!isCurrent} onclick={() => onreveal(hint.place!)}>
            Show
          </button>{/if}
        {#if hint.setup && hint.setup !== atError}<SetupButton setup={hint.setup} {onreveal} />{/if}
        {#if hint.fix && !playground.embedding?.isReadOnly}
          <button
            class="button"
            disabled={!isCurrent}
            onclick={() => playground.overwrite('Applied the fix.', hint.fix!.changes)}
          >
            {hint.fix.label}
          </button>
        {/if}
        <!-- Without this note, the output would pass for what the user's DAG gives. -->
        {#if hint.level === 'note' && hint.kind !== 'dag-setting'}
          <button class="icon" aria-label="Dismiss this kind of note" title="Dismiss" onclick={() => dismiss(hint)}>
            ×
          </button>
        {/if}
      </div>
    </li>
  {/each}
</ul>

<style>
  ul {
    flex: none;
    max-height: 50%;
    margin: 0;
    padding: 8px 14px 6px;
    overflow-y: auto;
  }

  li {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px 12px;
    margin-bottom: 8px;
    padding: 8px 10px 8px 12px;
    border-radius: var(--radius);
    background: var(--panel);
    color: var(--muted);
  }

  .mistake {
    background: var(--note-soft);
    box-shadow: inset 3px 0 0 var(--note);
    color: var(--text);
  }

  p {
    flex: 1 1 260px;
    min-width: 0;
  }

  .row {
    max-width: 100%;
    margin-left: auto;
  }

  .button {
    color: var(--text);
    white-space: normal;
  }

  /* They are only disabled for the moment that the hints lag behind the text. */
  button:disabled {
    opacity: 1;
  }
</style>
