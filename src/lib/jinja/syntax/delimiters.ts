import { SPACES } from '../../python/text/code-points';
import type { JinjaOptions, JinjaVersion } from '../options';
import { escapePattern } from '../../python/text/pattern';

export type TagKind = 'raw' | 'comment' | 'block' | 'variable' | 'lineStatement' | 'lineComment';

export interface Opening {
  kind: TagKind;
  text: string;
  /** For one that is more than its text: what comes before a line's prefix, or the whole `raw` tag. */
  pattern?: RegExp;
}

/** What finds tags under one set of options. Plain text is searched for without patterns, which is much faster. */
export interface Delimiters {
  /** In the order that they are tried. */
  openings: Opening[];
  /** The character that every tag starts with, if there is just one. */
  lead?: string;
  /** Finds the next place where a tag starts. */
  start: RegExp;
  ends: Record<TagKind, RegExp>;
  /** The codes of the characters that an end delimiter can start with. */
  endCharacters: number[];
}

const [SPACE, SIGN] = [`[${SPACES}]`, '([-+]?)'];

function build(options: JinjaOptions, version: JinjaVersion): Delimiters {
  const [blockStart, blockEnd] = [escapePattern(options.block_start_string), escapePattern(options.block_end_string)];
  const variableEnd = escapePattern(options.variable_end_string);
  const tagEnd = (end: string) =>
    `(?:${version === 2 ? '' : `\\+${end}|`}-${end}${SPACE}*|${end}${options.trim_blocks ? '\\n?' : ''})`;
  const openings: [TagKind, string | null, string][] = [
    ['variable', options.variable_start_string, ''],
    ['lineStatement', options.line_statement_prefix, '(?<![^\\n])[ \\t\\v]*'],
    ['lineComment', options.line_comment_prefix, `(?<!(?!\\n)${SPACE})(?:(?!\\n)${SPACE})*`],
    ['comment', options.comment_start_string, ''],
    ['block', options.block_start_string, ''],
  ];
  const used = openings.filter(([, text]) => text !== null).sort((a, b) => b[1]!.length - a[1]!.length);
  const raw = `${blockStart}[-+]?${SPACE}*raw${SPACE}*(?:-${blockEnd}${SPACE}*|${blockEnd})`;
  const leads = new Set(used.map(([, text, before]) => (before ? '' : text![0])));
  return {
    openings: [
      { kind: 'raw', text: options.block_start_string, pattern: new RegExp(raw, 'y') },
      ...used.map(([kind, text, before]) => ({
        kind,
        text: text!,
        pattern: before ? new RegExp(before + escapePattern(text!), 'y') : undefined,
      })),
    ],
    lead: leads.size === 1 ? [...leads][0] : undefined,
    start: new RegExp(used.map(([, text, before]) => before + escapePattern(text!)).join('|'), 'g'),
    ends: {
      raw: new RegExp(`${blockStart}${SIGN}${SPACE}*endraw${SPACE}*${tagEnd(blockEnd)}`, 'g'),
      comment: new RegExp(tagEnd(escapePattern(options.comment_end_string)), 'g'),
      lineComment: /(?=\n|$)/g,
      block: new RegExp(tagEnd(blockEnd), 'y'),
      variable: new RegExp(`-${variableEnd}${SPACE}*|${variableEnd}`, 'y'),
      lineStatement: new RegExp(`${SPACE}*(?:\\n|$)`, 'y'),
    },
    endCharacters: ['+', '-', options.block_end_string, options.variable_end_string].map((text) => text.charCodeAt(0)),
  };
}

const built = new WeakMap<JinjaOptions, Partial<Record<JinjaVersion, Delimiters>>>();

export function delimitersFor(options: JinjaOptions, version: JinjaVersion): Delimiters {
  if (!built.has(options)) built.set(options, {});
  return (built.get(options)![version] ??= build(options, version));
}
