import type { DeclaredCall } from './placeholders/calls';
import type { Reasons } from './assumptions';
import type { Journal } from './interpreter/journal';
import type { Session } from './interpreter/session';
import type { FieldAccess } from './text/brace-format';
import type { OrderOperator, Value } from './value';

/** What real Python says about a class; recorded by `tests/oracle/record`. */
export interface ClassFacts {
  module: string;
  name: string;
  nameInErrors: string;
  /** Every real attribute name, separated by spaces. */
  attributes: string;
}

/** The work done so far, which `budget.ts` counts. */
export interface Budget {
  steps: number;
  memory: number;
  depth: number;
}

/** All the state of one call into the engine. The layers above add their own parts to this interface. */
export interface Runtime {
  python: '3.6' | '3.12';
  pendulum: 1 | 3;
  classes: Record<string, ClassFacts>;
  /** Airflow's own classes, which are loaded on demand. */
  hostClasses(): Record<string, ClassFacts>;
  budget: Budget;
  /** The users' Python that has been loaded, if there is any. */
  session?: Session;
  /** Hears of changes to Python's objects while they may have to be undone. */
  journal?: Journal;
  /** The unknown code that bears on what is being worked out. */
  assumptions?: Reasons;
  /** The ordering comparison that is under way. */
  comparing?: { operator: OrderOperator; left: Value };
  /** How `str.format` reads fields while a sandboxed template calls it. */
  sandboxAccess?: FieldAccess;
  /** The containers whose text is being made, so that one that holds itself ends. */
  beingPrinted?: Set<Value>;
  /** Present where mocks without a value stand for themselves. */
  placeholders?: {
    callWithMarks(call: DeclaredCall): Value | undefined;
    /** The mark for a mock that is always text. */
    textFor(mock: string): string;
  };
  /** Microseconds since 1970. */
  now(): bigint;
  /** Uniform in [0, 1). */
  random(): number;
  /** Puts items whose order in Python changes from one process to the next into some order. */
  arbitraryOrder<T>(items: T[]): T[];
}

/** Points at the runtime of the call that is under way. Calls are synchronous, so they can nest but never interleave. */
export let runtime: Runtime;

export function withRuntime<T>(next: Runtime, action: () => T): T {
  const outer = runtime;
  runtime = next;
  try {
    return action();
  } finally {
    runtime = outer;
  }
}

export const isPython36 = () => runtime.python === '3.6';
export const isPendulum1 = () => runtime.pendulum === 1;
