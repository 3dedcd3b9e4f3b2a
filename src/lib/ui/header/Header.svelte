<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import { AIRFLOW_VERSIONS, type AirflowVersion } from '../../scenario/scenario';
  import Segmented from '../controls/Segmented.svelte';
  import { extras } from '../state/extras.svelte';
  import type { Persistence } from '../state/persistence.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { theme } from '../state/theme.svelte';

  let { persistence }: { persistence: Persistence } = $props();

  const playground = getPlayground();
  let dialog = $state<'share' | 'drafts'>();

  function choose(choice: AirflowVersion | 'Compare') {
    if (choice !== 'Compare') playground.update({ airflow: choice });
    playground.updateView({ compare: choice === 'Compare' ? 'start' : undefined });
  }

  async function share() {
    await playground.rendered();
    dialog = 'share';
  }
</script>

<header>
  <h1><span aria-hidden="true">{'{{ }}'}</span> Template Playground</h1>
  <div class="row version">
    <span>Airflow {RELEASES[playground.scenario.airflow].name}</span>
    <Segmented
      label="Airflow version"
      options={[...AIRFLOW_VERSIONS, 'Compare' as const].map((value) => ({ value, text: value }))}
      value={playground.scenario.view.compare ? 'Compare' : playground.scenario.airflow}
      onchange={choose}
    />
  </div>
  <div class="row">
    <button class="button" onclick={() => (dialog = 'drafts')}>Drafts</button>
    <button class="button primary" onclick={share}>Share</button>
    <button
      class="button"
      aria-label="Switch to {theme.isDark ? 'light' : 'dark'}"
      title="Switch to {theme.isDark ? 'light' : 'dark'}"
      onclick={() => theme.toggle()}
    >
      ◐
    </button>
  </div>
</header>

{#if dialog && extras.loaded}
  {#if dialog === 'share'}
    <extras.loaded.ShareDialog onclose={() => (dialog = undefined)} />
  {:else}
    <extras.loaded.DraftsDialog {persistence} onclose={() => (dialog = undefined)} />
  {/if}
{/if}

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 18px;
    padding: 8px 16px;
    border-bottom: 1px solid var(--line);
  }

  h1 {
    margin-right: auto;
    font-size: 15.5px;
    white-space: nowrap;
  }

  h1 span {
    color: var(--accent);
    letter-spacing: -1px;
  }

  .version {
    gap: 12px;
    color: var(--muted);
  }

  @media (max-width: 720px) {
    header {
      column-gap: 6px;
      padding-inline: 14px;
    }

    h1 {
      font-size: 14px;
    }

    h1 span {
      display: none;
    }

    .row {
      gap: 5px;
    }

    .button {
      padding-inline: 9px;
    }

    .version {
      order: 1;
      justify-content: space-between;
      width: 100%;
    }
  }
</style>
