import { typeOf } from '../attributes';
import { allocateItems, charge, nested } from '../budget';
import { Dict } from '../builtins/dict';
import { PySet } from '../builtins/set';
import { Tuple } from '../builtins/tuple';
import { Opaque } from '../opaque';
import type { Value } from '../value';
import { Instance } from './instance';
import { session } from './session';

/** Decides whether an object, or a dict of another class, is copied or stands for itself. It may refuse. */
export type CopyRule = (object: Instance | Dict) => boolean;

/** `copies` learns of each before it is filled, since it may hold itself. */
function copyWith(given: Value, inner: (item: Value) => Value, isCopied: CopyRule, copies: Map<Value, Value>): Value {
  charge(2);
  if (typeof given !== 'object' || given === null) return given;
  const value = session().known(given);
  if (value instanceof Opaque || copies.has(value)) return copies.get(value) ?? value;
  const remembered = <T extends Value>(copy: T) => (copies.set(value, copy), copy);
  if (Array.isArray(value)) {
    allocateItems(value.length);
    const list = remembered<Value[]>([]);
    for (const item of value) list.push(inner(item));
    return list;
  }
  if (value instanceof Dict && (typeOf(value).key === 'dict' || isCopied(value))) {
    const dict = remembered(new Dict());
    for (const [key, item] of value.entries()) dict.set(key, inner(item));
    return dict;
  }
  if (value instanceof Instance && isCopied(value)) {
    const object = remembered(new Instance(value.ownClass));
    for (const [name, item] of value.attributes) object.attributes.set(name, inner(item));
    return object;
  }
  if (value instanceof PySet) return remembered(new PySet(value.members.values()));
  return value instanceof Tuple && typeOf(value).key === 'tuple' ? new Tuple(value.items.map(inner)) : value;
}

export const shallowCopy = (value: Value, isCopied: CopyRule) => copyWith(value, (item) => item, isCopied, new Map());

/** What occurs twice in the original is one object in the copy too. */
export function deepCopy(value: Value, isCopied: CopyRule): Value {
  const copies = new Map<Value, Value>();
  const copy = (item: Value): Value => nested(() => copyWith(item, copy, isCopied, copies));
  return copy(value);
}
