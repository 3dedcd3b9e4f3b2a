<script lang="ts">
  import type { FullScenario } from '../../scenario/scenario';
  import { toggled } from '../state/records';
  import Contents from './Contents.svelte';
  import { marks } from './marks.svelte';

  /** The scenario has its secrets withheld. `onchange` is called inside the click. */
  let { scenario, onchange }: { scenario?: FullScenario; onchange: () => void } = $props();

  let typed = $state('');
  const leaving = $derived(scenario && marks.texts.length > 0 ? JSON.stringify(scenario) : '');

  function mark(text: string, isMarked: boolean) {
    marks.texts = toggled(marks.texts, text, isMarked);
    onchange();
  }

  function markTyped(event: Event) {
    event.preventDefault();
    mark(typed.trim(), true);
    typed = '';
  }
</script>

<h3 class="eyebrow">What leaves this device</h3>
{#if scenario}<Contents {scenario} onselect={(text) => (typed = text)} />{/if}
<form class="row" onsubmit={markTyped}>
  <textarea class="input" rows="1" aria-label="Text to mark as secret" placeholder="Select or type" bind:value={typed}
  ></textarea>
  <button class="button" disabled={!typed.trim()}>Mark as secret</button>
</form>
{#each marks.texts as text (text)}
  <div class="row">
    <p class="hint">
      Marked: <code>{text}</code>
      {#if leaving.includes(JSON.stringify(text).slice(1, -1))}
        <span class="problem">
          It still leaves where it is ticked, or is a name, a setting or code, which are never replaced.
        </span>
      {/if}
    </p>
    <button class="link" aria-label="Unmark {text}" onclick={() => mark(text, false)}>Unmark</button>
  </div>
{/each}

<style>
  textarea {
    resize: none;
  }

  p {
    flex: 1;
  }
</style>
