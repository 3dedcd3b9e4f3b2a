import type { Scenario } from '../../scenario/scenario';

/** A piece of Jinja's grammar. The engine declares none, so they are listed here. */
export interface Construct {
  id: string;
  name: string;
  doc: string;
  keywords: string;
  example: Scenario;
}

export const SYNTAX: Construct[] = [
  {
    id: 'if',
    name: 'if',
    doc: 'Keeps the text of the first branch whose condition is true.',
    keywords: 'else elif endif conditional',
    example: { template: "{% if ds.endswith('-01') %}full{% elif params %}custom{% else %}daily{% endif %} load" },
  },
  {
    id: 'inline-if',
    name: 'a if b else c',
    doc: 'Chooses between two values inside an expression.',
    keywords: 'inline ternary conditional',
    example: { template: "{{ 'full' if ds.endswith('-01') else 'daily' }}" },
  },
  {
    id: 'for',
    name: 'for',
    doc: 'Repeats its text for each item. Inside it are `loop.index`, `loop.first` and `loop.last`.',
    keywords: 'loop iterate each endfor',
    example: { template: "{% for name in ['id', 'total'] %}{{ name }}{{ ', ' if not loop.last }}{% endfor %}" },
  },
  {
    id: 'set',
    name: 'set',
    doc: 'Names a value for the rest of the template. What a loop sets is gone after it, unless it is in a `namespace`.',
    keywords: 'assign define local',
    example: { template: '{% set since = macros.ds_add(ds, -7) %}{{ since }} to {{ ds }}' },
  },
  {
    id: 'do',
    name: 'do',
    doc: 'Evaluates an expression and prints nothing.',
    keywords: 'statement',
    example: { template: "{% set tables = ['orders'] %}{% do tables.append('users') %}{{ tables }}" },
  },
  {
    id: 'macro',
    name: 'macro',
    doc: 'Names a piece of template that takes arguments.',
    keywords: 'define function reuse endmacro',
    example: { template: "{% macro day(column) %}{{ column }} = '{{ ds }}'{% endmacro %}WHERE {{ day('paid') }}" },
  },
  {
    id: 'include',
    name: 'include',
    doc: "Renders another file in its place. The file is looked for in the DAG's folder and in `template_searchpath`.",
    keywords: 'file reuse',
    example: {
      template: "SELECT * FROM t {% include 'where.sql' %}",
      files: { 'where.sql': "WHERE day = '{{ ds }}'" },
    },
  },
  {
    id: 'raw',
    name: 'raw',
    doc: 'Prints the tags inside it as they are.',
    keywords: 'escape literal curly braces endraw',
    example: { template: '{% raw %}{{ .State.Status }}{% endraw %}' },
  },
  {
    id: 'comment',
    name: '{# … #}',
    doc: "A comment, which prints nothing. A tag inside SQL's or the shell's own comments is still rendered.",
    keywords: 'comment',
    example: { template: 'load {# {{ not_rendered }} #}{{ ds }}' },
  },
  {
    id: 'whitespace',
    name: '{%- … -%}',
    doc: 'A minus inside a tag removes the spaces and line breaks on that side of it.',
    keywords: 'whitespace control blank lines newline',
    example: { template: 'SELECT id\n{%- if true -%}\n  , total\n{%- endif %}' },
  },
  {
    id: 'concatenate',
    name: 'a ~ b',
    doc: 'Joins two values as text. Unlike `+`, it takes numbers too.',
    keywords: 'concatenate concat combine strings tilde',
    example: { template: "{{ 'orders_' ~ ds_nodash ~ '_' ~ 1 }}" },
  },
  {
    id: 'slice',
    name: 'a[start:stop]',
    doc: 'Part of a string or list, counted from 0 and without the item at `stop`. A negative index counts from the end.',
    keywords: 'slice substring first last characters',
    example: { template: '{{ ds[:7] }} {{ ds[-2:] }}' },
  },
];
