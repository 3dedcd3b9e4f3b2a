import { checkCount, type SecretSpan } from './spans';

const SHORTEST = 8;
/** Text that begins with this much of a secret is taken for a copy, so that no position is compared at length twice. */
const ENOUGH = 64;

/** A value odd enough that the same text elsewhere is surely the same secret, unlike `postgres` or `{{ ds }}`. */
const isDistinctive = (secret: string) =>
  secret.length >= SHORTEST && /[a-z]/i.test(secret) && /[^a-z_ ./-]/i.test(secret) && !/\{[{%] /.test(secret);

/** As it is, inside JSON and inside a URL, and as it reads if it was found in a URL. */
function spellingsOf(secret: string): string[] {
  if (/^[\w.-]*$/.test(secret)) return [secret];
  const decoded = new URLSearchParams(`text=${secret.replace(/[&+]/g, encodeURIComponent)}`).get('text')!;
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed()), decoded];
}

function sharedLength(first: string, second = ''): number {
  let length = 0;
  while (length < second.length && first[length] === second[length]) length++;
  return length;
}

/** Finds other copies of secrets, however many there are, in one pass over a text. Each span's reason is the secret's label. */
export function copyFinder(secrets: [secret: string, label: string][]): ((text: string) => SecretSpan[]) | undefined {
  const labels = new Map<string, string>();
  for (const [secret, label] of secrets)
    if (isDistinctive(secret)) for (const spelling of spellingsOf(secret)) labels.set(spelling, label);
  if (labels.size === 0) return undefined;
  const sorted = [...labels.keys()].sort();
  const beginnings = new Set(sorted.map((secret) => secret.slice(0, SHORTEST)));

  function copyAtStart(text: string): [length: number, label: string] | undefined {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] <= text) low = middle + 1;
      else high = middle;
    }
    const [before, after] = [low - 1, low].map((index) => sharedLength(text, sorted[index]));
    if (Math.max(before, after) >= ENOUGH)
      return [Math.max(before, after), labels.get(sorted[low - Number(before >= after)])!];
    for (let length = before; length >= SHORTEST; length--) {
      const label = labels.get(text.slice(0, length));
      if (label) return [length, label];
    }
  }

  return (text) => {
    const spans: SecretSpan[] = [];
    for (let start = 0; start + SHORTEST <= text.length; start++) {
      const copy = beginnings.has(text.slice(start, start + SHORTEST)) && copyAtStart(text.slice(start));
      if (!copy) continue;
      checkCount(spans.push({ start, end: start + copy[0], reason: copy[1] }));
      start += copy[0] - 1;
    }
    return spans;
  };
}
