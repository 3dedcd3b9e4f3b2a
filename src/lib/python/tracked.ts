import { runtime } from './runtime';

/** Counts the journals opened so far, so that a journal can tell the objects that are older than it. */
// Classes that every call shares are made before any call is under way.
export const currentEpoch = () => runtime?.epoch ?? 0;

/**
 * The storage of everything that Python can change, other than lists: dicts, sets, attributes, variables and caches.
 * An open journal hears of each change before it is made.
 */
export class TrackedMap<K, V> extends Map<K, V> {
  readonly epoch = currentEpoch();

  constructor(entries?: Iterable<readonly [K, V]>) {
    super();
    if (entries) for (const [key, value] of entries) this.set(key, value);
  }

  set(key: K, value: V): this {
    runtime?.journal?.willSet(this, key);
    return super.set(key, value);
  }

  delete(key: K): boolean {
    if (super.has(key)) runtime.journal?.willDelete(this, key);
    return super.delete(key);
  }

  clear(): void {
    for (const key of super.keys()) this.delete(key);
  }
}
