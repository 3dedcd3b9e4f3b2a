<script lang="ts">
  import type { Lesson } from '../../learning/lessons';
  import Blocks from './Blocks.svelte';
  import type { Attempt } from './attempt.svelte';
  import Solution from './Solution.svelte';

  let { lesson, attempt }: { lesson: Lesson; attempt?: Attempt } = $props();

  let shown = $state<'hint' | 'solution'>();
  let help = $state<HTMLElement>();

  $effect(() => help?.scrollIntoView({ block: 'nearest' }));
</script>

{#snippet toggle(part: 'hint' | 'solution', label: string)}
  <button class="button" aria-expanded={shown === part} onclick={() => (shown = shown === part ? undefined : part)}>
    {label}
  </button>
{/snippet}

<section class="stack" aria-labelledby="task">
  <h2 id="task">Your turn</h2>
  <Blocks blocks={lesson.task} />
  {#if attempt}
    <div class="row">
      {@render toggle('hint', 'Hint')}
      {@render toggle('solution', 'Show solution')}
      <button class="link" onclick={() => attempt.startOver()}>Start over</button>
    </div>
    {#if attempt.canBringBack(lesson)}
      <div><button class="link" onclick={() => attempt.bringBack()}>Bring back my earlier answer</button></div>
    {/if}
    {#if shown === 'hint'}
      <div bind:this={help}><Blocks blocks={lesson.hint} /></div>
    {:else if shown === 'solution'}
      <div class="stack" bind:this={help}>
        <Solution {lesson} />
        <div><button class="button primary" onclick={() => attempt.useSolution()}>Use this solution</button></div>
      </div>
    {/if}
  {/if}
</section>

<style>
  section {
    margin-top: 20px;
    padding: 14px;
    border: 1px solid var(--accent);
    border-radius: 10px;
  }

  h2 {
    color: var(--accent);
    font-size: 15px;
  }

  .row {
    flex-wrap: wrap;
  }

  .link {
    margin-left: auto;
  }

  section > div {
    scroll-margin: 16px;
  }

  [aria-expanded='true'] {
    background: var(--accent-soft);
  }
</style>
