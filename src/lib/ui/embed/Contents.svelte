<script lang="ts">
  import { hasDagFile } from '../../scenario/scenario';
  import TemplatePane from '../editor/TemplatePane.svelte';
  import LoadProblem from '../mocks/LoadProblem.svelte';
  import Notices from '../Notices.svelte';
  import OutputPane from '../output/OutputPane.svelte';
  import { extras } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import Controls from './Controls.svelte';
  import Footer from './Footer.svelte';

  /** `fragment` is the embed's own, until the reader edits it. */
  let { fragment, onreset }: { fragment?: string; onreset: () => void } = $props();

  const playground = getPlayground();
  const isComparing = $derived(playground.shows('compare') && !!playground.scenario.view.compare);
  let templatePane: TemplatePane;

  $effect(() => {
    if (playground.shows('hints') && playground.hasPainted) extras.load().catch(console.warn);
  });
</script>

<Notices />
<div class={['panes', { wide: hasDagFile(playground.scenario), comparing: isComparing }]}>
  <TemplatePane bind:this={templatePane} />
  {#if isComparing}
    {#await import('../compare/Comparison.svelte') then { default: Comparison }}
      <Comparison />
    {:catch}
      <LoadProblem />
    {/await}
  {:else}
    <OutputPane onreveal={(place) => templatePane.reveal(place)} />
  {/if}
</div>
{#if playground.shows('timeline')}
  <div class="timeline">
    {#if playground.hasPainted}
      {#await import('./RunTimeline.svelte') then { default: RunTimeline }}
        <RunTimeline />
      {:catch}
        <LoadProblem />
      {/await}
    {/if}
  </div>
{/if}
{#key playground.generation}<Controls />{/key}
<Footer {fragment} {isComparing} {onreset} />

<style>
  /* Side by side where both fit. The gap draws the line between them. */
  .panes {
    --pane-min-height: 51px;
    display: grid;
    flex: 1;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, var(--pane-width, 320px)), 1fr));
    gap: 1px;
    background: var(--line);
  }

  .wide {
    --pane-width: 560px;
  }

  .comparing {
    --pane-width: 100%;
    grid-template-rows: auto 1fr;
  }

  /* A pane asks for no more than this, and fills whatever more its frame gives it. */
  .panes > :global(.pane) {
    min-height: 100%;
    max-height: 420px;
    background: var(--page);
  }

  .comparing > :global(.pane + .pane) {
    max-height: 900px;
  }

  .timeline {
    min-height: 72px;
    border-top: 1px solid var(--line);
  }
</style>
