import { allocateItems, allocateText, chargeScan } from '../budget';

/** What `str.isspace` accepts, for use inside a character class. */
export const SPACES = '\\t-\\r\\x1c- \\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';
const SPACE = new RegExp(`[${SPACES}]`);

export const isSpace = (character: string) => SPACE.test(character);

export function hasAstral(text: string): boolean {
  chargeScan(text.length);
  return /[\ud800-\udbff]/.test(text);
}

/** Indexable by code point, as a Python str is. */
export function characters(text: string): string | string[] {
  if (!hasAstral(text)) return text;
  allocateItems(text.length / 4);
  return [...text];
}

export const codePointLength = (text: string) => characters(text).length;

export function substring(text: string, start: number, stop?: number): string {
  const part = characters(text).slice(start, stop);
  return typeof part === 'string' ? part : part.join('');
}

/*
 * '\ud83d\ude80' written with escapes is two characters in Python, but one in JavaScript. Such a surrogate is kept
 * as a character of private use plane 15 until it leaves the engine.
 */
const SURROGATE_SHIFT = 0xf0000;

export const isSurrogate = (code: number) => code >= 0xd800 && code <= 0xdfff;

export function fromCodePoint(code: number): string {
  return String.fromCodePoint(isSurrogate(code) ? code + SURROGATE_SHIFT : code);
}

export const restoreSurrogate = (code: number) => (isSurrogate(code - SURROGATE_SHIFT) ? code - SURROGATE_SHIFT : code);

export function restoreSurrogates(text: string): string {
  if (!/[\udbb6\udbb7]/.test(text)) return text;
  return text.replace(/[\u{fd800}-\u{fdfff}]/gu, (kept) => String.fromCharCode(restoreSurrogate(kept.codePointAt(0)!)));
}

export function compareStrings(left: string, right: string): number {
  let index = 0;
  while (index < left.length && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  chargeScan(index);
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

export function repeatText(text: string, count: number): string {
  if (count <= 0) return '';
  allocateText(text.length * count);
  return text && text.repeat(count);
}

export function joinText(parts: string[], separator = ''): string {
  let size = separator.length * parts.length;
  for (const part of parts) size += part.length;
  allocateText(size);
  return parts.join(separator);
}

export function pad(text: string, width: number, align: '<' | '>' | '^', fill = ' '): string {
  const missing = width - codePointLength(text);
  if (missing <= 0) return text;
  const before = align === '<' ? 0 : align === '>' ? missing : Math.floor(missing / 2);
  return repeatText(fill, before) + text + repeatText(fill, missing - before);
}

export function strip(
  text: string,
  removable: string | null = null,
  sides: 'both' | 'left' | 'right' = 'both',
): string {
  const chosen = removable === null ? undefined : new Set(removable);
  const removes = chosen ? (character: string) => chosen.has(character) : isSpace;
  const all = removable && hasAstral(removable) ? [...text] : text;
  let [start, stop] = [0, all.length];
  if (sides !== 'right') while (start < stop && removes(all[start])) start++;
  if (sides !== 'left') while (stop > start && removes(all[stop - 1])) stop--;
  return typeof all === 'string' ? all.slice(start, stop) : all.slice(start, stop).join('');
}

export function splitLines(text: string, keepEnds = false): string[] {
  // eslint-disable-next-line no-control-regex -- Python also ends lines at the ASCII separators.
  const parts = text.split(/(\r\n|[\n-\r\x1c-\x1e\x85\u2028\u2029])/);
  allocateItems(parts.length);
  const lines: string[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const end = parts[index + 1] ?? '';
    if (parts[index] || end) lines.push(keepEnds ? parts[index] + end : parts[index]);
  }
  return lines;
}
