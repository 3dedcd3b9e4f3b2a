<script lang="ts">
  import type { Reveal } from '../folder/choosing';
  import { folderTools } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import Context from './Context.svelte';
  import Runs from './Runs.svelte';

  let { oninsert, onreveal }: { oninsert: (expression: string) => Promise<boolean>; onreveal: Reveal } = $props();

  const TABS = ['Runs', 'Context'];

  const playground = getPlayground();
  const tools = $derived(folderTools.loaded);
  const folder = $derived(tools?.checked.folder);
  let chosen = $state<string>();
  const tab = $derived.by(() => {
    if (chosen && (folder || TABS.includes(chosen))) return chosen;
    return folder && playground.scenario.dagPath !== null ? 'Problems' : 'Runs';
  });
</script>

{#snippet tabs()}
  {#if tools && folder}<tools.PanelTabs {folder} {tab} onchoose={(name) => (chosen = name)} />{/if}
  {#each TABS as name (name)}
    <button class="tab" aria-current={tab === name} onclick={() => (chosen = name)}>{name}</button>
  {/each}
{/snippet}

<section class="pane" aria-label={tab}>
  {#if tab === 'Runs'}
    <Runs {tabs} />
  {:else if tab === 'Context'}
    <Context {tabs} {oninsert} />
  {:else if tools && folder}
    {#if tab === 'Problems'}<tools.Problems {tabs} {folder} {onreveal} />{:else}<tools.Upgrade
        {tabs}
        {folder}
        {onreveal}
      />{/if}
  {/if}
</section>

<style>
  section {
    position: relative;
  }

  @media (max-width: 720px) {
    section {
      max-height: 460px;
    }
  }
</style>
