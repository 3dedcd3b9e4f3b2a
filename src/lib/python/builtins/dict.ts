import { callMethod, findAttribute, hasRealAttribute } from '../attributes';
import { allocateItems, nested } from '../budget';
import { hashKey, sameOrEqual } from '../compare';
import { PyError, typeError, unlessRaised, valueError } from '../errors';
import { Opaque } from '../opaque';
import { containerRepr, repr } from '../repr';
import { runtime } from '../runtime';
import { eachItem, getItem, isIterable, keyError, toList } from '../sequences';
import { FIRST_EPOCH, TrackedMap } from '../tracked';
import { defineType, func, method, type Member, type PyType } from '../type';
import { PyObject, unproxied, type HashKey, type Value } from '../value';
import { DictView } from './dict-view';
import { PyIterator } from './iterator';
import type { Tuple } from './tuple';

/** The hash key of the entry that stands for a dict's unknown keys. No value has it. */
const UNKNOWN_KEYS = '\0unknown';

export class Dict extends PyObject {
  #storage?: TrackedMap<HashKey, Value>;
  /** What it holds until its storage is needed, which for most dicts of JSON data is never. It is not changed. */
  #record?: Readonly<Record<string, Value>>;
  /** Keys that are not their own hash key. Most dicts have none. */
  #keys?: TrackedMap<HashKey, Value>;

  constructor(entries?: Iterable<readonly [Value, Value]>) {
    super();
    // Users' Python has every dict watched from the start.
    if (runtime?.session) this.#storage = new TrackedMap(undefined, this);
    if (entries) for (const [key, value] of entries) this.set(key, value);
    this.#filled();
  }

  /** Takes over an object whose order of keys is that of the dict. */
  static fromRecord(record: Record<string, Value>): Dict {
    if (runtime.session) return new Dict(Object.entries(record));
    const dict = new Dict();
    dict.#record = record;
    return dict;
  }

  get storage(): TrackedMap<HashKey, Value> {
    if (this.#storage) return this.#storage;
    const storage = new TrackedMap<HashKey, Value>(undefined, this);
    storage.epoch = FIRST_EPOCH;
    for (const [key, value] of Object.entries(this.#record ?? {})) {
      const hash = hashKey(key);
      storage.restore(hash, value);
      if (hash !== key) this.#keyTable(FIRST_EPOCH).restore(hash, key);
    }
    this.#record = undefined;
    return (this.#storage = storage);
  }

  /** Why it may have keys besides those that it shows. Those keep their values, and other lookups are opaque. */
  get unknownKeys(): Opaque | undefined {
    return this.#storage?.peek(UNKNOWN_KEYS) as Opaque | undefined;
  }

  /** Makes all that it holds unknown. */
  forget(cause: Opaque): void {
    this.storage.clear();
    this.storage.set(UNKNOWN_KEYS, cause);
  }

  /** Makes it unknown whether it has a key. */
  forgetKey(hash: HashKey, cause: Opaque): void {
    this.storage.delete(hash);
    this.forgetOtherKeys(cause);
  }

  /** Makes it unknown what other keys it has, and so their order. */
  forgetOtherKeys(cause: Opaque): void {
    if (!this.unknownKeys) this.storage.set(UNKNOWN_KEYS, cause);
  }

  #filled(): void {
    runtime?.session?.taint.filledDict(this.storage);
  }

  get type(): PyType {
    return dictType;
  }

  /** Whether Python's class derives from dict, as other mappings here only act like one. */
  get isDict(): boolean {
    return this.type === dictType;
  }

  get(key: Value): Value | undefined {
    const record = this.#record;
    if (record && typeof key === 'string' && !runtime.session)
      return Object.hasOwn(record, key) ? record[key] : undefined;
    const value = this.storage.get(hashKey(key));
    return value === undefined ? this.unknownKeys : value;
  }

  set(key: Value, value: Value): void {
    if (key instanceof Opaque) return this.forget(key);
    const hash = hashKey(key);
    if (hash !== key && this.storage.peek(hash) === undefined) this.#keyTable().set(hash, key);
    allocateItems(1);
    this.storage.set(hash, value);
    this.#filled();
  }

  #keyTable(epoch = this.storage.epoch) {
    return (this.#keys ??= Object.assign(new TrackedMap<HashKey, Value>(), { epoch }));
  }

  delete(key: Value): void {
    this.storage.delete(hashKey(key));
    this.#keys?.delete(hashKey(key));
  }

  /** Unknown keys come first, as one opaque key, so that a copy has them too. */
  *entries(): Generator<[Value, Value]> {
    const { unknownKeys } = this;
    const size = this.storage.size;
    if (unknownKeys) yield [unknownKeys, unknownKeys];
    for (const [hash, value] of this.storage) {
      if (hash === UNKNOWN_KEYS) continue;
      yield [this.#keys?.get(hash) ?? hash, value];
      if (this.storage.size !== size) throw new PyError('RuntimeError', 'dictionary changed size during iteration');
    }
  }

  /** Takes over another dict's entries, which is quicker than setting them one by one. */
  protected copyFrom(source: Dict): void {
    if (!source.#storage && !this.#storage && !this.#record) return void (this.#record = source.#record);
    allocateItems(source.storage.size);
    for (const [hash, value] of source.storage) this.storage.set(hash, value);
    for (const [hash, key] of source.#keys ?? []) if (!this.#keys?.has(hash)) this.#keyTable().set(hash, key);
    this.#filled();
  }

  /** `dict.update` with one positional argument. */
  update(source: Value): void {
    if (source instanceof Dict) {
      for (const [key, value] of [...source.entries()]) this.set(key, value);
      return this.#filled();
    }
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

  bool() {
    return (!!this.unknownKeys && this.storage.size > 1) || this.len() > 0;
  }

  len() {
    if (!this.#storage && !this.#record) return 0;
    this.unknownKeys?.fail();
    return this.storage.count();
  }

  *iter() {
    this.unknownKeys?.fail();
    for (const [key] of this.entries()) yield key;
  }

  reversed() {
    return new PyIterator(toList(this).reverse(), 'reversed');
  }

  contains(key: Value) {
    return this.storage.has(hashKey(key)) || (this.unknownKeys?.fail() ?? false);
  }

  item(key: Value) {
    return typeof key === 'string' ? this.get(key) : this.#getIfHashable(key);
  }

  #getIfHashable(key: Value) {
    return unlessRaised(['TypeError'], () => this.get(key));
  }
}

/** Python's `Mapping`, which a class can be without being a dict. */
export const isMapping = (value: Value) => unproxied(value) instanceof Dict || hasRealAttribute(value, 'items');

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
    const hasKeys = self.bool();
    const value = hasKeys && self.contains(key) ? self.get(key) : fallback;
    if (value === undefined) throw keyError(key);
    if (hasKeys) self.delete(key);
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
