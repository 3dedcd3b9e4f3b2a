import { callMethod, findAttribute, getAttribute, typeName, typeOf } from '../attributes';
import { checkIntegerBits } from '../budget';
import { Dict } from '../builtins/dict';
import { DictView } from '../builtins/dict-view';
import { PySet } from '../builtins/set';
import { BoundMethod, PyClass } from '../callable';
import { hashKey } from '../compare';
import { indexError, NotSimulated, typeError, valueError } from '../errors';
import { bitLength } from '../numbers';
import { Opaque } from '../opaque';
import { binary, unary } from '../operators';
import { repr, str } from '../repr';
import { isPython36, runtime } from '../runtime';
import { getItem, itemAt, keyError, toList } from '../sequences';
import { readList } from '../tracked';
import { method } from '../type';
import { asInt, PyObject, type BinaryOperator, type UnaryOperator, type Value } from '../value';
import { classOf } from './class-of';
import { genericBase, UserClass } from './classes';
import { libraryException } from './exceptions';
import { NamesDict } from './frame';
import { Method, PyFunction } from './functions';
import { unknownImport } from './imports';
import { Instance, OPERATOR_NAMES } from './instance';
import { UserModule } from './module';
import { session } from './session';
import { Unreadable } from './syntax/tree';
import { afterUnknownOperator } from './unknown-calls';
import { madeFrom, OneOf, type Variables } from './variables';

// What Python code can do to values and a template cannot.

const STR_METHOD = method('__str__()', 'The same as str of it.', str);
const REPR_METHOD = method('__repr__()', 'The same as repr of it.', repr);

export function findSpecialAttribute(owner: Value, name: string): Value | undefined {
  if (name === '__class__') return classOf(owner);
  if (name === '__dict__' && owner instanceof Instance && !owner.ownClass.hooks.findMissing)
    return new NamesDict(owner.attributes);
  if (
    (name === '__str__' || name === '__repr__') &&
    !(owner instanceof Instance || owner instanceof UserClass || owner instanceof PyClass)
  )
    return new BoundMethod(owner, name === '__str__' ? STR_METHOD : REPR_METHOD);
  if (name !== '__name__') return undefined;
  if (owner instanceof PyClass) return owner.instanceType().facts.name;
  return owner instanceof BoundMethod ? owner.member.name : undefined;
}

/** An unknown part of one of these. */
const partOf = (wholes: Value[], { reason }: Opaque) => madeFrom(wholes, session().unknown(reason));

export function readAttribute(owner: Value, name: string): Value {
  if (owner instanceof Opaque) {
    if (owner instanceof OneOf && session().isLoading) return partOf(owner.candidates, owner);
    if (!owner.path) return owner.fail();
    // What was imported by name may turn out to be a module.
    const module = session().host.findModule(owner.path);
    return module ? getAttribute(module, name) : unknownImport(`${owner.path}.${name}`);
  }
  return (
    (name.startsWith('__') && findSpecialAttribute(owner, name)) ||
    libraryException(owner, name) ||
    getAttribute(owner, name)
  );
}

export function writeAttribute(owner: Value, name: string, value: Value | undefined): void {
  if (owner instanceof Instance) return owner.setAttribute(name, value);
  if (owner instanceof UserModule) return (owner.variables as Variables).assign(name, value);
  // An instance looks for its special methods once, and an enum fixes its members.
  const isFixed = owner instanceof UserClass && (!owner.isWritable || /^__(?!doc__|init__)/.test(name) || !!owner.iter);
  const isFunction = owner instanceof PyFunction && !owner.isBuiltIn && !(owner instanceof Method);
  if (isFunction || (owner instanceof UserClass && !isFixed)) return owner.attributes.assign(name, value);
  if (owner instanceof Opaque) owner.fail();
  if (owner instanceof UserClass) throw new Unreadable(`setting ${name} on the class ${owner.name}`);
  // No opaque value can stand in for a change to something that we do know.
  throw new Unreadable(`setting ${name} on a ${typeName(owner)}`);
}

export function readItem(owner: Value, key: Value): Value {
  if (owner instanceof OneOf && session().isLoading) return partOf(owner.candidates, owner);
  if (key instanceof Opaque && session().isLoading && Array.isArray(owner)) return partOf(owner, key);
  if (key instanceof Opaque && session().isLoading && owner instanceof Dict) {
    const part = partOf(
      Array.from(owner.storage.entries(), ([, item]) => item),
      key,
    );
    if (owner.type.key === 'defaultdict') owner.forget(part);
    return part;
  }
  // A template's lookup hides these errors, which Python code sees.
  if (owner instanceof Dict) hashKey(key);
  if (owner instanceof UserClass && owner.order.includes(genericBase)) return owner;
  if (owner instanceof PyClass && isPython36()) throw typeError("'type' object is not subscriptable");
  if (owner instanceof PyClass || (owner instanceof UserClass && !owner.item))
    throw new NotSimulated('a generic type such as list[str]');
  const own = owner instanceof Instance ? owner.special('__getitem__', [key]) : undefined;
  return own === undefined ? getItem(owner, key) : own;
}

export function writeItem(owner: Value, key: Value, value: Value | undefined): void {
  if (owner instanceof Dict) {
    if (value !== undefined) return owner.set(key, value);
    if (!owner.contains(key)) throw keyError(key);
    return owner.delete(key);
  }
  if (Array.isArray(owner)) {
    if (asInt(key) === undefined) getItem(owner, key);
    if (itemAt(readList(owner), key) === undefined) throw indexError('list assignment index out of range');
    runtime.journal?.willChange(owner);
    return void owner.splice(Number(asInt(key)), 1, ...(value === undefined ? [] : [value]));
  }
  const [name, args] = value === undefined ? ['__delitem__', [key]] : ['__setitem__', [key, value]];
  if (owner instanceof Instance && owner.special(name, args) !== undefined) return;
  if (typeOf(owner).hasRealAttribute(name)) throw new Unreadable(`changing an item of a ${typeName(owner)}`);
  const lack = value === undefined ? "doesn't support item deletion" : 'does not support item assignment';
  throw typeError(`'${typeName(owner)}' object ${lack}`);
}

/** What `**` spreads. */
export function entriesOf(mapping: Value): [Value, Value][] {
  if (mapping instanceof Dict) return [...mapping.entries()];
  if (findAttribute(mapping, 'keys') === undefined) throw typeError(`'${typeName(mapping)}' object is not a mapping`);
  return toList(callMethod(mapping, 'keys')).map((key) => [key, getItem(mapping, key)]);
}

const SET_METHODS: Record<string, [makes: string, changes: string]> = {
  '|': ['union', 'update'],
  '&': ['intersection', 'intersection_update'],
  '^': ['symmetric_difference', 'symmetric_difference_update'],
  '-': ['difference', 'difference_update'],
};

function bitwise(operator: string, left: bigint, right: bigint): bigint {
  if (operator === '&') return left & right;
  if (operator === '|') return left | right;
  if (operator === '^') return left ^ right;
  if (right < 0n) throw valueError('negative shift count');
  if (operator === '>>') return left >> right;
  checkIntegerBits(bitLength(left) + Number(right));
  return left << right;
}

export function operate(operator: string, left: Value, right: Value, symbol = operator): Value {
  if (!/[<>&|^@]/.test(operator)) return binary(operator as BinaryOperator, left, right, symbol);
  // Either side may be a task, which has to learn of an opaque neighbour.
  const own =
    (left instanceof Instance ? left.binary(operator, right, false) : undefined) ??
    (right instanceof Instance ? right.binary(operator, left, true) : undefined);
  if (own !== undefined) return own;
  if (operator === '<<' || operator === '>>') {
    afterUnknownOperator(left, right);
    afterUnknownOperator(right, left);
  }
  const [a, b] = [asInt(left), asInt(right)];
  if (a !== undefined && b !== undefined && operator !== '@') {
    const result = bitwise(operator, a, b);
    return typeof left === 'boolean' && typeof right === 'boolean' && operator.length === 1 ? !!result : result;
  }
  const isSetLike = (value: Value) => value instanceof PySet || value instanceof DictView;
  if (SET_METHODS[operator] && isSetLike(left) && isSetLike(right))
    return callMethod(left instanceof PySet ? left : new PySet(toList(left)), SET_METHODS[operator][0], right);
  if (operator === '|' && left instanceof Dict && right instanceof Dict && typeOf(left).hasRealAttribute('__or__'))
    return new Dict([...left.entries(), ...right.entries()]);
  const name = OPERATOR_NAMES.get(operator);
  const isLibrary = (value: Value, method: string) =>
    value instanceof PyObject && !(value instanceof Dict || isSetLike(value)) && typeOf(value).hasRealAttribute(method);
  const areTypes =
    !isPython36() && [left, right].some((value) => value instanceof UserClass || value instanceof PyClass);
  if (isLibrary(left, `__${name}__`) || isLibrary(right, `__r${name}__`) || areTypes)
    throw new NotSimulated(`${operator} between a ${typeName(left)} and a ${typeName(right)}`);
  throw typeError(`unsupported operand type(s) for ${symbol}: '${typeName(left)}' and '${typeName(right)}'`);
}

/** `left += right` and its kin. Lists, sets and dicts change in place. */
export function operateInPlace(operator: string, left: Value, right: Value): Value {
  const method =
    (Array.isArray(left) && operator === '+' && 'extend') ||
    (left instanceof PySet && right instanceof PySet && SET_METHODS[operator]?.[1]) ||
    (left instanceof Dict && operator === '|' && typeOf(left).hasRealAttribute('__ior__') && 'update');
  if (method) {
    callMethod(left, method, right);
    return left;
  }
  if (Array.isArray(left) && operator === '*') {
    const items = binary('*', left, right, '*=');
    callMethod(left, 'clear');
    callMethod(left, 'extend', items);
    return left;
  }
  afterUnknownOperator(left, right);
  const own = left instanceof Instance ? left.special(`__i${OPERATOR_NAMES.get(operator)}__`, [right]) : undefined;
  return own === undefined ? operate(operator, left, right, `${operator}=`) : own;
}

export function operateOn(operator: string, operand: Value): Value {
  const integer = operator === '~' ? asInt(operand) : undefined;
  if (integer !== undefined) return ~integer;
  if (operator === '~' && !(operand instanceof Instance))
    throw typeError(`bad operand type for unary ~: '${typeName(operand)}'`);
  return unary(operator as UnaryOperator, operand);
}
