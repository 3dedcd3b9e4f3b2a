import { Range } from '../builtins/range';
import { Module } from '../callable';
import { indexError, NotSimulated } from '../errors';
import { requireInt, requireReal, widen } from '../numbers';
import { runtime } from '../runtime';
import { getItem, length } from '../sequences';
import { func } from '../type';
import type { Value } from '../value';
import { changesSettings } from './changes-settings';

const real = (value: Value) => widen(requireReal(value));

function choice(items: Value): Value {
  if (length(items) === 0) throw indexError('Cannot choose from an empty sequence');
  return getItem(items, BigInt(Math.floor(runtime.random() * length(items))));
}

export const randomModule = new Module('random', () => [
  ...['seed', 'setstate'].map((name) => changesSettings('random', name)),
  func('random()', 'A random float from 0 up to 1.', () => runtime.random()),
  func('def choice(seq)', 'A random item.', choice),
  func('def uniform(a, b)', 'A random float between two.', (a, b) => real(a) + (real(b) - real(a)) * runtime.random()),
  func('def randrange(*bounds)', 'A random integer of a range.', (bounds: Value[]) => {
    const range = Range.fromArguments(bounds);
    if (length(range) === 0) throw new NotSimulated("randrange's error for an empty range");
    return choice(range);
  }),
  func('def randint(a, b)', 'A random integer from a to b.', (low, high) => {
    const [a, b] = [low, high].map(requireInt);
    if (a > b) throw new NotSimulated("randint's error for an empty range");
    return choice(new Range(a, b + 1n, 1n));
  }),
]);
