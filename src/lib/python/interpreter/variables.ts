import { charge } from '../budget';
import { Opaque } from '../opaque';
import { TrackedMap, UnknownItems } from '../tracked';
import type { Value } from '../value';

/** The names of a frame, or the attributes of an object. */
export class Variables extends TrackedMap<string, Value> {
  /** Whether reading a name that it lacks can only be an error, as in a module or a function. */
  hasNoFallback = false;

  /** Undefined deletes the name. */
  assign(name: string, value: Value | undefined): void {
    if (value === undefined) this.delete(name);
    else this.set(name, value);
  }
}

/** One of several values, or a part of one. A change made through it may reach any of them. */
export class OneOf extends Opaque {
  constructor(
    reason: string,
    readonly candidates: Value[],
  ) {
    super(reason);
  }
}

/** Stands for a result that may be one of these values, or a part of one. */
export const madeFrom = (values: Value[], { reason }: Opaque) => new OneOf(reason, objectsAmong(values));

/** The values that could be changed, with a `OneOf` replaced by its own. */
export function objectsAmong(values: Value[]): Value[] {
  charge(values.length);
  const all = values.flatMap((value) =>
    value instanceof OneOf || value instanceof UnknownItems ? value.candidates : [value],
  );
  charge(all.length);
  return [...new Set(all)].filter((value) => value && typeof value === 'object' && !(value instanceof Opaque));
}

/** What a name or attribute holds that only some branches define. */
export class PossiblyUnbound extends OneOf {
  constructor(
    reason: string,
    candidates: Value[],
    /** What reading it gives, where the only other outcome is an error. */
    readonly value?: Value,
  ) {
    super(reason, candidates);
  }
}
