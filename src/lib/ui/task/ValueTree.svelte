<script lang="ts">
  import type { Leaves } from '../../assist/leaves';
  import type { Substitution } from '../../assist/substitutions';
  import CopyButton from '../controls/CopyButton.svelte';
  import { originOfValue } from '../highlight/highlighter.svelte';
  import OutputText from '../output/OutputText.svelte';
  import { getPlayground } from '../state/playground.svelte';

  interface Props {
    leaves: Leaves;
    /** For each leaf. */
    substitutions: Substitution[][];
    testId: string | null;
  }

  let { leaves, substitutions, testId }: Props = $props();

  const playground = getPlayground();
</script>

<ul data-testid={testId}>
  {#each leaves.first as { path, type, text }, index (index)}
    <li class={{ long: text.length > 60 || text.includes('\n') }} aria-label={path}>
      <code class="path">{path}</code>
      <code class="type">{type}</code>
      <div class="text">
        <OutputText {text} origin={originOfValue(type, path)} substitutions={substitutions[index]} testId={null} />
      </div>
      {#if type === 'str' && playground.shows('tools')}<span class="copy"><CopyButton {text} look="link" /></span>{/if}
    </li>
  {/each}
</ul>
{#if !leaves.areAll}<p class="hint">The first {leaves.first.length} values. Python and JSON show them all.</p>{/if}

<style>
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 2px 8px;
    margin-top: 4px;
    padding-left: 10px;
    border-left: 2px solid var(--line);
  }

  .path {
    color: var(--muted);
    overflow-wrap: anywhere;
  }

  .text {
    min-width: 0;
  }

  .long .text {
    flex-basis: 100%;
    order: 1;
  }

  .copy {
    margin-left: auto;
    font-size: 12.5px;
  }

  p {
    margin-top: 6px;
  }
</style>
