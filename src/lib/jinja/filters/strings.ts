import { callMethod } from '../../python/attributes';
import type { Dict } from '../../python/builtins/dict';
import { replace } from '../../python/builtins/str-splitting';
import { Tuple } from '../../python/builtins/tuple';
import { ordered, truthy } from '../../python/compare';
import { PyError } from '../../python/errors';
import { toIndex } from '../../python/numbers';
import { onDemand } from '../../python/on-demand';
import { binary } from '../../python/operators';
import { str } from '../../python/repr';
import { getItem, getSlice, length, toList } from '../../python/sequences';
import { SPACES } from '../../python/text/code-points';
import { capitalize } from '../../python/text/letter-case';
import { asString, type Value } from '../../python/value';
import { environment, isJinja2 } from '../environment';
import { escape, Markup, softString } from '../runtime/markup';
import { filter, filterArgumentError } from './define';

const textWrap = onDemand(() => import('../../python/text/wrap'));
const WORD = new RegExp(`[^-${SPACES}({[<]+`, 'gu');

/** Changes a value's text, and keeps it Markup if it was. */
function keepingMarkup(change: (text: string) => string) {
  return (value: Value) =>
    value instanceof Markup ? new Markup(change(value.text)) : change(asString(value) ?? str(value));
}

function replaceText(text: Value, old: Value, replacement: Value, count: Value): Value {
  if (!environment().autoescape) return replace(str(text), str(old), str(replacement), toIndex(count ?? -1n));
  const subject = old instanceof Markup || replacement instanceof Markup ? escape(text) : softString(text);
  return callMethod(subject, 'replace', softString(old), softString(replacement), count ?? -1n);
}

function indent(text: Value, width: Value, first: Value, blank: Value): Value {
  const asMarkup = keepingMarkupOf(text);
  const prefix = str(asString(width) !== undefined && !isJinja2() ? width : binary('*', ' ', width));
  const lines = toList(callMethod(binary('+', text, '\n', '+='), 'splitlines')).map(str);
  const isIndented = (line: string, index: number) => (index === 0 ? truthy(first) : line !== '' || truthy(blank));
  return asMarkup(
    callMethod(
      '\n',
      'join',
      lines.map((line, index) => (isIndented(line, index) ? prefix + line : line)),
    ),
  );
}

const keepingMarkupOf = (original: Value) => (text: Value) =>
  original instanceof Markup ? new Markup(str(text)) : text;

function truncate(text: Value, size: Value, killWords: Value, end: Value, leeway: Value): Value {
  const endSize = BigInt(length(end));
  if (!ordered('>=', size, endSize))
    throw new PyError('AssertionError', `expected length >= ${endSize}, got ${str(size)}`);
  if (!ordered('>=', leeway ?? 5n, 0n)) throw new PyError('AssertionError', `expected leeway >= 0, got ${str(leeway)}`);
  if (ordered('<=', BigInt(length(text)), binary('+', size, leeway ?? 5n))) return text;
  const head = getSlice(text, { start: null, stop: binary('-', size, endSize), step: null });
  return binary('+', truthy(killWords) ? head : getItem(callMethod(head, 'rsplit', ' ', 1n), 0n), end);
}

function wordWrap(text: Value, width: Value, breakLongWords: Value, separator: Value, breakOnHyphens: Value): Value {
  const join = (lines: Value[]) => callMethod(separator ?? environment().options.newline_sequence, 'join', lines);
  join([]);
  const wrap = (line: Value) => textWrap().wrap(str(line), width, truthy(breakLongWords), breakOnHyphens);
  return join(toList(callMethod(text, 'splitlines')).map((line) => join(wrap(line))));
}

export const STRING_FILTERS = [
  filter(
    'upper',
    'def do_upper(s)',
    'In upper case.',
    keepingMarkup((text) => text.toUpperCase()),
  ),
  filter(
    'lower',
    'def do_lower(s)',
    'In lower case.',
    keepingMarkup((text) => text.toLowerCase()),
  ),
  filter(
    'capitalize',
    'def do_capitalize(s)',
    'With the first letter in upper case and the rest in lower.',
    keepingMarkup(capitalize),
  ),
  filter('title', 'def do_title(s)', 'With each word capitalized.', (value) =>
    str(softString(value)).replace(WORD, (word) => {
      const [first] = word;
      return first.toUpperCase() + word.slice(first.length).toLowerCase();
    }),
  ),
  filter('string', 'soft_str(s, /)', 'As text.', (value) => (asString(value) === undefined ? str(value) : value)),
  filter(
    'trim',
    'def do_trim(value, chars=None)',
    'Without spaces, or the given characters, at either end.',
    (value, characters) => callMethod(softString(value), 'strip', characters),
  ),
  filter('center', 'def do_center(value, width=80)', 'Padded on both sides to a width.', (value, width) =>
    callMethod(softString(value), 'center', width),
  ),
  filter(
    'replace',
    'def do_replace(eval_ctx, s, old, new, count=None)',
    'With one text replaced by another.',
    replaceText,
  ),
  filter(
    'format',
    'def do_format(value, *args, **kwargs)',
    'With each %s filled from the arguments.',
    (value, args: Value[], keywords: Dict) => {
      if (args.length > 0 && keywords.len() > 0)
        throw filterArgumentError("can't handle positional and keyword arguments at the same time");
      return binary('%', softString(value), keywords.len() > 0 ? keywords : new Tuple(args));
    },
  ),
  filter(
    'indent',
    'def do_indent(s, width=4, first=False, blank=False)',
    'With each line after the first indented.',
    indent,
  ),
  filter(
    'truncate',
    "def do_truncate(environment, s, length=255, killwords=False, end='...', leeway=None)",
    'Cut to a length, at a word if it can be.',
    truncate,
  ),
  filter(
    'wordwrap',
    'def do_wordwrap(environment, s, width=79, break_long_words=True, wrapstring=None, break_on_hyphens=True)',
    'Wrapped to a width.',
    wordWrap,
  ),
  filter('wordcount', 'def do_wordcount(s)', 'How many words it has.', (value) =>
    BigInt(str(softString(value)).match(/[\p{L}\p{N}_]+/gu)?.length ?? 0),
  ),
];
