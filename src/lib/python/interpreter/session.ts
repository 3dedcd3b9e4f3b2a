import { union, type Reasons } from '../assumptions';
import { Dict } from '../builtins/dict';
import { Failure, LimitExceeded, NotSimulated, PyError, type Span } from '../errors';
import { Opaque } from '../opaque';
import { runtime } from '../runtime';
import { UnknownItems } from '../tracked';
import type { Value } from '../value';
import type { Host } from './host';
import { Journal } from './journal';
import type { PythonSource } from './syntax/tree';
import { Taint } from './taint';
import type { Branch } from './uncertainty';

export interface Site extends Span {
  source: PythonSource;
}

/** A call that is under way, with where each of its keyword arguments is written. */
export interface CallSite extends Site {
  keywords: ReadonlyMap<string, Span>;
}

/** The state of one run of users' Python. */
export class Session {
  /** While a file loads, what cannot be simulated becomes an opaque value. Once a template calls in, it fails. */
  isLoading = true;
  /** Whether a render has changed something that cannot be put back, so that the files must be loaded again. */
  isSpent = false;
  /** The unknown code that bears on an error raised while loading. */
  loadAssumptions: string[] = [];
  /** The latest opaque value made, so that `try` can tell whether its body did something unknown. */
  lastUnknown?: Opaque;
  readonly calls: CallSite[] = [];
  /** The exceptions whose `except` blocks are running. */
  readonly handling: PyError[] = [];
  /** For each running block whose exceptions may be caught, what `lastUnknown` was at its start. */
  readonly catching: (Opaque | undefined)[] = [];
  /** The `with` blocks now open whose managers are opaque. */
  readonly unknownContexts: Opaque[] = [];
  /** The code now running that real Python may not run, the outermost first. */
  readonly branches: Branch[] = [];
  /** The functions now running on an opaque argument, each with how many branches were open at its start. */
  readonly running = new Map<object, number>();
  /** How many `finally` blocks and context managers have yet to clean up, those of paused generators included. */
  pendingCleanUps = 0;
  /** How many journals have been opened. */
  epoch = 0;
  /** What the running functions may have returned in a branch. */
  readonly possibleResults: Value[] = [];
  readonly taint = new Taint();
  /** The import that each reason for an opaque value goes back to. */
  readonly #origins = new Map<string, string>();

  constructor(readonly host: Host) {}

  /** What decides whether the code now running would run at all, if that is unknown. */
  get uncertainty(): Opaque | undefined {
    const mayHaveRaised = this.catching.length > 0 && this.catching[0] !== this.lastUnknown;
    return this.branches.at(-1)?.cause ?? (mayHaveRaised ? this.lastUnknown : undefined);
  }

  finishLoading(): void {
    this.checkCleanUps(0);
    this.isLoading = false;
    this.taint.overwrites = false;
  }

  /** Python runs a dropped generator's `finally` when its last reference goes, and we count no references. */
  checkCleanUps(expected: number): void {
    if (this.pendingCleanUps <= expected) return;
    this.pendingCleanUps = expected;
    throw new NotSimulated('a generator that is left unfinished inside try … finally or with');
  }

  /** Runs one task's render, and then puts back every object that existed before it. */
  undoingChanges<T>(action: () => T): T {
    const journal = new Journal();
    try {
      return this.taint.undoingMarks(action);
    } finally {
      journal.undo();
      this.isSpent ||= journal.iterators.size > 0;
    }
  }

  unknown(reason: string, path?: string): Opaque {
    if (path && !this.#origins.has(reason)) this.#origins.set(reason, path);
    return (this.lastUnknown = new Opaque(reason, path));
  }

  /** Stands for what is decided by a value that unknown code could have changed. */
  decidedBy([code]: readonly string[]): Opaque {
    const reason = `what ${code} does, which the playground does not have`;
    this.#origins.set(reason, code);
    return this.unknown(reason);
  }

  /** The code that an opaque value comes from, such as `helpers.install`. */
  originOf({ reason }: Opaque): string {
    return this.#origins.get(reason) ?? reason.replace(/, which .*/, '');
  }

  /** The opaque value that stands in for a failure, where one may. Any other is thrown on. */
  recover(error: unknown, { source, start, end }: Site): Opaque {
    if (this.canRecover(error)) return this.unknown(error.message);
    // As in `if key in config: config[key]`, where the branch runs only if unknown code has added the key.
    const { assumptions } = runtime;
    if (error instanceof PyError && assumptions && this.isLoading && this.branches.length > 0)
      return this.decidedBy(assumptions);
    if (error instanceof Failure && !error.span) Object.assign(error, { source, span: { start, end } });
    throw error;
  }

  canRecover(error: unknown): error is NotSimulated {
    return this.isLoading && error instanceof NotSimulated && !(error instanceof LimitExceeded);
  }

  /** A value that is about to be used whole: itself, or an opaque one for a container that is not wholly known. */
  known(value: Value): Value {
    if (Array.isArray(value) && value[0] instanceof UnknownItems) return new Opaque(value[0].reason);
    this.taint.readNested(value);
    return (value instanceof Dict && value.unknownKeys) || value;
  }

  /** Works something out, and keeps what it assumed apart from the rest of its statement. */
  apart<T>(action: () => T): [result: T, reasons: Reasons] {
    const outer = runtime.assumptions;
    runtime.assumptions = undefined;
    try {
      const result = action();
      const reasons = runtime.assumptions;
      // All that a render reads bears on its one outcome.
      if (this.isLoading) runtime.assumptions = undefined;
      return [result, reasons];
    } finally {
      runtime.assumptions = union(outer, runtime.assumptions);
    }
  }
}

/** The session of the call that is under way. */
export const session = (): Session => runtime.session!;

export const startSession = (host: Host) => (runtime.session = new Session(host));
