import { SPACES } from '../../python/text/code-points';
import type { JinjaOptions, JinjaVersion } from '../options';
import { escapePattern } from '../../python/text/pattern';
import { codesOf, Delimiter } from './characters';

export type TagKind = 'raw' | 'comment' | 'block' | 'variable' | 'lineStatement' | 'lineComment';

/** The end of a tag that holds code. */
export interface Closing {
  type: 'variable-end' | 'block-end';
  pattern: RegExp;
  /** The end as most tags have it, which needs no pattern. Absent where more may belong to it. */
  plain?: Delimiter;
  firstCode: number;
  isLineEnd: boolean;
}

export interface Opening {
  kind: TagKind;
  delimiter: Delimiter;
  /** For one that is more than its text: what comes before a line's prefix, or the whole `raw` tag. */
  pattern?: RegExp;
  closing?: Closing;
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
}

const SPACE = `[${SPACES}]`;
const SIGN = '([-+]?)';

function build(options: JinjaOptions, version: JinjaVersion): Delimiters {
  const blockStart = escapePattern(options.block_start_string);
  const blockEnd = escapePattern(options.block_end_string);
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
  const ends = {
    raw: new RegExp(`${blockStart}${SIGN}${SPACE}*endraw${SPACE}*${tagEnd(blockEnd)}`, 'g'),
    comment: new RegExp(tagEnd(escapePattern(options.comment_end_string)), 'g'),
    lineComment: /(?=\n|$)/g,
    block: new RegExp(tagEnd(blockEnd), 'y'),
    variable: new RegExp(`-${variableEnd}${SPACE}*|${variableEnd}`, 'y'),
    lineStatement: new RegExp(`${SPACE}*(?:\\n|$)`, 'y'),
  };
  const closing = (type: Closing['type'], pattern: RegExp, delimiter: string, isWhole: boolean): Closing => ({
    type,
    pattern,
    plain: isWhole ? new Delimiter(delimiter) : undefined,
    firstCode: codesOf(delimiter)[0],
    isLineEnd: delimiter === '\n',
  });
  const closings: Partial<Record<TagKind, Closing>> = {
    variable: closing('variable-end', ends.variable, options.variable_end_string, true),
    block: closing('block-end', ends.block, options.block_end_string, !options.trim_blocks),
    lineStatement: closing('block-end', ends.lineStatement, '\n', false),
  };
  return {
    openings: [
      {
        kind: 'raw',
        delimiter: new Delimiter(options.block_start_string),
        pattern: new RegExp(raw, 'y'),
        closing: undefined,
      },
      ...used.map(([kind, text, before]) => ({
        kind,
        delimiter: new Delimiter(text!),
        pattern: before ? new RegExp(before + escapePattern(text!), 'y') : undefined,
        closing: closings[kind],
      })),
    ],
    lead: leads.size === 1 ? [...leads][0] : undefined,
    start: new RegExp(used.map(([, text, before]) => before + escapePattern(text!)).join('|'), 'g'),
    ends,
  };
}

const built = new WeakMap<JinjaOptions, Partial<Record<JinjaVersion, Delimiters>>>();

export function delimitersFor(options: JinjaOptions, version: JinjaVersion): Delimiters {
  if (!built.has(options)) built.set(options, {});
  return (built.get(options)![version] ??= build(options, version));
}
