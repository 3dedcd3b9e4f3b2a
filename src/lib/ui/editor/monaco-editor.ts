import type { Span } from '../../python/errors';
import type { Playground } from '../state/playground.svelte';
import { withEdit, withLf } from './line-ends';
import { registerAssistance } from './monaco-assistance';
import { HostColours } from './monaco-colours';
import { keepEnterForLines } from './monaco-enter';
import { monaco } from './monaco-setup';

export interface Underline extends Span {
  level: 'error' | 'mistake' | 'note';
  message: string;
}

interface Owner {
  playground: Playground;
  /** The file that is shown, or null for the field. */
  file(): string | null;
  onEdit(text: string): void;
  /** Gets the offset that the pointer is on, or nothing when it is on no text. */
  onPoint(offset?: number): void;
}

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  mistake: monaco.MarkerSeverity.Warning,
  note: monaco.MarkerSeverity.Hint,
};

const PYTHON_INDENTS = { autoIndent: 'advanced', wrappingIndent: 'indent' } as const;
/** Whitespace is part of a template, so the editor adds none of its own. */
const TEMPLATE_INDENTS = { autoIndent: 'none', wrappingIndent: 'same' } as const;

/** Monaco counts in lines, and may have changed the text's line ends. */
function positionAt(text: string, offset: number) {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return { lineNumber: lines.length, column: lines.at(-1)!.length + 1 };
}

const rangeOf = (text: string, { start, end }: Span) =>
  monaco.Range.fromPositions(positionAt(text, start), positionAt(text, end));

/** The little of Monaco that the page uses. Each document keeps its own undo history and caret. */
export class MonacoEditor {
  readonly colours: HostColours;
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #documents = new Map<
    string,
    { model: monaco.editor.ITextModel; view?: monaco.editor.ICodeEditorViewState | null }
  >();
  #shown?: { id: string; text: string };
  #isShowing = false;
  readonly #lit: monaco.editor.IEditorDecorationsCollection;
  readonly #providers: monaco.IDisposable[];

  constructor(element: HTMLElement, { playground, file, onEdit, onPoint }: Owner) {
    this.#editor = monaco.editor.create(element, {
      model: null,
      automaticLayout: true,
      fontFamily: getComputedStyle(element).getPropertyValue('--mono'),
      fontSize: 13.5,
      lineHeight: 23,
      padding: { top: 14, bottom: 14 },
      lineNumbersMinChars: 3,
      lineDecorationsWidth: 14,
      folding: false,
      wordWrap: 'on',
      minimap: { enabled: false },
      overviewRulerLanes: 0,
      renderLineHighlight: 'none',
      scrollBeyondLastLine: false,
      scrollbar: { useShadows: false, verticalScrollbarSize: 10, alwaysConsumeMouseWheel: false },
      guides: { indentation: false },
      fixedOverflowWidgets: true,
      editContext: false,
      quickSuggestions: { other: true, strings: true, comments: false },
      wordBasedSuggestions: 'off',
      hover: { above: false },
      suggest: { showInlineDetails: true, showStatusBar: false, matchOnWordStartOnly: false },
      // Enter ends a line, even if a name that was typed in full is still being offered.
      acceptSuggestionOnEnter: 'smart',
      autoClosingBrackets: 'never',
      autoClosingQuotes: 'never',
      // Whitespace is part of a template, so the editor removes none.
      trimAutoWhitespace: false,
      unusualLineTerminators: 'off',
    });
    this.#editor.onDidChangeModelContent(() => {
      if (this.#isShowing || !this.#shown) return;
      this.#shown.text = withEdit(this.#shown.text, this.#editor.getValue({ preserveBOM: true, lineEnding: '\n' }));
      onEdit(this.#shown.text);
    });
    this.#editor.onMouseMove(({ target }) =>
      onPoint(target.type === monaco.editor.MouseTargetType.CONTENT_TEXT ? this.#offsetOf(target.position) : undefined),
    );
    keepEnterForLines(this.#editor);
    this.#editor.onMouseLeave(() => onPoint());
    this.colours = new HostColours(this.#editor);
    this.#lit = this.#editor.createDecorationsCollection();
    this.#providers = registerAssistance(
      playground,
      (position) => ({ file: file(), offset: this.#offsetOf(position) }),
      (span) => rangeOf(this.#shown!.text, span),
    );
  }

  #offsetOf({ lineNumber, column }: monaco.IPosition): number {
    const lineEnds = /\r\n?|\n/g;
    for (let line = 1; line < lineNumber; line++) lineEnds.exec(this.#shown!.text);
    return lineEnds.lastIndex + column - 1;
  }

  caret(): number {
    return this.#offsetOf(this.#editor.getPosition()!);
  }

  insert(text: string): void {
    this.#editor.pushUndoStop();
    this.#editor.executeEdits(null, [{ range: this.#editor.getSelection()!, text, forceMoveMarkers: true }]);
    this.#editor.focus();
  }

  light(span: Span | undefined): void {
    this.#lit.set(span ? [{ range: rangeOf(this.#shown!.text, span), options: { className: 'pointed' } }] : []);
  }

  show(id: string, text: string, label: string, language: string): void {
    this.#isShowing = true;
    if (this.#shown?.id !== id) {
      if (this.#shown) this.#documents.get(this.#shown.id)!.view = this.#editor.saveViewState();
      if (!this.#documents.has(id)) this.#documents.set(id, { model: monaco.editor.createModel(text, language) });
      // Those of an earlier scenario will not be shown again.
      for (const [other, { model }] of this.#documents)
        if (parseInt(other) !== parseInt(id) && this.#documents.delete(other)) model.dispose();
      const { model, view = null } = this.#documents.get(id)!;
      this.#editor.setModel(model);
      this.#editor.restoreViewState(view);
      this.#editor.updateOptions({ ariaLabel: label, ...(language === 'python' ? PYTHON_INDENTS : TEMPLATE_INDENTS) });
      // Monaco would colour the lines in sight only when the browser is idle, which a busy machine never is.
      this.#editor.handleInitialized?.();
      this.#shown = { id, text: model.getValue(undefined, true) };
    }
    if (this.#shown.text !== text) {
      const model = this.#editor.getModel()!;
      // Line ends alone are no edit, and replacing the text for them would move the caret.
      if (model.getValue(monaco.editor.EndOfLinePreference.LF, true) !== withLf(text)) {
        this.#editor.pushUndoStop();
        this.#editor.executeEdits(null, [{ range: model.getFullModelRange(), text }]);
        this.#editor.pushUndoStop();
      }
      this.#shown.text = text;
    }
    this.#isShowing = false;
  }

  underline(underlines: Underline[]): void {
    const markers = underlines.map(({ level, message, ...span }) => ({
      ...rangeOf(this.#shown!.text, span),
      message,
      severity: SEVERITIES[level],
    }));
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
    for (const part of [this.colours, this.#editor, ...this.#providers]) part.dispose();
    for (const { model } of this.#documents.values()) model.dispose();
  }
}
