<script lang="ts">
  import { otherFieldOf, pythonFieldOf } from '../../airflow/documents';
  import { hasDagFile } from '../../scenario/scenario';
  import { getPlayground } from '../state/playground.svelte';
  import { without } from '../state/records';
  import FileBar from './FileBar.svelte';
  import OperatorBar from './OperatorBar.svelte';
  import { DAG_STARTER, MACROS_STARTER } from './starters';
  import { closingDagFile, dagFileIn } from './open-files';

  let { file, onchoose }: { file: string | null; onchoose: () => void } = $props();

  const playground = getPlayground();
  const { scenario } = $derived(playground);
  const python = $derived(pythonFieldOf(file, scenario));
  const otherField = $derived(otherFieldOf(file, scenario));

  function closeDagFile() {
    if (scenario.dagFile?.trim()) playground.updateNotes({ closedDag: dagFileIn(scenario) });
    playground.overwrite('Closed the DAG file.', { ...closingDagFile(scenario), missingMocks: 'error' });
  }
</script>

{#if file === null}
  <OperatorBar />
{:else if python === 'dagFile'}
  <div class="pane-bar">
    <p class="hint">
      {scenario.dagFile
        ? "Its tasks' own code never runs."
        : 'Paste a DAG, or drop it here with its .sql and .sh files.'}
    </p>
    {#if !scenario.dagFile}
      <button class="link" onclick={() => playground.update({ dagFile: DAG_STARTER[scenario.airflow] })}>
        Show an example
      </button>
    {/if}
    <button class="link" onclick={onchoose}>Open files…</button>
    <button class="link" onclick={closeDagFile}>Close DAG file</button>
  </div>
{:else if python}
  <div class="pane-bar">
    <p class="hint">
      {#if !hasDagFile(scenario)}
        Defines <code>user_defined_macros</code>, <code>user_defined_filters</code> and plugins.
      {:else}
        Defines plugins. The DAG file can also import it as <code>macros</code>.
      {/if}
    </p>
    {#if !scenario.python}
      <button class="link" onclick={() => playground.update({ python: MACROS_STARTER })}>Show an example</button>
    {/if}
  </div>
{:else if otherField !== undefined}
  <div class="pane-bar">
    <p class="hint">The task's <code>{otherField}</code>, as JSON or a Python literal.</p>
    <button
      class="link"
      onclick={() => playground.remove(otherField, { otherFields: without(scenario.otherFields, otherField) })}
    >
      Remove field
    </button>
  </div>
{:else}
  <FileBar {file} />
{/if}

<style>
  p {
    flex: 1 1 110px;
    padding-block: 4px;
  }
</style>
