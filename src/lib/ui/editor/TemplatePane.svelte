<script lang="ts">
  import { tick } from 'svelte';
  import { otherFieldFile, otherFieldOf, textIn, withTextIn } from '../../airflow/documents';
  import type { Place } from '../../airflow/place';
  import { failureText } from '../../assist/wording';
  import { DAG_FILE, hasDagFile, MACROS_FILE } from '../../scenario/scenario';
  import type { Origin } from '../highlight/highlighter.svelte';
  import { folderTools, sourceTools } from '../state/extras.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { unusedName } from '../state/records';
  import type FileOpener from '../task/FileOpener.svelte';
  import Editor from './Editor.svelte';
  import type { Underline } from './monaco-editor';

  /** A link may hold any number of files. Those past this many get a tab only while they are open. */
  const MAX_TABS = 200;

  const playground = getPlayground();
  const { scenario, embedding } = $derived(playground);
  const { files, template, dagPath, view } = $derived(scenario);
  const hasMacrosTab = $derived(!!scenario.python || !embedding || view.file === MACROS_FILE);
  const documents = $derived([
    ...(hasDagFile(scenario)
      ? [dagPath ?? DAG_FILE]
      : [null, ...Object.keys(scenario.otherFields).map(otherFieldFile)]),
    ...(hasMacrosTab ? [MACROS_FILE] : []),
    ...Object.keys(files),
  ]);
  const file = $derived(documents.find((name) => name === view.file) ?? documents[0]);
  const tabs = $derived([...new Set([...documents.slice(0, MAX_TABS), file])]);
  const otherField = $derived(otherFieldOf(file, scenario));
  const origin = $derived.by((): Origin => {
    if (file === null) return { name: scenario.field };
    if (otherField !== undefined) return { name: otherField, language: 'json' };
    return {
      name: '',
      language: file.endsWith('.py') ? 'python' : /\.(\w+)(\.j2|\.jinja2?)?$/.exec(file)?.[1].toLowerCase(),
    };
  });
  const problem = $derived(
    file === null
      ? playground.problemAt('templateJson')
      : otherField && playground.problemAt(`otherFields.${otherField}`),
  );

  const failures = $derived.by(() => {
    const { outcome, fields } = (!playground.isStale && playground.answer) || {};
    return (fields?.map((field) => field.outcome) ?? [outcome]).flatMap((one) =>
      one && !('text' in one) && one.place ? { ...one.place, message: failureText(one)!, level: 'error' as const } : [],
    );
  });

  const underlines = $derived.by((): Underline[] => {
    const hints = playground.hints?.scenario === playground.scenario ? playground.hints.all : [];
    const hinted = hints.flatMap(({ place, level, message }) =>
      place ? { ...place, level, message: message.replaceAll('`', '') } : [],
    );
    return [...failures, ...hinted].filter((place) => place.file === file);
  });

  let editor: Editor;
  let opener = $state<FileOpener>();

  $effect(() => {
    if (playground.hasPainted && !embedding && scenario) sourceTools.load().catch(console.warn);
  });

  export async function insert(expression: string) {
    const caret = { file, offset: editor.caret() };
    const { result } = await playground.assistant.ask('insertionAt', scenario, caret, expression);
    if (result) editor.insert(result);
    return !!result;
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

<section class="pane" aria-label="Source" data-file={file ?? ''}>
  <div class="pane-bar files">
    <div class="tabs" role="group" aria-label="Files">
      {#if dagPath !== null && !embedding && !folderTools.hasFailed}
        {#if folderTools.loaded}{#key playground.generation}<folderTools.loaded.FileTabs
              file={file!}
              failing={failures.map(({ file }) => file)}
            />{/key}{/if}
      {:else}
        {#each tabs as path (path)}
          <button
            class={['tab', { failing: failures.some((failure) => failure.file === path) }]}
            aria-current={path === file}
            onclick={() => playground.updateView({ file: path ?? undefined })}
          >
            {otherFieldOf(path, scenario) ?? path ?? 'Template'}
          </button>
        {/each}
      {/if}
      {#if !embedding}<button class="tab" onclick={addFile}>+ File</button>{/if}
    </div>
    {#if !embedding && !hasDagFile(scenario)}
      <button class={['link', { waiting: !opener }]} onclick={() => opener!.useDagFile()}>Use a DAG file</button>
    {/if}
  </div>
  {#if !embedding}
    <div class={['source-bar', { operator: file === null }]}>
      {#if sourceTools.loaded}
        <sourceTools.loaded.SourceBar {file} onchoose={() => opener!.choose()} />
      {:else}
        <div class="pane-bar"></div>
      {/if}
    </div>
    {#if sourceTools.loaded}<sourceTools.loaded.FileOpener bind:this={opener} />{/if}
  {/if}
  <Editor
    bind:this={editor}
    id="{playground.generation}/{file === null ? scenario.templateJson === null : `/${file}`}"
    label={file === null ? 'Template' : otherField ? `Field ${otherField}` : `File ${file}`}
    {origin}
    text={textIn(file, scenario) ?? ''}
    oninput={(edited) => playground.update(withTextIn(file, edited, scenario))}
    {file}
    {underlines}
  />
  {#if problem}<p class="problem">{problem}</p>{/if}
</section>

<style>
  /* The tabs wrap, and scroll once they would take the editor's room. */
  .files {
    position: relative;
    align-items: start;
    max-height: 139px;
    column-gap: 14px;
    padding-top: 10px;
    overflow-y: auto;
    scrollbar-width: thin;
  }

  .tabs {
    display: contents;
  }

  .files :global(.tab) {
    max-width: 100%;
    height: 32px;
    padding-bottom: 10px;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  .link {
    margin-left: auto;
    font-size: 12.5px;
  }

  .waiting {
    visibility: hidden;
  }

  .source-bar {
    position: relative;
    z-index: 2;
    container-type: inline-size;
  }

  /* The operator's controls take two rows here, and have them before they arrive. */
  @container (max-width: 469px) {
    .operator > :global(.pane-bar) {
      min-height: 75px;
    }
  }

  .failing:not([aria-current='true']) {
    color: var(--bad);
  }

  .problem {
    padding: 8px 14px;
    background: var(--bad-soft);
  }
</style>
