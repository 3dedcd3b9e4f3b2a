<script lang="ts">
  import { getPlayground } from '../state/playground.svelte';
  import { looksLikeDag, openFiles, openingDagFile } from './open-files';

  const playground = getPlayground();
  let input: HTMLInputElement;
  let problem = $state<string>();
  let isDragging = $state(false);

  export const choose = () => input.click();

  /** Brings back the DAG file that was closed last, or starts an empty one. */
  export function useDagFile() {
    const { closedDag } = playground.notes;
    const changes = { ...openingDagFile('', playground.scenario), ...closedDag };
    playground.overwrite(closedDag ? 'Reopened the DAG file.' : 'Opened a DAG file.', changes);
  }

  async function open(files: File[]) {
    problem = undefined;
    try {
      const changes = await openFiles(files, () => playground.scenario);
      if (files.length > 0)
        playground.overwrite(`Opened ${files.length === 1 ? files[0].name : `${files.length} files`}.`, changes);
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
    if (isDragging) void open([...event.dataTransfer!.files]);
    isDragging = false;
  }

  /** A whole DAG that is pasted as a template is surely meant as a DAG file. */
  function paste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    const isInTemplate = (event.target as Element).closest('[data-file=""]');
    if (!isInTemplate || !looksLikeDag(text)) return;
    event.preventDefault();
    event.stopPropagation();
    playground.overwrite('Opened a DAG file.', openingDagFile(text, playground.scenario));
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
{#if problem}
  <p class="problem row" role="alert">
    <span>{problem}</span><button class="icon" aria-label="Dismiss" onclick={() => (problem = undefined)}>×</button>
  </p>
{/if}
{#if isDragging}<div class="drop">Drop a DAG file, with its .sql, .sh and .py files</div>{/if}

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
