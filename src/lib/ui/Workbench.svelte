<script lang="ts">
  import TemplatePane from './editor/TemplatePane.svelte';
  import Mocks from './mocks/Mocks.svelte';
  import OutputPane from './output/OutputPane.svelte';
  import MoreControls from './run/MoreControls.svelte';
  import RunControls from './run/RunControls.svelte';
  import { getPlayground } from './state/playground.svelte';

  const playground = getPlayground();
  let templatePane: TemplatePane;
</script>

<main>
  <TemplatePane bind:this={templatePane} />
  <OutputPane onreveal={(place) => templatePane.reveal(place)} />
  <section class="sidebar" aria-label="Run and mock data">
    {#key playground.generation}
      <div class="stack run">
        <h2>Run</h2>
        <RunControls />
      </div>
      <MoreControls />
      <h2 class="mocks">Mock data</h2>
      <Mocks />
    {/key}
  </section>
</main>

<style>
  main {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }

  main > :global(section + section) {
    border-top: 1px solid var(--line);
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

  @media (min-width: 721px) {
    main {
      flex: 1;
      grid-template: repeat(2, minmax(0, 1fr)) / 312px minmax(0, 1fr);
      min-height: 0;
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
      grid-template: minmax(0, 1fr) / 312px repeat(2, minmax(0, 1fr));
    }

    main > :global(section:nth-child(2)) {
      border-top: 0;
      border-left: 1px solid var(--line);
    }
  }
</style>
