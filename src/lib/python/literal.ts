import { literalReader } from './text/on-demand';
import type { Value } from './value';

export const WORDS = new Map<string, Value>([
  ['True', true],
  ['False', false],
  ['None', null],
]);
const SMALL_INTEGER = /^(0|-?[1-9]\d{0,8})$/;
const PLAIN_STRING = /^'[ -&(-[\]-~]*'$/;

/** `ast.literal_eval`, with undefined for text that is no literal. Leading spaces make it none, as they do in Jinja. */
export function literalEval(text: string): Value | undefined {
  // These are nearly all the defaults in signatures, so most templates do without the reader.
  if (WORDS.has(text)) return WORDS.get(text);
  if (SMALL_INTEGER.test(text)) return BigInt(text);
  if (PLAIN_STRING.test(text)) return text.slice(1, -1);
  return literalReader().readLiteral(text);
}
