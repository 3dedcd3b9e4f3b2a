import { charge } from '../budget';
import { ordered, truthy } from '../compare';
import { NotSimulated, valueError } from '../errors';
import { repr } from '../repr';
import { isPython36 } from '../runtime';
import { asInt, type Value } from '../value';
import { codePointLength, strip, substring } from './code-points';

const SPACE = String.raw`[\t-\r ]`;
const [LETTER, WORD] = [String.raw`[\p{L}\p{Nl}\p{No}_]`, String.raw`[\p{L}\p{N}_]`];
const BEFORE_DASH = String.raw`(?<=${WORD}|[!"'&.,?])`;
const HYPHEN_BREAK = `-(?:(?<=${LETTER}{2}-)|(?<=${LETTER}-${LETTER}-))(?=${LETTER}-?${LETTER})`;
/** Runs of spaces, dashes between words, and words up to a space, a dash or a hyphen that may end a line. */
const HYPHENATED_CHUNK = new RegExp(
  `${SPACE}+|${BEFORE_DASH}-{2,}(?=${WORD})|(?:(?!${SPACE}).)+?(?:${HYPHEN_BREAK}|(?=${SPACE}|$)|${BEFORE_DASH}(?=-{2,}${WORD}))`,
  'gsu',
);

export const chunksOf = (text: string, atHyphens: boolean): string[] =>
  text.match(atHyphens ? HYPHENATED_CHUNK : /[\t-\r ]+|[^\t-\r ]+/g) ?? [];

/** Where to cut a word that is longer than a line: after its last hyphen that fits, if there is one. */
function cutPoint(word: string, room: number, atHyphens: boolean): number {
  const head = substring(word, 0, room);
  const hyphen = atHyphens && !isPython36() && codePointLength(word) > room ? head.lastIndexOf('-') : -1;
  return hyphen > 0 && /[^-]/.test(head.slice(0, hyphen)) ? hyphen + 1 : head.length;
}

/** `textwrap.wrap`, leaving tabs and other whitespace as they are. */
export function wrap(
  text: string,
  widthValue: Value,
  breakLongWords: boolean,
  breakOnHyphens: Value,
  indents = ['', ''],
): string[] {
  if (ordered('<=', widthValue, 0n)) throw valueError(`invalid width ${repr(widthValue)} (must be > 0)`);
  if (asInt(widthValue) === undefined) throw new NotSimulated('wrapping to a width that is not an integer');
  const width = Number(asInt(widthValue));
  const chunks = chunksOf(text, breakOnHyphens === true).reverse();
  const lines: string[] = [];
  while (chunks.length > 0) {
    charge();
    if (lines.length > 0 && !strip(chunks.at(-1)!)) chunks.pop();
    const line: string[] = [];
    const indent = indents[Math.min(lines.length, 1)];
    const space = width - codePointLength(indent);
    if (space < 1) throw new NotSimulated('an indent as wide as the line');
    let room = space;
    while (chunks.length > 0 && codePointLength(chunks.at(-1)!) <= room) {
      room -= codePointLength(chunks.at(-1)!);
      line.push(chunks.pop()!);
    }
    if (chunks.length > 0 && codePointLength(chunks.at(-1)!) > space) {
      if (breakLongWords) {
        const word = chunks.pop()!;
        const cut = cutPoint(word, room, truthy(breakOnHyphens));
        line.push(word.slice(0, cut));
        chunks.push(word.slice(cut));
      } else if (line.length === 0) line.push(chunks.pop()!);
    }
    if (line.length > 0 && !strip(line.at(-1)!)) line.pop();
    if (line.length > 0) lines.push(indent + line.join(''));
  }
  return lines;
}
