import { callMethod } from '../../python/attributes';
import { PyIterator } from '../../python/builtins/iterator';
import { PySet } from '../../python/builtins/set';
import { defineNamedTuple, NamedTuple, Tuple } from '../../python/builtins/tuple';
import { equals, extreme, sameOrEqual, sorted, truthy } from '../../python/compare';
import { requireInt } from '../../python/numbers';
import { repr } from '../../python/repr';
import { isPython36 } from '../../python/runtime';
import { eachItem, toList } from '../../python/sequences';
import { asString, type Value } from '../../python/value';
import { undefinedWith } from '../runtime/undefined';
import { attributeGetter, keyGetter } from './attribute-paths';
import { filter, filterArgumentError } from './define';

const isReversed = (reverse: Value) => (isPython36() ? requireInt(reverse) !== 0n : truthy(reverse));

function sort(items: Value, reverse: Value, caseSensitive: Value, attribute: Value): Value {
  const getters = (asString(attribute)?.split(',') ?? [attribute]).map((path) => keyGetter(path, caseSensitive));
  return sorted(toList(items), (item) => getters.map((get) => get(item)), isReversed(reverse));
}

function dictSort(dict: Value, caseSensitive: Value, by: Value, reverse: Value): Value {
  const position = ['key', 'value'].findIndex((name) => equals(by, name));
  if (position < 0) throw filterArgumentError('You can only sort by either "key" or "value"');
  return sorted(toList(callMethod(dict, 'items')), keyGetter(BigInt(position), caseSensitive), isReversed(reverse));
}

function* unique(items: Value, caseSensitive: Value, attribute: Value): Generator<Value> {
  const [keyOf, seen] = [keyGetter(attribute, caseSensitive), new PySet([])];
  for (const item of eachItem(items)) {
    const key = keyOf(item);
    if (seen.contains(key)) continue;
    seen.add(key);
    yield item;
  }
}

const extremeBy = (operator: '<' | '>') => (value: Value, caseSensitive: Value, attribute: Value) => {
  const items = toList(value);
  return items.length === 0
    ? undefinedWith('No aggregated item, sequence was empty.')
    : extreme(operator, items, keyGetter(attribute, caseSensitive));
};

const groupLayout = defineNamedTuple('_GroupTuple', { grouper: 'The value that the items share.', list: 'The items.' });

class Group extends NamedTuple {
  repr() {
    return repr(new Tuple(this.items));
  }
}

function groupBy(items: Value, attribute: Value, fallback: Value = null, caseSensitive: Value = true): Value {
  const keyOf = keyGetter(attribute, caseSensitive, fallback);
  const groups: Value[][] = [];
  for (const item of sorted(toList(items), keyOf)) {
    const current = groups.at(-1);
    if (current && sameOrEqual(keyOf(current[0]), keyOf(item))) current.push(item);
    else groups.push([item]);
  }
  return groups.map((members) => new Group(groupLayout, [attributeGetter(attribute, fallback)(members[0]), members]));
}

const GROUP_DOC = 'As (grouper, list) pairs, sorted by an attribute.';

export const ORDERING_FILTERS = [
  filter(
    'sort',
    'def do_sort(environment, value, reverse=False, case_sensitive=False, attribute=None)',
    'Sorted.',
    sort,
  ),
  filter(
    'dictsort',
    "def do_dictsort(value, case_sensitive=False, by='key', reverse=False)",
    "A dict's pairs, sorted.",
    dictSort,
  ),
  filter(
    'unique',
    'def sync_do_unique(environment, value, case_sensitive=False, attribute=None)',
    'Without repeats.',
    (items, caseSensitive, attribute) => new PyIterator(unique(items, caseSensitive, attribute)),
  ),
  filter(
    'min',
    'def do_min(environment, value, case_sensitive=False, attribute=None)',
    'The least item.',
    extremeBy('<'),
  ),
  filter(
    'max',
    'def do_max(environment, value, case_sensitive=False, attribute=None)',
    'The greatest item.',
    extremeBy('>'),
  ),
  filter(
    'groupby',
    'def sync_do_groupby(environment, value, attribute, default=None, case_sensitive=False)',
    GROUP_DOC,
    groupBy,
    3,
  ),
  filter('groupby', 'def do_groupby(environment, value, attribute)', GROUP_DOC, groupBy, 2),
];
