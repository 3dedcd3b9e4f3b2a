<script lang="ts">
  import { ScenarioError, type Scenario } from '../../scenario/scenario';
  import type { FolderSource } from '../folder/open-folder';
  import OpenMenu from '../folder/OpenMenu.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import type { Placing } from './loose-files';
  import { looksLikeDag, openFiles, openingDagFile, withoutFolder, type AskForPaths } from './open-files';
  import PlaceFilesDialog from './PlaceFilesDialog.svelte';

  const playground = getPlayground();
  let input: HTMLInputElement;
  let folderInput: HTMLInputElement;
  let zipInput: HTMLInputElement;
  /** What opening a folder is busy with. */
  let status = $state<string>();
  let problem = $state<string>();
  let isDragging = $state(false);
  let question = $state.raw<{ files: Placing[]; answer: (paths?: string[]) => void }>();

  export const choose = () => input.click();

  /** Brings back the DAG file that was closed last, or starts an empty one. */
  export function useDagFile() {
    const { closedDag } = playground.notes;
    const changes = { ...openingDagFile('', playground.scenario), missingMocks: 'placeholder' as const, ...closedDag };
    playground.overwrite(closedDag ? 'Reopened the DAG file.' : 'Opened a DAG file.', changes);
  }

  /** A DAG gets a draft of its own, which takes the mocks along. */
  function openDag(done: string, changes: Scenario) {
    const { kept, toFill } = playground.notes;
    const scenario = { ...withoutFolder(playground.scenario), ...changes, missingMocks: 'placeholder' as const };
    playground.onNewDraft?.(done, scenario, { kept, toFill });
  }

  function pickWith(picker: HTMLInputElement) {
    picker.click();
    import('../folder/open-folder').then(({ prepareToOpen }) => prepareToOpen(playground), console.warn);
  }

  async function openFolder(source: FolderSource) {
    if (status) return;
    problem = undefined;
    status = 'Reading the files…';
    try {
      const { openFolder } = await import('../folder/open-folder');
      await openFolder(source, playground, (text) => (status = text));
    } catch (error) {
      problem = `${error instanceof ScenarioError ? error.problem : (error as Error).message} Nothing was opened.`;
    }
    status = undefined;
    folderInput.value = zipInput.value = input.value = '';
  }

  const ask: AskForPaths = (files) =>
    new Promise<string[] | undefined>((answer) => (question = { files, answer })).finally(() => (question = undefined));

  async function open(files: File[]) {
    if (files.length === 0 || question) return;
    if (files.length === 1 && /\.zip$/i.test(files[0].name)) return openFolder({ zip: files[0] });
    problem = undefined;
    try {
      const changes = await openFiles(files, () => playground.scenario, ask);
      const done = `Opened ${files.length === 1 ? files[0].name : `${files.length} files`}.`;
      if (changes?.dagFile) openDag(done, changes);
      else if (changes) playground.overwrite(done, changes);
    } catch (error) {
      problem = `${(error as Error).message} Nothing was opened.`;
    }
    input.value = '';
  }

  function drag(event: DragEvent) {
    isDragging = !event.defaultPrevented && !!event.dataTransfer?.types.includes('Files');
    if (isDragging) event.preventDefault();
  }

  function drop(event: DragEvent) {
    drag(event);
    if (!isDragging) return;
    isDragging = false;
    // The browser gives these only during the event.
    const dropped = [...event.dataTransfer!.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (dropped.some(({ isDirectory }) => isDirectory)) void openFolder({ dropped });
    else void open([...event.dataTransfer!.files]);
  }

  /** A whole DAG that is pasted as a template is surely meant as a DAG file. */
  function paste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const isInTemplate = (event.target as Element).closest('[data-file=""]');
    if (!isInTemplate || !looksLikeDag(text)) return;
    event.preventDefault();
    event.stopPropagation();
    openDag('Opened a DAG file.', openingDagFile(text, playground.scenario));
  }
</script>

<svelte:window ondragover={drag} ondrop={drop} ondragleave={() => (isDragging = false)} onpastecapture={paste} />

<input
  bind:this={input}
  type="file"
  multiple
  hidden
  aria-label="DAG and template files"
  onchange={() => open([...input.files!])}
/>
<input
  bind:this={folderInput}
  type="file"
  webkitdirectory
  hidden
  aria-label="Folder of DAGs"
  onchange={() => openFolder({ picked: [...folderInput.files!] })}
/>
<input
  bind:this={zipInput}
  type="file"
  accept=".zip"
  hidden
  aria-label="Zip of DAGs"
  onchange={() => openFolder({ zip: zipInput.files![0] })}
/>
<OpenMenu onfolder={() => pickWith(folderInput)} onzip={() => pickWith(zipInput)} onfiles={choose} />
{#if question}
  <PlaceFilesDialog files={question.files} known={playground.scenario.files} onanswer={question.answer} />
{/if}
{#if status}<p class="notice" role="status">{status}</p>{/if}
{#if problem}
  <p class="problem row" role="alert">
    <span>{problem}</span><button class="icon" aria-label="Dismiss" onclick={() => (problem = undefined)}>×</button>
  </p>
{/if}
{#if isDragging}<div class="drop">Drop a folder, a zip, or a DAG file with its .sql, .sh and .py files</div>{/if}

<style>
  .problem {
    justify-content: space-between;
    padding: 2px 14px;
    background: var(--bad-soft);
  }

  .drop {
    position: fixed;
    inset: 12px;
    z-index: 20;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    background: color-mix(in srgb, var(--accent-soft) 85%, transparent);
    font-size: 18px;
    pointer-events: none;
  }
</style>
