import { Placeholder } from '../../python/placeholders/placeholder';
import { qualifiedClassName } from '../../python/attributes';
import { Tuple } from '../../python/builtins/tuple';
import { typeError } from '../../python/errors';
import { oncePer } from '../../python/once-per';
import { Opaque } from '../../python/opaque';
import { repr, str } from '../../python/repr';
import { isIterable } from '../../python/sequences';
import { DateTime } from '../../python/time/datetime';
import { TimeDelta } from '../../python/time/timedelta';
import { asInt, asString, type Value } from '../../python/value';

const isText = (value: Value) => asString(value) !== undefined;

/** By the name that Python prints for the class. */
const TESTS = {
  str: isText,
  int: (value: Value) => asInt(value) !== undefined,
  bool: (value: Value) => typeof value === 'boolean',
  list: Array.isArray,
  'datetime.datetime': (value: Value) => value instanceof DateTime,
  'datetime.timedelta': (value: Value) => value instanceof TimeDelta,
  'collections.abc.Iterable': isIterable,
  'collections.abc.Sequence': (value: Value) => isText(value) || Array.isArray(value) || value instanceof Tuple,
};

export type ArgumentType = keyof typeof TESTS;

/** Names, separated by spaces, with the type that each must have. */
export type ArgumentTypes = [names: string, type: ArgumentType][];

export const classText = (value: Value) => `<class '${qualifiedClassName(value)}'>`;

/** Whether a value is known, and is neither None nor of this type. */
export const lacksType = (value: Value | undefined, type: ArgumentType): value is Value =>
  value !== undefined &&
  value !== null &&
  !(value instanceof Opaque || value instanceof Placeholder) &&
  !TESTS[type](value);

const oneByOne = oncePer((types: ArgumentTypes) =>
  types.flatMap(([names, type]) => names.split(' ').map((name) => ({ name, type }))),
);

/** The first argument that lacks its type. */
export function findWrongType(types: ArgumentTypes, read: (name: string) => Value | undefined) {
  for (const { name, type } of oneByOne(types)) {
    const value = read(name);
    if (lacksType(value, type)) return { name, value, type };
  }
  return undefined;
}

/** Airflow's `validate_instance_args`. `taskId` is for the newer wording, which only operators have. */
export function checkTypes(types: ArgumentTypes, read: (name: string) => Value | undefined, taskId?: string): void {
  const wrong = findWrongType(types, read);
  if (!wrong) return;
  const { name, value, type } = wrong;
  // 2.10 takes its Iterable from typing.
  const collection = type.endsWith('Iterable') ? 'typing.Iterable' : `<class '${type}'>`;
  const expected = name === 'email' ? `(<class 'str'>, ${collection})` : `<class '${type}'>`;
  throw typeError(
    taskId === undefined
      ? `'${name}' has an invalid type ${classText(value)} with value ${str(value)}, expected type is ${expected}`
      : `'${name}' for task ${repr(taskId)} expects ${expected}, got ${classText(value)} with value ${repr(value)}`,
  );
}
