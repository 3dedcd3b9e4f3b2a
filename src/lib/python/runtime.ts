import { resetBudget } from './budget';

/** What real Python says about a class; recorded by `tests/oracle/record`. */
export interface ClassFacts {
  module: string;
  name: string;
  nameInErrors: string;
  /** Every real attribute name, separated by spaces. */
  attributes: string;
}

/** The Python installation that one render runs in. */
export interface Runtime {
  python: '3.6' | '3.12';
  pendulum: 1 | 3;
  classes: Record<string, ClassFacts>;
  /** Microseconds since 1970. */
  now(): bigint;
  /** Uniform in [0, 1). */
  random(): number;
  /** Puts items whose order in Python changes from one process to the next into some order. */
  arbitraryOrder<T>(items: T[]): T[];
}

/** The current runtime. Renders are synchronous, so there is only ever one. */
export let runtime: Runtime;

export function withRuntime<T>(next: Runtime, action: () => T): T {
  runtime = next;
  resetBudget();
  return action();
}

export const isPython36 = () => runtime.python === '3.6';
export const isPendulum1 = () => runtime.pendulum === 1;
