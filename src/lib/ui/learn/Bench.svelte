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

  $effect(() => {
    if (playground.hasPainted && playground.scenario) extras.load().catch(console.warn);
  });
</script>

<div class={['bench', { wide: lesson.opens === 'Runs' }]}>
  <TemplatePane bind:this={templatePane} />
  <OutputPane onreveal={(place) => templatePane.reveal(place)} />
  <Checks {lesson} {attempt} />
  {#key playground.generation}
    <Inputs opens={lesson.opens} oninsert={(expression) => templatePane.insert(expression)} />
  {/key}
</div>
<UndoToast />

<style>
  .bench {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    min-height: 0;
  }

  .bench > :global(*) {
    border-top: 1px solid var(--line);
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
      grid-template: repeat(2, minmax(260px, 1fr)) / repeat(2, minmax(0, 1fr));
    }

    .bench > :global(:nth-child(2)),
    .bench > :global(:nth-child(3)) {
      grid-column: 2;
      border-left: 1px solid var(--line);
    }

    .bench > :global(:nth-child(4)) {
      grid-area: 2 / 1;
    }

    /* Four panes share the height, so the editor makes do with less than it has in the playground. */
    .bench :global([data-testid='template']) {
      min-height: 100px;
    }

    /* The timeline needs the whole width. */
    .wide {
      grid-template-rows: repeat(3, minmax(250px, 1fr));
    }

    .wide > :global(:nth-child(2)) {
      grid-area: 2 / 1;
      border-left: 0;
    }

    .wide > :global(:nth-child(3)) {
      grid-row: 1 / 3;
    }

    .wide > :global(:nth-child(4)) {
      grid-area: 3 / 1 / auto / -1;
    }
  }
</style>
