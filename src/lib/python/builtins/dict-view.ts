import { unhashable } from '../compare';
import { containerRepr, repr } from '../repr';
import { contains, eachItem, toList } from '../sequences';
import { defineType, method, type PyType } from '../type';
import { PyObject, type BinaryOperator, type HashKey, type Value } from '../value';
import type { Dict } from './dict';
import { PyIterator } from './iterator';
import { compareAsSets, PySet } from './set';
import { Tuple } from './tuple';

const viewMethods = () => [
  method<DictView>('isdisjoint(other, /)', 'Whether no item is in both.', (self, other) =>
    toList(other).every((item) => !self.contains(item)),
  ),
];
const TYPES = {
  keys: defineType('dict_keys', viewMethods),
  values: defineType('dict_values'),
  items: defineType('dict_items', viewMethods),
};

export class DictView extends PyObject {
  constructor(
    private readonly dict: Dict,
    readonly kind: keyof typeof TYPES,
  ) {
    super();
  }

  get type(): PyType {
    return TYPES[this.kind];
  }

  repr(): string {
    return containerRepr(this, `dict_${this.kind}([`, '])', () => toList(this).map(repr));
  }

  len() {
    return this.dict.len();
  }

  *iter() {
    this.dict.unknownKeys?.fail();
    for (const entry of this.dict.entries()) {
      yield this.kind === 'items' ? new Tuple(entry) : entry[this.kind === 'keys' ? 0 : 1];
    }
  }

  reversed() {
    return new PyIterator(toList(this).reverse(), 'reversed');
  }

  contains(item: Value): boolean {
    return this.kind === 'keys' ? this.dict.contains(item) : contains(toList(this), item);
  }

  hash(): HashKey {
    throw unhashable(this);
  }

  compare(other: Value): number | undefined {
    const isSetLike = (value: Value) =>
      value instanceof PySet || (value instanceof DictView && value.kind !== 'values');
    return isSetLike(this) && isSetLike(other) ? compareAsSets(this, other) : undefined;
  }

  equals(other: Value) {
    const order = this.compare(other);
    return order === undefined ? undefined : order === 0;
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean): Value | undefined {
    if (operator !== '-' || this.kind === 'values') return undefined;
    const [left, right] = reflected ? [other, this] : [this, other];
    return new PySet(eachItem(left)).difference(right);
  }
}
