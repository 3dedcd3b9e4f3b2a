import type { Token } from '../../python/text/tokens';
import { percentDecoded, secretParts } from '../connection-secrets';
import { PLACEHOLDER } from '../scenario';
import { isSecretName } from '../sensitive-names';
import type { UserText } from '../texts';
import { isSymbol } from './brackets';
import { checkCount, type Found } from './found';
import { dataTokens, type Reader } from './reader';
import { isPlainWord, pointsElsewhere } from './values';

// Boxes whose whole value is withheld: those that exist to hold a secret, and those that were filled from a file.

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function leafAt(tokens: Token[], index: number, reason: string): Found[] {
  const { type, text, start, end, pieces = [] } = tokens[index];
  if (type === 'number') return [{ start, end, reason, standIn: /[.e]/i.test(text) ? '0.0' : '0' }];
  const next = tokens[index + (tokens[index + 1]?.type === 'newline' ? 2 : 1)];
  if (pieces.length === 0 || isSymbol(next, ':')) return [];
  return [{ start: pieces[0].start, end: pieces[pieces.length - 1].end, reason }];
}

/** All that a box holds. JSON keeps its keys, its constants and the types of its values. */
export function wholeBox({ text, kind, part = '' }: UserText): Found[] {
  if (kind === 'uri') return [{ start: /^[^:]*:\/\//.exec(text)?.[0].length ?? 0, end: text.length, reason: 'URI' }];
  const tokens = part === 'password' ? undefined : dataTokens(text, isJson(text) ? /^/ : /^\s*[[{]\s*["']/);
  if (!tokens) return [{ start: 0, end: text.length, reason: part }];
  const leaves = tokens.flatMap((_, index) => leafAt(tokens, index, part));
  checkCount(leaves.length);
  return leaves;
}

export function isSecretBox({ text, kind, name = '', part }: UserText): boolean {
  if (part === 'password') return text !== PLACEHOLDER;
  return kind === 'box' && isSecretName(name) && !isPlainWord(text.trim()) && !pointsElsewhere(text.trim(), name);
}

/** A connection's URI, whose query is percent-encoded and whose password may hold what should have been. */
export function uriSecrets(uri: string, reader: Reader): Found[] {
  const parts = secretParts(uri).map(({ start, end, name }): Found => ({ start, end, reason: name }));
  const encoded = [...uri.matchAll(/(?<=[?&])([^=&?]*)=([^&]*%[^&]*)/g)]
    .filter(([, , value]) => reader.template(percentDecoded(value)).some(({ isReference }) => !isReference))
    .map(({ 0: pair, 1: name, index }) => ({ start: index + name.length + 1, end: index + pair.length, reason: name }));
  return [...parts, ...encoded, ...reader.template(uri)].map((found) => {
    // `__extra__` must stay JSON.
    const isExtras = uri.endsWith('__extra__=', found.start);
    return isExtras ? { ...found, standIn: encodeURIComponent(`{"extra":"${PLACEHOLDER}"}`) } : found;
  });
}
