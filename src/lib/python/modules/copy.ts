import { typeName } from '../attributes';
import { Module } from '../callable';
import { NotSimulated } from '../errors';
import { abstractBase, genericBase } from '../interpreter/classes';
import { deepCopy, shallowCopy, type CopyRule } from '../interpreter/copies';
import { Instance } from '../interpreter/instance';
import { func } from '../type';

const TAKE_PART_IN_COPYING = ['__getstate__', '__setstate__', '__getattr__', '__slots__'];

const isAllAttributes = ({ ownClass }: Instance) =>
  ownClass.order.every((each) => each.isUsers || each === abstractBase || each === genericBase) &&
  TAKE_PART_IN_COPYING.every((name) => ownClass.find(name) === undefined);

const isCopied: CopyRule = (object) => {
  // An enum's members are their own copies.
  if (object instanceof Instance && object.ownClass.iter) return false;
  if (object instanceof Instance && isAllAttributes(object)) return true;
  throw new NotSimulated(`copying a ${typeName(object)}`);
};

export const copyModule = new Module('copy', () => [
  func('def copy(x)', 'A shallow copy.', (value) => shallowCopy(value, isCopied)),
  func('def deepcopy(x)', 'A copy at every depth.', (value) => deepCopy(value, isCopied)),
]);
