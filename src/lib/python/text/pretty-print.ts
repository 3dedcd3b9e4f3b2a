import { qualifiedClassName, typeOf } from '../attributes';
import { nested } from '../budget';
import { Bytes } from '../builtins/bytes';
import { Dict } from '../builtins/dict';
import { PySet } from '../builtins/set';
import { Tuple } from '../builtins/tuple';
import { ordered } from '../compare';
import { NotSimulated, unlessRaised } from '../errors';
import { repr } from '../repr';
import { readList } from '../tracked';
import type { Value } from '../value';
import { codePointLength, joinText, SPACES, splitLines } from './code-points';

interface Style {
  width: number;
  sortsKeys: boolean;
}

const WORD_AND_SPACE = new RegExp(`[^${SPACES}]*[${SPACES}]*`, 'g');

/** Keys that cannot be compared go in the order of their classes' names. */
function compareKeys(left: Value, right: Value): number {
  const isLess = unlessRaised(['TypeError'], () => ordered('<', left, right));
  if (isLess !== undefined) return isLess ? -1 : 1;
  const [first, second] = [left, right].map(qualifiedClassName);
  if (first === second) throw new NotSimulated('pretty-printing keys that Python orders by memory address');
  return first < second ? -1 : 1;
}

const isPlain = (value: Value, key: 'dict' | 'tuple') => typeOf(value).key === key;
const sortedEntries = (dict: Dict, style: Style) =>
  [...dict.entries()].sort(([left], [right]) => (style.sortsKeys ? compareKeys(left, right) : 0));

function onOneLine(value: Value, style: Style): string {
  const list = (items: Value[]) =>
    joinText(
      nested(() => items.map((item) => onOneLine(item, style))),
      ', ',
    );
  if (Array.isArray(value)) return `[${list(readList(value))}]`;
  if (value instanceof Tuple && isPlain(value, 'tuple'))
    return `(${list(value.items)}${value.items.length === 1 ? ',' : ''})`;
  if (!(value instanceof Dict && isPlain(value, 'dict'))) return repr(value);
  return `{${joinText(
    nested(() =>
      sortedEntries(value, style).map(([key, item]) => `${onOneLine(key, style)}: ${onOneLine(item, style)}`),
    ),
    ', ',
  )}}`;
}

function wrapString(text: string, style: Style, indent: number, reserved: number, isOutermost: boolean): string {
  const margin = indent + Number(isOutermost);
  const chunks = splitLines(text, true).flatMap((line, lineIndex, lines) => {
    const fits = (part: string, endsLine: boolean) =>
      codePointLength(repr(part)) <=
      style.width - margin - (endsLine && lineIndex === lines.length - 1 ? reserved + Number(isOutermost) : 0);
    if (fits(line, true)) return [line];
    const parts = [''];
    line
      .match(WORD_AND_SPACE)!
      .slice(0, -1)
      .forEach((word, index, words) => {
        if (fits(parts.at(-1) + word, index === words.length - 1)) parts[parts.length - 1] += word;
        else parts.push(word);
      });
    return parts.filter(Boolean);
  });
  const joined = chunks.map(repr).join(`\n${' '.repeat(margin)}`);
  return isOutermost && chunks.length > 1 ? `(${joined})` : joined;
}

/** `reserved` is the room that closing brackets need after the value. */
function layOut(value: Value, style: Style, indent: number, reserved: number, isOutermost = false): string {
  const flat = onOneLine(value, style);
  if (codePointLength(flat) <= style.width - indent - reserved) return flat;
  const stack = <T>(open: string, close: string, items: T[], lineOf: (item: T, reserved: number) => string) =>
    open +
    joinText(
      nested(() => items.map((item, index) => lineOf(item, index === items.length - 1 ? reserved + close.length : 1))),
      `,\n${' '.repeat(indent + 1)}`,
    ) +
    close;
  const itemLine = (item: Value, room: number) => layOut(item, style, indent + 1, room);

  if (typeof value === 'string') return value ? wrapString(value, style, indent, reserved, isOutermost) : flat;
  if (Array.isArray(value)) return stack('[', ']', value, itemLine);
  if (value instanceof Tuple && isPlain(value, 'tuple'))
    return stack('(', value.items.length === 1 ? ',)' : ')', value.items, itemLine);
  if (value instanceof PySet && value.len() > 0)
    return stack('{', '}', [...value.members.values()].sort(compareKeys), itemLine);
  if (value instanceof Bytes) throw new NotSimulated('pretty-printing long bytes');
  if (!(value instanceof Dict && isPlain(value, 'dict'))) return flat;
  return stack('{', '}', sortedEntries(value, style), ([key, item], room) => {
    const label = `${onOneLine(key, style)}: `;
    return label + layOut(item, style, indent + 1 + codePointLength(label), room);
  });
}

/** `pprint.pformat` */
export function prettyPrint(value: Value, width = 80, sortsKeys = true): string {
  return layOut(value, { width, sortsKeys }, 0, 0, true);
}
