import type { languages } from 'monaco-editor/editor';

/** Monaco has no grammar for Jinja. Text outside the tags may be any language, and `HostColours` colours it. */
export const JINJA_GRAMMAR: languages.IMonarchLanguage = {
  keywords:
    `and as autoescape block break call context continue do elif else endautoescape endblock endcall endfilter endfor endif
    endmacro endraw endset endwith extends filter for from if ignore import in include is macro missing not or print raw recursive
    required scoped set with without`.split(/\s+/),
  constants: ['true', 'false', 'none', 'True', 'False', 'None'],
  tokenizer: {
    root: [
      [/\{#/, 'comment', '@comment'],
      [/(\{%[-+]?\s*)(raw)(\s*-?%\})/, ['delimiter.tag', 'keyword', { token: 'delimiter.tag', next: '@raw' }]],
      [/\{[{%][-+]?/, 'delimiter.tag', '@tag'],
      [/[^{]+/, ''],
    ],
    comment: [
      [/#\}/, 'comment', '@pop'],
      [/[^#]+|#/, 'comment'],
    ],
    raw: [
      [/(\{%[-+]?\s*)(endraw)(\s*[-+]?%\})/, ['delimiter.tag', 'keyword', { token: 'delimiter.tag', next: '@pop' }]],
    ],
    tag: [[/[-+]?[}%]\}/, 'delimiter.tag', '@pop'], { include: '@expression' }],
    braces: [[/\}/, '', '@pop'], { include: '@expression' }],
    expression: [
      [/\{/, '', '@braces'],
      // In a list or dict field, a template's own quotes are escaped.
      [/\\".*?\\"/, 'string'],
      [/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/, 'string'],
      [/\d[\w.]*/, 'number'],
      [/\.\s*[a-zA-Z_]\w*/, ''],
      [/[a-zA-Z_]\w*/, { cases: { '@keywords': 'keyword', '@constants': 'number', '@default': '' } }],
    ],
  },
};
