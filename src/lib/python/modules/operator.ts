import { Dict } from '../builtins/dict';
import { Tuple } from '../builtins/tuple';
import { call, Module } from '../callable';
import { comparison, isSame, sameOrEqual, truthy } from '../compare';
import { NotSimulated, typeError, valueError } from '../errors';
import { PyFunction } from '../interpreter/functions';
import { OPERATOR_NAMES } from '../interpreter/instance';
import { operate, operateInPlace, operateOn, readAttribute, readItem, writeItem } from '../interpreter/operations';
import { requireInt } from '../numbers';
import { contains, findLength, toList } from '../sequences';
import { func } from '../type';
import { type Value } from '../value';
import { keywordsOf, textArgument } from './arguments';

const COMPARISONS = { lt: '<', le: '<=', eq: '==', ne: '!=', ge: '>=', gt: '>' } as const;
const UNARY_OPERATORS = { neg: '-', pos: '+', abs: 'abs', inv: '~', invert: '~' };

const ofOne = (name: string, doc: string, run: (value: Value) => Value) => func(`_operator.${name}(a, /)`, doc, run);
const ofTwo = (name: string, doc: string, run: (left: Value, right: Value) => Value) =>
  func(`${name}(a, b, /)`, doc, run);

function takingOne(name: string, run: (owner: Value) => Value): PyFunction {
  return new PyFunction(name, (args) => {
    if (args.length !== 1) throw typeError(`${name} expected 1 argument, got ${args.length}`);
    return run(args[0]);
  });
}

const getter = (name: string, read: (owner: Value, key: Value) => Value) =>
  func(`${name}(*keys)`, 'A function that reads these from its argument.', (keys: Value[]) => {
    if (keys.length === 0) throw typeError(`${name} expected 1 argument, got 0`);
    return takingOne(name, (owner) =>
      keys.length === 1 ? read(owner, keys[0]) : new Tuple(toList(keys).map((key) => read(owner, key))),
    );
  });

function sequence(value: Value): Value {
  if (findLength(value) === undefined || value instanceof Dict) throw new NotSimulated('concat of what is no sequence');
  return value;
}

export const operatorModule = new Module('operator', () => [
  getter('itemgetter', readItem),
  getter('attrgetter', (owner, path) => textArgument(path, 'attrgetter').split('.').reduce(readAttribute, owner)),
  func(
    'methodcaller(name: str, /, *args, **kwargs)',
    'A function that calls a method of its argument.',
    (name: string, args: Value[], keywords: Dict) =>
      takingOne('methodcaller', (owner) => call(readAttribute(owner, name), args, keywordsOf(keywords))),
  ),
  ...[...OPERATOR_NAMES].flatMap(([symbol, name]) => [
    ofTwo(name === 'and' || name === 'or' ? `${name}_` : name, `a ${symbol} b`, (a, b) => operate(symbol, a, b)),
    ofTwo(`i${name}`, `a ${symbol}= b`, (a, b) => operateInPlace(symbol, a, b)),
  ]),
  ...Object.entries(COMPARISONS).map(([name, symbol]) =>
    ofTwo(name, `a ${symbol} b`, (a, b) => comparison(symbol, a, b)),
  ),
  ...Object.entries(UNARY_OPERATORS).map(([name, symbol]) => ofOne(name, `${symbol} a`, (a) => operateOn(symbol, a))),
  ofOne('truth', 'bool(a)', truthy),
  ofOne('not_', 'not a', (value) => !truthy(value)),
  ofOne('index', 'a as an integer.', requireInt),
  ofTwo('is_', 'a is b', isSame),
  ofTwo('is_not', 'a is not b', (a, b) => !isSame(a, b)),
  ofTwo('concat', 'a + b, for sequences.', (a, b) => operate('+', sequence(a), b)),
  ofTwo('iconcat', 'a += b, for sequences.', (a, b) => operateInPlace('+', sequence(a), b)),
  ofTwo('contains', 'b in a', contains),
  ofTwo('getitem', 'a[b]', readItem),
  ofTwo('delitem', 'del a[b]', (owner, key) => (writeItem(owner, key, undefined), null)),
  func('setitem(a, b, c, /)', 'a[b] = c', (owner, key, value) => (writeItem(owner, key, value), null)),
  ofTwo('countOf', 'How often b is in a.', (items, wanted) =>
    BigInt(toList(items).filter((item) => sameOrEqual(item, wanted)).length),
  ),
  ofTwo('indexOf', 'Where b first is in a.', (items, wanted) => {
    const index = toList(items).findIndex((item) => sameOrEqual(item, wanted));
    if (index < 0) throw valueError('sequence.index(x): x not in sequence');
    return BigInt(index);
  }),
  func('call(obj, /, *args, **kwargs)', 'obj(*args, **kwargs)', (callee, args: Value[], keywords: Dict) =>
    call(callee, args, keywordsOf(keywords)),
  ),
]);
