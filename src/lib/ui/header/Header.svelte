<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import { AIRFLOW_VERSIONS, type AirflowVersion } from '../../scenario/scenario';
  import Segmented from '../controls/Segmented.svelte';
  import { extras } from '../state/extras.svelte';
  import type { Persistence } from '../state/persistence.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import SiteHeader from './SiteHeader.svelte';

  let { persistence }: { persistence: Persistence } = $props();

  const playground = getPlayground();
  let dialog = $state<'share' | 'drafts' | 'examples'>();

  function choose(choice: AirflowVersion | 'Compare') {
    if (choice !== 'Compare') playground.update({ airflow: choice });
    playground.updateView({ compare: choice === 'Compare' ? 'start' : undefined });
  }
</script>

<SiteHeader current="Playground">
  <button class="button" aria-haspopup="dialog" onclick={() => (dialog = 'examples')}>Examples</button>
  <button class="button open" popovertarget="open-menu">Open</button>
  <div class="row version">
    <span>Airflow {RELEASES[playground.scenario.airflow].name}</span>
    <Segmented
      label="Airflow version"
      options={[...AIRFLOW_VERSIONS, 'Compare' as const].map((value) => ({ value, text: value }))}
      value={playground.scenario.view.compare ? 'Compare' : playground.scenario.airflow}
      onchange={choose}
    />
  </div>
  <button class="button" onclick={() => (dialog = 'drafts')}>Drafts</button>
  <button class="button primary" onclick={() => (dialog = 'share')}>Share</button>
</SiteHeader>

{#if dialog && extras.loaded}
  {#if dialog === 'share'}
    <extras.loaded.ShareDialog onclose={() => (dialog = undefined)} />
  {:else if dialog === 'drafts'}
    <extras.loaded.DraftsDialog {persistence} onclose={() => (dialog = undefined)} />
  {:else}
    <extras.loaded.ExamplesDialog {persistence} onclose={() => (dialog = undefined)} />
  {/if}
{/if}

<style>
  .open {
    margin-right: auto;
  }

  .open::after {
    content: ' ▾' / '';
  }

  .version {
    gap: 12px;
    margin-right: 10px;
    color: var(--muted);
  }

  @media (max-width: 720px) {
    .version {
      order: 2;
      justify-content: space-between;
      width: 100%;
      margin: 0;
    }
  }

  @media (max-width: 560px) {
    .button {
      flex: 1 0 20%;
      padding-inline: 6px;
      order: 1;
    }
  }
</style>
