<script lang="ts">
  import type { Place } from '../../airflow/place';
  import type { Substitution } from '../../assist/substitutions';
  import type { Span } from '../../python/errors';
  import { spansIn, useBlocks } from '../highlight/blocks.svelte';
  import { useHighlighter, type Origin } from '../highlight/highlighter.svelte';
  import { getPlayground } from '../state/playground.svelte';

  interface Props {
    text: string;
    origin: Origin;
    substitutions?: Substitution[];
    testId?: string | null;
  }

  let { text, origin, substitutions = [], testId = 'output' }: Props = $props();

  const playground = getPlayground();
  const highlighter = useHighlighter();
  const showsWhitespace = $derived(!!playground.scenario.view.whitespace);
  /** Laying out more than this would hold up typing. */
  const limit = $derived(showsWhitespace ? 20_000 : 200_000);
  const shown = $derived(text.slice(0, limit));
  const blocks = useBlocks(() => shown);
  // Each key makes a new `origin` with the same fields, which must not colour the old output again.
  const { name, language } = $derived(origin);
  const tokens = $derived(highlighter.loaded?.outputTokens(shown.slice(0, blocks.shownUpTo), { name, language }));

  const MARKS = new Map(Object.entries({ ' ': '·', '\t': '→', '\n': '↵', '\r': '␍', '\xa0': '°' }));

  const isPointed = (place?: Place) =>
    !!place && playground.pointed?.start === place.start && playground.pointed.file === place.file;
</script>

<!-- The marks are drawn by CSS, so that the text, and what is copied from it, stays exact. -->
{#snippet piece(start: number, end: number, isShown: boolean)}
  {#if showsWhitespace}{#each shown
      .slice(start, end)
      .split(/([ \t\n\r\xa0])/) as part, index (index)}{#if MARKS.has(part)}<span
          class={{ breaks: part === '\r' }}
          data-mark={MARKS.get(part)}
        >
          {part}
        </span>{:else}{part}{/if}{/each}{:else if tokens && isShown}{#each spansIn( tokens, { start, end } ) as token, index (index)}<span
        class={token.kind && ['syntax', token.kind]}
      >
        {shown.slice(token.start, token.end)}
      </span>{/each}{:else}{shown.slice(start, end)}{/if}
{/snippet}

{#snippet lines(block: Span, isShown: boolean)}
  {const written = $derived(spansIn(substitutions, block))}
  {#each written as { start, end, place }, index (index)}{@render piece(
      written[index - 1]?.end ?? block.start,
      start,
      isShown,
    )}<mark
      class={{ pointed: isPointed(place) }}
      onpointerenter={() => (playground.pointed = place)}
      onpointerleave={() => (playground.pointed = undefined)}
    >
      {@render piece(start, end, isShown)}
    </mark>{/each}{@render piece(written.at(-1)?.end ?? block.start, block.end, isShown)}
{/snippet}

<pre class="pane-text" data-testid={testId}>{#each blocks.all as block, index (index)}<span
      {@attach blocks.watch(index)}>{@render lines(block, blocks.isShown(index))}</span
    >{/each}</pre>
{#if text === ''}
  <p class="hint">An empty string.</p>
{:else if text.length > limit}
  <p class="hint">
    The first {limit.toLocaleString('en-US')} of {text.length.toLocaleString('en-US')} characters. Copy gives them all.
  </p>
{/if}

<style>
  [data-mark]::before {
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

  /* A key then lays out only the block that it changed. */
  pre > span {
    display: block;
  }

  p {
    padding: var(--text-margin, 0 14px 14px);
  }
</style>
