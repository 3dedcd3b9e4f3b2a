<script lang="ts">
  import { DAG_FILE, MACROS_FILE } from '../../scenario/scenario';
  import Checkbox from '../controls/Checkbox.svelte';
  import NameField from '../controls/NameField.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { renamed, toggled, without } from '../state/records';

  let { file }: { file: string } = $props();

  const playground = getPlayground();
  const { files, imported, templateExt, view } = $derived(playground.scenario);
  const ending = $derived(/\.\w+$/.exec(file)?.[0]);

  function rename(path: string) {
    const opened = imported.files?.map((name) => (name === file ? path : name));
    playground.update({
      files: renamed(files, file, path),
      view: { ...view, file: path },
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
  {#if ending && playground.scenario.dagFile === null}
    <Checkbox
      checked={templateExt.includes(ending)}
      onchange={(checked) => playground.update({ templateExt: toggled(templateExt, ending, checked) })}
    >
      <code>{ending}</code> strings name files
    </Checkbox>
  {/if}
  <button
    class="link"
    onclick={() => playground.remove(file, { files: without(files, file), view: { ...view, file: undefined } })}
  >
    Remove file
  </button>
</div>

<style>
  .pane-bar {
    padding-block: 6px;
    background: var(--panel);
  }

  .name {
    flex: 1 1 150px;
  }
</style>
