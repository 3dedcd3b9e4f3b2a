import { findAttribute } from '../attributes';
import { Dict } from '../builtins/dict';
import { PyIterator } from '../builtins/iterator';
import { Module, PyClass } from '../callable';
import { equals, hashKey, taggedKey } from '../compare';
import { NotSimulated, valueError } from '../errors';
import { UserClass } from '../interpreter/classes';
import { Descriptor, PyFunction } from '../interpreter/functions';
import { Instance } from '../interpreter/instance';
import { Unreadable } from '../interpreter/syntax/tree';
import { Opaque } from '../opaque';
import { binary } from '../operators';
import { OwnType } from '../own-type';
import { repr, str } from '../repr';
import { isPython36 } from '../runtime';
import { formatValue } from '../text/format-spec';
import { func, property } from '../type';
import { PyObject, type Value } from '../value';

class Auto extends PyObject {
  readonly type = new OwnType('auto', 'enum', 'auto');
}

/** What an enum's members are besides being members. */
interface Kind {
  plainType?: 'str' | 'int';
  isStrEnum: boolean;
  printsValue: boolean;
}

function kindOf(ownClass: UserClass, mixins: Value[]): Kind {
  const has = (name: string) => ownClass.order.some((base) => base.module === 'enum' && base.name === name);
  const [mixin, ...more] = mixins.map((base) => (base instanceof PyClass ? base.instanceType().key : ''));
  const inherited = ownClass.order.map((base) => kinds.get(base)?.plainType).find(Boolean);
  const special = ownClass.order.flatMap(({ attributes }) => [...attributes.keys()]).find(isUnsupported);
  if (special || more.length > 0 || (mixin !== undefined && mixin !== 'str' && mixin !== 'int'))
    throw new NotSimulated(`the enum ${ownClass.name}, which has ${special ?? 'such a base'}`);
  const isStrEnum = has('StrEnum');
  const plainType = mixin ?? inherited ?? (isStrEnum ? 'str' : undefined) ?? (has('IntEnum') ? 'int' : undefined);
  return { plainType, isStrEnum, printsValue: isStrEnum || (has('IntEnum') && !isPython36()) };
}

const kinds = new WeakMap<UserClass, Kind>();

/** A constructor, or a name such as `_missing_` or `_ignore_`. */
const isUnsupported = (name: string) => name === '__init__' || /^_[^_](\w*[^_])?_$/.test(name);

const valueOf = (member: Instance) => member.attributes.get('_value_')!;

function makeMember(ownClass: UserClass, name: string, value: Value, { plainType, printsValue }: Kind): Instance {
  if (plainType && typeof value !== (plainType === 'str' ? 'string' : 'bigint'))
    throw new NotSimulated(`the enum ${ownClass.name}, whose values are not all of its base's type`);
  const member = new Instance(ownClass);
  member.attributes.set('name', name).set('_name_', name).set('value', value).set('_value_', value);
  const formatsValue = plainType && (printsValue || isPython36()) && (isPython36() || !member.str);
  member.repr ??= () => `<${ownClass.name}.${name}: ${repr(value)}>`;
  member.str ??= () => (printsValue ? str(value) : `${ownClass.name}.${name}`);
  member.format ??= (spec) => formatValue(formatsValue ? value : member.str!(), spec);
  if (!plainType) {
    member.hash = () => taggedKey(ownClass.name, name);
    return member;
  }
  member.plain = () => value;
  // Its methods are those of its value.
  const own = member.dynamicAttribute.bind(member);
  member.dynamicAttribute = (attribute) => {
    const found = own(attribute);
    return found === undefined ? findAttribute(value, attribute) : found;
  };
  return member;
}

function fillEnum(ownClass: UserClass, mixins: Value[]): void {
  if (ownClass.repeatsName) throw new Unreadable('the error of an enum that has a name twice');
  if (ownClass.order.some((base) => base.len?.())) throw new Unreadable('the error of extending an enum');
  const kind = kindOf(ownClass, mixins);
  kinds.set(ownClass, kind);
  const members = new Map<string, Instance>();
  const distinct: Instance[] = [];
  const withValue = (value: Value) => distinct.find((other) => other === value || equals(valueOf(other), value));
  for (const [name, given] of [...ownClass.attributes]) {
    if (/^__|^_\w+__\w/.test(name) || given instanceof PyFunction || given instanceof Descriptor) continue;
    if (given instanceof Opaque || given instanceof UserClass || name === 'name' || name === 'value')
      throw new NotSimulated(given instanceof Opaque ? given.reason : `the member ${name} of an enum`);
    let value = given;
    if (given instanceof Auto) {
      if (kind.plainType === 'str' && !kind.isStrEnum) throw new NotSimulated('auto() in an enum of strings');
      value = kind.isStrEnum ? name.toLowerCase() : nextNumber(distinct.map(valueOf));
    }
    const member = withValue(value) ?? makeMember(ownClass, name, value, kind);
    members.set(name, member);
    ownClass.attributes.set(name, member);
    if (!distinct.includes(member)) distinct.push(member);
  }
  ownClass.attributes.set('__members__', new MemberTable(members));
  ownClass.iter = () => distinct;
  ownClass.reversed = () => new PyIterator(distinct.toReversed());
  ownClass.len = () => distinct.length;
  ownClass.bool = () => true;
  ownClass.item = (key) => members.get(hashKey(key) as string);
  ownClass.contains = (item) => (isPython36() ? distinct.includes(item as Instance) : !!withValue(item));
  ownClass.repr = () => `<enum '${ownClass.name}'>`;
  ownClass.hooks.construct = (_, args, keywords) => {
    if (args.length !== 1 || keywords.size > 0) refuseCall();
    const member = withValue(args[0]);
    const name = isPython36() ? ownClass.name : ownClass.qualifiedName;
    if (!member) throw valueError(`${repr(args[0])} is not a valid ${name}`);
    return member;
  };
}

function nextNumber(values: Value[]): Value {
  const isRising = values.every(
    (value, at) => typeof value === 'bigint' && (at === 0 || value > (values[at - 1] as bigint)),
  );
  if (!isRising) throw new NotSimulated('auto() after these values');
  return binary('+', values.at(-1) ?? 0n, 1n);
}

/** `__members__`, which reads like a dict and prints unlike one. */
class MemberTable extends Dict {
  repr(): string {
    throw new NotSimulated("the text of an enum's __members__");
  }
}

function refuseCall(): never {
  throw new NotSimulated('making an enum by a call');
}

const enumClass = new UserClass('Enum', 'enum', [], new Map(), {
  onSubclass: fillEnum,
  construct: refuseCall,
  acceptsMixins: true,
  isImmutable: true,
  checkWrite(_, name) {
    if (/^_?(name|value)_?$/.test(name)) throw new Unreadable(`setting the ${name} of an enum's member`);
  },
});

export const enumModule = new Module('enum', () => [
  ...[enumClass, ...['IntEnum', 'StrEnum'].map((name) => new UserClass(name, 'enum', [enumClass]))].map((base) =>
    property(base.name, 'A base for enums.', () => base),
  ),
  func('def auto()', 'The next value.', () => new Auto()),
]);
