import type { Span } from '../python/errors';
import { isSensitiveName } from './sensitive-names';

/*
 * Finds secrets in text by its look, not by parsing it, because half-typed JSON, a Python literal and a shell script
 * hold secrets just as valid JSON does.
 */

export interface SecretSpan extends Span {
  /** The sensitive name that it stands under, or what else makes it secret. */
  reason: string;
  /** A bare word of a JSON or Python value, whose placeholder needs quotes. */
  needsQuotes?: boolean;
}

/** `data` is JSON or a Python literal. A `template` holds Jinja, whose tags are code and no secret. */
export type TextKind = 'data' | 'text' | 'template';

const STRING = /("""|''')[^]*?(?:\1|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/y;
const BARE_WORD = /[^\s,:[\]{}()"']+/y;
const JINJA_TAG = /\{\{[^]*?(?:\}\}|$)|\{%[^]*?(?:%\}|$)/g;
/** A name, quoted or not, and what joins it to its value: `=`, `:`, or a space after `--flag` or before a quote. */
const NAMING =
  /(?:(\\*["'])([^"'\\\n]{1,80})\1\]?|(?<![\w.-])([\w.-]{1,80}))(?:\s*(:=|=>|=(?!=)|:(?!\/\/))[ \t]*(?:\r?\n\s*(?=["'[{]))?|[ \t]+)/g;
const URL_CREDENTIALS =
  /(?<=:(?:\\?\/){2})(?:[^\s/"'@:]*:(?!\d*[/?#][^@]{0,500}\/|\d+[/?#])[^\s"]{0,500}|[^\s/"'?#]{1,500})(?=@)/g;
const NOT_SECRET = /^(true|false|null|none|\*+)?$/i;

function matchAt(pattern: RegExp, text: string, position: number): string | undefined {
  pattern.lastIndex = position;
  return pattern.exec(text)?.[0];
}

function insideQuotes(literal: string, start: number): Span {
  const quotes = /^("""|'''|.)/.exec(literal)![0];
  const isClosed = literal.length >= quotes.length * 2 && literal.endsWith(quotes);
  return { start: start + quotes.length, end: start + literal.length - (isClosed ? quotes.length : 0) };
}

/** The strings and numbers of the value that starts here, at any depth, without the keys of its objects. */
function leavesOfValue(
  text: string,
  start: number,
  stringsOnly: boolean,
): [leaves: Omit<SecretSpan, 'reason'>[], end: number] {
  const leaves: Omit<SecretSpan, 'reason'>[] = [];
  let [position, depth] = [start, 0];
  do {
    const literal = matchAt(STRING, text, position);
    const token = literal ?? matchAt(BARE_WORD, text, position);
    const end = position + (token?.length ?? 1);
    const isKey = depth > 0 && matchAt(/\s*:/y, text, end);
    if (!token) depth += Number('[{('.includes(text[position])) - Number(']})'.includes(text[position]));
    else if (literal && !isKey) leaves.push(insideQuotes(literal, position));
    else if (!isKey && !stringsOnly) leaves.push({ start: position, end, needsQuotes: true });
    position = end;
  } while (depth > 0 && position < text.length);
  return [leaves, position];
}

/** Every leaf of a value that is secret as a whole. */
export function wholeValueSpans(text: string, reason: string, kind: TextKind): SecretSpan[] {
  const start = text.search(/\S/);
  const isStructured = kind === 'data' || /^\s*[[{]\s*["'[{\d]/.test(text);
  const [leaves, end] = isStructured && start >= 0 ? leavesOfValue(text, start, false) : [[], 0];
  const spans = isStructured && !text.slice(end).trim() ? leaves : [{ start: 0, end: text.length }];
  return spans
    .filter((span) => !NOT_SECRET.test(text.slice(span.start, span.end)))
    .map((span) => ({ ...span, reason }));
}

function* namedValues(text: string, isInTag: (position: number) => boolean): Generator<SecretSpan> {
  const naming = new RegExp(NAMING);
  for (let match; (match = naming.exec(text));) {
    const [, quote, quotedName, bareName, joiner] = match;
    const [reason, start] = [quotedName ?? bareName, naming.lastIndex];
    const isQuoted = /^[rub]?\\*["']/.test(text.slice(start, start + 6));
    if (!isSensitiveName(reason) || (!joiner && (quote || !(isQuoted || reason.startsWith('--'))))) {
      // What looked like a quoted name may be a string with names inside it.
      if (quote) naming.lastIndex = match.index + quote.length;
      continue;
    }
    let spans: Omit<SecretSpan, 'reason'>[];
    if (text[start] === '\\' && isQuoted) {
      // JSON kept in a JSON string, whose quotes are escaped.
      const escapedQuote = matchAt(/\\+./y, text, start)!;
      const close = text.indexOf(escapedQuote, start + escapedQuote.length);
      spans = [{ start: start + escapedQuote.length, end: close < 0 ? text.length : close }];
    } else if (
      isQuoted ||
      isInTag(start) ||
      matchAt(/\[|\{(?![{%])/y, text, start) ||
      (quote?.length === 1 && !matchAt(/\{[{%]/y, text, start))
    ) {
      [spans, naming.lastIndex] = leavesOfValue(
        text,
        start + Number(isQuoted && /\w/.test(text[start])),
        isInTag(start),
      );
    } else {
      const rest =
        matchAt(
          joiner === ':' ? /[|>][-+]?(?:\r?\n[ \t]+.*)+|[^\n\r"'\\]*/y : /(?![-$])(?:\{\{.*?\}\}|[^\s"'\\;&])*/y,
          text,
          start,
        ) ?? '';
      spans = [{ start, end: start + rest.trimEnd().length }];
    }
    for (const span of spans) {
      naming.lastIndex = Math.max(naming.lastIndex, span.end);
      if (!NOT_SECRET.test(text.slice(span.start, span.end))) yield { ...span, reason };
    }
  }
}

/** The parts of a span that are not Jinja tags. Beside a tag, a scheme such as `Bearer` or punctuation is no secret. */
function outsideTags(span: SecretSpan, text: string): SecretSpan[] {
  const value = text.slice(span.start, span.end);
  const edges = [
    0,
    ...[...value.matchAll(JINJA_TAG)].flatMap((tag) => [tag.index, tag.index + tag[0].length]),
    value.length,
  ];
  if (edges.length === 2) return [span];
  const parts = edges.flatMap((edge, index) =>
    index % 2 === 0 ? [{ ...span, start: span.start + edge, end: span.start + edges[index + 1] }] : [],
  );
  return parts.filter(({ start, end }) => !/^\W*((bearer|basic|token)\s*)?$/i.test(text.slice(start, end)));
}

export function urlCredentialSpans(text: string): SecretSpan[] {
  return [...text.matchAll(URL_CREDENTIALS)].map(({ 0: credentials, index }) => ({
    // With a password, the user's name may stay. Alone, it may be a token.
    start: index + credentials.indexOf(':') + 1,
    end: index + credentials.length,
    reason: 'credentials in a URL',
  }));
}

/** In order, and without overlaps. */
export function findSecrets(text: string, kind: TextKind): SecretSpan[] {
  const inTag = new Uint8Array(kind === 'template' ? text.length : 0);
  let masked = text;
  if (kind === 'template') {
    // Blanking the tags lets a URL with `{{ conn.db.login }}` in it read as one word.
    masked = text.replace(JINJA_TAG, (tag, at: number) => {
      inTag.fill(1, at + 1, at + tag.length);
      return tag.includes('://') ? tag : 'x'.repeat(tag.length);
    });
  }
  const found = [...namedValues(text, (position) => inTag[position] === 1), ...urlCredentialSpans(masked)];
  const spans = kind === 'template' ? found.flatMap((span) => outsideTags(span, text)) : found;
  const merged: SecretSpan[] = [];
  for (const span of spans.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else merged.push(span);
  }
  return merged;
}
