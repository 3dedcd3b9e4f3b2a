import { allocateItems, nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { PySet } from '../../python/builtins/set';
import { Tuple } from '../../python/builtins/tuple';
import { Instance } from '../../python/interpreter/instance';
import { session } from '../../python/interpreter/session';
import { Opaque } from '../../python/opaque';
import type { Value } from '../../python/value';
import { findTask, registry } from './registry';

/** An enum's members are their own copies, and we know Airflow's objects by their identity. */
const isCopied = (object: Instance) =>
  !object.ownClass.hooks.construct &&
  !findTask(object) &&
  !registry().resolvers.has(object) &&
  !registry().dags.has(object);

/** What Airflow keeps of params and default arguments, so that later changes to the original do not reach it. */
export function deepCopy(given: Value, copies = new Map<Value, Value>()): Value {
  if (typeof given !== 'object' || given === null) return given;
  const value = session().known(given);
  if (value instanceof Opaque || copies.has(value)) return copies.get(value) ?? value;
  const inner = (item: Value) => nested(() => deepCopy(item, copies));
  const remembered = <T extends Value>(copy: T) => (copies.set(value, copy), copy);
  if (Array.isArray(value)) {
    allocateItems(value.length);
    const list = remembered<Value[]>([]);
    for (const item of value) list.push(inner(item));
    return list;
  }
  if (value instanceof Dict && value.type.key === 'dict') {
    const dict = remembered(new Dict());
    for (const [key, item] of value.entries()) dict.set(key, inner(item));
    return dict;
  }
  if (value instanceof Instance && value.constructor === Instance && isCopied(value)) {
    const object = remembered(new Instance(value.ownClass));
    for (const [name, item] of value.attributes) object.attributes.set(name, inner(item));
    return object;
  }
  if (value instanceof PySet) return new PySet(value.members.values());
  return value instanceof Tuple && value.type.key === 'tuple' ? new Tuple(value.items.map(inner)) : value;
}
