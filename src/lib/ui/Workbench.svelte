<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import { hasDagFile } from '../scenario/scenario';
  import TemplatePane from './editor/TemplatePane.svelte';
  import Disclaimer from './header/Disclaimer.svelte';
  import LoadProblem from './mocks/LoadProblem.svelte';
  import OutputPane from './output/OutputPane.svelte';
  import { paneSizes } from './panes/sizes.svelte';
  import { extras, folderTools, sideControls } from './state/extras.svelte';
  import { getPlayground } from './state/playground.svelte';
  import { sideTab } from './state/side-tab.svelte';

  const playground = getPlayground();
  const isComparing = $derived(!!playground.scenario.view.compare);
  const hasDags = $derived(hasDagFile(playground.scenario));
  const hasTabs = $derived(playground.scenario.dagPath !== null && !folderTools.hasFailed);
  const phone = new MediaQuery('max-width: 720px');
  const wide = new MediaQuery('min-width: 960px');
  const isSideBySide = $derived(wide.current && !isComparing);
  /** On a phone the side panel is far below, so the date and its buttons go above the output. A folder's has its own. */
  const isDateAbove = $derived(phone.current && !hasTabs);
  let templatePane: TemplatePane;

  const onreveal: TemplatePane['reveal'] = (place) => templatePane.reveal(place);

  $effect(() => {
    // Any edit tries again if they could not be fetched.
    if (playground.hasPainted && playground.scenario)
      for (const part of [sideControls, extras]) part.load().catch(console.warn);
    if (playground.hasPainted && hasDags) folderTools.load().catch(console.warn);
  });
</script>

<main class={{ comparing: isComparing, 'side-by-side': isSideBySide, folder: hasTabs }} style={paneSizes.style}>
  <TemplatePane bind:this={templatePane} />
  {#if isDateAbove}
    <div class="date">
      {#key playground.generation}{#if sideControls.loaded}<sideControls.loaded.RunControls part="date" />{/if}{/key}
    </div>
  {/if}
  {#if isComparing}
    <div class="below">
      {#if extras.loaded}<extras.loaded.Comparison />{/if}
    </div>
  {:else}
    <OutputPane {onreveal} hasTwoBars={!hasDags && (isSideBySide || phone.current)} />
    <div class="below">
      {#if extras.loaded}
        <extras.loaded.Panel {onreveal} oninsert={(expression) => templatePane.insert(expression)} />
      {:else if extras.hasFailed}
        <p class="problem" role="alert">
          Hints, Share and Drafts could not be fetched. Reload the page to try again; your work is kept.
        </p>
      {/if}
    </div>
  {/if}
  <section class="sidebar" aria-label="Run and mock data">
    {#key playground.generation}
      {#if hasDags && folderTools.loaded}<folderTools.loaded.SidePanel {onreveal} />{/if}
      <div hidden={hasTabs && sideTab.name !== 'Run'}>
        <div class="stack run">
          <h2>Run</h2>
          {#if sideControls.loaded}<sideControls.loaded.RunControls part={isDateAbove ? 'rest' : 'all'} />{/if}
        </div>
        {#if sideControls.loaded}<sideControls.loaded.MoreControls />{/if}
      </div>
      <div hidden={hasTabs && sideTab.name !== 'Mocks'}>
        <h2 class="mocks">Mock data</h2>
        {#if sideControls.loaded}<sideControls.loaded.Mocks />{:else if sideControls.hasFailed}<LoadProblem />{/if}
        <Disclaimer />
      </div>
    {/key}
  </section>
  {#if playground.hasPainted && !phone.current}
    <!-- If they cannot be fetched, the panes keep their sizes. -->
    {#await import('./panes/Splitters.svelte').catch(console.warn) then splitters}
      {#if splitters}<splitters.default {isComparing} {isSideBySide} />{/if}
    {/await}
  {/if}
</main>

<style>
  main {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }

  .below {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }

  .below,
  .date,
  main > :global(* + section) {
    border-top: 1px solid var(--line);
  }

  .problem {
    padding: 14px;
  }

  .date {
    min-height: 93px;
    padding: 8px 14px;
    background: var(--panel);
  }

  .sidebar {
    position: relative;
    padding: 14px;
    background: var(--panel);
  }

  h2 {
    color: var(--muted);
    font-size: 11px;
    letter-spacing: 0.05em;
    text-transform: uppercase;
  }

  .run {
    margin-bottom: 14px;
  }

  .mocks {
    margin: 18px 0 8px;
  }

  @media (max-width: 720px) {
    .folder > .sidebar {
      order: -1;
    }
  }

  @media (min-width: 721px) {
    main {
      --side: minmax(260px, var(--side-width, clamp(280px, 23vw, 330px)));
      --panel-row: minmax(44px, var(--panel-height, clamp(200px, 35.5vh, 284px)));
      flex: 1;
      grid-template:
        'side source' minmax(200px, var(--source-height, 1fr))
        'side output' minmax(200px, 1fr)
        'side below' var(--panel-row) / var(--side) minmax(340px, 1fr);
      min-height: 0;
      /* In a low window, as at 200% zoom, the panes scroll rather than overlap. */
      overflow-y: auto;
    }

    main.folder {
      --panel-row: minmax(44px, var(--panel-height, clamp(190px, 29vh, 284px)));
    }

    main.side-by-side {
      grid-template:
        'side source output' minmax(220px, 1fr)
        'side below below' var(--panel-row) / var(--side) minmax(320px, var(--source-width, 1fr)) minmax(320px, 1fr);
    }

    main.comparing {
      grid-template:
        'side source' minmax(200px, var(--source-height, max(322px, 36vh)))
        'side below' minmax(220px, 1fr) / var(--side) minmax(340px, 1fr);
    }

    /* A panel with nothing to show is only its bar. */
    main:has(:global(.no-runs)) {
      --panel-row: max-content;
    }

    main:has(:global(.no-runs)) > :global(.panel-height) {
      display: none;
    }

    main > :global(section) {
      --pane-min-height: 100px;
      grid-area: output;
      overflow-y: auto;
    }

    main > :global(section:first-child) {
      grid-area: source;
    }

    .side-by-side > :global(section:nth-child(2)) {
      border-top: 0;
      border-left: 1px solid var(--line);
    }

    .below {
      grid-area: below;
    }

    main > .sidebar {
      grid-area: side;
      border-top: 0;
      border-right: 1px solid var(--line);
    }
  }
</style>
