import { allocateItems } from '../budget';
import { valueError } from '../errors';
import { joinText, SPACES, strip } from '../text/code-points';

const WORD = new RegExp(`[^${SPACES}]+`, 'g');

function splitOnSpaces(text: string, limit: number, fromRight: boolean): string[] {
  const words: string[] = text.match(WORD) ?? [];
  if (limit < 0 || words.length <= limit) return words;
  const places = Array.from(text.matchAll(WORD), (word) => word.index);
  if (!fromRight) return [...words.slice(0, limit), text.slice(places[limit])];
  const kept = words.length - limit;
  return [strip(text.slice(0, places[kept]), null, 'right'), ...words.slice(kept)];
}

function splitFromRight(text: string, separator: string, limit: number): string[] {
  const parts: string[] = [];
  let end = text.length;
  while (parts.length !== limit && end >= separator.length) {
    const at = text.lastIndexOf(separator, end - separator.length);
    if (at < 0) break;
    parts.push(text.slice(at + separator.length, end));
    end = at;
  }
  return [text.slice(0, end), ...parts.reverse()];
}

export function split(text: string, separator: string | null, limit = -1, fromRight = false): string[] {
  if (separator === '') throw valueError('empty separator');
  let parts: string[];
  if (separator === null) parts = splitOnSpaces(text, limit, fromRight);
  else if (fromRight) parts = splitFromRight(text, separator, limit);
  else {
    parts = text.split(separator);
    if (limit >= 0 && parts.length > limit + 1) parts.push(parts.splice(limit).join(separator));
  }
  allocateItems(parts.length);
  return parts;
}

export function replace(text: string, old: string, replacement: string, limit = -1): string {
  if (old !== '') return joinText(split(text, old, limit), replacement);
  const gaps = ['', ...text, ''];
  if (limit >= 0 && gaps.length > limit + 1) gaps.push(gaps.splice(limit).join(''));
  return joinText(gaps, replacement);
}
