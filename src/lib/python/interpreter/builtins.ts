import { findAttribute, typeName } from '../attributes';
import { PyIterator } from '../builtins/iterator';
import { Tuple } from '../builtins/tuple';
import { call, Module } from '../callable';
import { extreme, sorted, truthy } from '../compare';
import { NotSimulated, PyError, typeError, unlessRaised, valueError } from '../errors';
import { literalEval } from '../literal';
import { openFunction } from '../modules/io';
import { floorModulo, requireInt, round } from '../numbers';
import { binary, unary } from '../operators';
import { ascii, repr, str } from '../repr';
import { isPython36 } from '../runtime';
import { eachItem, iterate, length, toList } from '../sequences';
import { sum } from '../sum';
import { characters, restoreSurrogate } from '../text/code-points';
import { characterOf, formatValue } from '../text/format-spec';
import { func, property, type Member } from '../type';
import { asString, PyObject, unproxied, type Value } from '../value';
import { builtinClasses } from './builtin-classes';
import { isInstance } from './class-of';
import { makeSuper, objectClass, UserClass } from './classes';
import { BUILTIN_EXCEPTIONS, exceptionClass } from './exceptions';
import { Instance, NOT_IMPLEMENTED } from './instance';
import { findSpecialAttribute, readAttribute, writeAttribute } from './operations';
import { charge } from '../budget';
import { Unreadable } from './syntax/tree';
import { PossiblyUnbound } from './variables';

export const keyFunction = (key: Value) => (item: Value) => (key === null ? item : call(key, [item]));

function extremeOf(name: string, operator: '<' | '>'): Member<unknown> {
  return func(`${name}(*args, default?, key=None)`, `The ${name}imum.`, (fallback, key, args: Value[]) => {
    if (args.length === 0) throw typeError(`${name} expected at least 1 argument, got 0`);
    const items = args.length === 1 ? toList(args[0]) : args;
    if (items.length > 0) return extreme(operator, items, keyFunction(key));
    if (fallback !== undefined) return fallback;
    throw valueError(`${name}() ${isPython36() ? 'arg is an empty sequence' : 'iterable argument is empty'}`);
  });
}

function hasItem(items: Value, wanted: boolean): boolean {
  for (const item of eachItem(items)) if (truthy(item) === wanted) return true;
  return false;
}

function attributeName(name: Value): string {
  const text = asString(name);
  if (text === undefined) throw typeError(`attribute name must be string, not '${typeName(name)}'`);
  return text;
}

function tryAttribute(owner: Value, name: Value): Value | undefined {
  const text = attributeName(name);
  return findSpecialAttribute(owner, text) ?? unlessRaised(['AttributeError'], () => findAttribute(owner, text));
}

function advance(iterator: Value): Value | undefined {
  if (iterator instanceof Instance && iterator.ownClass.find('__next__')) return iterator.advance();
  if (!(iterator instanceof PyIterator)) throw typeError(`'${typeName(iterator)}' object is not an iterator`);
  for (const item of iterator.iter()) return item;
}

function next(iterator: Value, fallback?: Value): Value {
  const item = advance(iterator);
  if (item !== undefined) return item;
  if (fallback !== undefined) return fallback;
  throw new PyError('StopIteration', '');
}

function modularPower(base: bigint, exponent: bigint, modulus: bigint): bigint {
  if (modulus === 0n) throw valueError('pow() 3rd argument cannot be 0');
  if (exponent < 0n) throw new NotSimulated('a modular inverse');
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    charge();
    result = floorModulo(binary('*', result, bit === '1' ? result * base : result) as bigint, modulus);
  }
  return result;
}

function ord(character: Value): bigint {
  const text = asString(character);
  if (text === undefined) throw typeError(`ord() expected string of length 1, but ${typeName(character)} found`);
  const { length } = characters(text);
  if (length !== 1) throw typeError(`ord() expected a character, but string of length ${length} found`);
  return BigInt(restoreSurrogate(text.codePointAt(0)!));
}

export const builtinsModule: Module = new Module('builtins', () => [
  ...builtinClasses(),
  ...BUILTIN_EXCEPTIONS.map((name) => property(name, 'An exception class.', () => exceptionClass(name))),
  property('IOError', 'An old name for OSError.', () => exceptionClass('OSError')),
  property(
    'NotImplemented',
    'What a special method gives for an operand that it cannot handle.',
    () => NOT_IMPLEMENTED,
  ),
  func('len(obj, /)', 'The number of items.', (value) => BigInt(length(value))),
  func('repr(obj, /)', 'A value as Python writes it.', repr),
  func('ascii(obj, /)', 'repr, with escapes for all but ASCII.', ascii),
  func("format(value, format_spec: str = '', /)", 'A value as text.', (value, spec: string) =>
    formatValue(value, spec),
  ),
  func('print(*args, **kwargs)', 'Writes to the log, which is not shown.', () => null),
  func('abs(x, /)', 'The absolute value.', (value) => unary('abs', value)),
  func('round(number, ndigits=None)', 'Rounds, with halves going to the even digit.', round),
  func(
    'divmod(x, y, /)',
    'The quotient and remainder.',
    (a, b) => new Tuple([binary('//', a, b, 'divmod()'), binary('%', a, b)]),
  ),
  func('pow(base, exp, mod=None)', 'A power.', (base, exponent, modulus) =>
    modulus === null
      ? binary('**', base, exponent)
      : modularPower(requireInt(base), requireInt(exponent), requireInt(modulus)),
  ),
  ...Object.entries({ hex: 'x', oct: 'o', bin: 'b' }).map(([name, code]) =>
    func(`${name}(number, /)`, 'An integer in another base.', (value) => formatValue(requireInt(value), `#${code}`)),
  ),
  func('ord(c, /)', "A character's code point.", ord),
  func('chr(i, /)', 'The character with a code point.', (value) => {
    const code = requireInt(value);
    if (code < 0n || code > 0x10ffffn) throw valueError('chr() arg not in range(0x110000)');
    return characterOf(code);
  }),
  func('sum(iterable, /, start=0)', 'The total.', (items, start) => sum(items, start)),
  extremeOf('min', '<'),
  extremeOf('max', '>'),
  func('any(iterable, /)', 'Whether some item is true.', (items) => hasItem(items, true)),
  func('all(iterable, /)', 'Whether every item is true.', (items) => !hasItem(items, false)),
  func('sorted(iterable, /, *, key=None, reverse=False)', 'A sorted list.', (items, key, reverse) =>
    sorted(toList(items), keyFunction(key), truthy(reverse)),
  ),
  func('iter(iterable, sentinel?, /)', 'An iterator.', (items, sentinel) => {
    if (sentinel !== undefined) throw new NotSimulated('iter with a sentinel');
    return items instanceof PyIterator ? items : new PyIterator(iterate(items));
  }),
  func('next(iterator, default?, /)', "An iterator's next item.", next),
  func(
    'callable(obj, /)',
    'Whether it can be called.',
    (value) => unproxied(value) instanceof PyObject && !!(value as PyObject).call,
  ),
  func('isinstance(obj, classes, /)', 'Whether it is of a class.', isInstance),
  func('issubclass(cls_, classes, /)', 'Whether a class derives from another.', (derived, base) => {
    if (derived instanceof UserClass && base instanceof UserClass)
      return base === objectClass || derived.order.includes(base);
    throw new NotSimulated('issubclass of these classes');
  }),
  func('hasattr(obj, name, /)', 'Whether it has an attribute.', (owner, name) => {
    const found = tryAttribute(owner, name);
    return found instanceof PossiblyUnbound ? found.fail() : found !== undefined;
  }),
  func('getattr(obj, name, default?, /)', 'An attribute by name.', (owner, name, fallback) => {
    const found = fallback === undefined ? readAttribute(owner, attributeName(name)) : tryAttribute(owner, name);
    return found === undefined ? fallback : found;
  }),
  func('setattr(obj, name, value, /)', 'Sets an attribute.', (owner, name, value) => {
    writeAttribute(owner, attributeName(name), value);
    return null;
  }),
  openFunction(),
  func('delattr(obj, name, /)', 'Deletes an attribute.', (owner, name) => {
    writeAttribute(owner, attributeName(name), undefined);
    return null;
  }),
  func('eval(source, /, *namespaces)', 'The value of a literal.', (source) => {
    const value = literalEval(str(source).trim());
    // Other code could change anything, so no opaque value can stand in for it.
    if (value === undefined) throw new Unreadable('eval of anything but a literal');
    return value;
  }),
  func('exec(*args, **kwargs)', 'Not simulated.', () => {
    throw new Unreadable('exec; write its code in the file itself');
  }),
  func('vars(obj, /)', "An object's own attributes.", (owner) => readAttribute(owner, '__dict__')),
  func('super(type?, obj?, /)', "A base class's methods.", makeSuper),
]);
