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

export const withDefaults = (given: Partial<JinjaOptions>): JinjaOptions => ({
  ...DEFAULT_OPTIONS,
  ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
});
