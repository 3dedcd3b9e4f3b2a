<script lang="ts">
  import type { AirflowVersion } from '../../scenario/scenario';
  import OperatorCard from './OperatorCard.svelte';
  import { loadOperator } from './operators';

  let { names, airflow }: { names: string[]; airflow?: AirflowVersion } = $props();

  const PAGE = 8;

  // Each card loads its own provider, so a new search starts again with few.
  let limit = $derived(names && PAGE);
</script>

{#each names.slice(0, limit) as name (name)}
  {#await loadOperator(name)}
    <p class="hint waiting">Loading {name}…</p>
  {:then entry}
    <OperatorCard {entry} {airflow} />
  {:catch}
    <p class="problem waiting" role="alert">{name} could not be fetched. Reload the page to try again.</p>
  {/await}
{/each}
{#if names.length > limit}
  <button class="button" onclick={() => (limit += 3 * PAGE)}>Show more of {names.length} operators</button>
{/if}

<style>
  .waiting {
    padding-block: 14px;
    border-top: 1px solid var(--line);
  }
</style>
