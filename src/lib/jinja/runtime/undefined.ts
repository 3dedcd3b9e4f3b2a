import { qualifiedClassName } from '../../python/attributes';
import { taggedKey } from '../../python/compare';
import { PyError, type Span } from '../../python/errors';
import { repr } from '../../python/repr';
import { defineType, type PyType } from '../../python/type';
import { asString, PyObject, type UnaryOperator, type Value } from '../../python/value';
import { environment } from '../environment';
import type { Source } from '../template';

export const UNDEFINED_KINDS = ['Undefined', 'StrictUndefined', 'ChainableUndefined', 'DebugUndefined'] as const;
export type UndefinedKind = (typeof UNDEFINED_KINDS)[number];

const TYPES = Object.fromEntries(UNDEFINED_KINDS.map((kind) => [kind, defineType(kind)]));

function configuredKind(): UndefinedKind {
  const { strictUndefined, lenientUndefined = 'Undefined' } = environment();
  return strictUndefined ? 'StrictUndefined' : lenientUndefined;
}

interface UndefinedOptions {
  kind?: UndefinedKind;
  pythonClass?: string;
  /** What `DebugUndefined` prints between braces. */
  label?: () => string;
}

/** A missing value. It remembers where it came from, so that the error points there and not at its later use. */
export class Undefined extends PyObject {
  readonly isStandIn = true;
  origin?: { span: Span; source: Source };
  readonly #kind: UndefinedKind;

  constructor(
    readonly explain: () => string,
    private readonly options: UndefinedOptions = {},
  ) {
    super();
    this.#kind = options.kind ?? configuredKind();
  }

  get type(): PyType {
    return TYPES[this.#kind];
  }

  fail(): never {
    throw Object.assign(new PyError(this.options.pythonClass ?? 'UndefinedError', this.explain()), this.origin);
  }

  #ifLenient<T>(value: T): T {
    return this.#kind === 'StrictUndefined' ? this.fail() : value;
  }

  #part(): Undefined {
    return this.#kind === 'ChainableUndefined' ? this : this.fail();
  }

  repr() {
    return 'Undefined';
  }

  str() {
    if (this.#kind !== 'DebugUndefined') return this.#ifLenient('');
    return `{{ ${this.options.label?.() ?? `undefined value printed: ${this.explain()}`} }}`;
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
    return this.#ifLenient(other instanceof Undefined && other.#ifLenient(other.#kind === this.#kind));
  }

  unary(operator: UnaryOperator) {
    return operator === 'abs' ? undefined : this.fail();
  }

  dynamicAttribute(name: string) {
    return name.startsWith('__') ? undefined : this.#part();
  }

  item = () => this.#part();
  slice = () => this.#part();
  compare = this.fail;
  binary = this.fail;
  toNumber = this.fail;
  call = this.fail;
}

export const undefinedWith = (message: string) => new Undefined(() => message);
export const undefinedName = (name: string) => new Undefined(() => `${repr(name)} is undefined`, { label: () => name });

export function undefinedPart(owner: Value, key: Value): Undefined {
  const described = () => (owner === null ? 'None' : `${qualifiedClassName(owner)} object`);
  const explain = () =>
    asString(key) === undefined
      ? `${described()} has no element ${repr(key)}`
      : `${repr(described())} has no attribute ${repr(key)}`;
  return new Undefined(explain, { label: () => `no such element: ${described()}[${repr(key)}]` });
}
