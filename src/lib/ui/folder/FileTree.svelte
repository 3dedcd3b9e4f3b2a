<script lang="ts">
  import { SvelteMap } from 'svelte/reactivity';
  import { getPlayground } from '../state/playground.svelte';
  import DownloadDialog from './DownloadDialog.svelte';
  import { fileRows, inTreeOrder } from './file-rows';
  import { editedFiles } from './following.svelte';
  import LongList from './LongList.svelte';
  import { counted } from './wording';

  const playground = getPlayground();
  const { files, view, dagPath } = $derived(playground.scenario);
  const openFile = $derived(view.file ?? dagPath ?? '');
  // As one text, which an edit leaves equal, so that nothing is sorted again.
  const joinedPaths = $derived(Object.keys(files).join('\0'));
  const paths = $derived(inTreeOrder(joinedPaths.split('\0')));
  const edited = $derived(editedFiles(playground));

  let search = $state('');
  let isDownloading = $state(false);
  const unfolded = new SvelteMap<string, boolean>();
  const wanted = $derived(search.trim().toLowerCase());
  const matches = $derived(paths.filter((path) => path.toLowerCase().includes(wanted)));
  const rows = $derived(fileRows(matches, (key) => !!wanted || (unfolded.get(key) ?? openFile.startsWith(key))));

  function open(file: string) {
    // Rows must not move under the pointer, so the folders that are left stay as they are.
    for (const { key, isOpen } of rows) if (isOpen && openFile.startsWith(key)) unfolded.set(key, true);
    playground.updateView({ file });
  }
</script>

<input class="input" type="search" aria-label="Find a file" placeholder="Find a file" bind:value={search} />
<LongList label="Files of the folder" {rows} current={openFile}>
  {#snippet row({ key, name, depth, isOpen })}
    <button
      class={{ file: isOpen === undefined }}
      style:--depth={depth}
      title={key}
      aria-expanded={isOpen}
      aria-current={key === openFile}
      onclick={() => (isOpen === undefined ? open(key) : unfolded.set(key, !isOpen))}
    >
      <span class="name">{name}</span>
      {#if edited.includes(key)}<span class="edited">edited</span>{/if}
    </button>
  {/snippet}
</LongList>
{#if rows.length === 0}<p class="hint">No file matches.</p>{/if}
{#if edited.length > 0}
  <button class="button" aria-haspopup="dialog" onclick={() => (isDownloading = true)}>
    Download {counted(edited.length, 'edited file')}
  </button>
{/if}
<p class="hint">Edits stay in this draft. The files on your disk are never changed.</p>
{#if isDownloading}<DownloadDialog paths={edited} onclose={() => (isDownloading = false)} />{/if}

<style>
  input {
    flex: none;
    font-family: inherit;
  }

  .file::before {
    content: '';
  }

  .edited {
    margin-left: auto;
    color: var(--note);
    font-size: 12px;
    font-weight: 400;
  }
</style>
