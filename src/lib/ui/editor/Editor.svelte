<script lang="ts">
  import { flushSync, onDestroy } from 'svelte';
  import type { Place } from '../../airflow/place';
  import type { Span } from '../../python/errors';
  import WayOut from '../controls/WayOut.svelte';
  import { useHighlighter, type Origin } from '../highlight/highlighter.svelte';
  import { getPlayground } from '../state/playground.svelte';
  import { theme } from '../state/theme.svelte';
  import { withEdit, withLf } from './line-ends';
  import type { MonacoEditor, Underline } from './monaco-editor';

  interface Props {
    /** Which document this is. Another id starts another undo history. */
    id: string;
    label: string;
    origin: Origin;
    text: string;
    oninput: (text: string) => void;
    file: string | null;
    underlines: Underline[];
  }

  let { id, label, origin, text, oninput, file, underlines }: Props = $props();

  const playground = getPlayground();
  const highlighter = useHighlighter();
  const language = $derived(origin.language === 'python' ? 'python' : 'jinja');
  const underline = $derived(underlines.find(({ level }) => level === 'error'));

  let host: HTMLElement;
  let textarea = $state<HTMLTextAreaElement>();
  let monaco = $state.raw<MonacoEditor>();
  let isComposing = false;
  let isRequested = false;
  let ownPointed: Place | undefined;

  /** A text area holds a CRLF as one character. */
  const inTextarea = (offset: number) => text.slice(0, offset).replaceAll('\r\n', '\n').length;

  const tagPlaces = $derived(
    [...(playground.answer?.substitutions?.values() ?? [])].flat(2).flatMap(({ place }) => place ?? []),
  );

  function point(offset = -1) {
    const found = tagPlaces.find((place) => place.file === file && place.start <= offset && offset < place.end);
    // The output may have taken the pointer before Monaco says that it has left.
    if (found || playground.pointed === ownPointed) playground.pointed = ownPointed = found;
  }

  async function loadMonaco() {
    const { MonacoEditor } = await import('./monaco-editor');
    if (isComposing)
      await new Promise((resolve) =>
        textarea?.addEventListener('compositionend', () => setTimeout(resolve), { once: true }),
      );
    if (!textarea) return;
    const [hadFocus, selection] = [
      document.activeElement === textarea,
      { start: textarea.selectionStart, end: textarea.selectionEnd },
    ];
    const editor = new MonacoEditor(host, {
      playground,
      file: () => file,
      onEdit: (edited) => oninput(edited),
      onPoint: point,
    });
    editor.show(id, textarea.value, label, language);
    editor.select(selection, hadFocus);
    flushSync(() => (monaco = editor));
  }

  $effect(() => {
    if (playground.embedding) return;
    // Monaco is large, so it waits until there is output to look at. It does not support phones.
    if (!playground.hasPainted || isRequested || matchMedia('(pointer: coarse), (max-width: 600px)').matches) return;
    isRequested = true;
    // If it cannot be fetched, the text area goes on working.
    loadMonaco().catch(console.warn);
  });

  $effect(() => monaco?.setDark(theme.isDark));
  $effect(() => {
    monaco?.show(id, text, label, language);
    monaco?.underline(underlines);
    monaco?.colours.update(origin, playground.scenario.jinjaOptions);
  });
  $effect(() => monaco?.light(playground.pointed?.file === file ? playground.pointed : undefined));
  onDestroy(() => monaco?.dispose());

  export const caret = () => monaco?.caret() ?? textarea!.selectionStart;

  export function insert(inserted: string) {
    if (monaco) return monaco.insert(inserted);
    textarea!.setRangeText(inserted, textarea!.selectionStart, textarea!.selectionEnd, 'end');
    oninput(withEdit(text, textarea!.value));
  }

  export function reveal(span: Span) {
    monaco?.select(span, true);
    textarea?.focus();
    textarea?.setSelectionRange(inTextarea(span.start), inTextarea(span.end));
  }
</script>

<div class="editor" data-testid="template">
  <div class={['monaco', { waiting: !monaco }]} bind:this={host}></div>
  {#if monaco}
    <WayOut />
  {:else}
    <div class="plain">
      <!-- The same text, unseen, gives the text area its height and carries the underline. -->
      <div
        class="pane-text"
        aria-hidden="true"
        data-before={underline ? text.slice(0, underline.start) : ''}
        data-after={`${text.slice(underline?.end ?? 0)}\n`}
      >
        {#if underline}<mark data-text={text.slice(underline.start, underline.end)}></mark>{/if}
      </div>
      {#if highlighter.loaded}<highlighter.loaded.TemplateColours text={withLf(text)} {origin} />{/if}
      <textarea
        class="pane-text"
        bind:this={textarea}
        aria-label={label}
        rows="1"
        readonly={playground.embedding?.isReadOnly}
        spellcheck="false"
        autocapitalize="off"
        autocomplete="off"
        {...{ autocorrect: 'off' }}
        value={withLf(text)}
        oninput={(event) => oninput(withEdit(text, event.currentTarget.value))}
        oncompositionstart={() => (isComposing = true)}
        oncompositionend={() => (isComposing = false)}></textarea>
    </div>
  {/if}
</div>

<style>
  .editor {
    position: relative;
    flex: 1;
    min-height: var(--pane-min-height, 180px);
    overflow: auto;
  }

  .monaco {
    position: absolute;
    inset: 0;
  }

  .editor:not(:has(.waiting)) {
    overflow: hidden;
  }

  .waiting {
    pointer-events: none;
  }

  .plain {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    min-height: max(100%, var(--pane-min-height, 180px));
  }

  .plain > :global(*) {
    grid-area: 1 / 1;
  }

  .plain > div {
    color: transparent;
  }

  .plain > div::before {
    content: attr(data-before);
  }

  .plain > div::after {
    content: attr(data-after);
  }

  mark {
    background: var(--bad-soft);
    color: inherit;
    text-decoration: underline wavy var(--bad);
  }

  mark::before {
    content: attr(data-text);
  }

  textarea {
    margin: 0;
    border: 0;
    outline: none;
    overflow: hidden;
    background: none;
    color: inherit;
    resize: none;
  }
</style>
