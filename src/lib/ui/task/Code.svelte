<script lang="ts">
  import OutputText from '../output/OutputText.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { highlight } from './highlight';

  let { text, language, testId = null }: { text: string; language?: string; testId?: string | null } = $props();

  const MAX_HIGHLIGHTED = 100_000;

  const playground = getPlayground();
  const showsWhitespace = $derived(!!playground.scenario.view.whitespace);
</script>

{#if showsWhitespace || !text || text.length > MAX_HIGHLIGHTED}
  <OutputText {text} {testId} substitutions={[]} {showsWhitespace} />
{:else}
  <pre class="pane-text" data-testid={testId}>{#each highlight(text, language) as token, index (index)}<span
        class={token.kind}>{token.text}</span
      >{/each}</pre>
{/if}

<style>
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

  .placeholder {
    border-radius: 3px;
    outline: 1px dashed var(--note);
    background: var(--note-soft);
    color: var(--note);
  }
</style>
