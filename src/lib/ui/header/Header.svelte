<script lang="ts">
  import { RELEASES } from '../../airflow/versions/releases';
  import { AIRFLOW_VERSIONS } from '../../scenario/scenario';
  import VersionChoice from '../run/VersionChoice.svelte';
  import { extras } from '../state/extras.svelte';
  import type { Persistence } from '../state/persistence.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import SiteHeader from './SiteHeader.svelte';

  let { persistence }: { persistence: Persistence } = $props();

  const playground = getPlayground();
  let dialog = $state<'share' | 'drafts' | 'examples'>();
</script>

<SiteHeader current="Playground">
  <button class="button" aria-haspopup="dialog" onclick={() => (dialog = 'examples')}>Examples</button>
  <button class="button open" popovertarget="open-menu">Open</button>
  <div class="row version">
    <span>Airflow {RELEASES[playground.scenario.airflow].name}</span>
    <VersionChoice versions={AIRFLOW_VERSIONS} canCompare />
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
    margin-right: 4px;
    color: var(--muted);
    white-space: nowrap;
  }

  @media (min-width: 960px) and (max-width: 1399px) {
    .version span {
      display: none;
    }
  }

  @media (max-width: 720px) {
    .version {
      flex-wrap: wrap;
      justify-content: space-between;
      order: 1;
      width: 100%;
      margin: 0;
    }

    .button {
      flex: 1 0 20%;
      padding-inline: 6px;
    }
  }
</style>
