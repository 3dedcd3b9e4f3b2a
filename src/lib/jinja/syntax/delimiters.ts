import { SPACES } from '../../python/text/code-points';
import type { JinjaOptions, JinjaVersion } from '../options';
import { escapePattern } from '../../python/text/pattern';

export type TagKind = 'raw' | 'comment' | 'block' | 'variable' | 'lineStatement' | 'lineComment';

/** The patterns that find tags under one set of options. */
export interface Delimiters {
  /** Finds the next tag. Group `n + 1` is the whitespace sign of a tag of kind `kinds[n]`. */
  start: RegExp;
  kinds: TagKind[];
  ends: Record<TagKind, RegExp>;
  /** Characters that an end delimiter can start with. */
  endCharacters: string;
}

const [SPACE, SIGN] = [`[${SPACES}]`, '([-+]?)'];

function build(options: JinjaOptions, version: JinjaVersion): Delimiters {
  const [blockStart, blockEnd] = [escapePattern(options.block_start_string), escapePattern(options.block_end_string)];
  const variableEnd = escapePattern(options.variable_end_string);
  const tagEnd = (end: string) =>
    `(?:${version === '2.11' ? '' : `\\+${end}|`}-${end}${SPACE}*|${end}${options.trim_blocks ? '\\n?' : ''})`;
  const openings: [TagKind, string | null, string][] = [
    ['variable', options.variable_start_string, ''],
    ['lineStatement', options.line_statement_prefix, '(?<![^\\n])[ \\t\\v]*'],
    ['lineComment', options.line_comment_prefix, `(?<!(?!\\n)${SPACE})(?:(?!\\n)${SPACE})*`],
    ['comment', options.comment_start_string, ''],
    ['block', options.block_start_string, ''],
  ];
  const used = openings.filter(([, text]) => text !== null).sort((a, b) => b[1]!.length - a[1]!.length);
  const raw = `${blockStart}${SIGN}${SPACE}*raw${SPACE}*(?:-${blockEnd}${SPACE}*|${blockEnd})`;
  return {
    start: new RegExp([raw, ...used.map(([, text, before]) => before + escapePattern(text!) + SIGN)].join('|'), 'g'),
    kinds: ['raw', ...used.map(([kind]) => kind)],
    ends: {
      raw: new RegExp(`${blockStart}${SIGN}${SPACE}*endraw${SPACE}*${tagEnd(blockEnd)}`, 'g'),
      comment: new RegExp(tagEnd(escapePattern(options.comment_end_string)), 'g'),
      lineComment: /(?=\n|$)/g,
      block: new RegExp(tagEnd(blockEnd), 'y'),
      variable: new RegExp(`-${variableEnd}${SPACE}*|${variableEnd}`, 'y'),
      lineStatement: new RegExp(`${SPACE}*(?:\\n|$)`, 'y'),
    },
    endCharacters: `+-${options.block_end_string[0]}${options.variable_end_string[0]}`,
  };
}

const built = new WeakMap<JinjaOptions, Partial<Record<JinjaVersion, Delimiters>>>();

export function delimitersFor(options: JinjaOptions, version: JinjaVersion): Delimiters {
  if (!built.has(options)) built.set(options, {});
  return (built.get(options)![version] ??= build(options, version));
}
