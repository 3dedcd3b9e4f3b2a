import { callMethod, findAttribute } from '../attributes';
import { allocateItems, nested } from '../budget';
import { hashKey, sameOrEqual } from '../compare';
import { PyError, typeError, unlessRaised, valueError } from '../errors';
import { containerRepr, repr } from '../repr';
import { eachItem, getItem, isIterable, keyError, toList } from '../sequences';
import { TrackedMap } from '../tracked';
import { defineType, func, method, type Member, type PyType } from '../type';
import { PyObject, type HashKey, type Value } from '../value';
import { DictView } from './dict-view';
import { PyIterator } from './iterator';
import type { Tuple } from './tuple';

export class Dict extends PyObject {
  readonly #values = new TrackedMap<HashKey, Value>();
  /** Keys that are not their own hash key. Most dicts have none. */
  #keys?: TrackedMap<HashKey, Value>;

  constructor(entries?: Iterable<readonly [Value, Value]>) {
    super();
    if (entries) for (const [key, value] of entries) this.set(key, value);
  }

  get type(): PyType {
    return dictType;
  }

  /** Whether Python's class derives from dict, as other mappings here only act like one. */
  get isDict(): boolean {
    return this.type === dictType;
  }

  get(key: Value): Value | undefined {
    return this.#values.get(hashKey(key));
  }

  set(key: Value, value: Value): void {
    const hash = hashKey(key);
    if (hash !== key && !this.#values.has(hash)) this.#keyTable().set(hash, key);
    allocateItems(1);
    this.#values.set(hash, value);
  }

  #keyTable() {
    return (this.#keys ??= Object.assign(new TrackedMap<HashKey, Value>(), { epoch: this.#values.epoch }));
  }

  delete(key: Value): void {
    this.#values.delete(hashKey(key));
    this.#keys?.delete(hashKey(key));
  }

  *entries(): Generator<[Value, Value]> {
    const size = this.#values.size;
    for (const [hash, value] of this.#values) {
      yield [this.#keys?.get(hash) ?? hash, value];
      if (this.#values.size !== size) throw new PyError('RuntimeError', 'dictionary changed size during iteration');
    }
  }

  /** Takes over another dict's entries, which is quicker than setting them one by one. */
  protected copyFrom(source: Dict): void {
    allocateItems(source.#values.size);
    for (const [hash, value] of source.#values) this.#values.set(hash, value);
    for (const [hash, key] of source.#keys ?? []) if (!this.#keys?.has(hash)) this.#keyTable().set(hash, key);
  }

  /** `dict.update` with one positional argument. */
  update(source: Value): void {
    if (source instanceof Dict) return [...source.entries()].forEach(([key, value]) => this.set(key, value));
    if (source instanceof PyObject && findAttribute(source, 'keys') !== undefined) {
      return toList(callMethod(source, 'keys')).forEach((key) => this.set(key, getItem(source, key)));
    }
    toList(source).forEach((entry, index) => {
      const element = `dictionary update sequence element #${index}`;
      if (!isIterable(entry)) throw typeError(`cannot convert ${element} to a sequence`);
      const pair = toList(entry);
      if (pair.length !== 2) throw valueError(`${element} has length ${pair.length}; 2 is required`);
      this.set(pair[0], pair[1]);
    });
  }

  repr() {
    return containerRepr(this, '{', '}', () =>
      Array.from(this.entries(), ([key, value]) => `${repr(key)}: ${repr(value)}`),
    );
  }

  equals(other: Value) {
    if (!(other instanceof Dict)) return undefined;
    const matches = ([key, value]: [Value, Value]) => other.contains(key) && sameOrEqual(value, other.get(key)!);
    return this.len() === other.len() && nested(() => [...this.entries()].every(matches));
  }

  len() {
    return this.#values.size;
  }

  *iter() {
    for (const [key] of this.entries()) yield key;
  }

  reversed() {
    return new PyIterator(toList(this).reverse(), 'reversed');
  }

  contains(key: Value) {
    return this.#values.has(hashKey(key));
  }

  item(key: Value) {
    return typeof key === 'string' ? this.get(key) : unlessRaised(['TypeError'], () => this.get(key));
  }
}

export const dictOfStrings = (entries: Iterable<readonly [string, Value]>) => new Dict(entries);

/** `dict(source, **keywords)`, or `update` when given a target. */
export function buildDict(sources: Value[], keywords: Dict, target = new Dict(), name = 'dict'): Dict {
  if (sources.length > 1) throw typeError(`${name} expected at most 1 argument, got ${sources.length}`);
  for (const source of [...sources, keywords]) target.update(source);
  return target;
}

export const fromKeys = func(
  'fromkeys(iterable, value=None, /)',
  'A dict that gives each key the same value.',
  (keys, value) => new Dict(Array.from(eachItem(keys), (key) => [key, value])),
);

export const dictMethods = (): Member<Dict>[] => [
  method(
    'get(key, default=None, /)',
    'The value of a key, or the default where there is none.',
    (self, key, fallback) => {
      const value = self.get(key);
      return value === undefined ? fallback : value;
    },
  ),
  method('keys()', 'A view of the keys.', (self) => new DictView(self, 'keys')),
  method('values()', 'A view of the values.', (self) => new DictView(self, 'values')),
  method('items()', 'A view of the (key, value) pairs.', (self) => new DictView(self, 'items')),
  method('copy()', 'A shallow copy.', (self) => new Dict(self.entries())),
  method(
    'update(*args, **kwargs)',
    'Sets keys from a dict, pairs or keywords.',
    (self, sources: Value[], keywords: Dict) => {
      buildDict(sources, keywords, self, 'update');
      return null;
    },
  ),
  method(
    'setdefault(key, default=None, /)',
    'The value of a key, first set to the default if missing.',
    (self, key, fallback) => {
      if (!self.contains(key)) self.set(key, fallback);
      return self.get(key)!;
    },
  ),
  method('pop(key, default?, /)', 'Removes a key and returns its value.', (self, key, fallback?: Value) => {
    const value = self.len() > 0 && self.contains(key) ? self.get(key) : fallback;
    if (value === undefined) throw keyError(key);
    if (self.len() > 0) self.delete(key);
    return value;
  }),
  method('popitem()', 'Removes the last pair and returns it.', (self) => {
    const last = toList(new DictView(self, 'items')).at(-1) as Tuple | undefined;
    if (!last) throw keyError('popitem(): dictionary is empty');
    self.delete(last.items[0]);
    return last;
  }),
  method('clear()', 'Removes every key.', (self) => {
    for (const key of toList(self)) self.delete(key);
    return null;
  }),
  fromKeys,
];

export const dictType = defineType('dict', dictMethods);
