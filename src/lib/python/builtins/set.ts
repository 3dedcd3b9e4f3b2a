import { allocateItems } from '../budget';
import { hashKey } from '../compare';
import { PyError } from '../errors';
import type { Opaque } from '../opaque';
import { containerRepr, repr } from '../repr';
import { runtime } from '../runtime';
import { contains, eachItem, keyError, length, toList } from '../sequences';
import { TrackedMap } from '../tracked';
import { defineType, method, type Member, type PyType } from '../type';
import { PyObject, type BinaryOperator, type HashKey, type Value } from '../value';

/** The items of any iterable, without the question of a set's order coming up. */
const membersOf = (value: Value) => (value instanceof PySet ? [...value.members.values()] : toList(value));
const isSubset = (left: Value, right: Value) => membersOf(left).every((item) => contains(right, item));

export function compareAsSets(left: Value, right: Value): number {
  const difference = length(left) - length(right);
  return (difference > 0 ? isSubset(right, left) : isSubset(left, right)) ? difference : NaN;
}

const SMALLEST_TABLE = 8n;
/** No value has this hash key. */
const UNKNOWN_MEMBERS = '\0unknown';

export class PySet extends PyObject {
  readonly storage = new TrackedMap<HashKey, Value>(undefined, this);

  constructor(items: Iterable<Value>) {
    super();
    for (const item of items) this.add(item);
  }

  get type(): PyType {
    return setType;
  }

  get members(): TrackedMap<HashKey, Value> {
    (this.storage.peek(UNKNOWN_MEMBERS) as Opaque | undefined)?.fail();
    return this.storage;
  }

  /** Makes all that it holds unknown. */
  forget(cause: Opaque): void {
    this.storage.set(UNKNOWN_MEMBERS, cause);
  }

  add(item: Value): void {
    allocateItems(1);
    if (!this.contains(item)) this.members.set(hashKey(item), item);
  }

  replaceMembers(members: Iterable<[HashKey, Value]>): void {
    this.members.clear();
    for (const [hash, item] of members) this.members.set(hash, item);
  }

  difference(other: Value): PySet {
    const excluded = setOf(other);
    return new PySet(membersOf(this).filter((item) => !excluded.contains(item)));
  }

  repr() {
    return this.len() === 0 ? 'set()' : containerRepr(this, '{', '}', () => this.inOrder().map(repr));
  }

  len() {
    return this.members.count();
  }

  *iter(): Generator<Value> {
    const size = this.len();
    for (const item of this.inOrder()) {
      yield item;
      if (this.storage.size !== size) throw new PyError('RuntimeError', 'Set changed size during iteration');
    }
  }

  inOrder(): Value[] {
    const keys = [...this.members.keys()];
    // Ints that fit the smallest hash table never collide, so they come out in order.
    const isOrdered = keys.every((key) => typeof key === 'bigint' && key >= 0n && key < SMALLEST_TABLE);
    const order = isOrdered || keys.length < 2 ? keys.sort() : runtime.arbitraryOrder(keys);
    return order.map((key) => this.members.get(key)!);
  }

  contains(item: Value) {
    return this.members.has(hashKey(item));
  }

  equals(other: Value) {
    return other instanceof PySet ? compareAsSets(this, other) === 0 : undefined;
  }

  compare(other: Value) {
    return other instanceof PySet ? compareAsSets(this, other) : undefined;
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean) {
    return operator === '-' && !reflected && other instanceof PySet ? this.difference(other) : undefined;
  }
}

const setOf = (value: Value) => (value instanceof PySet ? value : new PySet(eachItem(value)));

/** A set operation, and its twin that changes the set in place. */
function operation(
  name: string,
  updater: string,
  doc: string,
  combine: (self: PySet, other: PySet) => PySet,
): Member<PySet>[] {
  const parameters = name === 'symmetric_difference' ? '(other, /)' : '(*others)';
  const run = (self: PySet, others: Value) =>
    (parameters === '(*others)' ? (others as Value[]) : [others])
      .map(setOf)
      .reduce(combine, new PySet(membersOf(self)));
  return [
    method(name + parameters, `A set of ${doc}.`, run),
    method(updater + parameters, `Keeps ${doc}.`, (self, others) => {
      self.replaceMembers(run(self, others).members);
      return null;
    }),
  ];
}

const union = (left: PySet, right: PySet) => new PySet([...membersOf(left), ...membersOf(right)]);

export const setType = defineType<PySet>('set', () => [
  ...operation('union', 'update', 'the items in any of them', union),
  ...operation('intersection', 'intersection_update', 'the items in all of them', (a, b) =>
    a.difference(a.difference(b)),
  ),
  ...operation('difference', 'difference_update', 'the items that the others lack', (a, b) => a.difference(b)),
  ...operation('symmetric_difference', 'symmetric_difference_update', 'the items in just one of the two', (a, b) =>
    union(a.difference(b), b.difference(a)),
  ),
  method('issubset(other, /)', 'Whether the other has every item.', (self, other) => isSubset(self, setOf(other))),
  method('issuperset(other, /)', 'Whether this has every item of the other.', (self, other) => isSubset(other, self)),
  method(
    'isdisjoint(other, /)',
    'Whether no item is in both.',
    (self, other) => self.difference(other).len() === self.len(),
  ),
  method('copy()', 'A shallow copy.', (self) => new PySet(membersOf(self))),
  method('add(item, /)', 'Adds an item.', (self, item) => (self.add(item), null)),
  method('clear()', 'Removes every item.', (self) => (self.members.clear(), null)),
  method(
    'discard(item, /)',
    'Removes an item if it is there.',
    (self, item) => (self.members.delete(hashKey(item)), null),
  ),
  method('remove(item, /)', 'Removes an item.', (self, item) => {
    if (!self.members.delete(hashKey(item))) throw keyError(item);
    return null;
  }),
  method('pop()', 'Removes some item and returns it.', (self) => {
    if (self.len() === 0) throw keyError('pop from an empty set');
    const [item] = self.inOrder();
    self.members.delete(hashKey(item));
    return item;
  }),
]);
