<script lang="ts">
  import { tick } from 'svelte';
  import type { Place } from '../../airflow/place';
  import { failureText } from '../../assist/wording';
  import Segmented from '../controls/Segmented.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { unusedName } from '../state/records';
  import Editor from './Editor.svelte';
  import { asListOrDict, asText } from './field-kind';
  import FileBar from './FileBar.svelte';
  import type { Underline } from './monaco-editor';

  const playground = getPlayground();
  const { files, template, templateJson, view } = $derived(playground.scenario);
  const file = $derived(view.file !== undefined && Object.hasOwn(files, view.file) ? view.file : null);
  const text = $derived(file === null ? (templateJson ?? (template as string)) : files[file]);
  const problem = $derived(file === null ? playground.problemAt('templateJson') : undefined);

  const failure = $derived.by(() => {
    const outcome = playground.isStale ? undefined : playground.answer?.outcome;
    if (!outcome || 'text' in outcome || !outcome.place) return undefined;
    return {
      ...outcome.place,
      message: failureText(outcome)!,
    };
  });

  const underlines = $derived.by((): Underline[] => {
    const hints = playground.hints?.scenario === playground.scenario ? playground.hints.all : [];
    const hinted = hints.flatMap(({ place, level, message }) =>
      place ? { ...place, level, message: message.replaceAll('`', '') } : [],
    );
    return [...(failure ? [{ ...failure, level: 'error' as const }] : []), ...hinted].filter(
      (place) => place.file === file,
    );
  });

  let editor: Editor;

  export async function insert(expression: string) {
    const { result } = await playground.assistant.ask(
      'insertionAt',
      playground.scenario,
      { file, offset: editor.caret() },
      expression,
    );
    if (result) editor.insert(result);
  }

  function edit(edited: string) {
    if (file !== null) playground.update({ files: { ...files, [file]: edited } });
    else playground.update(templateJson === null ? { template: edited } : { templateJson: edited });
  }

  function addFile() {
    // A template that already names a missing file is most likely waiting for that one.
    const named =
      typeof template === 'string' && /^[\w./-]+\.\w+$/.test(template) && !Object.hasOwn(files, template)
        ? template
        : undefined;
    const path = named ?? unusedName(files, 'script', '.sh');
    playground.update({ files: { ...files, [path]: '' }, view: { ...view, file: path } });
  }

  export async function reveal(place: Place) {
    if (place.file !== file) playground.updateView({ file: place.file ?? undefined });
    await tick();
    editor.reveal(place);
  }
</script>

<section class="pane" aria-label="Source">
  <div class="pane-bar">
    <div class="tabs" role="group" aria-label="Files">
      {#each [null, ...Object.keys(files)] as path (path)}
        <button
          class={['tab', { failing: failure?.file === path }]}
          aria-current={path === file}
          onclick={() => playground.updateView({ file: path ?? undefined })}
        >
          {path ?? 'Template'}
        </button>
      {/each}
      <button class="tab" onclick={addFile}>+ File</button>
    </div>
    {#if file === null}
      <Segmented
        label="Kind of field"
        options={[
          { value: false, text: 'Text' },
          { value: true, text: 'List or dict' },
        ]}
        value={templateJson !== null}
        onchange={(isJson) => playground.update(isJson ? asListOrDict(text) : asText(text))}
      />
    {/if}
  </div>
  {#if file !== null}<FileBar {file} />{/if}
  <Editor
    bind:this={editor}
    id="{playground.generation}/{file === null ? templateJson === null : `/${file}`}"
    label={file === null ? 'Template' : `File ${file}`}
    {text}
    oninput={edit}
    {file}
    {underlines}
  />
  {#if problem}<p class="problem">{problem}</p>{/if}
</section>

<style>
  .tabs {
    display: flex;
    flex: 1;
    gap: 16px;
    overflow-x: auto;
    scrollbar-width: thin;
  }

  .failing:not([aria-current='true']) {
    color: var(--bad);
  }

  .problem {
    padding: 8px 14px;
    background: var(--bad-soft);
  }
</style>
