import type { Span } from '../../python/errors';
import { monaco } from './monaco-setup';

export interface Underline extends Span {
  message: string;
}

/** Monaco counts in lines, and may have changed the text's line ends. */
function positionAt(text: string, offset: number) {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { lineNumber: lines.length, column: lines.at(-1)!.length + 1 };
}

const rangeOf = (text: string, { start, end }: Span) =>
  monaco.Range.fromPositions(positionAt(text, start), positionAt(text, end));

/** The little of Monaco that the page uses. Each document keeps its own undo history and caret. */
export class MonacoEditor {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #documents = new Map<
    string,
    { model: monaco.editor.ITextModel; view?: monaco.editor.ICodeEditorViewState | null }
  >();
  #shown?: { id: string; text: string };
  #isShowing = false;

  constructor(element: HTMLElement, onEdit: (text: string) => void) {
    this.#editor = monaco.editor.create(element, {
      model: null,
      automaticLayout: true,
      fontFamily: getComputedStyle(element).getPropertyValue('--mono'),
      fontSize: 13.5,
      lineHeight: 23,
      padding: { top: 14, bottom: 14 },
      lineNumbersMinChars: 3,
      lineDecorationsWidth: 16,
      wordWrap: 'on',
      minimap: { enabled: false },
      overviewRulerLanes: 0,
      renderLineHighlight: 'none',
      scrollBeyondLastLine: false,
      scrollbar: { useShadows: false, verticalScrollbarSize: 10, alwaysConsumeMouseWheel: false },
      guides: { indentation: false },
      fixedOverflowWidgets: true,
      editContext: false,
      // Whitespace is part of a template, so the editor adds and removes none of its own.
      autoIndent: 'none',
      trimAutoWhitespace: false,
      unusualLineTerminators: 'off',
    });
    this.#editor.onDidChangeModelContent(() => {
      if (!this.#isShowing) onEdit((this.#shown!.text = this.#editor.getValue({ preserveBOM: true, lineEnding: '' })));
    });
  }

  show(id: string, text: string, label: string): void {
    this.#isShowing = true;
    if (this.#shown?.id !== id) {
      if (this.#shown) this.#documents.get(this.#shown.id)!.view = this.#editor.saveViewState();
      if (!this.#documents.has(id)) this.#documents.set(id, { model: monaco.editor.createModel(text, 'jinja') });
      const { model, view = null } = this.#documents.get(id)!;
      this.#editor.setModel(model);
      this.#editor.restoreViewState(view);
      this.#editor.updateOptions({ ariaLabel: label });
      this.#shown = { id, text: model.getValue(undefined, true) };
    }
    if (this.#shown.text !== text) {
      const model = this.#editor.getModel()!;
      this.#editor.executeEdits(null, [{ range: model.getFullModelRange(), text }]);
      this.#shown.text = text;
    }
    this.#isShowing = false;
  }

  underline(underline: Underline | undefined): void {
    const markers = underline
      ? [
          {
            ...rangeOf(this.#shown!.text, underline),
            message: underline.message,
            severity: monaco.MarkerSeverity.Error,
          },
        ]
      : [];
    monaco.editor.setModelMarkers(this.#editor.getModel()!, 'airflow', markers);
  }

  select(span: Span, takesFocus: boolean): void {
    const range = rangeOf(this.#shown!.text, span);
    this.#editor.setSelection(range);
    if (!takesFocus) return;
    this.#editor.revealRangeInCenterIfOutsideViewport(range);
    this.#editor.focus();
  }

  setDark(isDark: boolean): void {
    monaco.editor.setTheme(isDark ? 'dark' : 'light');
  }

  dispose(): void {
    this.#editor.dispose();
    for (const { model } of this.#documents.values()) model.dispose();
  }
}
