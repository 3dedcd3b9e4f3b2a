<script lang="ts">
  import { SvelteMap } from 'svelte/reactivity';
  import { callbackNameIn } from '../../airflow/task/definition';
  import { getPlayground } from '../state/playground.svelte';
  import { choose, type Reveal } from './choosing';
  import { dagKey, dagRows, listDags, taskKey, type DagRow, type ListedDag } from './dag-rows';
  import { dagPathOf } from './file-results';
  import type { Folder } from './folder.svelte';
  import LongList from './LongList.svelte';
  import Mark from './Mark.svelte';
  import { counted } from './wording';

  let { folder, onreveal }: { folder: Folder; onreveal: Reveal } = $props();

  /** A pasted DAG with no more tasks than this needs no search. */
  const FEW_TASKS = 8;

  const playground = getPlayground();
  const isFolder = $derived(playground.scenario.dagPath !== null);
  const chosenPath = $derived(dagPathOf(playground.scenario));
  const chosenCallback = $derived(callbackNameIn(playground.scenario.field));
  const outline = $derived(playground.answer?.outline);
  const chosenTask = $derived(outline?.tasks[outline.chosen]);
  const chosenDag = $derived(chosenTask ? dagKey(chosenPath, chosenTask.dagId) : chosenPath);
  const chosenKey = $derived(chosenTask ? taskKey(chosenDag, chosenTask.id, chosenCallback) : chosenPath);

  let search = $state('');
  const unfolded = new SvelteMap<string, boolean>();
  const dags = $derived(listDags(folder.paths, folder.checks.results));
  const rows = $derived(dagRows(dags, search, ({ key }) => unfolded.get(key) ?? key === chosenDag));
  const taskCount = $derived(dags.reduce((count, { tasks }) => count + tasks.length, 0));
  const dagCount = $derived(dags.filter(({ tasks }) => tasks.length > 0).length);
  const fileCount = $derived(Object.keys(folder.scenario?.files ?? {}).length);
  const dueCount = $derived(folder.checks.due.size);

  function tally({ tasks, status }: ListedDag): string {
    if (status === 'fine') return String(tasks.length);
    return `${tasks.filter(({ task }) => task.status === status).length} of ${tasks.length}`;
  }

  async function show({ dag, listed }: DagRow, button: HTMLElement) {
    // Rows must not move under the pointer, so the DAG that is left stays as it is.
    if (!unfolded.has(chosenDag)) unfolded.set(chosenDag, true);
    choose(playground, dag.path, listed?.task);
    const { scenario } = playground;
    await playground.rendered();
    if (scenario !== playground.scenario || document.activeElement !== button || !chosenTask) return;
    await onreveal(chosenTask.place);
    button.focus();
  }
</script>

{#if isFolder || taskCount > FEW_TASKS}
  <input
    class="input"
    type="search"
    aria-label="Find a DAG or task"
    placeholder="Find a DAG or task"
    bind:value={search}
  />
{/if}
<LongList label="DAGs and tasks" {rows} current={chosenKey}>
  {#snippet row(one)}
    {const { dag, listed, isOpen } = $derived(one)}
    {#if listed}
      <button
        style:--depth="1"
        title="{listed.name} ({listed.task.operator})"
        aria-current={one.key === chosenKey}
        onclick={(event) => show(one, event.currentTarget)}
      >
        <Mark status={listed.task.status} />
        <span class="name">{listed.name}</span>
        {#if listed.instanceCount}<span class="instances">× {listed.instanceCount}</span>{/if}
        <span class="aside operator"><span>{listed.task.operator.replace(/(?<=.)Operator$/, '')}</span></span>
      </button>
    {:else if dag.tasks.length > 0}
      <button
        class={{ chosen: dag.key === chosenDag }}
        title="{dag.name} in {dag.path}"
        aria-expanded={isOpen}
        onclick={() => unfolded.set(dag.key, !isOpen)}
      >
        <span class="name">{dag.name}</span>
        <span class="aside"><Mark status={dag.status} /> {tally(dag)}</span>
      </button>
    {:else}
      <button
        class="file"
        title={dag.path}
        aria-current={dag.key === chosenDag}
        onclick={(event) => show(one, event.currentTarget)}
      >
        <span class="name">{dag.name}</span>
        <span class="aside"><Mark status={dag.status} /> {dag.status ? 'not loaded' : ''}</span>
      </button>
    {/if}
  {/snippet}
</LongList>
{#if search && rows.length === 0}<p class="hint">No DAG or task matches.</p>{/if}
<div class="hint" data-testid="folder-status">
  {#if folder.problem}
    <p class="problem">The check has stopped. {folder.problem}</p>
  {:else if !folder.isListed}
    Looking for DAG files…
  {:else if isFolder && dueCount > 0}
    Checked {folder.paths.length - dueCount} of {counted(folder.paths.length, 'DAG file')}…
    <progress aria-label="DAG files checked" max={folder.paths.length} value={folder.paths.length - dueCount}
    ></progress>
  {:else if isFolder}
    {counted(dagCount, 'DAG')}, {counted(taskCount, 'task')}, {counted(fileCount, 'file')}. Nothing is uploaded.
  {/if}
</div>

<style>
  input {
    flex: none;
    font-family: inherit;
  }

  .chosen .name {
    font-weight: 600;
  }

  .file::before {
    content: '';
  }

  .aside {
    flex: none;
    margin-left: auto;
    color: var(--muted);
    font-size: 12px;
    font-weight: 400;
  }

  /* The task's own name keeps its room. */
  .operator {
    flex: 1 1 0;
    container-type: inline-size;
    overflow: hidden;
    text-align: right;
    text-overflow: ellipsis;
  }

  @container (max-width: 48px) {
    .operator span {
      display: none;
    }
  }

  .instances {
    padding: 0 6px;
    border-radius: 9px;
    background: var(--track);
    font-size: 11.5px;
  }

  progress {
    display: block;
    width: 100%;
    height: 10px;
    accent-color: var(--accent);
  }
</style>
