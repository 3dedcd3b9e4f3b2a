<script lang="ts">
  import type { Importable } from '../../scenario/scenario';
  import { getPlayground } from '../state/playground.svelte';
  import LoadProblem from './LoadProblem.svelte';
  import { missingMocks } from './missing-mocks';

  let { placeholders, label }: { placeholders: Iterable<string>; label: string } = $props();

  const playground = getPlayground();
  const mocks = $derived(missingMocks(placeholders));
  const importables = $derived(new Set(mocks.flatMap(({ importable }) => importable ?? [])));
  let limit = $state(10);
  let importing = $state<Importable>();
</script>

{#if mocks.length > 0}
  <div class="stack" role="group" aria-label={label}>
    <p class="hint">{label}</p>
    <ul>
      {#each mocks.slice(0, limit) as { noun, name, set } (`${noun} ${name}`)}
        <li class="row">
          <span><span class="hint">{noun}</span> <code>{name}</code></span>
          <button class="link" aria-label="Set {noun} {name}" onclick={() => set(playground)}>Set</button>
        </li>
      {/each}
    </ul>
    <div class="row actions">
      {#if mocks.length > limit}
        <button class="link" onclick={() => (limit += 100)}>Show {Math.min(mocks.length - limit, 100)} more</button>
      {/if}
      {#each importables as field (field)}
        <button class="button" onclick={() => (importing = field)}>Import {field}</button>
      {/each}
    </div>
  </div>
{/if}
{#if importing}
  {#await import('./dialogs') then { ImportDialog }}
    <ImportDialog field={importing} onclose={() => (importing = undefined)} />
  {:catch}
    <LoadProblem />
  {/await}
{/if}

<style>
  .stack {
    gap: 6px;
    padding: 12px var(--missing-mocks-margin, 14px);
  }

  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    justify-content: space-between;
    min-height: 26px;
    overflow-wrap: anywhere;
  }

  li button {
    flex: none;
  }

  .actions {
    flex-wrap: wrap;
  }
</style>
