import { typeName, typeOf } from '../attributes';
import { allocateItems, charge, nested } from '../budget';
import { Dict } from '../builtins/dict';
import { PyIterator } from '../builtins/iterator';
import { PySet } from '../builtins/set';
import { Tuple } from '../builtins/tuple';
import { call, Module } from '../callable';
import { equals, hashKey } from '../compare';
import { NotSimulated, typeError } from '../errors';
import { zip } from '../interpreter/builtin-classes';
import { keyFunction } from '../interpreter/builtins';
import { PyFunction } from '../interpreter/functions';
import { Instance } from '../interpreter/instance';
import { readAttribute, readItem } from '../interpreter/operations';
import { toIndex } from '../numbers';
import { binary } from '../operators';
import { eachItem, toList } from '../sequences';
import { func, property } from '../type';
import type { HashKey, Keywords, Value } from '../value';

export const keywordsOf = (dict: Dict): Keywords => new Map(dict.entries() as Iterable<[string, Value]>);

const lazy = (signature: string, doc: string, items: (...args: never[]) => Iterable<Value>) =>
  func(signature, doc, (...args) => new PyIterator(items(...(args as never[])), 'itertools'));

function* chain(sources: Value): Generator<Value> {
  for (const source of eachItem(sources)) yield* eachItem(source);
}

function* product([first, ...rest]: Value[][], row: Value[] = []): Generator<Value> {
  charge();
  if (!first) yield new Tuple(row);
  else for (const item of first) yield* product(rest, [...row, item]);
}

function* combinations(items: Value[], size: number, row: Value[] = []): Generator<Value> {
  charge(items.length + 1);
  if (row.length === size) yield new Tuple(row);
  else for (const [index, item] of items.entries()) yield* combinations(items.slice(index + 1), size, [...row, item]);
}

function* islice(items: Value, bounds: Value[]): Generator<Value> {
  const [start, stop, step] = (bounds.length === 1 ? [null, bounds[0]] : bounds).map((bound) =>
    bound === null ? undefined : toIndex(bound),
  );
  if (bounds.length === 0 || [start, stop, step! - 1].some((bound) => bound! < 0))
    throw new NotSimulated('islice with these bounds');
  const source = eachItem(items);
  for (let index = 0, next; index < (stop ?? Infinity) && !(next = source.next()).done; index++)
    if (index >= (start ?? 0) && (index - (start ?? 0)) % (step ?? 1) === 0) yield next.value;
}

function* groupBy(items: Value, key: Value): Generator<Value> {
  const members: Value[] = [];
  let label: Value = null;
  // As in Python, a group is spent once the next has been asked for.
  function* group(own: Value[]) {
    yield new Tuple([label, new PyIterator(own, 'itertools')]);
    own.length = 0;
  }
  for (const item of eachItem(items)) {
    const itemLabel = keyFunction(key)(item);
    if (members.length > 0 && !equals(label, itemLabel)) yield* group(members.splice(0));
    if (members.push(item) === 1) label = itemLabel;
  }
  if (members.length > 0) yield* group(members);
}

const chainFunction = () => {
  const callee = new PyFunction('chain', (sources) => new PyIterator(chain(sources), 'itertools'));
  callee.attributes.set(
    'from_iterable',
    new PyFunction('from_iterable', ([sources]) => callee.call(toList(sources), new Map())),
  );
  return callee;
};

const itertoolsModule = new Module('itertools', () => [
  property('chain', 'The items of several sequences in turn.', chainFunction),
  lazy(
    'product(*iterables, repeat: int = 1)',
    'Every way to take one item from each.',
    (times: number, sources: Value[]) => product(binary('*', sources.map(toList), BigInt(times)) as Value[][]),
  ),
  lazy('combinations(iterable, r: int)', 'Every choice of r items.', (items: Value, size: number) =>
    combinations(toList(items), size),
  ),
  lazy('islice(iterable, /, *bounds)', 'A slice of a lazy sequence.', islice),
  lazy('groupby(iterable, key=None)', 'Runs of items with one key.', groupBy),
  lazy('count(start=0, step=1)', 'Numbers without end.', function* (start: Value, step: Value) {
    for (let value = start; ; value = binary('+', value, step)) yield value;
  }),
  lazy('repeat(object, times?: int)', 'One value again and again.', function* (value: Value, times: number = Infinity) {
    for (let count = 0; count < times; count++) yield value;
  }),
  lazy('cycle(iterable, /)', 'The items, round and round.', function* (items: Value) {
    for (const all = toList(items); all.length > 0;) yield* all;
  }),
  lazy('accumulate(iterable, func=None)', 'Running totals.', function* (items: Value, combine: Value) {
    let total: Value | undefined;
    for (const item of eachItem(items))
      yield (total =
        total === undefined ? item : combine === null ? binary('+', total, item) : call(combine, [total, item]));
  }),
  lazy('pairwise(iterable, /)', 'Each item with the next.', (items: Value) => {
    const all = toList(items);
    return Array.from(zip([all, all.slice(1)]), (pair) => new Tuple(pair));
  }),
  lazy(
    'zip_longest(*iterables, fillvalue=None)',
    'Tuples until the longest ends.',
    function* (filler: Value, sources: Value[]) {
      const lists = sources.map(toList);
      for (let index = 0; lists.some(({ length }) => index < length); index++)
        yield new Tuple(lists.map((list) => (index < list.length ? list[index] : filler)));
    },
  ),
]);

function wrapping(original: Value, wrapper: Value): Value {
  if (original instanceof PyFunction && wrapper instanceof PyFunction)
    for (const [name, value] of original.attributes) wrapper.attributes.set(name, value);
  return wrapper;
}

function cached(callee: Value): Value {
  const results = new Map<HashKey, Value>();
  const lookUp = (args: Value[], keywords: Keywords) => {
    const key = hashKey(new Tuple([new Tuple(args), ...[...keywords].flat(1)]));
    if (!results.has(key)) results.set(key, call(callee, args, keywords));
    return results.get(key)!;
  };
  return wrapping(callee, new PyFunction('cached', lookUp));
}

const functoolsModule = new Module('functools', () => [
  func(
    'partial(func, /, *args, **keywords)',
    'A function with some arguments fixed.',
    (callee, fixed: Value[], named: Dict) =>
      new PyFunction('partial', (args, keywords) =>
        call(callee, [...fixed, ...args], new Map([...keywordsOf(named), ...keywords])),
      ),
  ),
  func('reduce(function, iterable, initial?, /)', 'The items combined into one.', (combine, items, initial) => {
    const all = [...(initial === undefined ? [] : [initial]), ...toList(items)];
    if (all.length === 0) throw typeError('reduce() of empty iterable with no initial value');
    return all.reduce((total, item) => call(combine, [total, item]));
  }),
  func(
    'def wraps(wrapped)',
    "Gives a wrapper its function's name.",
    (original) => new PyFunction('wraps', ([wrapper]) => wrapping(original, wrapper)),
  ),
  func('def cache(user_function, /)', 'Remembers results.', cached),
  func('def lru_cache(maxsize=128, typed=False)', 'Remembers results.', (first) =>
    first instanceof PyFunction ? cached(first) : new PyFunction('lru_cache', ([callee]) => cached(callee)),
  ),
]);

const getter = (name: string, read: (owner: Value, key: Value) => Value) =>
  func(
    `${name}(*keys)`,
    'A function that reads these from its argument.',
    (keys: Value[]) =>
      new PyFunction(name, ([owner]) =>
        keys.length === 1 ? read(owner, keys[0]) : new Tuple(keys.map((key) => read(owner, key))),
      ),
  );

const operatorModule = new Module('operator', () => [
  getter('itemgetter', readItem),
  getter('attrgetter', (owner, path) => String(path).split('.').reduce(readAttribute, owner)),
  ...Object.entries({ add: '+', sub: '-', mul: '*' } as const).map(([name, operator]) =>
    func(`${name}(a, b, /)`, `a ${operator} b`, (left, right) => binary(operator, left, right)),
  ),
]);

function copied(value: Value, inner: (item: Value) => Value): Value {
  allocateItems(1);
  if (Array.isArray(value)) return toList(value).map(inner);
  if (value instanceof PySet) return new PySet(value.members.values());
  if (value instanceof Tuple && typeOf(value).key === 'tuple') return new Tuple(value.items.map(inner));
  if (value instanceof Dict && typeOf(value).key === 'dict')
    return new Dict(Array.from(value.entries(), ([key, item]) => [key, inner(item)]));
  if (value instanceof Instance || value instanceof Dict) throw new NotSimulated(`copying a ${typeName(value)}`);
  return value;
}

const deepCopy = (value: Value): Value => nested(() => copied(value, deepCopy));

const copyModule = new Module('copy', () => [
  func('def copy(x)', 'A shallow copy.', (value) => copied(value, (item) => item)),
  func('def deepcopy(x)', 'A copy at every depth.', deepCopy),
]);

export const MODULES = {
  itertools: () => itertoolsModule,
  functools: () => functoolsModule,
  operator: () => operatorModule,
  copy: () => copyModule,
};
