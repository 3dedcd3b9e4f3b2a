import type { Span } from '../../python/errors';
import { HOLE } from '../../python/text/tokens';

/** A span that a placeholder may stand in for. */
export interface Found extends Span {
  /** The name that it stands under, or what else makes it a secret. Empty for all that a box holds. */
  reason: string;
  /** What stands in for it, where the bare placeholder would break the text around it. */
  standIn?: string;
  /** The value that it is a part of, where quotes, tags or fields cut one into several spans. */
  partOf?: Found;
  /** It is no secret but stands where one would, so the literal that it refers to is one. */
  isReference?: boolean;
}

/** Why the value that follows may be a secret, and how little it must look like one to count. */
export interface Clue {
  reason: string;
  /** `certain` takes any literal, `likely` any but plain words, and `possible` only what looks random. */
  strength: 'certain' | 'likely' | 'possible';
}

/** What to look for. The readers of templates and code hand it only literal text. */
export interface Search {
  inText(text: string): Found[];
  clueIn(name: string): Clue | undefined;
}

export { HOLE };
/** Masks Jinja's own syntax where it writes nothing, as `HOLE` masks what writes a value. */
export const GAP = '\ue001';

const MAX_FOUND = 20_000;

/** Gives up on a text that holds more secrets than any real one, since each costs time and memory. */
export function checkCount(count: number): void {
  if (count > MAX_FOUND) throw new RangeError('Too many secrets');
}

export const moved = (found: Found[], by: number): Found[] =>
  found.map((one) => ({ ...one, start: one.start + by, end: one.end + by }));

export function weakened(clue: Clue | undefined, strength: 'likely' | 'possible'): Clue | undefined {
  return clue?.strength === 'possible' ? clue : clue && { ...clue, strength };
}

/** In order and without overlaps. Of two that are alike the earlier counts, and references stay as they are. */
export function merged(found: Found[]): Found[] {
  checkCount(found.length);
  const result: Found[] = [];
  const literals = found.filter(({ start, end, isReference }) => end > start && !isReference);
  for (const one of literals.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (last && one.start < last.end) last.end = Math.max(last.end, one.end);
    else result.push({ ...one });
  }
  return [...result, ...found.filter(({ isReference }) => isReference)];
}

/** Cuts each span around what is masked in it. */
export function aroundMasks(found: Found[], text: string): Found[] {
  return found.flatMap((one) => {
    const value = text.slice(one.start, one.end);
    if (one.isReference || !/[\ue000\ue001]/.test(value)) return one;
    return [...value.matchAll(/[^\s\ue000\ue001](?:[^\ue000\ue001]*[^\s\ue000\ue001])?/g)].map(({ 0: part, index }) => {
      const start = one.start + index;
      return { ...one, start, end: start + part.length, partOf: one.partOf ?? one };
    });
  });
}
