import type { Opaque } from './opaque';
import type { Keywords, Value } from './value';

/** Offsets into a source text, in UTF-16 units. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** A render that ends without a value. Helpers throw it without a place and the evaluator adds one. */
export class Failure {
  span?: Span;
  /** The text that `span` points into. Set by the first template that the failure leaves. */
  source?: { name: string | null; text: string };

  // Not an Error: Python raises and catches often, and a JavaScript stack trace would say nothing to a user.
  constructor(readonly message: string) {}
}

/** An exception that real Python raises. */
export class PyError extends Failure {
  /** For syntax errors, the line that Jinja reports. */
  line?: number;

  constructor(
    readonly pythonClass: string,
    message: string,
  ) {
    super(message);
  }
}

/** Something that real Airflow has and we do not. The message names it. */
export class NotSimulated extends Failure {
  /** The call of an opaque value that it comes from. */
  call?: { callee: Opaque; args: Value[]; keywords: Keywords };
}

export class LimitExceeded extends NotSimulated {}

export const typeError = (message: string) => new PyError('TypeError', message);
export const valueError = (message: string) => new PyError('ValueError', message);
export const indexError = (message: string) => new PyError('IndexError', message);
export const overflowError = (message: string) => new PyError('OverflowError', message);
export const zeroDivisionError = (message: string) => new PyError('ZeroDivisionError', message);

/** Python's `try … except classes`, giving undefined where it catches. */
export function unlessRaised<T>(classes: readonly string[], action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof PyError && classes.includes(error.pythonClass)) return undefined;
    throw error;
  }
}

/** What an action gives, or undefined where Python would raise or we cannot tell. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}
