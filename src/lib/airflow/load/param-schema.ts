import { callMethod } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { equals, isNumber, ordered, truthy } from '../../python/compare';
import { NotSimulated, unlessRaised } from '../../python/errors';
import { findLibraryModule } from '../../python/modules';
import { onDemand } from '../../python/on-demand';
import { binary } from '../../python/operators';
import { repr } from '../../python/repr';
import { length, toList } from '../../python/sequences';
import { readIsoFormat } from '../../python/time/iso-format';
import { asString, plain, type OrderOperator, type Value } from '../../python/value';

// JSON Schema's rules for a Param, in the words of Python's jsonschema package.

const isText = (value: Value) => typeof value === 'string';

const TYPES = new Map<Value, (value: Value) => boolean>(
  Object.entries({
    null: (value: Value) => value === null,
    boolean: (value: Value) => typeof value === 'boolean',
    integer: (value: Value) => typeof value === 'bigint' || Number.isInteger(value),
    number: isNumber,
    string: isText,
    array: Array.isArray,
    object: (value: Value) => value instanceof Dict,
  }),
);

/** Gives the rest of the message, after the value, or something false if the value passes. */
type Rule = (value: Value, setting: Value) => string | false;

const isEqual = (left: Value, right: Value) =>
  (typeof left === 'boolean') === (typeof right === 'boolean') && equals(left, right);

const bound =
  (breaks: OrderOperator, words: string): Rule =>
  (value, limit) =>
    isNumber(value) && ordered(breaks, value, limit) && `is ${words} of ${repr(limit)}`;

const size =
  (appliesTo: (value: Value) => boolean, breaks: '<' | '>'): Rule =>
  (value, limit) => {
    if (!appliesTo(value) || !ordered(breaks, BigInt(length(value)), limit)) return false;
    if (breaks === '<') return limit === 1n ? 'should be non-empty' : 'is too short';
    return limit === 0n ? 'is expected to be empty' : 'is too long';
  };

const isDate = (text: string) =>
  /^\d{4}-\d\d-\d\d$/.test(text) && !!unlessRaised(['ValueError'], () => readIsoFormat(text));

/** Which formats are checked depends on the packages installed, so others count only where all would agree. */
function format(value: Value, name: Value): string | false {
  if (typeof value !== 'string' || name === 'multiline') return false;
  if (name === 'date') return !isDate(value) && "is not a 'date'";
  if (name === 'email' || name === 'idn-email') return !value.includes('@') && `is not a ${repr(name)}`;
  const clock = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;
  if (name === 'date-time' && isDate(value.slice(0, 10)) && value[10] === 'T' && clock.test(value.slice(11)))
    return false;
  throw new NotSimulated(`whether ${repr(value)} has the format ${repr(name)}, which depends on the installation`);
}

const RULES = new Map<Value, Rule>(
  Object.entries({
    type(value, setting) {
      const names = Array.isArray(setting) ? setting : [setting];
      if (!names.every((name) => TYPES.has(name)))
        throw new NotSimulated(`the error for the Param type ${repr(setting)}`);
      return !names.some((name) => TYPES.get(name)!(value)) && `is not of type ${names.map(repr).join(', ')}`;
    },
    enum: (value, options) =>
      !toList(options).some((option) => isEqual(value, option)) && `is not one of ${repr(options)}`,
    minimum: bound('<', 'less than the minimum'),
    maximum: bound('>', 'greater than the maximum'),
    exclusiveMinimum: bound('<=', 'less than or equal to the minimum'),
    exclusiveMaximum: bound('>=', 'greater than or equal to the maximum'),
    multipleOf: (value, step) =>
      isNumber(value) &&
      truthy(typeof step === 'number' ? binary('%', binary('/', value, step), 1n) : binary('%', value, step)) &&
      `is not a multiple of ${repr(step)}`,
    minLength: size(isText, '<'),
    maxLength: size(isText, '>'),
    minItems: size(Array.isArray, '<'),
    maxItems: size(Array.isArray, '>'),
    uniqueItems: (value, isOn) =>
      truthy(isOn) && Array.isArray(value) && new Set(value.map(repr)).size < value.length && 'has non-unique elements',
    pattern: (value, pattern) =>
      isText(value) &&
      !callMethod(findLibraryModule('re')!, 'search', pattern, value) &&
      `does not match ${repr(pattern)}`,
    format,
  } satisfies Record<string, Rule>),
);

/** Keywords that are not followed. Any other, such as `title`, is only a note. */
const OTHER_KEYWORDS =
  /^(\$\w+|(all|any|one)Of|not|if|\w*[pP]roperties|propertyNames|required|dependent\w+|\w*[cC]ontains|\w+Items)$/;

const prettyPrinter = onDemand(() => import('../../python/text/pretty-print'));
const indented = (value: Value) => prettyPrinter().prettyPrint(value, 72, false).replace(/^/gm, '    ');

export function findViolation(given: Value, schema: Value, schemaPath = '', path = ''): string | undefined {
  const value = plain(given);
  if (!(schema instanceof Dict)) throw new NotSimulated('this schema of a Param');
  for (const [keyword, setting] of schema.entries()) {
    const rule = RULES.get(keyword);
    if (!rule && OTHER_KEYWORDS.test(asString(keyword) ?? ''))
      throw new NotSimulated(`${repr(keyword)} in a Param's schema`);
    const words = rule?.(value, setting);
    const problem = words
      ? `${repr(value)} ${words}`
      : keyword === 'const' && !isEqual(value, setting) && `${repr(setting)} was expected`;
    if (problem)
      return `${problem}\n\nFailed validating ${repr(keyword)} in schema${schemaPath}:\n${indented(schema)}\n\nOn instance${path}:\n${indented(value)}`;
  }
  const items = schema.get('items');
  if (items === undefined || !Array.isArray(value)) return undefined;
  // Of several bad items, jsonschema reports the last.
  return value
    .map((item, index) => findViolation(item, items, `${schemaPath}['items']`, `${path}[${index}]`))
    .findLast(Boolean);
}
