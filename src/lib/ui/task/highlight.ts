import bash from 'highlight.js/lib/languages/bash';
import json from 'highlight.js/lib/languages/json';
import python from 'highlight.js/lib/languages/python';
import sql from 'highlight.js/lib/languages/sql';
import { createLowlight } from 'lowlight';
import type { RenderedField } from '../../airflow/task/fields';

const lowlight = createLowlight({ bash, json, python, sql });
type Nodes = ReturnType<typeof lowlight.highlight>['children'];

/** Colouring more than this would hold up typing. */
const MAX_LENGTH = 10_000;

const KINDS: [RegExp, string][] = [
  [/comment/, 'comment'],
  [/string|regexp/, 'string'],
  [/number|literal/, 'number'],
  [/keyword|type/, 'keyword'],
  [/built_in|variable|attr|subst/, 'name'],
];

export interface Token {
  text: string;
  kind?: string;
}

/** What a field's text is written in. Any value but a string is shown as Python writes it. */
export function languageOf({ name, language = '', outcome }: RenderedField): string | undefined {
  if (!('text' in outcome)) return undefined;
  if (outcome.type !== 'str') return 'python';
  if (/sql|hql/.test(language + name) || /^\s*(select|insert|merge|with|delete|update|create)\s/i.test(outcome.text))
    return 'sql';
  if (/^(ba)?sh$/.test(language) || /command/.test(name)) return 'bash';
  return /^\s*[[{]\s*["[{]/.test(outcome.text) || language === 'json' ? 'json' : undefined;
}

function flatten(nodes: Nodes, outer?: string): Token[] {
  return nodes.flatMap((node) => {
    if (node.type !== 'element') return node.type === 'text' ? { text: node.value, kind: outer } : [];
    return flatten(
      node.children,
      KINDS.find(([pattern]) => pattern.test(String(node.properties.className)))?.[1] ?? outer,
    );
  });
}

export function highlight(text: string, language: string | undefined): Token[] {
  if (!language) return [{ text }];
  return [
    ...flatten(lowlight.highlight(language, text.slice(0, MAX_LENGTH)).children),
    { text: text.slice(MAX_LENGTH) },
  ];
}
