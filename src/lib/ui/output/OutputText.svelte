<script lang="ts">
  let { text, showsWhitespace }: { text: string; showsWhitespace: boolean } = $props();

  /** Laying out more than this would hold up typing. */
  const limit = $derived(showsWhitespace ? 20_000 : 200_000);
  const shown = $derived(text.slice(0, limit));

  const MARKS = new Map(Object.entries({ ' ': '·', '\t': '→', '\n': '↵', '\r': '␍', '\xa0': '°' }));
</script>

<!-- The marks are drawn by CSS, so that the text, and what is copied from it, stays exact. -->
<pre
  class="pane-text"
  data-testid="output">{#if showsWhitespace}{#each shown.split(/([ \t\n\r\xa0])/) as part, index (index)}{#if MARKS.has(part)}<span
          class={{ breaks: part === '\r' }}
          data-mark={MARKS.get(part)}>{part}</span
        >{:else}{part}{/if}{/each}{:else}{shown}{/if}</pre>
{#if text === ''}
  <p class="hint">An empty string.</p>
{:else if text.length > limit}
  <p class="hint">
    The first {limit.toLocaleString('en-US')} of {text.length.toLocaleString('en-US')} characters. Copy gives them all.
  </p>
{/if}

<style>
  span::before {
    content: attr(data-mark) / '';
    position: absolute;
    color: var(--accent);
    opacity: 0.7;
  }

  .breaks::before {
    position: static;
  }

  pre {
    position: relative;
  }

  p {
    padding: 0 14px 14px;
  }
</style>
