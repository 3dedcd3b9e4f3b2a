import { typeName, typeOf } from '../attributes';
import { allocateItems, charge, nested } from '../budget';
import { Dict } from '../builtins/dict';
import { PySet } from '../builtins/set';
import { Tuple } from '../builtins/tuple';
import { Module } from '../callable';
import { NotSimulated } from '../errors';
import { Instance } from '../interpreter/instance';
import { toList } from '../sequences';
import { func } from '../type';
import type { Value } from '../value';

function copied(value: Value, inner: (item: Value) => Value): Value {
  charge(2);
  allocateItems(1);
  if (Array.isArray(value)) return toList(value).map(inner);
  if (value instanceof PySet) return new PySet(value.members.values());
  if (value instanceof Tuple && typeOf(value).key === 'tuple') return new Tuple(toList(value).map(inner));
  if (value instanceof Dict && typeOf(value).key === 'dict')
    return new Dict(Array.from(value.entries(), ([key, item]) => [key, inner(item)]));
  if (value instanceof Instance || value instanceof Dict) throw new NotSimulated(`copying a ${typeName(value)}`);
  return value;
}

const deepCopy = (value: Value): Value => nested(() => copied(value, deepCopy));

export const copyModule = new Module('copy', () => [
  func('def copy(x)', 'A shallow copy.', (value) => copied(value, (item) => item)),
  func('def deepcopy(x)', 'A copy at every depth.', deepCopy),
]);
