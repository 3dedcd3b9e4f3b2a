<script lang="ts">
  import { strToU8, zipSync } from 'fflate';
  import { keyOf } from '../../python/files/file-tree';
  import { defaultScenario, PLACEHOLDER } from '../../scenario/scenario';
  import Dialog from '../controls/Dialog.svelte';
  import { download } from '../share/download';
  import { Sharing } from '../share/sharing.svelte';
  import Withheld from '../share/Withheld.svelte';
  import { getPlayground } from '../state/playground.svelte';

  let { paths, onclose }: { paths: string[]; onclose: () => void } = $props();

  const { scenario, notes, assistant } = getPlayground();
  const { name, prefix } = notes.folder!;
  const sharing = new Sharing((marked) => {
    const files = Object.fromEntries(paths.map((path) => [path, scenario.files[path]]));
    return assistant.ask('outgoingWhole', { ...defaultScenario(), files, imported: scenario.imported }, { marked });
  });
  const { shared } = $derived(sharing);
  const fileName = $derived(paths.length === 1 ? paths[0].split('/').at(-1)! : `${name || 'dags'}-edited.zip`);

  /** As in the folder on disk. A path from a link may lead anywhere, and in the zip it must not. */
  function pathInZip(path: string): string {
    const inFolder = path.startsWith(prefix) ? path.slice(prefix.length) : path;
    return keyOf(`/${inFolder.replaceAll('\\', '/')}`).replaceAll(':', '_');
  }

  function save(files: Record<string, string>) {
    if (paths.length === 1) return download(fileName, files[paths[0]]);
    download(fileName, zipSync(Object.fromEntries(paths.map((path) => [pathInZip(path), strToU8(files[path])]))));
  }
</script>

<Dialog title="Download edited files" {onclose}>
  <ul>
    {#each paths as path (path)}<li><code>{pathInZip(path)}</code></li>{/each}
  </ul>
  {#if sharing.problem}
    <p class="problem" role="alert">{sharing.problem}</p>
  {:else if shared?.withheld.length}
    <p class="problem">
      <code>{PLACEHOLDER}</code> stands where these files have secrets. Tick those below if the download is to replace your
      own files.
    </p>
  {/if}
  <div class="row">
    <button class="button primary" disabled={!shared} onclick={() => save(shared!.files)}>Download {fileName}</button>
  </div>
  <Withheld {sharing} onchange={() => {}} />
</Dialog>

<style>
  ul {
    max-height: 30vh;
    margin: 0;
    padding-left: 18px;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }

  .button {
    white-space: normal;
    overflow-wrap: anywhere;
  }
</style>
