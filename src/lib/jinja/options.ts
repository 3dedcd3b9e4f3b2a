import { keepingLast } from '../python/memo';

/** `jinja2.Environment`'s arguments, under their own names, with Airflow's defaults. */
export const DEFAULT_OPTIONS = {
  block_start_string: '{%',
  block_end_string: '%}',
  variable_start_string: '{{',
  variable_end_string: '}}',
  comment_start_string: '{#',
  comment_end_string: '#}',
  line_statement_prefix: null as string | null,
  line_comment_prefix: null as string | null,
  trim_blocks: false,
  lstrip_blocks: false,
  newline_sequence: '\n',
  keep_trailing_newline: false,
  extensions: ['jinja2.ext.do'],
  autoescape: false,
};

export type JinjaOptions = typeof DEFAULT_OPTIONS;
export type JinjaVersion = 2 | 3;

const optionsOfText = keepingLast((json: string): JinjaOptions => ({ ...DEFAULT_OPTIONS, ...JSON.parse(json) }));

/** The same options give the same object, so that what is worked out from them is found again. */
export const withDefaults = (given: Partial<JinjaOptions>): JinjaOptions =>
  Object.keys(given).length === 0 ? DEFAULT_OPTIONS : optionsOfText(JSON.stringify(given));
