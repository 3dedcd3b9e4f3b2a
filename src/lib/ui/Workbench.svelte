<script lang="ts">
  import { hasDagFile } from '../scenario/scenario';
  import TemplatePane from './editor/TemplatePane.svelte';
  import Disclaimer from './header/Disclaimer.svelte';
  import LoadProblem from './mocks/LoadProblem.svelte';
  import OutputPane from './output/OutputPane.svelte';
  import { extras, folderTools, sideControls } from './state/extras.svelte';
  import { getPlayground } from './state/playground.svelte';
  import { sideTab } from './state/side-tab.svelte';

  const playground = getPlayground();
  const isComparing = $derived(!!playground.scenario.view.compare);
  const hasDags = $derived(hasDagFile(playground.scenario));
  const hasTabs = $derived(playground.scenario.dagPath !== null && !folderTools.hasFailed);
  let templatePane: TemplatePane;

  const onreveal: TemplatePane['reveal'] = (place) => templatePane.reveal(place);

  $effect(() => {
    // Any edit tries again if they could not be fetched.
    if (playground.hasPainted && playground.scenario)
      for (const part of [sideControls, extras]) part.load().catch(console.warn);
    if (playground.hasPainted && hasDags) folderTools.load().catch(console.warn);
  });
</script>

<main class={{ comparing: isComparing, folder: hasTabs }}>
  <TemplatePane bind:this={templatePane} />
  {#if isComparing}
    <div class="below">
      {#if extras.loaded}<extras.loaded.Comparison />{/if}
    </div>
  {:else}
    <OutputPane {onreveal} />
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
          {#if sideControls.loaded}<sideControls.loaded.RunControls />{/if}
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
  main > :global(* + section) {
    border-top: 1px solid var(--line);
  }

  .problem {
    padding: 14px;
  }

  .sidebar {
    position: relative;
    padding: 16px;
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
      flex: 1;
      grid-template: minmax(300px, 3fr) minmax(220px, 3fr) minmax(200px, 4fr) / 312px minmax(0, 1fr);
      min-height: 0;
      /* In a low window, as at 200% zoom, the panes scroll rather than overlap. */
      overflow-y: auto;
    }

    main > :global(section) {
      overflow-y: auto;
    }

    .comparing > .below {
      grid-row: 2 / -1;
    }

    main > .sidebar {
      grid-area: 1 / 1 / -1;
      border-top: 0;
      border-right: 1px solid var(--line);
      overflow-y: auto;
    }
  }

  @media (min-width: 1100px) {
    main {
      grid-template: minmax(300px, 1fr) clamp(200px, 33vh, 340px) / 312px repeat(2, minmax(0, 1fr));
    }

    main.comparing {
      grid-template: minmax(270px, 1fr) minmax(200px, 2fr) / 312px minmax(0, 1fr);
    }

    .below {
      grid-column: 2 / -1;
    }

    main > :global(section:nth-child(2)) {
      border-top: 0;
      border-left: 1px solid var(--line);
    }
  }
</style>
