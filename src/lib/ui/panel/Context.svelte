<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Entry } from '../../assist/names';
  import { follow } from '../state/assistance.svelte';

  let { tabs, oninsert }: { tabs: Snippet; oninsert: (expression: string) => Promise<boolean> } = $props();

  let entries = $state.raw<Entry[]>();
  let search = $state('');
  let wasRefused = $state(false);
  const matches = $derived(
    entries?.filter(({ name, detail, doc }) =>
      `${name} ${detail} ${doc}`.toLowerCase().includes(search.trim().toLowerCase()),
    ),
  );

  follow('listContext', (result) => (entries = result));

  async function insert({ name, kind }: Entry) {
    wasRefused = !(await oninsert(kind === 'function' ? `${name}()` : name));
  }
</script>

<div class="pane-bar">
  {@render tabs()}
  <input
    class="input"
    type="search"
    aria-label="Search the context"
    placeholder="Search names and values"
    bind:value={search}
  />
</div>
{#if wasRefused}
  <p class="problem none" role="alert">
    Only a string can hold a template here. Put the caret in one, and click again.
  </p>
{/if}
<ul>
  {#each matches ?? [] as entry (entry.name)}
    {const { name, kind, detail, type, doc } = $derived(entry)}
    <li>
      <button title="Insert {name}" onclick={() => insert(entry)}>
        <code class="name">{name}</code>
        <code class={{ hint: kind === 'unavailable' }}>{detail}</code>
        <span class="hint">{type && type !== detail ? `${type}. ` : ''}{doc}</span>
      </button>
    </li>
  {/each}
  {#if matches?.length === 0}<li class="hint none">No name matches.</li>{/if}
</ul>

<style>
  input {
    width: min(240px, 50%);
    margin-left: auto;
  }

  ul {
    margin: 0;
    padding: 4px 0;
    list-style: none;
    overflow-y: auto;
  }

  li button {
    display: grid;
    grid-template-columns: minmax(0, 5fr) minmax(0, 7fr) minmax(0, 8fr);
    gap: 12px;
    width: 100%;
    padding: 3px 14px;
    font-size: 12.5px;
    text-align: left;
  }

  li button > * {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  li button:hover {
    background: var(--accent-soft);
  }

  .name {
    color: var(--accent);
  }

  .none {
    padding: 8px 14px;
  }

  @media (max-width: 720px) {
    li button {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }

    li span {
      display: none;
    }
  }
</style>
