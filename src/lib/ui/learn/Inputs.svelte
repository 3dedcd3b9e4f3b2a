<script lang="ts">
  import { tick, untrack } from 'svelte';
  import type { Lesson } from '../../learning/lessons';
  import { AIRFLOW_VERSIONS } from '../../scenario/scenario';
  import Segmented from '../controls/Segmented.svelte';
  import Mocks from '../mocks/Mocks.svelte';
  import MoreControls from '../run/MoreControls.svelte';
  import RunControls from '../run/RunControls.svelte';
  import { extras } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';

  const TABS: Lesson['opens'][] = ['Run', 'Mock data', 'Runs', 'Context'];

  let { opens, oninsert }: { opens: Lesson['opens']; oninsert: (expression: string) => Promise<boolean> } = $props();

  const playground = getPlayground();
  let tab = $state(untrack(() => opens));
  let pane: HTMLElement;

  /** The lesson's mocks may come after several empty sections. */
  function showMocks(controls: HTMLElement) {
    if (tab === 'Mock data') controls.scrollTop = controls.querySelector<HTMLElement>('details[open]')?.offsetTop ?? 0;
  }

  async function choose(name: typeof tab) {
    tab = name;
    // Each tab's content draws the bar anew.
    await tick();
    pane.querySelector<HTMLElement>('.tab[aria-current=true]')?.focus();
  }
</script>

{#snippet tabs()}
  {#each TABS as name (name)}
    <button class="tab" aria-current={tab === name} onclick={() => choose(name)}>{name}</button>
  {/each}
{/snippet}

<section class="pane" aria-label={tab} bind:this={pane}>
  {#if tab === 'Runs' && extras.loaded}
    <extras.loaded.Runs {tabs} />
  {:else if tab === 'Context' && extras.loaded}
    <extras.loaded.Context {tabs} {oninsert} />
  {:else}
    <div class="pane-bar">{@render tabs()}</div>
    <div class="controls" {@attach showMocks}>
      {#if tab === 'Run'}
        <div class="run">
          <RunControls />
          <Segmented
            label="Airflow version"
            options={AIRFLOW_VERSIONS.map((value) => ({ value, text: `Airflow ${value}` }))}
            value={playground.scenario.airflow}
            onchange={(airflow) => playground.update({ airflow })}
          />
        </div>
        <MoreControls />
      {:else if tab === 'Mock data'}
        <Mocks />
      {/if}
    </div>
  {/if}
</section>

<style>
  section,
  .controls {
    position: relative;
  }

  .controls {
    flex: 1;
    padding-inline: 14px;
    overflow-y: auto;
    background: var(--panel);
  }

  .controls > :global(details:first-child) {
    border-top: 0;
  }

  .run {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(230px, 100%), 1fr));
    align-items: start;
    gap: 10px 14px;
    padding-block: 12px;
  }

  .run > :global(:last-child) {
    grid-column: 1 / -1;
  }

  @media (max-width: 1199px) {
    section {
      max-height: 560px;
    }
  }
</style>
