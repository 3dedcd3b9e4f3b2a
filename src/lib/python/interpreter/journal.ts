import type { PyIterator } from '../builtins/iterator';
import { runtime } from '../runtime';
import type { TrackedMap } from '../tracked';
import type { Value } from '../value';

type AnyMap = TrackedMap<unknown, unknown>;

interface MapRecord {
  /** What each changed key held, or undefined for a new one. */
  values: Map<unknown, unknown>;
  /** The keys in their order, once a deletion has disturbed that. */
  order?: unknown[];
}

interface ListRecord {
  length: number;
  /** Not needed while the list has only grown. */
  items?: Value[];
}

/** Records the first change to each object that is older than itself, so that the changes can be undone. */
export class Journal {
  readonly maps = new Map<AnyMap, MapRecord>();
  readonly lists = new Map<Value[], ListRecord>();
  /** Advancing an iterator cannot be undone. */
  readonly iterators = new Set<PyIterator>();
  readonly #epoch = (runtime.epoch = (runtime.epoch ?? 0) + 1);
  readonly #outer = runtime.journal;

  constructor() {
    runtime.journal = this;
  }

  willSet(map: AnyMap, key: unknown): void {
    if (map.epoch >= this.#epoch) return;
    let record = this.maps.get(map);
    if (!record) this.maps.set(map, (record = { values: new Map() }));
    if (!record.values.has(key)) record.values.set(key, map.get(key));
  }

  willDelete(map: AnyMap, key: unknown): void {
    this.willSet(map, key);
    const record = this.maps.get(map);
    if (record?.values.get(key) !== undefined) record.order ??= [...map.keys()];
  }

  willAppend(list: Value[]): void {
    if (!this.lists.has(list)) this.lists.set(list, { length: list.length });
  }

  willChange(list: Value[]): void {
    this.willAppend(list);
    const record = this.lists.get(list)!;
    record.items ??= list.slice(0, record.length);
  }

  willAdvance(iterator: PyIterator): void {
    if (iterator.epoch < this.#epoch) this.iterators.add(iterator);
  }

  /** Closes the journal, and puts back what has changed. */
  undo(): void {
    runtime.journal = undefined;
    for (const [map, { values, order }] of this.maps) {
      for (const [key, value] of values) {
        if (value === undefined) map.delete(key);
        else map.set(key, value);
      }
      for (const key of order ?? []) {
        const value = map.get(key);
        if (map.delete(key)) map.set(key, value);
      }
    }
    for (const [list, { length, items }] of this.lists) {
      list.length = items ? 0 : length;
      for (const item of items ?? []) list.push(item);
    }
    runtime.journal = this.#outer;
  }
}
