import { inheritedStrMembers } from '../../python/builtins/str';
import { Tuple } from '../../python/builtins/tuple';
import { typeError, valueError } from '../../python/errors';
import { onDemand } from '../../python/on-demand';
import { binary, concatenate } from '../../python/operators';
import { repr, str } from '../../python/repr';
import { findItem, sliceText, toList } from '../../python/sequences';
import { formats } from '../../python/text/on-demand';
import { split } from '../../python/builtins/str-splitting';
import { defineType, func, method, type Member, type PyType } from '../../python/type';
import { asInt, asString, PyObject, type BinaryOperator, type Slice, type Value } from '../../python/value';
import { typeName } from '../../python/attributes';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', "'": '&#39;', '"': '&#34;' };
const escapeText = (text: string) => text.replace(/[&<>'"]/g, (character) => ENTITIES[character]);

/** A str that is safe as HTML: whatever is joined to it gets escaped. */
export class Markup extends PyObject {
  constructor(readonly text: string) {
    super();
  }

  get type(): PyType {
    return markupType;
  }

  plain() {
    return this.text;
  }

  str() {
    return this.text;
  }

  repr() {
    return `Markup(${repr(this.text)})`;
  }

  item(key: Value) {
    const character = findItem(this.text, key);
    return character === undefined ? undefined : new Markup(character as string);
  }

  slice(slice: Slice) {
    return new Markup(sliceText(this.text, slice));
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean) {
    if (operator === '+' && asString(other) !== undefined) {
      const { text } = escape(other);
      return new Markup(reflected ? concatenate(text, this.text) : concatenate(this.text, text));
    }
    if (operator === '+' && !reflected && !(other instanceof PyObject))
      throw typeError(`unsupported operand type(s) for +: 'Markup' and '${typeName(other)}'`);
    if (operator === '*' && asInt(other) !== undefined) return new Markup(binary('*', this.text, other) as string);
    if (operator !== '%' || reflected) return undefined;
    return new Markup(
      formats().percentFormat(this.text, other, (text, value) => (value instanceof Markup ? text : escapeText(text))),
    );
  }
}

export const escape = (value: Value) => (value instanceof Markup ? value : new Markup(escapeText(str(value))));

/** `soft_str`: a str, or Markup left as it is. */
export const softString = (value: Value) => (value instanceof Markup ? value : (asString(value) ?? str(value)));

const entities = onDemand(() => import('entities/decode'));

function unescape(text: string): string {
  if (!/&[#\w]/.test(text)) return text;
  // Python drops references to most control characters, where a browser keeps them.
  const isDropped = (character: string) =>
    /^(?![\t\n\f\r\x80-\x9f])[\p{Cc}\p{Noncharacter_Code_Point}]$/u.test(character);
  const kept = text.replace(/&#(?:\d+|x[\da-f]+);?/gi, (reference) =>
    isDropped(entities().decodeHTML(reference)) ? '' : reference,
  );
  return entities().decodeHTML(kept);
}

function removeBetween(text: string, open: string, close: string): string {
  let kept = '';
  let position = 0;
  for (let start, end; (start = text.indexOf(open, position)) >= 0 && (end = text.indexOf(close, start)) >= 0;) {
    kept += text.slice(position, start);
    position = end + close.length;
  }
  return kept + text.slice(position);
}

export const stripTags = (text: string) =>
  unescape(split(removeBetween(removeBetween(text, '<!--', '-->'), '<', '>'), null).join(' '));

function marked(result: Value): Value {
  if (typeof result === 'string') return new Markup(result);
  if (result instanceof Tuple) return new Tuple(result.items.map(marked));
  return Array.isArray(result) ? result.map(marked) : result;
}

function formatEscaped(value: Value, spec: string): string {
  if (!(value instanceof Markup)) return escapeText(formats().formatValue(value, spec));
  if (spec) throw valueError('Unsupported format specification for Markup.');
  return value.text;
}

/** Methods whose second argument is text that ends up in the result. */
const INSERTING = new Set(['replace', 'ljust', 'rjust', 'center']);

const markupType = defineType<Markup>('Markup', () => [
  ...inheritedStrMembers().map((member): Member => ({
    ...member,
    signature: member.signature!.replace('new: str', 'new'),
    run(self, ...args) {
      if (member.name === 'join') args[0] = toList(args[0]).map(escape);
      if (INSERTING.has(member.name)) args[1] = escape(args[1]).text;
      return marked(member.run(self, ...args));
    },
  })),
  method(
    'format(*args, **kwargs)',
    'With each {} filled by an escaped argument.',
    (self, args: Value[], keywords) => new Markup(formats().braceFormat(self.text, args, keywords, formatEscaped)),
  ),
  method(
    'format_map(mapping, /)',
    'With each {name} filled by an escaped value.',
    (self, mapping) => new Markup(formats().braceFormat(self.text, null, mapping, formatEscaped)),
  ),
  method('def unescape(self)', 'The text with HTML entities read.', (self) => unescape(self.text)),
  method('def striptags(self)', 'The text without its HTML tags.', (self) => stripTags(self.text)),
  func('def escape(cls, s)', 'A value escaped as HTML.', escape),
]);
