import { monaco } from './monaco-setup';

const { Enter, UpArrow, DownArrow, PageUp, PageDown } = monaco.KeyCode;
const PICKING_KEYS = new Set([UpArrow, DownArrow, PageUp, PageDown]);

/** Whether a line ends in the start of a name, with no part of another word before that. */
function endsInStartOf(line: string, name: string): boolean {
  for (let length = 1; length < name.length; length++)
    if (line.endsWith(name.slice(0, length)) && !/\w/.test(line.at(-length - 1) ?? '')) return true;
  return false;
}

/** Monaco's Enter takes whichever suggestion comes first. Here it takes only one that was picked or begun. */
export function keepEnterForLines(editor: monaco.editor.IStandaloneCodeEditor): void {
  let hasPicked = false;
  editor.onDidChangeCursorPosition(() => (hasPicked = false));
  editor.onKeyDown(({ keyCode }) => {
    // Monaco's API does not tell which suggestion has the focus, and its class `visible` comes 100 ms late.
    const widget = editor.getDomNode()?.querySelector('.suggest-widget');
    const list = widget?.checkVisibility({ visibilityProperty: true }) ? widget : undefined;
    if (list && PICKING_KEYS.has(keyCode)) hasPicked = true;
    if (!list) hasPicked = false;
    if (keyCode !== Enter || hasPicked) return;
    const { lineNumber, column } = editor.getPosition()!;
    const line = editor.getModel()!.getLineContent(lineNumber);
    const name = list?.querySelector('.focused .label-name')?.textContent ?? '';
    if (!endsInStartOf(line.slice(0, column - 1), name)) editor.trigger('keyboard', 'hideSuggestWidget', {});
  });
}
