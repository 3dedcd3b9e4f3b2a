import { callMethod, typeName } from '../../python/attributes';
import { allocateItems, charge } from '../../python/budget';
import { isMapping } from '../../python/builtins/dict';
import { sum } from '../../python/sum';
import { PyIterator } from '../../python/builtins/iterator';
import { equals, ordered } from '../../python/compare';
import { typeError } from '../../python/errors';
import { toIndex } from '../../python/numbers';
import { binary } from '../../python/operators';
import { str } from '../../python/repr';
import { runtime } from '../../python/runtime';
import { eachItem, findReversed, getItem, getSlice, isIterable, iterate, length, toList } from '../../python/sequences';
import { joinText } from '../../python/text/code-points';
import { asString, type Value } from '../../python/value';
import { environment } from '../environment';
import { escape, Markup } from '../runtime/markup';
import { Undefined, undefinedWith } from '../runtime/undefined';
import { attributeGetter } from './attribute-paths';
import { filter, filterArgumentError } from './define';

const itemsOf = (value: Value, attribute: Value) =>
  attribute === null ? toList(value) : toList(value).map(attributeGetter(attribute));

function firstOf(items: Value, which: string): Value {
  for (const item of iterate(items)) return item;
  return undefinedWith(`No ${which} item, sequence was empty.`);
}

function last(items: Value): Value {
  if (Array.isArray(items) && items.length > 0) return items.at(-1)!;
  if (items instanceof Markup && items.text) return items.item(-1n)!;
  const reversed = findReversed(items);
  if (reversed === undefined) throw typeError(`'${typeName(items)}' object is not reversible`);
  return firstOf(reversed, 'last');
}

function join(value: Value, separator: Value, attribute: Value): Value {
  const [glue, items] = [str(separator), itemsOf(value, attribute)];
  if (!environment().autoescape || ![separator, ...items].some((item) => item instanceof Markup))
    return joinText(items.map(str), glue);
  return new Markup(
    joinText(
      items.map((item) => escape(item).text),
      escape(separator).text,
    ),
  );
}

function reverse(value: Value): Value {
  if (asString(value) !== undefined) return getSlice(value, { start: null, stop: null, step: -1n });
  if (!isIterable(value)) throw filterArgumentError('argument must be iterable');
  return findReversed(value) ?? toList(value).reverse();
}

function* batch(items: Value, size: Value, filler: Value): Generator<Value> {
  let row: Value[] = [];
  for (const item of eachItem(items)) {
    if (equals(BigInt(row.length), size)) {
      yield row;
      row = [];
    }
    allocateItems(1);
    row.push(item);
  }
  if (row.length === 0) return;
  const isShort = filler !== null && ordered('<', BigInt(row.length), size);
  yield isShort ? binary('+', row, binary('*', [filler], binary('-', size, BigInt(row.length)))) : row;
}

function* slice(value: Value, count: Value, filler: Value): Generator<Value> {
  const items = toList(value);
  const [size, longer] = (['//', '%'] as const).map((operator) =>
    Number(binary(operator, BigInt(items.length), count)),
  );
  for (let index = 0, start = 0; index < toIndex(count); index++) {
    charge();
    const column = items.slice(start, (start += size + Number(index < longer)));
    yield filler !== null && index >= longer ? [...column, filler] : column;
  }
}

function* pairs(value: Value): Generator<Value> {
  if (value instanceof Undefined) return;
  if (!isMapping(value)) throw typeError('Can only get item pairs from a mapping.');
  yield* eachItem(callMethod(value, 'items'));
}

function randomItem(items: Value): Value {
  const size = length(items);
  return size === 0
    ? undefinedWith('No random item, sequence was empty.')
    : getItem(items, BigInt(Math.floor(runtime.random() * size)));
}

export const SEQUENCE_FILTERS = [
  filter('length count', 'len(obj, /)', 'How many items or characters it has.', (value) => BigInt(length(value))),
  filter('list', 'def sync_do_list(value)', 'As a list.', toList),
  filter('first', 'def sync_do_first(environment, seq)', 'The first item.', (items) => firstOf(items, 'first')),
  filter('last', 'def do_last(environment, seq)', 'The last item.', last),
  filter('random', 'def do_random(context, seq)', 'An item picked at random.', randomItem),
  filter(
    'join',
    "def sync_do_join(eval_ctx, value, d='', attribute=None)",
    'The items as one text, with a separator between them.',
    join,
  ),
  filter('reverse', 'def do_reverse(value)', 'In the opposite order.', reverse),
  filter(
    'sum',
    'def sync_do_sum(environment, iterable, attribute=None, start=0)',
    'The total of the items.',
    (items, attribute, start) => sum(items, start, attributeGetter(attribute)),
  ),
  filter(
    'batch',
    'def do_batch(value, linecount, fill_with=None)',
    'In lists of a given size.',
    (items, size, filler) => new PyIterator(batch(items, size, filler)),
  ),
  filter(
    'slice',
    'def sync_do_slice(value, slices, fill_with=None)',
    'In a given number of lists.',
    (items, count, filler) => new PyIterator(slice(items, count, filler)),
  ),
  filter('items', 'def do_items(value)', "A dict's (key, value) pairs.", (value) => new PyIterator(pairs(value)), 3),
];
