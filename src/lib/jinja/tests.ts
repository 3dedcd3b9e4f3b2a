import { isMapping } from '../python/builtins/dict';
import { equals, hashKey, isSame, ordered } from '../python/compare';
import { unlessRaised } from '../python/errors';
import { binary } from '../python/operators';
import { str } from '../python/repr';
import { contains, findLength, iterate } from '../python/sequences';
import { isLower, isUpper } from '../python/text/letter-case';
import { asNumber, asString, PyObject, type OrderOperator, type Value } from '../python/value';
import { environment } from './environment';
import { filter } from './filters/define';
import { Markup } from './runtime/markup';
import { Undefined } from './runtime/undefined';

const is = (name: string, doc: string, check: (value: Value) => boolean) =>
  filter(name, `def test_${name}(value)`, `Whether it is ${doc}.`, check);

const ordering = (operator: OrderOperator, name: string, aliases: string, doc: string) =>
  filter(`${name} ${operator}${aliases}`, `${name}(a, b, /)`, `Whether it is ${doc} another value.`, (a, b) =>
    ordered(operator, a, b),
  );

function isSequence(value: Value): boolean {
  const hasItems = !(value instanceof PyObject) || !!value.item || asString(value) !== undefined;
  return (
    hasItems && unlessRaised(['TypeError', 'UndefinedError', 'SecurityError'], () => findLength(value)) !== undefined
  );
}

const isNamedIn = (table: 'filters' | 'tests') => (name: Value) => environment()[table].has(hashKey(name) as string);

export const JINJA_TESTS = [
  is('defined', 'defined', (value) => !(value instanceof Undefined)),
  is('undefined', 'undefined', (value) => value instanceof Undefined),
  is('none', 'None', (value) => value === null),
  is('boolean', 'True or False', (value) => typeof value === 'boolean'),
  is('true', 'True itself', (value) => value === true),
  is('false', 'False itself', (value) => value === false),
  is('integer', 'an int', (value) => typeof asNumber(value) === 'bigint' && typeof value !== 'boolean'),
  is('float', 'a float', (value) => typeof value === 'number'),
  is('number', 'a number or a bool', (value) => asNumber(value) !== undefined),
  is('string', 'a string', (value) => asString(value) !== undefined),
  is('mapping', 'a dict', isMapping),
  is('sequence', 'something with a length and items, as a string or dict is too', isSequence),
  is(
    'iterable',
    'something that a loop can go through',
    (value) => unlessRaised(['TypeError'], () => iterate(value)) !== undefined,
  ),
  is('escaped', 'marked as safe HTML', (value) => value instanceof Markup),
  is('lower', 'in lower case', (value) => isLower(str(value))),
  is('upper', 'in upper case', (value) => isUpper(str(value))),
  is('odd', 'odd', (value) => equals(binary('%', value, 2n), 1n)),
  is('even', 'even', (value) => equals(binary('%', value, 2n), 0n)),
  filter(
    'callable',
    'callable(obj, /)',
    'Whether it can be called.',
    (value) => value instanceof PyObject && !!(value.call ?? value.target),
  ),
  filter('divisibleby', 'def test_divisibleby(value, num)', 'Whether a number divides it.', (value, divisor) =>
    equals(binary('%', value, divisor), 0n),
  ),
  filter('sameas', 'def test_sameas(value, other)', 'Whether it is the very same object as another.', isSame),
  filter('in', 'def test_in(value, seq)', 'Whether a sequence holds it.', (value, items) => contains(items, value)),
  filter('eq == equalto', 'eq(a, b, /)', 'Whether it equals another value.', equals),
  filter('ne !=', 'ne(a, b, /)', 'Whether it differs from another value.', (a, b) => !equals(a, b)),
  ordering('<', 'lt', ' lessthan', 'less than'),
  ordering('<=', 'le', '', 'at most'),
  ordering('>', 'gt', ' greaterthan', 'greater than'),
  ordering('>=', 'ge', '', 'at least'),
  filter('filter', 'def test_filter(environment, value)', 'Whether a filter has this name.', isNamedIn('filters'), 3),
  filter('test', 'def test_test(environment, value)', 'Whether a test has this name.', isNamedIn('tests'), 3),
];
