import bash from 'highlight.js/lib/languages/bash';
import json from 'highlight.js/lib/languages/json';
import python from 'highlight.js/lib/languages/python';
import sql from 'highlight.js/lib/languages/sql';
import { createLowlight } from 'lowlight';
import type { RenderedField } from '../../airflow/task/fields';
import { MARK } from '../../python/placeholders/marks';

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

/** What a string is written in, going by its start, its name and the language that its operator gives it. */
export function languageOfText(text: string, name: string, language = ''): string | undefined {
  if (/sql|hql/.test(language + name) || /^(\s|--.*\n)*(select|insert|merge|with|delete|update|create)\s/i.test(text))
    return 'sql';
  if (/^(ba)?sh$/.test(language) || /command/.test(name)) return 'bash';
  return /^\s*[[{]\s*["[{]/.test(text) || language === 'json' ? 'json' : undefined;
}

/** Any value but a string is shown as Python writes it. */
export function languageOf({ name, language, outcome }: RenderedField): string | undefined {
  if (!('text' in outcome)) return undefined;
  return outcome.type === 'str' ? languageOfText(outcome.text, name, language) : 'python';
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

function colour(text: string, language: string | undefined): Token[] {
  if (!language) return [{ text }];
  return [
    ...flatten(lowlight.highlight(language, text.slice(0, MAX_LENGTH)).children),
    { text: text.slice(MAX_LENGTH) },
  ];
}

/** A language is shown plain letters in place of each placeholder, which it would cut into several tokens. */
export function highlight(text: string, language: string | undefined): Token[] {
  const standIn = text.replace(MARK, (mark) => 'x'.repeat(mark.length));
  const marks = [...text.matchAll(MARK)];
  const tokens: Token[] = [];
  let [start, end] = [0, 0];
  for (const token of colour(standIn, language)) {
    end += token.text.length;
    while (marks.length > 0 && marks[0].index < end) {
      const { index, 0: mark } = marks.shift()!;
      tokens.push({ text: text.slice(start, index), kind: token.kind }, { text: mark, kind: 'placeholder' });
      start = index + mark.length;
    }
    if (start < end) tokens.push({ text: text.slice(start, end), kind: token.kind });
    start = Math.max(start, end);
  }
  return tokens;
}
