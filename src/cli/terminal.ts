import colors from 'picocolors';
import type { Outcome } from '../lib/airflow/outcome';
import { lineAt } from '../lib/assist/check/positions';
import type { CheckedFile, Position } from '../lib/assist/check/report';
import { failureText } from '../lib/assist/wording';
import type { Target } from './targets';

/** picocolors would also colour what CI writes to a file or a pipe. */
export const paint = colors.createColors(
  colors.isColorSupported && (process.stdout.isTTY === true || !!process.env.FORCE_COLOR),
);

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Users' text with nothing in it that a terminal, or a CI runner that reads the output, would act on. */
export const plain = (text: string) =>
  text
    .replaceAll('\r\n', '\n')
    .replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, escaped)
    .replace(/^([^\S\n]*):(?=:)/gm, '$1\\u003a')
    .replace(/#(?=#(vso)?\[)/g, '\\u0023');

export const oneLine = (text: string) => plain(text.replace(/\s*\n\s*/g, ' '));
export const indented = (text: string, by: string) => plain(text).replace(/^/gm, by);

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

export const printJson = (value: unknown) => console.log(JSON.stringify(value, null, 2));

export const locationOf = ({ file, line, column }: Position, target: Target) =>
  paint.bold(oneLine(`${target.shown(file)}:${line}:${column}`));

const SHOWN_AROUND = 80;

/** A finding's line of source, with a caret under its column. */
export function sourceOf(position: Position, { folder }: Target): string {
  const line = lineAt(position, folder).replaceAll('\t', ' ');
  const start = Math.max(position.column - 1 - SHOWN_AROUND, 0);
  const before = plain(line.slice(start, position.column - 1));
  const after = plain(line.slice(position.column - 1, position.column - 1 + SHOWN_AROUND));
  const gutter = (label: string) => paint.dim(`${label.padStart(6)} |`);
  return `${gutter(`${position.line}`)} ${before}${after}\n${gutter('')} ${' '.repeat(before.length)}${paint.cyan('^')}`;
}

export function failureLine(outcome: Outcome): string {
  return ('error' in outcome ? paint.red : paint.yellow)(oneLine(failureText(outcome) ?? ''));
}

export const unloadedLines = (files: CheckedFile[], target: Target) =>
  files.flatMap(({ path, outcome }) =>
    outcome ? `${paint.bold(oneLine(target.shown(path)))}: ${failureLine(outcome)}` : [],
  );
