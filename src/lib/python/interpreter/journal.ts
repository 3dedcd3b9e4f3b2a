import { chargeScan } from '../budget';
import type { PyIterator } from '../builtins/iterator';
import { runtime } from '../runtime';
import type { TrackedMap } from '../tracked';
import type { Value } from '../value';

export type AnyMap = TrackedMap<unknown, unknown>;

interface MapRecord {
  /** What each changed key held, or undefined for a new one. */
  values: Map<unknown, unknown>;
  /** The keys in their order, once a deletion has disturbed that. */
  order?: unknown[];
  /** The keys that went to the end, being new or set anew after a deletion, in that order. */
  appended: Set<unknown>;
}

interface ListRecord {
  length: number;
  /** Not needed while the list has only grown. */
  items?: Value[];
}

/** What some code left in the objects that it changed. Undefined stands for a deleted key. */
export interface Changes {
  maps: Map<AnyMap, Map<unknown, unknown>>;
  appended: Map<AnyMap, Set<unknown>>;
  lists: Map<Value[], Value[]>;
  iterators: Set<PyIterator>;
}

function noteAppended({ appended }: MapRecord, key: unknown): void {
  appended.delete(key);
  appended.add(key);
}

/** Records the first change to each object that is older than itself, so that the changes can be undone. */
export class Journal {
  /** Advancing an iterator cannot be undone. */
  readonly iterators = new Set<PyIterator>();
  readonly #maps = new Map<AnyMap, MapRecord>();
  readonly #lists = new Map<Value[], ListRecord>();
  /** A list is a plain array, which does not know its age. */
  readonly #newLists = new WeakSet<Value[]>();
  readonly #epoch = ++runtime.session!.epoch;
  readonly #outer = runtime.journal;

  constructor() {
    runtime.journal = this;
  }

  madeList(list: Value[]): void {
    this.#newLists.add(list);
  }

  #recordOf(map: AnyMap): MapRecord | undefined {
    if (map.epoch < this.#epoch && !this.#maps.has(map))
      this.#maps.set(map, { values: new Map(), appended: new Set() });
    return this.#maps.get(map);
  }

  willSet(map: AnyMap, key: unknown): void {
    const record = this.#recordOf(map);
    if (!record) return;
    const old = map.peek(key);
    if (!record.values.has(key)) record.values.set(key, old);
    if (old === undefined) noteAppended(record, key);
  }

  willDelete(map: AnyMap, key: unknown): void {
    this.willSet(map, key);
    const record = this.#maps.get(map);
    if (record?.values.get(key) !== undefined) record.order ??= Array.from(map.entries(), ([held]) => held);
  }

  willAppend(list: Value[], length = list.length): void {
    if (!this.#lists.has(list) && !this.#newLists.has(list)) this.#lists.set(list, { length });
  }

  willChange(list: Value[], items = list): void {
    this.willAppend(list, items.length);
    const record = this.#lists.get(list);
    if (!record || record.items) return;
    chargeScan(record.length);
    record.items = items.slice(0, record.length);
  }

  willAdvance(iterator: PyIterator): void {
    if (iterator.epoch < this.#epoch) this.iterators.add(iterator);
  }

  changes(): Changes {
    const valuesIn = (map: AnyMap, { values }: MapRecord) =>
      new Map(Array.from(values.keys(), (key) => [key, map.peek(key)]));
    return {
      maps: new Map(Array.from(this.#maps, ([map, record]) => [map, valuesIn(map, record)])),
      appended: new Map(Array.from(this.#maps, ([map, { appended }]) => [map, appended])),
      lists: new Map(Array.from(this.#lists.keys(), (list) => [list, [...list]])),
      iterators: this.iterators,
    };
  }

  /** Closes the journal, and puts back what has changed. */
  undo(): void {
    runtime.journal = this.#outer;
    for (const [map, { values, order = [] }] of this.#maps) {
      for (const [key, value] of values) map.restore(key, value);
      for (const key of order) {
        const value = map.peek(key);
        map.restore(key, undefined);
        map.restore(key, value);
      }
    }
    for (const [list, { length, items }] of this.#lists) {
      list.length = items ? 0 : length;
      for (const item of items ?? []) list.push(item);
    }
  }

  /** Closes the journal, and leaves its changes for the one around it to undo. */
  keep(): void {
    const outer = (runtime.journal = this.#outer);
    if (!outer) return;
    for (const [map, { values, order, appended }] of this.#maps) {
      const record = outer.#recordOf(map);
      if (!record) continue;
      for (const [key, old] of values) if (!record.values.has(key)) record.values.set(key, old);
      record.order ??= order;
      for (const key of appended) noteAppended(record, key);
    }
    for (const [list, { length, items }] of this.#lists) {
      if (items) outer.willChange(list, items);
      else outer.willAppend(list, length);
    }
    for (const iterator of this.iterators) outer.willAdvance(iterator);
  }
}
