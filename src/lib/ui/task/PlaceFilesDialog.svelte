<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { problemWithPaths, type Placing } from './loose-files';

  interface Props {
    files: Placing[];
    /** The files that are open already, by their paths. */
    known: Record<string, string>;
    onanswer: (paths?: string[]) => void;
  }

  let { files, known, onanswer }: Props = $props();

  const PREVIEW_LENGTH = 160;
  const MAX_SUGGESTIONS = 12;

  const id = $props.id();
  const typed = $state(untrack(() => files.map(({ paths, isClear }) => (isClear ? paths[0] : ''))));
  const paths = $derived(typed.map((path) => path.trim()));
  let hasTried = $state(false);
  const problem = $derived(problemWithPaths(paths));

  function submit(event: SubmitEvent) {
    event.preventDefault();
    hasTried = true;
    if (!problem) onanswer(paths);
  }
</script>

<Dialog title="Where do these files go?" onclose={() => onanswer()}>
  <form class="stack" onsubmit={submit}>
    <p class="hint">A browser gives a file's name without its folder. Opening the whole folder keeps the paths.</p>
    {#each files as file, index (index)}
      {#if !file.isClear}
        <fieldset class="stack">
          <legend><code>{file.name}</code></legend>
          <pre class="sample">{file.text.slice(0, PREVIEW_LENGTH).trim()}{file.text.length > PREVIEW_LENGTH
              ? '…'
              : ''}</pre>
          {#each file.paths.slice(0, MAX_SUGGESTIONS) as path (path)}
            <label class="row">
              <input
                type="radio"
                name="{id}-{index}"
                checked={paths[index] === path}
                onchange={() => (typed[index] = path)}
              />
              <code>{path}</code>
            </label>
          {/each}
          <input
            class="input"
            aria-label="Path"
            placeholder="Or another path"
            spellcheck="false"
            autocapitalize="off"
            bind:value={typed[index]}
          />
          {#if Object.hasOwn(known, paths[index])}<p class="hint">It replaces the file that is there.</p>{/if}
        </fieldset>
      {/if}
    {/each}
    <p class="problem" role="alert">{hasTried ? problem : ''}</p>
    <div class="row">
      <button class="button primary">Open the files</button>
      <button class="button" type="button" onclick={() => onanswer()}>Cancel</button>
    </div>
  </form>
</Dialog>

<style>
  fieldset {
    gap: 6px;
    min-width: 0;
    margin: 0;
    padding: 8px 12px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }

  legend {
    font-weight: 600;
  }

  pre {
    white-space: pre-wrap;
  }

  label {
    min-height: 24px;
  }
</style>
