import { percentDecoded } from '../connection-secrets';
import { checkCount, type Found } from './found';

export const COPY = 'copy of a secret';

const SHORTEST = 8;
/** Text that begins with this much of a secret is taken for a copy, so that no position is compared at length twice. */
const ENOUGH = 64;

/** A value odd enough that the same text elsewhere is surely the same secret, unlike `postgres` or `{{ ds }}`. */
const isDistinctive = (secret: string) =>
  secret.length >= SHORTEST && /[a-z]/i.test(secret) && /[^a-z_ ./-]/i.test(secret) && !/\{[{%] /.test(secret);

/** As it is, inside JSON and inside a URL, and as it reads if it was found in a URL. */
function spellingsOf(secret: string): string[] {
  if (/^[\w.-]*$/.test(secret)) return [secret];
  const decoded = percentDecoded(secret.replaceAll('+', '%2B'));
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed()), decoded];
}

function sharedLength(first: string, second = ''): number {
  let length = 0;
  while (length < second.length && first[length] === second[length]) length++;
  return length;
}

/** Finds other copies of secrets, however many there are, in one pass over a text. */
export function copyFinder(secrets: string[]): ((text: string) => Found[]) | undefined {
  const spellings = new Set(secrets.filter(isDistinctive).flatMap(spellingsOf));
  if (spellings.size === 0) return undefined;
  const sorted = [...spellings].sort();
  const beginnings = new Set(sorted.map((secret) => secret.slice(0, SHORTEST)));

  function lengthOfCopyAtStart(text: string): number | undefined {
    let low = 0;
    let high = sorted.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] <= text) low = middle + 1;
      else high = middle;
    }
    const [before, after] = [low - 1, low].map((index) => sharedLength(text, sorted[index]));
    if (Math.max(before, after) >= ENOUGH) return Math.max(before, after);
    for (let length = before; length >= SHORTEST; length--) if (spellings.has(text.slice(0, length))) return length;
  }

  return (text) => {
    const spans: Found[] = [];
    for (let start = 0; start + SHORTEST <= text.length; start++) {
      const length = beginnings.has(text.slice(start, start + SHORTEST)) && lengthOfCopyAtStart(text.slice(start));
      if (!length) continue;
      checkCount(spans.push({ start, end: start + length, reason: COPY }));
      start += length - 1;
    }
    return spans;
  };
}

/** Finds every place where a text stands that the sender marked as secret. */
export const markFinder = (marked: readonly string[]) => (text: string) =>
  marked.filter(Boolean).flatMap((mark) => {
    const found: Found[] = [];
    for (let start = text.indexOf(mark); start >= 0; start = text.indexOf(mark, start + mark.length))
      checkCount(found.push({ start, end: start + mark.length, reason: 'marked text' }));
    return found;
  });
