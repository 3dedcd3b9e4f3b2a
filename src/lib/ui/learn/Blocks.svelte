<script lang="ts">
  import type { Block } from '../../learning/lessons';
  import TemplateCode from '../controls/TemplateCode.svelte';

  let { blocks }: { blocks: Block[] } = $props();
</script>

<div class="stack blocks">
  {#each blocks as block, index (index)}
    {#if 'html' in block}
      <!-- eslint-disable-next-line svelte/no-at-html-tags -- It is built from our own Markdown. -->
      {@html block.html}
    {:else}
      <div class="sample stack">
        {#each block.samples as { code, output } (code)}
          <div>
            <TemplateCode text={code} />
            {#if output}<samp>{output}</samp>{/if}
          </div>
        {/each}
      </div>
    {/if}
  {/each}
</div>

<style>
  .blocks {
    gap: 12px;
    font-size: 14.5px;
    line-height: 1.55;
  }

  .blocks :global(:is(p, li) code) {
    display: inline-block;
    padding: 0 4px;
    border-radius: 4px;
    background: var(--track);
    font-size: 0.87em;
    overflow-wrap: anywhere;
  }

  .blocks :global(ul) {
    margin: 0;
    padding-left: 20px;
  }

  .sample {
    gap: 6px;
  }
</style>
