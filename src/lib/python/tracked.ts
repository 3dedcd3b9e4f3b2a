import { Opaque } from './opaque';
import { runtime } from './runtime';
import type { PyObject, Value } from './value';

// Classes that every call shares are made before any call is under way, hence `runtime?.` here.

/** That of all that is made before any journal opens. */
export const FIRST_EPOCH = 0;

/** Counts the journals opened so far, so that a journal can tell the objects that are older than it. */
export const currentEpoch = () => runtime?.session?.epoch ?? FIRST_EPOCH;

/**
 * The storage of everything that Python can change, other than lists: dicts, sets, attributes, variables and caches.
 * An open journal hears of each change, and the session's taint of each read and write.
 */
export class TrackedMap<K, V> extends Map<K, V> {
  epoch = currentEpoch();

  constructor(
    entries?: Iterable<readonly [K, V]>,
    /** The dict or set whose items it holds. */
    readonly owner?: PyObject,
  ) {
    super();
    if (entries) for (const [key, value] of entries) this.set(key, value);
  }

  /** A value, read for bookkeeping and not for use. */
  peek(key: K): V | undefined {
    return super.get(key);
  }

  /** Writes without telling any journal or taint. Undefined deletes the key. */
  restore(key: K, value: V | undefined): void {
    if (value === undefined) super.delete(key);
    else super.set(key, value);
  }

  get(key: K): V | undefined {
    const value = super.get(key);
    runtime?.session?.taint.read(this, key, value);
    return value;
  }

  has(key: K): boolean {
    return this.get(key) !== undefined;
  }

  keys() {
    runtime?.session?.taint.readKeys(this);
    return super.keys();
  }

  values() {
    runtime?.session?.taint.readAll(this);
    return super.values();
  }

  [Symbol.iterator]() {
    runtime?.session?.taint.readAll(this);
    return super.entries();
  }

  /** `size`, read for use. */
  count(): number {
    runtime.session?.taint.readKeys(this);
    return this.size;
  }

  set(key: K, value: V): this {
    runtime?.journal?.willSet(this, key);
    runtime?.session?.taint.write(this, key, value);
    return super.set(key, value);
  }

  delete(key: K): boolean {
    if (!super.has(key)) return false;
    runtime.journal?.willDelete(this, key);
    runtime.session?.taint.write(this, key, undefined);
    return super.delete(key);
  }

  clear(): void {
    for (const key of super.keys()) this.delete(key);
  }
}

/** The sole item of a list whose items, and their number, are not known. Copies of the list inherit it. */
export class UnknownItems extends Opaque {
  constructor(
    reason: string,
    /** What the list held before. */
    readonly candidates: Value[],
  ) {
    super(reason);
  }
}

/** A list whose length or items are about to be used. */
export function readList<T>(list: T[]): T[] {
  const { session } = runtime;
  if (!session) return list;
  if (list[0] instanceof UnknownItems) list[0].fail();
  session.taint.readList(list as Value[]);
  return list;
}
