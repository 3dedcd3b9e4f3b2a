<script lang="ts">
  import type { Place } from '../../airflow/place';
  import type { Setup } from '../../assist/hints/finding';
  import { changesOf } from '../../scenario/patch';
  import Prose from '../controls/Prose.svelte';
  import { revealText } from '../mocks/boxes';
  import { getPlayground } from '../state/playground.svelte';

  let { setup, onreveal }: { setup: Setup; onreveal: (place: Place) => void } = $props();

  const SECTIONS = { params: 'Params', conf: 'Run conf', xcoms: 'XComs' };

  const playground = getPlayground();

  function apply({ changes, caret }: Setup) {
    playground.update(changesOf(changes, playground.scenario));
    if (!caret) return;
    if ('file' in caret) onreveal({ file: caret.file, start: caret.offset, end: caret.offset });
    else void revealText(SECTIONS[caret.field], caret.offset);
  }
</script>

{#if playground.shows('mocks') && !playground.embedding?.isReadOnly}
  <button class="button" disabled={playground.hints?.scenario !== playground.scenario} onclick={() => apply(setup)}>
    <span><Prose text={setup.label} /></span>
  </button>
{/if}

<style>
  button {
    color: var(--text);
    white-space: normal;
  }

  /* It is only disabled for the moment that the hints lag behind the text. */
  button:disabled {
    opacity: 1;
  }
</style>
