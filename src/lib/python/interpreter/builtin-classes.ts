import { typeName } from '../attributes';
import { Bytes, bytesFromItems, bytesType } from '../builtins/bytes';
import { buildDict, dictType, type Dict } from '../builtins/dict';
import { PyIterator } from '../builtins/iterator';
import { listType } from '../builtins/list';
import { boolType, floatType, intType } from '../builtins/number-methods';
import { Range, rangeType } from '../builtins/range';
import { PySet, setType } from '../builtins/set';
import { strType } from '../builtins/str';
import { Tuple, tupleType } from '../builtins/tuple';
import { call } from '../callable';
import { truthy } from '../compare';
import { NotSimulated, typeError } from '../errors';
import { requireInt, toFloat, toIndex, toInt } from '../numbers';
import { str } from '../repr';
import { eachItem, findReversed, iterate, toList } from '../sequences';
import { repeatText } from '../text/code-points';
import { decode, encode } from '../text/codecs';
import { defineType, func, property, type FunctionBody, type Member, type PyType } from '../type';
import { asInt, asString, type Value } from '../value';
import { classOf, LibraryClass } from './class-of';
import { objectClass } from './classes';
import { classMethodOf, propertyOf, staticMethodOf } from './functions';
import { Unreadable } from './syntax/tree';

/** A module's class. `type` may be just the key of its recorded facts. */
export function libraryClass(
  type: PyType | string,
  signature: string,
  doc: string,
  make: FunctionBody,
  statics?: RegExp,
  extras?: Member<unknown>[],
): Member<unknown>;
/** For an implementation with optional parameters. */
export function libraryClass(
  type: PyType | string,
  signature: string,
  doc: string,
  make: (...args: never[]) => Value,
  statics?: RegExp,
  extras?: Member<unknown>[],
): Member<unknown>;
export function libraryClass(
  type: PyType | string,
  signature: string,
  doc: string,
  make: (...args: never[]) => Value,
  statics?: RegExp,
  extras?: Member<unknown>[],
) {
  const construct = func(signature, doc, make as FunctionBody);
  const instanceType = typeof type === 'string' ? defineType(type) : type;
  const ownClass = new LibraryClass(() => instanceType, construct, statics, extras);
  return property<unknown>(construct.name, doc, () => ownClass);
}

export function* zip(sources: Value[]): Generator<Value[]> {
  const iterators = sources.map((source) => eachItem(source));
  while (iterators.length > 0) {
    const row: Value[] = [];
    for (const iterator of iterators) {
      const next = iterator.next();
      if (next.done) return;
      row.push(next.value);
    }
    yield row;
  }
}

/** A class whose instances are lazy sequences. `sourcesOf` picks the arguments that it iterates. */
function lazyClass(
  signature: string,
  doc: string,
  sourcesOf: (...args: never[]) => Value[],
  items: (...args: never[]) => Iterable<Value>,
) {
  const name = /\w+/.exec(signature)![0];
  return libraryClass(name, signature, doc, (...args) => {
    // Python checks at once that each can be iterated.
    sourcesOf(...(args as never[])).forEach(iterate);
    return new PyIterator(items(...(args as never[])), name);
  });
}

function makeBytes(source: Value = [], encoding?: string, errors?: string): Bytes {
  const text = asString(source);
  if (text !== undefined && encoding === undefined) throw typeError('string argument without an encoding');
  if (text !== undefined) return new Bytes(encode(text, encoding, errors));
  if (encoding !== undefined) throw typeError('encoding without a string argument');
  return new Bytes(asInt(source) === undefined ? bytesFromItems(source) : repeatText('\0', toIndex(source)));
}

function makeString(value: Value = '', encoding?: string, errors?: string): string {
  if (encoding === undefined && errors === undefined) return str(value);
  if (value instanceof Bytes) return decode(value.data, encoding, errors);
  throw typeError(
    asString(value) === undefined
      ? `decoding to str: need a bytes-like object, ${typeName(value)} found`
      : 'decoding str is not supported',
  );
}

function makeInt(value: Value, base?: number): bigint {
  if (base !== undefined && asString(value) === undefined && !(value instanceof Bytes))
    throw typeError("int() can't convert non-string with explicit base");
  return toInt(value, base);
}

/** It has the methods of a set that only look, and no operators. */
class FrozenSet extends PySet {
  get type(): PyType {
    return frozenSetType;
  }

  repr = () => (this.len() === 0 ? 'frozenset()' : `frozenset(${super.repr()})`);
  hash = () => this.binary();

  binary(): never {
    throw new NotSimulated('this use of a frozenset');
  }
}

const frozenSetType = defineType('frozenset', () =>
  [...setType.members.values()].filter(({ name }) => name.startsWith('is')),
);
const membersOf = (items: Value) => (items instanceof PySet ? items.members.values() : eachItem(items));

export const builtinClasses = (): Member<unknown>[] => [
  property('object', 'The base of every class.', () => objectClass),
  libraryClass('type', 'type(obj, /, *others)', "A value's class.", (value, others: Value[]) => {
    if (others.length > 0) throw new NotSimulated('making a class by calling type');
    return classOf(value);
  }),
  libraryClass(strType, 'str(object?, encoding?: str, errors?: str)', 'A value as text.', makeString, /maketrans/),
  libraryClass(bytesType, 'bytes(source?, encoding?: str, errors?: str)', 'Bytes.', makeBytes, /fromhex/),
  libraryClass(intType, 'int(x=0, /, base?: int)', 'A value as an integer.', makeInt, /from_bytes/),
  libraryClass(floatType, 'float(x=0.0, /)', 'A value as a float.', toFloat),
  libraryClass(boolType, 'bool(x=False, /)', 'Whether a value is true.', truthy),
  libraryClass(listType, 'list(iterable=(), /)', 'A list.', toList),
  libraryClass(tupleType, 'tuple(iterable=(), /)', 'A tuple.', (items) => new Tuple(toList(items))),
  libraryClass(setType, 'set(iterable=(), /)', 'A set.', (items) => new PySet(membersOf(items))),
  libraryClass(
    frozenSetType,
    'frozenset(iterable=(), /)',
    'A set that cannot change.',
    (items) => new FrozenSet(membersOf(items)),
  ),
  libraryClass(
    dictType,
    'dict(*args, **kwargs)',
    'A dict.',
    (sources: Value[], keywords: Dict) => buildDict(sources, keywords),
    /fromkeys/,
  ),
  libraryClass(rangeType, 'range(*args)', 'A run of integers.', Range.fromArguments),
  libraryClass('reversed', 'reversed(sequence, /)', 'The items from the last.', (items) => {
    const found = findReversed(items);
    if (found === undefined) throw typeError(`'${typeName(items)}' object is not reversible`);
    return found;
  }),
  lazyClass(
    'enumerate(iterable, start=0)',
    'The items with their numbers.',
    (items: Value) => [items],
    function* (items: Value, start: Value) {
      let index = requireInt(start);
      for (const item of eachItem(items)) yield new Tuple([index++, item]);
    },
  ),
  lazyClass(
    'zip(*iterables, strict=False)',
    'Tuples of one item from each.',
    (_: Value, sources: Value[]) => sources,
    function* (strict: Value, sources: Value[]) {
      const lists = truthy(strict) ? sources.map(toList) : undefined;
      if (lists?.some(({ length }) => length !== lists[0].length))
        throw new Unreadable("strict zip's error for unequal lengths");
      for (const row of zip(lists ?? sources)) yield new Tuple(row);
    },
  ),
  lazyClass(
    'map(function, /, *iterables)',
    "A function's result for each item.",
    (_: Value, sources: Value[]) => sources,
    function* (callee: Value, sources: Value[]) {
      for (const row of zip(sources)) yield call(callee, row);
    },
  ),
  lazyClass(
    'filter(function, iterable, /)',
    'The items that a function accepts.',
    (_: Value, items: Value) => [items],
    function* (test: Value, items: Value) {
      for (const item of eachItem(items)) if (truthy(test === null ? item : call(test, [item]))) yield item;
    },
  ),
  func(
    'property(fget, fset=None, fdel=None, doc=None)',
    'An attribute that a method computes.',
    (getter, setter, deleter) => {
      if (deleter !== null) throw new NotSimulated("a property's deleter");
      const descriptor = propertyOf((self) => call(getter, [self]), getter);
      if (setter !== null) descriptor.write = (self, value) => call(setter, [self, value]);
      return descriptor;
    },
  ),
  func('staticmethod(function, /)', 'A method without self.', staticMethodOf),
  func('classmethod(function, /)', 'A method of the class.', classMethodOf),
];
