import { allocateItems, charge, exceeded, LIMITS } from '../budget';
import { PyIterator } from '../builtins/iterator';
import { Tuple } from '../builtins/tuple';
import { call, Module } from '../callable';
import { equals, truthy } from '../compare';
import { NotSimulated, valueError } from '../errors';
import { zip } from '../interpreter/builtin-classes';
import { keyFunction } from '../interpreter/builtins';
import { PyFunction } from '../interpreter/functions';
import { perSession } from '../interpreter/host';
import { toIndex } from '../numbers';
import { binary } from '../operators';
import { eachItem, toList } from '../sequences';
import { func, property } from '../type';
import type { Value } from '../value';

const lazy = (signature: string, doc: string, items: (...args: never[]) => Iterable<Value>) =>
  func(signature, doc, (...args) => new PyIterator(items(...(args as never[])), 'itertools'));

function* chain(sources: Value): Generator<Value> {
  for (const source of eachItem(sources)) yield* eachItem(source);
}

function rowOf(items: Value[]): Tuple {
  charge(1 + items.length);
  allocateItems(6 + items.length);
  return new Tuple(items);
}

function* product(pools: Value[][]): Generator<Value> {
  if (pools.some((pool) => pool.length === 0)) return;
  const picks = pools.map(() => 0);
  for (;;) {
    yield rowOf(pools.map((pool, at) => pool[picks[at]]));
    const turning = picks.findLastIndex((pick, at) => pick < pools[at].length - 1);
    if (turning < 0) return;
    picks[turning]++;
    picks.fill(0, turning + 1);
  }
}

/** Choices of `size` items in their order. `gap` is 1, or 0 where an item may be chosen again. */
function* combinations(items: Value[], size: number, gap: number): Generator<Value> {
  if (size > 0 && (size - 1) * gap >= items.length) return;
  allocateItems(size);
  const picks = Array.from({ length: size }, (_, at) => at * gap);
  for (;;) {
    yield rowOf(picks.map((pick) => items[pick]));
    const turning = picks.findLastIndex((pick, at) => pick < items.length - 1 - (size - 1 - at) * gap);
    if (turning < 0) return;
    picks[turning]++;
    for (let at = turning + 1; at < size; at++) picks[at] = picks[at - 1] + gap;
  }
}

function* permutations(items: Value[], size: number, row: Value[] = []): Generator<Value> {
  if (size > LIMITS.depth) throw exceeded(LIMITS.depth, 'levels of nesting');
  if (size === 0) yield rowOf(row);
  if (size === 0 || size > items.length) return;
  for (const [index, item] of items.entries()) {
    charge(items.length + row.length);
    yield* permutations(items.toSpliced(index, 1), size - 1, [...row, item]);
  }
}

function sizeOf(size: number): number {
  if (size < 0) throw valueError('r must be non-negative');
  return size;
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
    allocateItems(12);
    yield rowOf([label, new PyIterator(own, 'itertools')]);
    own.length = 0;
  }
  for (const item of eachItem(items)) {
    const itemLabel = keyFunction(key)(item);
    if (members.length > 0 && !equals(label, itemLabel)) yield* group(members.splice(0));
    allocateItems(1);
    if (members.push(item) === 1) label = itemLabel;
  }
  if (members.length > 0) yield* group(members);
}

const chainFunction = perSession(() => {
  const callee = new PyFunction('chain', (sources) => new PyIterator(chain(sources), 'itertools'));
  const fromIterable = new PyFunction('from_iterable', ([sources]) => new PyIterator(chain(sources), 'itertools'));
  callee.attributes.set('from_iterable', fromIterable);
  return callee;
});

export const itertoolsModule = new Module('itertools', () => [
  property('chain', 'The items of several sequences in turn.', chainFunction),
  lazy(
    'product(*iterables, repeat: int = 1)',
    'Every way to take one item from each.',
    (times: number, sources: Value[]) => {
      if (times < 0) throw valueError('repeat argument cannot be negative');
      return product(binary('*', sources.map(toList), BigInt(times)) as Value[][]);
    },
  ),
  ...Object.entries({ combinations: 1, combinations_with_replacement: 0 }).map(([name, gap]) =>
    lazy(`${name}(iterable, r: int)`, 'Every choice of r items.', (items: Value, size: number) =>
      combinations(toList(items), sizeOf(size), gap),
    ),
  ),
  lazy('permutations(iterable, r: int = None)', 'Every order of r items.', (items: Value, size: number | null) => {
    const all = toList(items);
    return permutations(all, sizeOf(size ?? all.length));
  }),
  lazy('batched(iterable, n: int)', 'Tuples of n items.', function* (items: Value, size: number) {
    if (size < 1) throw new NotSimulated("batched's error for a size below one");
    const batch: Value[] = [];
    for (const item of eachItem(items)) if (batch.push(item) === size) yield rowOf(batch.splice(0));
    if (batch.length > 0) yield rowOf(batch);
  }),
  lazy('starmap(function, iterable, /)', "A function's result for each tuple.", function* (callee: Value, rows: Value) {
    for (const row of eachItem(rows)) yield call(callee, toList(row));
  }),
  lazy('takewhile(predicate, iterable, /)', 'The items until one fails.', function* (test: Value, items: Value) {
    for (const item of eachItem(items)) {
      if (!truthy(call(test, [item]))) return;
      yield item;
    }
  }),
  lazy(
    'dropwhile(predicate, iterable, /)',
    'The items from the first that fails.',
    function* (test: Value, items: Value) {
      let isDropping = true;
      for (const item of eachItem(items)) if (!(isDropping &&= truthy(call(test, [item])))) yield item;
    },
  ),
  lazy('filterfalse(function, iterable, /)', 'The items that fail a test.', function* (test: Value, items: Value) {
    for (const item of eachItem(items)) if (!truthy(keyFunction(test)(item))) yield item;
  }),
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
    return Array.from(zip([all, all.slice(1)]), rowOf);
  }),
  lazy(
    'zip_longest(*iterables, fillvalue=None)',
    'Tuples until the longest ends.',
    function* (filler: Value, sources: Value[]) {
      const lists = sources.map(toList);
      for (let index = 0; lists.some(({ length }) => index < length); index++)
        yield rowOf(lists.map((list) => (index < list.length ? list[index] : filler)));
    },
  ),
]);
