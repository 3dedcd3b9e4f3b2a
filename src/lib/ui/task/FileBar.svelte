<script lang="ts">
  import { DAG_FILE, MACROS_FILE, hasDagFile, own } from '../../scenario/scenario';
  import Checkbox from '../controls/Checkbox.svelte';
  import NameField from '../controls/NameField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { renamed, toggled, without } from '../state/records';

  let { file }: { file: string } = $props();

  const playground = getPlayground();
  const { files, dagPath, imported, templateExt, view } = $derived(playground.scenario);
  const ending = $derived(/\.\w+$/.exec(file)?.[0]);
  const original = $derived(own(playground.notes.folder?.originals ?? {}, file));

  function rename(path: string) {
    const opened = imported.files?.map((name) => (name === file ? path : name));
    playground.update({
      files: renamed(files, file, path),
      view: { ...view, file: path },
      ...(dagPath === file && { dagPath: path }),
      ...(opened && { imported: { ...imported, files: opened } }),
    });
  }
</script>

<div class="pane-bar">
  <div class="name">
    <NameField
      label="File path"
      name={file}
      record={{ ...files, [MACROS_FILE]: '', [DAG_FILE]: '' }}
      onrename={rename}
    />
  </div>
  {#if ending && !hasDagFile(playground.scenario)}
    <Checkbox
      checked={templateExt.includes(ending)}
      onchange={(checked) => playground.update({ templateExt: toggled(templateExt, ending, checked) })}
    >
      <code>{ending}</code> strings name files
    </Checkbox>
  {/if}
  {#if typeof original === 'string' && original !== files[file]}
    <button
      class="link"
      onclick={() => playground.overwrite(`Reverted ${file}.`, { files: { ...files, [file]: original } })}
    >
      Revert
    </button>
  {/if}
  {#if file !== dagPath}<button
      class="link"
      onclick={() => playground.remove(file, { files: without(files, file), view: { ...view, file: undefined } })}
    >
      Remove file
    </button>{/if}
</div>

<style>
  .pane-bar {
    min-height: 0;
    padding: 3px 14px 3px 4px;
    background: var(--panel);
    font-size: 12.5px;
  }

  /* It is read far more often than it is changed. */
  .name :global(.input:not(:hover, :focus, [aria-invalid='true'])) {
    border-color: transparent;
    background: none;
    color: var(--muted);
  }

  .name :global(.input) {
    min-height: 26px;
    padding-block: 2px;
  }

  .name {
    flex: 1 1 150px;
  }
</style>
