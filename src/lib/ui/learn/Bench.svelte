<script lang="ts">
  import { untrack } from 'svelte';
  import type { Lesson } from '../../learning/lessons';
  import UndoToast from '../controls/UndoToast.svelte';
  import TemplatePane from '../editor/TemplatePane.svelte';
  import OutputPane from '../output/OutputPane.svelte';
  import { extras } from '../state/extras.svelte';
  import { setPlayground } from '../state/playground.svelte';
  import type { Attempt } from './attempt.svelte';
  import Checks from './Checks.svelte';
  import Inputs from './Inputs.svelte';

  let { lesson, attempt }: { lesson: Lesson; attempt: Attempt } = $props();

  const playground = setPlayground(untrack(() => attempt.playground));
  let templatePane: TemplatePane;

  /** The timeline needs the whole width. */
  const isWide = $derived(lesson.opens === 'Runs');
  const lineCount = $derived.by(() => {
    const { template, files = {}, python, dagFile } = { ...lesson.start, ...lesson.solution };
    return Math.max(
      ...[template, python, dagFile, ...Object.values(files)].map((text) => `${text}`.split('\n').length),
    );
  });

  $effect(() => {
    if (playground.hasPainted && playground.scenario) extras.load().catch(console.warn);
  });
</script>

{#snippet inputs()}
  {#key playground.generation}
    <Inputs opens={lesson.opens} oninsert={(expression) => templatePane.insert(expression)} />
  {/key}
{/snippet}

<div class={['bench', { wide: isWide }]}>
  <div class="column work">
    <div class="source" style:--lines={lineCount}><TemplatePane bind:this={templatePane} /></div>
    <OutputPane onreveal={(place) => templatePane.reveal(place)} />
  </div>
  <div class="column checks">
    <Checks {lesson} {attempt} />
    {#if !isWide}{@render inputs()}{/if}
  </div>
  {#if isWide}<div class="column runs">{@render inputs()}</div>{/if}
</div>
<UndoToast />

<style>
  .bench {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    min-height: 0;
  }

  /* Each pane is as tall as what it holds, and the column scrolls. */
  .column {
    --pane-min-height: 80px;
    display: flex;
    flex-direction: column;
  }

  .column > :global(*) {
    flex: none;
    border-top: 1px solid var(--line);
  }

  .source {
    --pane-min-height: clamp(120px, (var(--lines) + 3) * 23px, 46dvh);
  }

  .work :global(.result) {
    flex: none;
    min-height: var(--pane-min-height);
    max-height: 60dvh;
  }

  .work :global([aria-label='Hints']) {
    flex: none;
    max-height: none;
  }

  @media (min-width: 900px) {
    .bench {
      grid-auto-rows: max-content;
      margin-top: -1px;
      overflow-y: auto;
    }
  }

  @media (min-width: 1200px) {
    .bench {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }

    .checks {
      border-left: 1px solid var(--line);
    }

    .runs {
      grid-column: 1 / -1;
    }

    .bench:not(.wide) {
      grid-template-rows: minmax(0, 1fr);
    }

    .bench:not(.wide) > .column {
      overflow-y: auto;
    }

    .bench:not(.wide) > .checks > :global(:last-child) {
      flex: 1 0 260px;
    }
  }
</style>
