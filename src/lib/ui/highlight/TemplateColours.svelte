<script lang="ts">
  import { getPlayground } from '../state/playground.svelte';
  import { spansIn, useBlocks } from './blocks.svelte';
  import type { Origin } from './highlighter.svelte';
  import { templateTokens, type Token } from './tokens';

  /** A text area has one colour, so its text is made clear and this copy shows through. */
  let { text, origin }: { text: string; origin: Origin } = $props();

  const playground = getPlayground();
  const blocks = useBlocks(() => text);
  const tokens = $derived(templateTokens(text.slice(0, blocks.shownUpTo), origin, playground.scenario.jinjaOptions));
</script>

<!-- CSS draws the text, so that a search of the page finds it once. -->
<div class="pane-text" aria-hidden="true">
  {#each blocks.all as block, number (number)}
    {const pieces: Token[] = $derived(blocks.isShown(number) ? spansIn(tokens, block) : [block])}
    <div {@attach blocks.watch(number)}>
      {#each pieces as { start, end, kind }, index (index)}<span
          class={kind && ['syntax', kind]}
          data-text={text.slice(start, end)}
        ></span>{/each}
    </div>
  {/each}
</div>

<style>
  span::before {
    content: attr(data-text);
  }

  div + :global(textarea) {
    -webkit-text-fill-color: transparent;
  }

  div + :global(textarea::selection) {
    background: #3b82f655;
  }
</style>
