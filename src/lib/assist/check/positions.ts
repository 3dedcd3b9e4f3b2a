import { textIn } from '../../airflow/documents';
import { countBelow, type Place } from '../../airflow/place';
import { keepingLast } from '../../python/memo';
import type { FullScenario } from '../../scenario/scenario';
import type { Position } from './report';

const lineStartsOf = keepingLast((text: string) => [
  0,
  ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
]);

export function positionOf({ file, start }: Place, scenario: FullScenario): Position {
  const starts = lineStartsOf(textIn(file, scenario) ?? '');
  const line = countBelow(starts, start + 1);
  return { file: file ?? '', line, column: start - starts[line - 1] + 1 };
}

/** Where a position is in its file's text. The file may have lost that line since. */
export function offsetOf({ file, line, column }: Position, scenario: FullScenario): number {
  const text = textIn(file, scenario) ?? '';
  return Math.min((lineStartsOf(text)[line - 1] ?? text.length) + column - 1, text.length);
}

/** A line's text, without its end. Empty for a line that the file lacks. */
export function lineAt({ file, line }: Pick<Position, 'file' | 'line'>, scenario: FullScenario): string {
  const text = textIn(file, scenario) ?? '';
  const starts = lineStartsOf(text);
  return line <= starts.length ? text.slice(starts[line - 1], starts[line]).replace(/[\r\n]+$/, '') : '';
}

/** The kinds that a comment turns off, or an empty list for all. It works in any language's comment. */
const IGNORE_COMMENT = /\bplayground: ?ignore\b(?:\[([\w\s,-]*)\])?/;

/** Whether a comment on the finding's line, or on the line above, asks to pass it over. */
export function isSilenced(finding: Position & { kind: string }, scenario: FullScenario): boolean {
  const above = finding.line > 1 ? lineAt({ ...finding, line: finding.line - 1 }, scenario) : '';
  const isOnlyComment = /^\s*(#|--|\{#|\/[/*])/.test(above);
  return [lineAt(finding, scenario), isOnlyComment ? above : ''].some((line) => {
    const match = IGNORE_COMMENT.exec(line);
    return !!match && (match[1]?.split(',').some((kind) => kind.trim() === finding.kind) ?? true);
  });
}
