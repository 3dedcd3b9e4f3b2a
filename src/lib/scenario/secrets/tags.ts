import type { JinjaOptions } from '../../jinja/options';
import { delimitersFor, type Delimiters, type TagKind } from '../../jinja/syntax/delimiters';
import type { Span } from '../../python/errors';
import { matchAt } from '../../python/text/pattern';
import { GAP, HOLE } from './found';

// Where a template's tags are. Jinja's lexer stops at the first mistake, and half-typed templates hold secrets too.

const CODE_STEP = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'|\w+|[^]/y;
/** Each tag that never closes costs a pass over the rest of the text. */
const MAX_UNCLOSED = 20;

export interface Tags {
  /** The template with Jinja's syntax masked. What comments and raw blocks hold is still there. */
  masked: string;
  /** The code inside each tag, and where the text after that tag starts. */
  code: (Span & { after: number })[];
}

/** The delimiter that closes a tag whose inside starts at `from`. */
function closingOf(text: string, from: number, kind: TagKind, { ends }: Delimiters): Span | undefined {
  const closing = ends[kind];
  if (closing.global) {
    closing.lastIndex = from;
    const match = closing.exec(text);
    return match ? { start: match.index, end: closing.lastIndex } : undefined;
  }
  for (let at = from, depth = 0; at <= text.length;) {
    const delimiter = depth <= 0 ? matchAt(closing, text, at) : undefined;
    if (delimiter !== undefined) return { start: at, end: at + delimiter.length };
    const step = matchAt(CODE_STEP, text, at) ?? ' ';
    depth += Number('([{'.includes(step)) - Number(')]}'.includes(step));
    at += step.length;
  }
}

export function tagsOf(text: string, options: JinjaOptions): Tags {
  const delimiters = delimitersFor(options, 3);
  const { start: opening, openings } = delimiters;
  const tags: Tags = { masked: '', code: [] };
  const mask = ({ start, end }: Span, character: string) =>
    (tags.masked += text.slice(tags.masked.length, start) + character.repeat(end - start));

  for (let from = 0, unclosed = 0; unclosed < MAX_UNCLOSED; from = Math.max(tags.masked.length, from + 1)) {
    opening.lastIndex = from;
    const start = opening.exec(text)?.index;
    if (start === undefined) break;
    const written = openings.map(({ delimiter, pattern }) =>
      pattern ? matchAt(pattern, text, start) : text.startsWith(delimiter.text, start) && delimiter.text,
    );
    const index = written.findIndex(Boolean);
    const { kind } = openings[index];
    const end = start + String(written[index]).length;
    const inside = kind !== 'raw' && /[-+]/.test(text[end] ?? '') ? end + 1 : end;
    const closing = closingOf(text, inside, kind, delimiters);
    const isCode = kind === 'variable' || kind === 'block' || kind === 'lineStatement';
    if (closing && isCode) {
      mask({ start, end: closing.end }, kind === 'variable' ? HOLE : GAP);
      tags.code.push({ start: inside, end: closing.start, after: closing.end });
      continue;
    }
    mask({ start, end: inside }, GAP);
    if (closing) mask(closing, GAP);
    else unclosed++;
  }
  mask({ start: text.length, end: text.length }, GAP);
  return tags;
}
