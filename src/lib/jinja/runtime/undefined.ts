import { qualifiedClassName } from '../../python/attributes';
import { taggedKey } from '../../python/compare';
import { PyError, type Span } from '../../python/errors';
import { repr } from '../../python/repr';
import { defineType, type PyType } from '../../python/type';
import { asString, PyObject, type UnaryOperator, type Value } from '../../python/value';
import { environment } from '../environment';
import type { Source } from '../template';

const lenientType = defineType('Undefined');
const strictType = defineType('StrictUndefined');

/** A missing value. It remembers where it came from, so that the error points there and not at its later use. */
export class Undefined extends PyObject {
  origin?: { span: Span; source: Source };

  constructor(
    readonly explain: () => string,
    private readonly strict = environment().strictUndefined,
    private readonly pythonClass = 'UndefinedError',
  ) {
    super();
  }

  get type(): PyType {
    return this.strict ? strictType : lenientType;
  }

  fail(): never {
    throw Object.assign(new PyError(this.pythonClass, this.explain()), this.origin);
  }

  #ifLenient<T>(value: T): T {
    return this.strict ? this.fail() : value;
  }

  repr() {
    return 'Undefined';
  }

  str() {
    return this.#ifLenient('');
  }

  bool() {
    return this.#ifLenient(false);
  }

  len() {
    return this.#ifLenient(0);
  }

  iter() {
    return this.#ifLenient([]);
  }

  contains() {
    return this.#ifLenient(false);
  }

  hash() {
    return this.#ifLenient(taggedKey('undefined', ''));
  }

  equals(other: Value) {
    return this.#ifLenient(other instanceof Undefined && other.#ifLenient(true));
  }

  unary(operator: UnaryOperator) {
    return operator === 'abs' ? undefined : this.fail();
  }

  dynamicAttribute(name: string) {
    return name.startsWith('__') ? undefined : this.fail();
  }

  compare = this.fail;
  binary = this.fail;
  toNumber = this.fail;
  item = this.fail;
  slice = this.fail;
  call = this.fail;
}

export const undefinedWith = (message: string) => new Undefined(() => message);
export const undefinedName = (name: string) => new Undefined(() => `${repr(name)} is undefined`);

export function undefinedPart(owner: Value, key: Value): Undefined {
  return new Undefined(() => {
    const described = owner === null ? 'None' : `${qualifiedClassName(owner)} object`;
    return asString(key) === undefined
      ? `${described} has no element ${repr(key)}`
      : `${repr(described)} has no attribute ${repr(key)}`;
  });
}
