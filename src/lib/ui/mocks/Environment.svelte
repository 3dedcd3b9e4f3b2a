<script lang="ts">
  import { getPlayground } from '../state/playground.svelte';
  import { addMock } from './boxes';
  import TextRows from './TextRows.svelte';
  import { unsetNames } from './unset-names';

  const playground = getPlayground();
  const unset = $derived(unsetNames(playground));
  let limit = $state(20);
</script>

{#if unset.length > 0}
  <ul aria-label="Read and not set">
    {#each unset.slice(0, limit) as name (name)}
      <li class="row">
        <p class="hint"><code>{name}</code> was read and is not set.</p>
        <button class="link" aria-label="Set {name}" onclick={() => addMock(playground, 'environment', name)}>
          Set
        </button>
      </li>
    {/each}
    {#if unset.length > limit}<li><button class="link" onclick={() => (limit += 100)}>Show more</button></li>{/if}
  </ul>
{:else if Object.keys(playground.scenario.environment).length === 0}
  <p class="hint">What <code>os.environ</code> holds on the worker. Any other name is not set.</p>
{/if}
<TextRows field="environment" newName="NAME" />

<style>
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  li {
    justify-content: space-between;
  }

  li code {
    color: var(--text);
  }
</style>
