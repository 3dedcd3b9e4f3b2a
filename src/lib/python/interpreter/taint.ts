import { assumeAll, union, type Reasons } from '../assumptions';
import { charge, COSTS } from '../budget';
import { Tuple } from '../builtins/tuple';
import { runtime } from '../runtime';
import type { Value } from '../value';
import type { AnyMap } from './journal';

/*
 * Strings and numbers are JavaScript's own and can carry no mark, so the places that hold values are marked instead.
 * Reading a marked place assumes its reasons, and what a statement then writes is marked in turn.
 */

interface Marks {
  slots: Map<unknown, Reasons>;
  /** Why it may have keys that we do not see. */
  otherKeys?: Reasons;
}

const DEEPEST_SEARCH = 4;

/**
 * The tainted values in the hands of one call. Built-in code, such as an operator's constructor, stores many values
 * and has no statements to keep them apart, so a write is marked only if its value or key is one of these.
 */
export class Flow {
  #byValue?: Map<unknown, Reasons>;
  #byKey?: Map<unknown, Reasons>;
  /** Of the dicts that it has gone through, which the dicts that it makes may be copies of. */
  otherKeys: Reasons;
  /** The reasons that have found a place. */
  stored: Reasons;
  /** What it has written to since it first held a tainted value. */
  written?: Set<AnyMap>;

  /** `given` holds the keywords of the call, which no default can override. */
  constructor(private readonly given?: ReadonlyMap<string, unknown>) {}

  get keys(): Iterable<[unknown, Reasons]> {
    return this.#byKey ?? [];
  }

  add(key: unknown, value: unknown, reasons: Reasons): void {
    if (!reasons || (value === undefined && this.given?.has(key as string))) return;
    this.written ??= new Set();
    if (value !== undefined) (this.#byValue ??= new Map()).set(value, union(this.#byValue.get(value), reasons));
    if (key !== undefined) (this.#byKey ??= new Map()).set(key, union(this.#byKey.get(key), reasons));
  }

  #reasonsIn(value: unknown, depth: number): Reasons {
    let reasons = this.#byValue?.get(value);
    const items = value instanceof Tuple ? value.items : value;
    if (reasons || !Array.isArray(items) || depth > DEEPEST_SEARCH) return reasons;
    charge(items.length);
    for (const item of items) reasons = union(reasons, this.#reasonsIn(item, depth + 1));
    return reasons;
  }

  store(map: AnyMap, key: unknown, value: unknown): Reasons {
    if (!this.written) return undefined;
    const reasons = union(this.#byKey?.get(key), this.#reasonsIn(value, 0));
    this.written.add(map);
    this.stored = union(this.stored, reasons);
    return reasons;
  }
}

/** Which variables, attributes and items unknown code could have changed, or were worked out from such. */
export class Taint {
  /** Why the code that is running might not have run. It bears on all that the code writes. */
  control: Reasons;
  /** Present while built-in code runs, and absent in users' statements. */
  flow?: Flow;
  /** Whether a write may rid a place of its marks. Not so where the write may be undone. */
  overwrites = true;
  /** What each piece of unknown code has been handed, and has not changed since. */
  readonly handed = new Map<string, Set<unknown>>();
  readonly #maps = new WeakMap<AnyMap, Marks>();
  readonly #lists = new WeakMap<Value[], Reasons>();
  #hasMarks = false;
  #undo?: (() => void)[];

  #marksOf(map: AnyMap): Marks {
    let marks = this.#maps.get(map);
    if (!marks) this.#maps.set(map, (marks = { slots: new Map() }));
    this.#hasMarks = true;
    return marks;
  }

  markSlot(map: AnyMap, key: unknown, reasons: Reasons): void {
    if (!reasons) return;
    const { slots } = this.#marksOf(map);
    const old = slots.get(key);
    slots.set(key, union(old, reasons));
    this.#undo?.push(() => slots.set(key, old));
  }

  markOtherKeys(map: AnyMap, reasons: Reasons): void {
    if (!reasons) return;
    const marks = this.#marksOf(map);
    const old = marks.otherKeys;
    marks.otherKeys = union(old, reasons);
    if (marks.otherKeys !== old) this.#undo?.push(() => (marks.otherKeys = old));
  }

  markMap(map: AnyMap, reasons: Reasons): void {
    if (!reasons) return;
    this.markOtherKeys(map, reasons);
    charge(map.size * COSTS.call);
    for (const [key] of map.entries()) this.markSlot(map, key, reasons);
  }

  markList(list: Value[], reasons: Reasons): void {
    if (!reasons) return;
    const old = this.#lists.get(list);
    this.#lists.set(list, union(old, reasons));
    this.#hasMarks = true;
    this.#undo?.push(() => this.#lists.set(list, old));
  }

  read(map: AnyMap, key: unknown, value: unknown): void {
    if (!this.#hasMarks) return;
    const marks = this.#maps.get(map);
    let reasons = marks && union(marks.slots.get(key), value === undefined ? marks.otherKeys : undefined);
    if (Array.isArray(value)) reasons = union(reasons, this.#lists.get(value));
    assumeAll(reasons);
    this.flow?.add(key, value, reasons);
  }

  readKeys(map: AnyMap): void {
    const reasons = this.#hasMarks ? this.#maps.get(map)?.otherKeys : undefined;
    assumeAll(reasons);
    if (reasons && this.flow && map.owner) this.flow.otherKeys = union(this.flow.otherKeys, reasons);
  }

  readAll(map: AnyMap): void {
    if (!this.#hasMarks) return;
    this.readKeys(map);
    charge(map.size);
    for (const [key, value] of map.entries()) this.read(map, key, value);
  }

  readList(list: Value[]): void {
    if (this.#hasMarks) assumeAll(this.#lists.get(list));
  }

  /** Reads the lists inside a list or tuple, for code that goes through them by itself. */
  readNested(value: Value, depth = 0): void {
    const items = value instanceof Tuple ? value.items : value;
    if (!this.#hasMarks || !Array.isArray(items) || depth > DEEPEST_SEARCH) return;
    this.readList(items);
    charge(items.length);
    for (const item of items) this.readNested(item, depth + 1);
  }

  write(map: AnyMap, key: unknown, value: unknown): void {
    const marks = this.#hasMarks ? this.#maps.get(map) : undefined;
    if (marks?.otherKeys) for (const seen of this.handed.values()) seen.clear();
    if (this.overwrites) marks?.slots.delete(key);
    this.markSlot(map, key, union(this.control, this.flow ? this.flow.store(map, key, value) : runtime.assumptions));
  }

  /** Hears that a dict has taken entries, perhaps those of another. */
  filledDict(map: AnyMap): void {
    this.markOtherKeys(map, this.flow?.otherKeys);
  }

  /** Marks the attributes that a finished call might have set, had a tainted dict held more. */
  endFlow(flow: Flow): void {
    for (const map of flow.written ?? [])
      if (!map.owner) for (const [key, reasons] of flow.keys) this.markSlot(map, key, reasons);
  }

  withControl<T>(reasons: Reasons, action: () => T): T {
    const { control } = this;
    this.control = union(control, reasons);
    try {
      return action();
    } finally {
      this.control = control;
    }
  }

  /** Runs a render, whose marks are taken off again. */
  undoingMarks<T>(action: () => T): T {
    const outer = this.#undo;
    const undo: (() => void)[] = (this.#undo = []);
    try {
      return action();
    } finally {
      for (const step of undo.reverse()) step();
      this.#undo = outer;
    }
  }
}
