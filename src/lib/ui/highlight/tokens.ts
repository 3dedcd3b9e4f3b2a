import bash from 'highlight.js/lib/languages/bash';
import json from 'highlight.js/lib/languages/json';
import python from 'highlight.js/lib/languages/python';
import sql from 'highlight.js/lib/languages/sql';
import { createLowlight } from 'lowlight';
import { startsAsSql } from '../../assist/languages';
import { scanTags } from '../../assist/tags';
import { withDefaults, type JinjaOptions } from '../../jinja/options';
import type { Span } from '../../python/errors';
import { MARK } from '../../python/placeholders/marks';
import type { Origin } from './highlighter.svelte';

const lowlight = createLowlight({ bash, json, python, sql });
type Nodes = ReturnType<typeof lowlight.highlight>['children'];

/** Colouring more than this at every key would hold up typing. */
const MAX_LENGTH = 10_000;

const KINDS: [RegExp, string][] = [
  [/comment/, 'comment'],
  [/string|regexp/, 'string'],
  [/number|literal/, 'number'],
  [/keyword|type/, 'keyword'],
  [/built_in|variable|attr|subst/, 'name'],
];

/** By a file's ending, or the language that an operator gives a field. */
const LANGUAGES = new Map(Object.entries({ sh: 'bash', bash: 'bash', json: 'json', python: 'python' }));

export interface Token extends Span {
  /** A class of `colours.css`. Plain text has none. */
  kind?: string;
}

function languageOf(text: string, { name, language = '' }: Origin): string | undefined {
  if (language === 'python') return language;
  // People try their SQL in whichever field is open.
  if (/[sh]ql$/.test(language || name) || startsAsSql(text)) return 'sql';
  if (/^\s*[[{]\s*["[{]/.test(text)) return 'json';
  return LANGUAGES.get(language) ?? (name.includes('command') ? 'bash' : undefined);
}

function* flatten(nodes: Nodes, outer?: string): Generator<[length: number, kind?: string]> {
  for (const node of nodes) {
    if (node.type === 'text') yield [node.value.length, outer];
    if (node.type !== 'element') continue;
    const kind = KINDS.find(([pattern]) => pattern.test(String(node.properties.className)))?.[1];
    yield* flatten(node.children, kind ?? outer);
  }
}

function tokensOf(text: string, origin: Origin, maxLength: number): Token[] {
  const language = languageOf(text, origin);
  const tokens: Token[] = [];
  let start = 0;
  if (language)
    for (const [length, kind] of flatten(lowlight.highlight(language, text.slice(0, maxLength)).children))
      tokens.push({ start, end: (start += length), kind });
  return [...tokens, { start, end: text.length }];
}

/**
 * The tokens of a text with parts that are foreign to its language, in order. The language is shown `filler` in their
 * place, since it would cut them up, or lose track of its own quotes.
 */
function tokensAround(text: string, parts: (Token & { filler: string })[], origin: Origin, maxLength: number): Token[] {
  const filled = parts.map(({ start, end, filler }, index) => {
    return text.slice(parts[index - 1]?.end ?? 0, start) + filler.repeat(end - start);
  });
  const tokens: Token[] = [];
  let start = 0;
  let next = 0;
  for (const { end, kind } of tokensOf(filled.join('') + text.slice(parts.at(-1)?.end ?? 0), origin, maxLength)) {
    for (; parts[next]?.start < end; start = parts[next++].end)
      tokens.push({ start, end: parts[next].start, kind }, parts[next]);
    tokens.push({ start, end, kind });
    start = Math.max(start, end);
  }
  return tokens.filter((token) => token.start < token.end);
}

export function outputTokens(text: string, origin: Origin): Token[] {
  const placeholders = [...text.slice(0, 10 * MAX_LENGTH).matchAll(MARK)].map(({ index, 0: mark }) => ({
    start: index,
    end: index + mark.length,
    kind: 'placeholder',
    filler: 'x',
  }));
  return tokensAround(text, placeholders, origin, MAX_LENGTH);
}

/** Only a `{{ }}` stands for text, so the other tags are blank to the language around them. */
export function templateTokens(
  text: string,
  origin: Origin,
  options: Partial<JinjaOptions>,
  maxLength = MAX_LENGTH,
): Token[] {
  const isPython = origin.language === 'python';
  const tags = scanTags(text.slice(0, maxLength), withDefaults(options), () => isPython).map(
    ({ start, end, kind }) => ({
      start,
      end,
      kind: kind === 'comment' ? 'comment' : 'tag',
      filler: kind === 'variable' ? 'x' : ' ',
    }),
  );
  return tokensAround(text, tags, origin, maxLength);
}
