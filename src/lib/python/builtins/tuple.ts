import { qualifiedClassName } from '../attributes';
import { allocateItems, charge, nested } from '../budget';
import { compareItems, equalItems, hashKey, taggedKey } from '../compare';
import { containerRepr, repr } from '../repr';
import { itemAt, sliceItems } from '../sequences';
import { joinText } from '../text/code-points';
import { defineType, property, type PyType } from '../type';
import { PyObject, type Slice, type Value } from '../value';
import { searchMethods } from './list';

const tupleMethods = () =>
  searchMethods<Tuple>(
    (self) => self.items,
    () => 'tuple.index(x): x not in tuple',
  );
export const tupleType = defineType('tuple', tupleMethods);

export class Tuple extends PyObject {
  constructor(readonly items: Value[]) {
    super();
    allocateItems(6);
  }

  get type(): PyType {
    return tupleType;
  }

  repr() {
    return containerRepr(this, '(', this.items.length === 1 ? ',)' : ')', () => this.items.map(repr));
  }

  hash() {
    charge(this.items.length);
    const keys = nested(() => this.items.map(hashKey));
    return taggedKey(
      'tuple',
      joinText(
        keys.map((key) => (typeof key === 'string' ? `${key.length}"${key}` : String(key))),
        ',',
      ),
    );
  }

  equals(other: Value) {
    return other instanceof Tuple ? equalItems(this.items, other.items) : undefined;
  }

  compare(other: Value) {
    return other instanceof Tuple ? compareItems(this.items, other.items) : undefined;
  }

  len() {
    return this.items.length;
  }

  iter() {
    return this.items;
  }

  item(key: Value) {
    return itemAt(this.items, key);
  }

  slice(slice: Slice) {
    return new Tuple(sliceItems(this.items, slice));
  }
}

export interface TupleLayout {
  type: PyType;
  fields: string[];
}

/** `fields` maps each name to its doc. Names past the end of the tuple's items are attributes only. */
export function defineNamedTuple(key: string, fields: Record<string, string>): TupleLayout {
  const getters = () =>
    Object.entries(fields).map(([name, doc], index) => property<NamedTuple>(name, doc, (self) => self.values[index]));
  return { type: defineType(key, () => [...tupleMethods(), ...getters()]), fields: Object.keys(fields) };
}

export class NamedTuple extends Tuple {
  readonly values: Value[];

  constructor(
    private readonly layout: TupleLayout,
    items: Value[],
    attributesOnly: Value[] = [],
  ) {
    super(items);
    this.values = [...items, ...attributesOnly];
  }

  get type(): PyType {
    return this.layout.type;
  }

  repr() {
    const fields = this.items.map((item, index) => `${this.layout.fields[index]}=${repr(item)}`);
    return `${qualifiedClassName(this)}(${fields.join(', ')})`;
  }
}
