import type { Span } from '../../python/errors';
import { matchAt } from '../../python/text/pattern';
import { PLACEHOLDER } from '../scenario';
import { isSensitiveName } from '../sensitive-names';

/*
 * Finds secrets in text by its look, not by parsing it, because half-typed JSON, a Python literal and a shell script
 * hold secrets just as valid JSON does.
 */

export interface SecretSpan extends Span {
  /** The sensitive name that it stands under, or what else makes it secret. */
  reason: string;
  /** What stands in for it, where the bare placeholder would break the text around it. */
  standIn?: string;
}

export const QUOTED_PLACEHOLDER = `"${PLACEHOLDER}"`;

/** `data` is JSON or a Python literal. A `template` holds Jinja, whose tags are code and no secret. */
export type TextKind = 'data' | 'text' | 'template';

const STRING = /("""|''')[^]*?(?:\1|$)|"(?:[^"\\\n]+|\\.)*"?|'(?:[^'\\\n]+|\\.)*'?/y;
const BARE_WORD = /[^\s,:[\]{}()"']+/y;
const JINJA_TAG = /\{\{[^]*?(?:\}\}|$)|\{%[^]*?(?:%\}|$)/g;
/** A name, quoted or not, and what joins it to its value: `=`, `:`, or a space after `--flag` or before a quote. */
const NAMING =
  /(?:(\\{0,15}["'])([^"'\\\n]{1,80})\1\]?|(?<![\w.-])([\w.-]{1,80}))(?:\s*(:=|=>|=(?!=)|:(?!\/\/))[ \t]*(?:\r?\n\s*(?=["'[{]))?|[ \t]+)/g;
const URL_CREDENTIALS =
  /(?<=:(?:\\?\/){2})(?:[^\s/"'@:]*:(?!\d*[/?#][^@]{0,500}\/|\d+[/?#])[^\s"]{0,500}|[^\s/"'?#]{1,500})(?=@)/g;
/** `var.value.get('token', ` or `var.value.token | default(`, up to the quote of the value that they fall back on. */
const FALLBACK =
  /\.get\(\s*["']([^"'\n]{1,80})["']\s*,\s*(?:default(?:_var)?\s*=\s*)?(?=["'])|(?<![\w-])([\w-]{1,80})(?:["'][\])])?\s*(?:\|\s*(?:default|d)\(|\bor\b)\s*(?=["'])/g;
export const NOT_SECRET = /^(true|false|null|none|\*+)?$/i;

const MAX_SECRETS = 20_000;

/** Gives up on a text that holds more secrets than any real one, since each costs time and memory. */
export function checkCount(count: number): void {
  if (count > MAX_SECRETS) throw new RangeError('Too many secrets');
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
    const isKey = token && depth > 0 && matchAt(/\s*:/y, text, end);
    if (!token) depth += Number('[{('.includes(text[position])) - Number(']})'.includes(text[position]));
    else if (literal && !isKey) leaves.push(insideQuotes(literal, position));
    else if (!isKey && !stringsOnly) leaves.push({ start: position, end, standIn: QUOTED_PLACEHOLDER });
    position = end;
    checkCount(leaves.length);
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
  let count = 0;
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
          joiner === ':'
            ? /[|>][-+]?(?:\r?\n[ \t]+.*)+|[^\n\r"'\\]*/y
            : /(?![-$])(?:\{\{.*?(?:\}\}|$)|[^\s"'\\;&{]+|\{)*/my,
          text,
          start,
        ) ?? '';
      spans = [{ start, end: start + rest.trimEnd().length }];
    }
    checkCount((count += spans.length));
    for (const span of spans) {
      naming.lastIndex = Math.max(naming.lastIndex, span.end);
      if (!NOT_SECRET.test(text.slice(span.start, span.end))) yield { ...span, reason };
    }
  }
}

function* fallbackValues(text: string): Generator<SecretSpan> {
  const fallback = new RegExp(FALLBACK);
  for (let match; (match = fallback.exec(text));) {
    const [reason, start] = [match[1] ?? match[2], fallback.lastIndex];
    if (!isSensitiveName(reason)) continue;
    const span = insideQuotes(matchAt(STRING, text, start)!, start);
    fallback.lastIndex = span.end;
    if (!NOT_SECRET.test(text.slice(span.start, span.end))) yield { ...span, reason };
  }
}

/** Beside a value that is filled in later, a scheme such as `Bearer` or punctuation is no secret. */
export const isFiller = (text: string) => /^\W*((bearer|basic|token)\s*)?$/i.test(text);

/** The parts of a span that are not Jinja tags. A tag that never closes may be two characters of a password. */
export function outsideTags(span: SecretSpan, text: string): SecretSpan[] {
  const value = text.slice(span.start, span.end);
  const edges = [0];
  for (const { 0: tag, index } of value.matchAll(JINJA_TAG))
    if (/[}%]\}$/.test(tag)) checkCount(edges.push(index, index + tag.length));
  if (edges.push(value.length) === 2) return [span];
  const parts = edges.flatMap((edge, index) =>
    index % 2 === 0 ? [{ ...span, start: span.start + edge, end: span.start + edges[index + 1] }] : [],
  );
  return parts.filter(({ start, end }) => !isFiller(text.slice(start, end)));
}

function urlCredentialSpans(text: string): SecretSpan[] {
  return [...text.matchAll(URL_CREDENTIALS)].map(({ 0: credentials, index }) => ({
    // With a password, the user's name may stay. Alone, it may be a token.
    start: index + credentials.indexOf(':') + 1,
    end: index + credentials.length,
    reason: 'credentials in a URL',
  }));
}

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
  if (kind !== 'template') return merged(found);
  return merged([...found.flatMap((span) => outsideTags(span, text)), ...fallbackValues(text)]);
}

/** In order, and without overlaps. */
export function merged(spans: SecretSpan[]): SecretSpan[] {
  checkCount(spans.length);
  const result: SecretSpan[] = [];
  for (const span of spans.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else result.push(span);
  }
  return result;
}
