import { Dict } from '../builtins/dict';
import { PySet } from '../builtins/set';
import { Failure, LimitExceeded, NotSimulated, type PyError, type Span } from '../errors';
import { Opaque } from '../opaque';
import { runtime } from '../runtime';
import type { Value } from '../value';
import type { Host } from './host';
import { Journal } from './journal';
import type { PythonSource } from './syntax/tree';

export interface Site extends Span {
  source: PythonSource;
}

/** A call that is under way, with where each of its keyword arguments is written. */
export interface CallSite extends Site {
  keywords: ReadonlyMap<string, Span>;
}

type Variables = Map<string, Value>;

/** Code that may or may not run, because an opaque value decides. */
interface Doubt {
  cause: Opaque;
  /** What each name that it assigned held before. */
  before: Map<Variables, Map<string, Value | undefined>>;
  changed: Set<Value>;
}

/** The state of one run of users' Python. */
export class Session {
  /** While a file loads, what cannot be simulated becomes an opaque value. Once a template calls in, it fails. */
  isLoading = true;
  /** The latest opaque value made, so that `try` can tell whether its body did something unknown. */
  lastUnknown?: Opaque;
  readonly calls: CallSite[] = [];
  /** The exceptions whose `except` blocks are running. */
  readonly handling: PyError[] = [];
  /** The `with` blocks now open whose managers are opaque. */
  readonly unknownContexts: Opaque[] = [];
  /** Whether a render has changed something that cannot be put back, so that the files must be loaded again. */
  isSpent = false;
  /** The unknown code that bears on an error raised while loading. */
  loadAssumptions: string[] = [];
  readonly doubts: Doubt[] = [];
  readonly #spoiled = new Map<Value, Opaque>();

  constructor(readonly host: Host) {}

  finishLoading(): void {
    this.settle(0);
    this.isLoading = false;
  }

  /** Runs one task's render, and then puts back every object that existed before it. */
  undoingChanges<T>(action: () => T): T {
    const journal = new Journal();
    try {
      return action();
    } finally {
      journal.undo();
      this.isSpent ||= journal.iterators.size > 0;
    }
  }

  unknown(reason: string, path?: string): Opaque {
    return (this.lastUnknown = new Opaque(reason, path));
  }

  /** The opaque value that stands in for a failure, where one may. Any other is thrown on. */
  recover(error: unknown, { source, start, end }: Site): Opaque {
    if (this.isLoading && error instanceof NotSimulated && !(error instanceof LimitExceeded))
      return this.unknown(error.message);
    if (error instanceof Failure && !error.span) Object.assign(error, { source, span: { start, end } });
    throw error;
  }

  /** The value itself, unless it is a container that may have been changed in ways that we could not follow. */
  known(value: Value): Value {
    return (this.#spoiled.size > 0 && this.#spoiled.get(value)) || value;
  }

  spoil(container: Value, cause: Opaque): void {
    // Its contents go too, for whatever reaches it from inside another container.
    if (Array.isArray(container)) container.splice(0, Infinity, cause);
    else if (container instanceof Dict)
      for (const key of [...container.iter(), cause.reason]) container.set(key, cause);
    else if (container instanceof PySet) container.replaceMembers([[null, cause]]);
    else return;
    this.#spoiled.set(container, cause);
  }

  willChange(container: Value): void {
    this.doubts.at(-1)?.changed.add(container);
  }

  assign(variables: Variables, name: string, value: Value | undefined): void {
    const before = this.doubts.at(-1)?.before;
    if (before && !before.has(variables)) before.set(variables, new Map());
    if (before && !before.get(variables)!.has(name)) before.get(variables)!.set(name, variables.get(name));
    if (value === undefined) variables.delete(name);
    else variables.set(name, value);
  }

  doubt(cause: Opaque): void {
    this.doubts.push({ cause, before: new Map(), changed: new Set() });
  }

  /**
   * Ends the doubts past the first `count`, and gives the cause of one if there were any. What they changed is now
   * opaque. A name that only they define stays, since the file could not load without it.
   */
  settle(count: number): Opaque | undefined {
    let last: Opaque | undefined;
    while (this.doubts.length > count) {
      const { cause, before, changed } = this.doubts.pop()!;
      for (const container of changed) this.spoil(container, cause);
      for (const [variables, values] of before) {
        for (const [name, old] of values) {
          const now = variables.get(name);
          if (old === undefined) variables.delete(name);
          else variables.set(name, old);
          this.assign(variables, name, old === undefined || old === now ? now : cause);
        }
      }
      last = cause;
    }
    return last;
  }
}

/** The session of the call that is under way. */
export const session = (): Session => runtime.session!;

export const startSession = (host: Host) => (runtime.session = new Session(host));
