import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker.js?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/cursorUndo/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/parameterHints/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/python/register';
// The feature called suggest registers only inline suggestions, not the list.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController.js';
import { BrowserClipboardService } from 'monaco-editor/platform/clipboard/browser/clipboardService.js';
import { JINJA_GRAMMAR } from './jinja-language';
import './monaco.css';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// In Safari, Monaco starts a write to the clipboard on every click in the page, for VS Code's extensions to finish. That
// cancels the write of each of our Copy buttons, and no option turns it off.
BrowserClipboardService.prototype.installWebKitWriteTextWorkaround = () => {};

monaco.languages.register({ id: 'jinja' });
monaco.languages.setLanguageConfiguration('jinja', { comments: { blockComment: ['{#', '#}'] } });
monaco.languages.setMonarchTokensProvider('jinja', JINJA_GRAMMAR);

const PALETTES = {
  light: {
    page: '#ffffff',
    raised: '#ffffff',
    line: '#dfe2e8',
    chosen: '#e4eefc',
    text: '#191d24',
    muted: '#5a6474',
    tag: '#8a2fc4',
    name: '#0b5fd7',
    string: '#a14a00',
    number: '#0b6b82',
  },
  dark: {
    page: '#14171c',
    raised: '#242a33',
    line: '#39424e',
    chosen: '#1a2c47',
    text: '#e5e8ed',
    muted: '#9aa4b3',
    tag: '#d2a0ff',
    name: '#78b0ff',
    string: '#f0c06a',
    number: '#6ad1e3',
  },
};

for (const [theme, { page, raised, line, chosen, text, muted, tag, name, string, number }] of Object.entries(
  PALETTES,
)) {
  const colors = { '': text, 'delimiter.tag': tag, keyword: tag, comment: muted, string, number };
  monaco.editor.defineTheme(theme, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(colors).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      'editor.background': page,
      'editor.foreground': text,
      foreground: text,
      'editorWidget.background': raised,
      'editorWidget.border': line,
      'editorHoverWidget.border': line,
      'editorSuggestWidget.selectedBackground': chosen,
      'editorSuggestWidget.selectedForeground': text,
      'editorSuggestWidget.selectedIconForeground': text,
      'editorSuggestWidget.focusHighlightForeground': name,
      'editorLineNumber.foreground': muted,
      'editorLineNumber.activeForeground': text,
    },
  });
}

export { monaco };
