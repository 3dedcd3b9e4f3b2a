import { Instance } from '../interpreter/instance';
import { typeName } from '../attributes';
import { allocateItems, charge, nested } from '../budget';
import { Dict } from '../builtins/dict';
import { Tuple } from '../builtins/tuple';
import { call, Module } from '../callable';
import { hashKey, truthy } from '../compare';
import { NotSimulated, typeError } from '../errors';
import { Descriptor, PyFunction, Wrapper } from '../interpreter/functions';
import { toIndex } from '../numbers';
import { isPython36 } from '../runtime';
import { toList } from '../sequences';
import { TrackedMap } from '../tracked';
import { func } from '../type';
import type { HashKey, Keywords, Value } from '../value';
import { keywordsOf } from './arguments';

export function wrapping(original: Value, wrapper: Value): Value {
  if (original instanceof PyFunction && wrapper instanceof PyFunction)
    for (const [name, value] of original.attributes) wrapper.attributes.set(name, value);
  return wrapper;
}

function cached(callee: Value, capacity: Value = null, isTyped = false): Value {
  const most = capacity === null ? Infinity : toIndex(capacity);
  /** The last used comes last. */
  const results = new TrackedMap<HashKey, Value>();
  const lookUp = (args: Value[], keywords: Keywords) => {
    const given = [...args, ...keywords.values()];
    // A lone int is its own key in Python 3.12, so that 1 and 1.0 differ there.
    const isLoneInt = given.length === 1 && typeof args[0] === 'bigint' && !isPython36();
    const kinds = isTyped || isLoneInt ? given.map(typeName) : [];
    const key = hashKey(new Tuple([...given, ...keywords.keys(), ...kinds]));
    const result = results.has(key) ? results.get(key)! : call(callee, args, keywords);
    if (most < Infinity) results.delete(key);
    allocateItems(2);
    results.set(key, result);
    if (results.size > most) results.delete(results.keys().next().value ?? null);
    return result;
  };
  return wrapping(callee, new Wrapper('cached', [callee], lookUp));
}

function cachedProperty(compute: Value): Value {
  if (!(compute instanceof PyFunction)) throw new NotSimulated('this cached_property');
  const descriptor: Descriptor = new Descriptor((self) => {
    if (!(self instanceof Instance)) return descriptor;
    const value = call(compute, [self]);
    self.storeAttribute(compute.name, value);
    return value;
  });
  return descriptor;
}

export const functoolsModule = new Module('functools', () => [
  func(
    'partial(func, /, *args, **keywords)',
    'A function with some arguments fixed.',
    (callee, fixed: Value[], named: Dict) =>
      new Wrapper('partial', [callee, ...fixed, ...keywordsOf(named).values()], (args, keywords) => {
        charge(fixed.length + named.len());
        return nested(() => call(callee, [...fixed, ...args], new Map([...keywordsOf(named), ...keywords])));
      }),
  ),
  func('reduce(function, iterable, initial?, /)', 'The items combined into one.', (combine, items, initial) => {
    const all = [...(initial === undefined ? [] : [initial]), ...toList(items)];
    if (all.length === 0) throw typeError('reduce() of empty iterable with no initial value');
    return all.reduce((total, item) => call(combine, [total, item]));
  }),
  func(
    'def wraps(wrapped)',
    "Gives a wrapper its function's name.",
    (original) => new PyFunction('wraps', ([wrapper]) => wrapping(original, wrapper)),
  ),
  func('def cached_property(func)', 'A property that is worked out once for each object.', cachedProperty),
  func('def cache(user_function, /)', 'Remembers results.', (callee) => cached(callee)),
  func('def lru_cache(maxsize=128, typed=False)', 'Remembers the latest results.', (first, isTyped) => {
    if (!(first instanceof PyFunction))
      return new PyFunction('lru_cache', ([callee]) => cached(callee, first, truthy(isTyped)));
    if (isPython36()) throw typeError('Expected maxsize to be an integer or None');
    return cached(first, 128n);
  }),
]);
