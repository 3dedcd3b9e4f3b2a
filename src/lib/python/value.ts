import type { PyType } from './type';

/** A Python value: None, bool, int, float, str and list are JavaScript's own; the rest are `PyObject`s. */
export type Value = null | boolean | bigint | number | string | Value[] | PyObject;

export type Keywords = ReadonlyMap<string, Value>;
export const NO_KEYWORDS: Keywords = new Map();

/** Equal for equal Python values, under `Map`'s comparison. */
export type HashKey = null | bigint | number | string;
export type BinaryOperator = '+' | '-' | '*' | '/' | '//' | '%' | '**';
export type UnaryOperator = '-' | '+' | 'abs';
export type OrderOperator = '<' | '<=' | '>' | '>=';

export interface Slice {
  start: Value;
  stop: Value;
  step: Value;
}

/**
 * Python's special methods. An object leaves out those it lacks, and returns undefined for `NotImplemented` or a
 * missing item.
 */
export abstract class PyObject {
  abstract get type(): PyType;

  /** For an instance of a subclass of str or int, the plain value. */
  plain?(): Value;
  /** For a proxy, the object that it stands for. */
  target?(): Value;

  /** Set where it stands for a value that is missing or unknown. It is quicker to read than `instanceof`. */
  declare readonly isStandIn?: true;

  repr?(): string;
  str?(): string;
  format?(spec: string): string;
  bool?(): boolean;
  toNumber?(kind: 'int' | 'float'): Value;
  hash?(): HashKey;
  equals?(other: Value): boolean | undefined;
  /** `__ne__`, for a class that has its own. */
  differs?(other: Value): boolean | undefined;
  /** Negative, zero or positive; NaN where neither is the greater. */
  compare?(other: Value): number | undefined;
  binary?(operator: BinaryOperator, other: Value, reflected: boolean): Value | undefined;
  unary?(operator: UnaryOperator): Value | undefined;

  len?(): number;
  iter?(): Iterable<Value>;
  reversed?(): Value;
  contains?(item: Value): boolean;
  item?(key: Value): Value | undefined;
  slice?(slice: Slice): Value;

  call?(args: Value[], keywords: Keywords): Value;
  /** For a function that users wrote: how it is called, as `signature.ts` spells that, and its doc. */
  declaration?(): { signature: string; doc: string };
  /** `__getattr__`: asked for names that the class does not have. */
  dynamicAttribute?(name: string): Value | undefined;
  /** `__dir__`: the names that `dynamicAttribute` answers for, where they can be listed. */
  ownNames?(): Iterable<string>;
}

export function plain(value: Value): Value {
  return value instanceof PyObject && value.plain ? value.plain() : value;
}

export function unproxied(value: Value): Value {
  return value instanceof PyObject && value.target ? value.target() : value;
}

/** The text of a str or of an instance of one of its subclasses. */
export function asString(value: Value): string | undefined {
  if (typeof value === 'string') return value;
  const inner = plain(value);
  return typeof inner === 'string' ? inner : undefined;
}

/** An int or float, with bools and int subclasses as the ints they are. */
export function asNumber(value: Value): bigint | number | undefined {
  const inner = plain(value);
  if (typeof inner === 'boolean') return inner ? 1n : 0n;
  return typeof inner === 'bigint' || typeof inner === 'number' ? inner : undefined;
}

export function asInt(value: Value): bigint | undefined {
  const number = asNumber(value);
  return typeof number === 'bigint' ? number : undefined;
}
