import { Opaque } from '../opaque';
import { TrackedMap } from '../tracked';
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
