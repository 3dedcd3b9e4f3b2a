<script lang="ts">
  import Context from './Context.svelte';
  import Runs from './Runs.svelte';

  let { oninsert }: { oninsert: (expression: string) => Promise<boolean> } = $props();

  let tab = $state('Runs');
</script>

{#snippet tabs()}
  {#each ['Runs', 'Context'] as name (name)}
    <button class="tab" aria-current={tab === name} onclick={() => (tab = name)}>{name}</button>
  {/each}
{/snippet}

<section class="pane" aria-label={tab}>
  {#if tab === 'Runs'}<Runs {tabs} />{:else}<Context {tabs} {oninsert} />{/if}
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
