import { type JinjaOptions } from '../jinja/options';
import type { Span } from '../python/errors';
import { oncePer } from '../python/once-per';
import { escapePattern } from '../python/text/pattern';

export const TAG_NAMES =
  `if elif else endif for endfor set endset macro endmacro call endcall filter endfilter with endwith raw endraw include import
  from extends block endblock autoescape endautoescape do print break continue`.split(/\s+/);

export interface Tag extends Span {
  kind: 'variable' | 'block' | 'comment';
  /** What stands between the delimiters. */
  body: string;
  bodyStart: number;
  isClosed: boolean;
}

const KINDS = ['variable', 'block', 'comment'] as const;

/** Finds a closing delimiter, a brace or a string. */
const codeParts = (delimiter: string) =>
  new RegExp(`${escapePattern(delimiter)}|[{}]|'(?:[^'\\\\\\n]|\\\\.)*'|"(?:[^"\\\\\\n]|\\\\.)*"|['"].*$`, 'g');

const patternsFor = oncePer((options: JinjaOptions) => ({
  openings: new RegExp(KINDS.map((kind) => `(${escapePattern(options[`${kind}_start_string`])})`).join('|'), 'g'),
  parts: {
    variable: codeParts(options.variable_end_string),
    block: codeParts(options.block_end_string),
    comment: undefined,
  },
}));

function closingOf(text: string, from: number, delimiter: string, parts: RegExp | undefined): number {
  if (!parts) return text.indexOf(delimiter, from);
  parts.lastIndex = from;
  for (let depth = 0, part; (part = parts.exec(text));) {
    if (part[0] === delimiter && (depth === 0 || delimiter[0] !== '}')) return part.index;
    if (part[0][0] === '{') depth++;
    if (part[0][0] === '}') [depth, parts.lastIndex] = [Math.max(depth - 1, 0), part.index + 1];
  }
  return -1;
}

/**
 * The tags of a text that may be half typed or not Jinja at all, and so would stop the real lexer. `skips` names
 * openings to read as plain text.
 */
export function scanTags(
  text: string,
  options: JinjaOptions,
  skips?: (kind: Tag['kind'], start: number) => boolean,
): Tag[] {
  const { openings, parts } = patternsFor(options);
  openings.lastIndex = 0;
  const tags: Tag[] = [];
  for (let opening; (opening = openings.exec(text)) && opening[0];) {
    const [kind, start, bodyStart] = [KINDS[opening.slice(1).findIndex(Boolean)], opening.index, openings.lastIndex];
    if (skips?.(kind, start)) continue;
    const delimiter = options[`${kind}_end_string`];
    let closing = closingOf(text, bodyStart, delimiter, parts[kind]);
    // A raw block is as dead as a comment.
    const isRaw = kind === 'block' && /^[-+]?\s*raw\s*-?$/.test(text.slice(bodyStart, Math.max(closing, 0)));
    if (isRaw)
      closing = text.includes('endraw', closing) ? text.indexOf(delimiter, text.indexOf('endraw', closing)) : -1;
    const [isClosed, end] = closing < 0 ? [false, text.length] : [true, closing + delimiter.length];
    tags.push({
      kind: isRaw ? 'comment' : kind,
      start,
      end,
      bodyStart,
      body: text.slice(bodyStart, isClosed ? closing : end),
      isClosed,
    });
    openings.lastIndex = end;
  }
  return tags;
}

/** The tag that is still open where this text ends. */
export function openTag(text: string, options: JinjaOptions): Tag | undefined {
  const tag = scanTags(text, options).at(-1);
  return tag && !tag.isClosed && tag.kind !== 'comment' ? tag : undefined;
}
