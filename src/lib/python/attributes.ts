import { dictOfStrings } from './builtins/dict';
import { listType } from './builtins/list';
import { boolType, floatType, intType } from './builtins/number-methods';
import { strType } from './builtins/str';
import { BoundMethod, call } from './callable';
import { NotSimulated, PyError } from './errors';
import { isPython36 } from './runtime';
import { defineType, type Member, type PyType } from './type';
import { PyObject, type Value } from './value';

const noneType = defineType('NoneType');

export function typeOf(value: Value): PyType {
  switch (typeof value) {
    case 'string':
      return strType;
    case 'bigint':
      return intType;
    case 'number':
      return floatType;
    case 'boolean':
      return boolType;
  }
  return value === null ? noneType : Array.isArray(value) ? listType : value.type;
}

/** `type(value).__name__` */
export const className = (value: Value) => typeOf(value).facts.name;

/** The class as Python's own error messages name it: `datetime.datetime`, but `DateTime`. */
export const typeName = (value: Value) => typeOf(value).facts.nameInErrors;

export function qualifiedClassName(value: Value): string {
  const { module, name } = typeOf(value).facts;
  return module === 'builtins' ? name : `${module}.${name}`;
}

export function hasRealAttribute(value: Value, name: string): boolean {
  if (value instanceof PyObject && value.target) return hasRealAttribute(value.target(), name);
  return typeOf(value).hasRealAttribute(name);
}

/** Undefined where Python's class has no such attribute. One that only we lack is not simulated. */
export function findMember(type: PyType, name: string): Member | undefined {
  if (!type.hasRealAttribute(name)) return undefined;
  const declared = type.members.get(name);
  if (declared) return declared.legacy && isPython36() ? declared.legacy : declared;
  const owner = /^(?:class|module) (.*)/.exec(type.key)?.[1] ?? type.facts.name;
  throw new NotSimulated(`${owner}.${name}`);
}

export const readMember = (value: Value, member: Member) =>
  member.signature ? new BoundMethod(value, member) : member.run(value);

/** The one gate between a name in a template and a value. It never reads a JavaScript property. */
export function findAttribute(value: Value, name: string): Value | undefined {
  const member = findMember(typeOf(value), name);
  if (member) return readMember(value, member);
  return value instanceof PyObject ? value.dynamicAttribute?.(name) : undefined;
}

export function getAttribute(value: Value, name: string): Value {
  const found = findAttribute(value, name);
  if (found !== undefined) return found;
  const [, kind, owner] = /^(class|module) (.*)/.exec(typeOf(value).key) ?? [];
  const subject = kind ? `${kind === 'class' ? 'type object' : kind} '${owner}'` : `'${typeName(value)}' object`;
  const holder = value instanceof PyObject && value.target ? `'${typeName(value.target())}' object` : subject;
  throw new PyError('AttributeError', `${holder} has no attribute '${name}'`);
}

export function callMethod(value: Value, name: string, ...args: Value[]): Value {
  return call(getAttribute(value, name), args);
}

/** An object's public attributes as a dict, for classes that print their fields. */
export function attributesOf(value: Value, names: string[]) {
  return dictOfStrings(names.map((name) => [name, getAttribute(value, name)]));
}
