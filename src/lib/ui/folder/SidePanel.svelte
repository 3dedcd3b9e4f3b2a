<script lang="ts">
  import { MOCK_FIELDS } from '../../scenario/scenario';
  import MissingMocks from '../mocks/MissingMocks.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { sideTab, SIDE_TABS } from '../state/side-tab.svelte';
  import type { Reveal } from './choosing';
  import Count from './Count.svelte';
  import DagList from './DagList.svelte';
  import FileTree from './FileTree.svelte';
  import { followFolder } from './following.svelte';

  /** The side panel's tabs and lists. Run and Mocks are the workbench's own, below this. */
  let { onreveal }: { onreveal: Reveal } = $props();

  const playground = getPlayground();
  const folder = followFolder();
  const isFolder = $derived(playground.scenario.dagPath !== null);
  const hasMockProblem = $derived(playground.hasProblemIn(...MOCK_FIELDS));
  const placeholders = $derived(new Set([...folder.checks.results.values()].flatMap((check) => check.placeholders)));
  const problemCount = $derived(playground.problems.length);

  $effect(() => {
    sideTab.name = 'DAGs';
  });
</script>

{#if isFolder}
  <div class="pane-bar" role="group" aria-label="Side panel">
    {#each SIDE_TABS as name (name)}
      <button class="tab" aria-current={sideTab.name === name} onclick={() => (sideTab.name = name)}>
        {name}
        {#if name === (hasMockProblem ? 'Mocks' : 'Run') && problemCount > 0}
          <Count count={problemCount} isBad />
        {:else if name === 'Mocks'}
          <Count count={playground.reads.placeholders.size} />
        {/if}
      </button>
    {/each}
  </div>
  <div class="list whole" hidden={sideTab.name !== 'DAGs'}><DagList {folder} {onreveal} /></div>
  {#if sideTab.name === 'Files'}<div class="list whole"><FileTree /></div>{/if}
  {#if sideTab.name === 'Mocks'}
    <MissingMocks {placeholders} label="Read in this folder, and without a value yet" --missing-mocks-margin="0" />
  {/if}
{:else if playground.scenario.dagFile?.trim()}
  <div class="list single">
    <h2 class="eyebrow">Tasks</h2>
    <DagList {folder} {onreveal} />
  </div>
{/if}

<style>
  .pane-bar {
    position: sticky;
    top: -14px;
    z-index: 1;
    gap: 0 14px;
    margin: -14px -14px 10px;
    background: var(--panel);
  }

  .list:not([hidden]) {
    display: flex;
    flex-direction: column;
    gap: 8px;
  }

  .single {
    --list-height: 30vh;
    margin-bottom: 8px;
  }

  @media (min-width: 721px) {
    .whole {
      --list-height: 100vh;
      position: absolute;
      inset: 53px 14px 12px;
    }
  }
</style>
