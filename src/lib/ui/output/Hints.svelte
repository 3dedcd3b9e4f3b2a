<script lang="ts" module>
  import { SvelteSet } from 'svelte/reactivity';

  const dismissedKinds = new SvelteSet<string>();
</script>

<script lang="ts">
  import type { Place } from '../../airflow/place';
  import type { Hint } from '../../assist/hints';
  import { changesOf } from '../../scenario/patch';
  import Prose from '../controls/Prose.svelte';
  import { follow } from '../state/assistance.svelte';
  import { getPlayground } from '../state/playground.svelte';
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
    playground.hints = { scenario, all: all.filter(isShown) };
  });

  function dismiss({ kind }: Hint) {
    dismissedKinds.add(kind);
    playground.hints = { ...playground.hints!, all: hints.filter(isShown) };
  }
</script>

<!-- Some may be scrolled out of sight. -->
{#if hints.length > 1}<p class="eyebrow">{hints.length} hints</p>{/if}
<ul aria-label="Hints" hidden={hints.length === 0}>
  {#each hints as hint, index (index)}
    <li class={hint.level}>
      <span class="visually-hidden">{hint.level}:</span>
      <Prose text={hint.message} />
      <div class="row">
        {#if hint.place}<button class="link" disabled={!isCurrent} onclick={() => onreveal(hint.place!)}>
            Show
          </button>{/if}
        {#if hint.setup && hint.setup !== atError}<SetupButton setup={hint.setup} {onreveal} />{/if}
        {#if hint.fix && !playground.embedding?.isReadOnly}
          <button
            class="button"
            disabled={!isCurrent}
            onclick={() => playground.overwrite('Applied the fix.', changesOf(hint.fix!.changes, playground.scenario))}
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
  .eyebrow {
    padding: 6px 14px 0;
  }

  ul {
    margin: 0;
    padding: 6px 14px 0;
    overflow-y: auto;
  }

  li {
    position: relative;
    display: flow-root;
    margin-bottom: 6px;
    padding: 7px 8px 7px 12px;
    border-radius: var(--radius);
    background: var(--panel);
    color: var(--muted);
    font-size: 13px;
    overflow-wrap: anywhere;
  }

  .mistake {
    background: var(--note-soft);
    box-shadow: inset 3px 0 0 var(--note);
    color: var(--text);
  }

  /* The buttons share the last line of the message where they fit. */
  .row {
    float: right;
    flex-wrap: wrap;
    justify-content: end;
    gap: 4px 8px;
    max-width: 100%;
    margin: 0 0 -2px 8px;
  }

  .row > :global(:is(.button, .icon)) {
    height: auto;
    min-height: 24px;
    padding-block: 1px;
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
