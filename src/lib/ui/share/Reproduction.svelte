<script lang="ts">
  import type { FullScenario } from '../../scenario/scenario';
  import CopyButton from '../controls/CopyButton.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { download } from './download';
  import Preview from './Preview.svelte';
  import { refusalOf } from './replies';

  /** The scenario has its secrets withheld. */
  let { scenario }: { scenario: FullScenario } = $props();

  const SCRIPT = 'render.sh';

  const { assistant } = getPlayground();
</script>

{#snippet file(name: string, text: string)}
  <Preview label={name} {text} />
  <div class="row">
    <button class="button" onclick={() => download(name, text)}>Download {name}</button>
    <CopyButton {text} />
  </div>
{/snippet}

{#await assistant.ask('writeReproduction', scenario)}
  <p class="hint">Writing…</p>
{:then reply}
  {#if reply.result}
    {const { dagFileName, dagFile, commands, notes } = $derived(reply.result)}
    {#if notes.length > 0}
      <ul aria-label="Before you run it">
        {#each new Set(notes) as note (note)}<li>{note}</li>{/each}
      </ul>
    {/if}
    {@render file(dagFileName, dagFile)}
    <p>
      Save both in one folder and run <code>sh {SCRIPT}</code> there. It sets the mocks in a temporary Airflow home and renders
      the task, without running it.
    </p>
    {@render file(SCRIPT, commands)}
  {:else}
    <p class="problem" role="alert">{refusalOf(reply)}</p>
  {/if}
{/await}

<style>
  ul {
    margin: 0;
    padding-left: 18px;
    overflow-wrap: anywhere;
  }

  .button {
    overflow: hidden;
    text-overflow: ellipsis;
  }
</style>
