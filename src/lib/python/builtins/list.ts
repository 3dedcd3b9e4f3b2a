import { allocateItems, chargeScan } from '../budget';
import { call } from '../callable';
import { sameOrEqual, sorted, truthy } from '../compare';
import { indexError, valueError } from '../errors';
import { repr } from '../repr';
import { runtime } from '../runtime';
import { sliceIndices, toList } from '../sequences';
import { readList } from '../tracked';
import { defineType, method, type Member } from '../type';
import type { Value } from '../value';

export function searchMethods<Self>(
  itemsOf: (self: Self) => Value[],
  notFound: (item: Value) => string,
): Member<Self>[] {
  return [
    method('count(value, /)', 'How many items equal the value.', (self, value) =>
      BigInt(itemsOf(self).filter((item) => sameOrEqual(item, value)).length),
    ),
    method('index(value, start=0, stop=None, /)', 'Where the value first stands.', (self, value, start, stop) => {
      const items = itemsOf(self);
      const [first, last] = sliceIndices({ start, stop, step: null }, items.length);
      for (let index = first; index < last; index++) if (sameOrEqual(items[index], value)) return BigInt(index);
      throw valueError(notFound(value));
    }),
  ];
}

/** Declares a method that changes the list in place and returns None. */
function mutator(signature: string, doc: string, change: Member<Value[]>['run']): Member<Value[]> {
  return method(signature, doc, (self, ...args) => {
    change(self, ...args);
    return null;
  });
}

function append(list: Value[], items: Value[]): Value[] {
  allocateItems(items.length);
  runtime.journal?.willAppend(list);
  for (const item of items) list.push(item);
  return list;
}

function splice(list: Value[], index: number, count: number, ...inserted: Value[]): Value[] {
  chargeScan(readList(list).length - index);
  runtime.journal?.willChange(list);
  return list.splice(index, count, ...inserted);
}

export const listType = defineType<Value[]>('list', () => [
  ...searchMethods<Value[]>(readList, (item) => `${repr(item)} is not in list`),
  mutator('append(object, /)', 'Adds an item at the end.', (self, item) => append(self, [item])),
  mutator('extend(iterable, /)', 'Adds every item of another sequence.', (self, items) => append(self, toList(items))),
  mutator('insert(index: int, object, /)', 'Adds an item before an index.', (self, index: number, item) =>
    splice(self, Math.min(index < 0 ? Math.max(index + self.length, 0) : index, self.length), 0, item),
  ),
  mutator('remove(value, /)', 'Removes the first item that equals the value.', (self, value) => {
    const index = readList(self).findIndex((item) => sameOrEqual(item, value));
    if (index < 0) throw valueError('list.remove(x): x not in list');
    return splice(self, index, 1);
  }),
  mutator('clear()', 'Removes every item.', (self) => splice(self, 0, self.length)),
  mutator('reverse()', 'Reverses the list in place.', (self) => {
    chargeScan(readList(self).length);
    runtime.journal?.willChange(self);
    return self.reverse();
  }),
  mutator('sort(*, key=None, reverse=False)', 'Sorts the list in place.', (self, key, reverse) => {
    const items = sorted(readList(self), (item) => (key === null ? item : call(key, [item])), truthy(reverse));
    splice(self, 0, self.length);
    return append(self, items);
  }),
  method('pop(index: int = -1, /)', 'Removes an item and returns it.', (self, index: number) => {
    if (readList(self).length === 0) throw indexError('pop from empty list');
    if (index < -self.length || index >= self.length) throw indexError('pop index out of range');
    return splice(self, index < 0 ? index + self.length : index, 1)[0];
  }),
  method('copy()', 'A shallow copy.', toList),
]);
