import { NotSimulated } from '../errors';
import { Opaque } from '../opaque';
import { runtime } from '../runtime';
import { currentEpoch } from '../tracked';
import { defineType, type PyType } from '../type';
import { PyObject, type Value } from '../value';

/** A generator or iterator: lazy, and used up by reading it. */
export class PyIterator extends PyObject {
  readonly epoch = currentEpoch();
  readonly #source: Iterator<Value>;
  /** Why its further items are not known. */
  #unknown?: Opaque;

  constructor(
    source: Iterable<Value>,
    private readonly kind = 'generator',
  ) {
    super();
    this.#source = source[Symbol.iterator]();
  }

  get type(): PyType {
    return defineType(this.kind);
  }

  iter(): Iterable<Value> {
    // Without `return`, so that a loop that stops early leaves the rest to be read.
    return { [Symbol.iterator]: () => ({ next: () => this.#next() }) };
  }

  #next(): IteratorResult<Value> {
    runtime.journal?.willAdvance(this);
    this.#unknown?.fail();
    try {
      return this.#source.next();
    } catch (error) {
      // JavaScript ends a generator that throws, where Python's would have gone on.
      if (error instanceof NotSimulated) this.forget(new Opaque(error.message));
      throw error;
    }
  }

  forget(cause: Opaque): void {
    this.#unknown = cause;
  }

  repr(): string {
    throw new NotSimulated(
      `the text of a lazy sequence, <${this.kind} object at 0x…>, which holds a memory address; add | list or | join`,
    );
  }
}
