import { charge } from '../budget';
import { Range } from '../builtins/range';
import { Module } from '../callable';
import { NotSimulated, overflowError, valueError } from '../errors';
import { absolute, requireInt, requireReal, truncate, widen } from '../numbers';
import { binary } from '../operators';
import { exponential, logarithm } from '../power';
import { eachItem } from '../sequences';
import { func, property } from '../type';
import type { Value } from '../value';

const real = (value: Value) => widen(requireReal(value));
const domainError = () => valueError('math domain error');

const rounding = (name: 'floor' | 'ceil' | 'trunc', doc: string) =>
  func(`math.${name}(x, /)`, doc, (value) => {
    const number = requireReal(value);
    return truncate(typeof number === 'bigint' ? number : Math[name](number));
  });

/** Logarithms and powers of e are worked out to 160 bits. */
const STEPS_PER_SERIES = 400;

function positive(value: Value): number {
  charge(STEPS_PER_SERIES);
  if (real(value) <= 0) throw domainError();
  if (!Number.isFinite(real(value))) throw new NotSimulated('the logarithm of infinity or NaN');
  return real(value);
}

function log10(value: number): number {
  const power = Math.round(Math.log10(value));
  if (Number(`1e${power}`) === value && Math.abs(power) <= 22) return power;
  throw new NotSimulated('the last digit of math.log10, which varies with the C library; use math.log(x, 10)');
}

function gcd(left: bigint, right: bigint): bigint {
  for (; right !== 0n; charge()) [left, right] = [right, binary('%', left, right) as bigint];
  return absolute(left);
}

const lcm = (left: bigint, right: bigint) =>
  left === 0n || right === 0n ? 0n : absolute(binary('*', left / gcd(left, right), right) as bigint);

function product(items: Iterable<Value>, start: Value): Value {
  let total = start;
  for (const item of items) total = binary('*', total, item);
  return total;
}

export const mathModule = new Module('math', () => [
  ...Object.entries({ pi: Math.PI, e: Math.E, tau: 2 * Math.PI, inf: Infinity, nan: NaN }).map(([name, value]) =>
    property(name, 'A constant.', () => value),
  ),
  rounding('floor', 'The nearest integer below.'),
  rounding('ceil', 'The nearest integer above.'),
  rounding('trunc', 'The nearest integer towards zero.'),
  func('log(x, base?, /)', 'The logarithm.', (value, base) =>
    binary('/', logarithm(positive(value)), base === undefined ? 1 : logarithm(positive(base))),
  ),
  func('math.log2(x, /)', 'The logarithm to base 2.', (value) => logarithm(positive(value), 2)),
  func('math.log10(x, /)', 'The logarithm to base 10.', (value) => log10(positive(value))),
  func('math.exp(x, /)', 'e to a power.', (value) => {
    if (!(Math.abs(real(value)) < 700)) throw new NotSimulated('math.exp near the limits of a float');
    charge(STEPS_PER_SERIES);
    return exponential(real(value));
  }),
  func('math.fabs(x, /)', 'The absolute value, as a float.', (value) => Math.abs(real(value))),
  func('math.isnan(x, /)', 'Whether it is NaN.', (value) => Number.isNaN(real(value))),
  func('math.isinf(x, /)', 'Whether it is infinite.', (value) => Math.abs(real(value)) === Infinity),
  func('math.isfinite(x, /)', 'Whether it is an ordinary number.', (value) => Number.isFinite(real(value))),
  func('math.sqrt(x, /)', 'The square root.', (value) => {
    if (real(value) < 0) throw domainError();
    return Math.sqrt(real(value));
  }),
  func('pow(x, y, /)', 'A power, as a float.', (baseValue, exponentValue) => {
    const [base, exponent] = [real(baseValue), real(exponentValue)];
    if ((base === 0 && exponent < 0) || (base < 0 && exponent % 1)) throw domainError();
    if (Number.isFinite(base + exponent) && !Number.isFinite(base ** exponent)) throw overflowError('math range error');
    return binary('**', base, exponent);
  }),
  func('fmod(x, y, /)', "The remainder, with the dividend's sign.", (dividend, divisor) => {
    if (real(divisor) === 0) throw domainError();
    return real(dividend) % real(divisor);
  }),
  func('gcd(*integers)', 'The greatest common divisor.', (values: Value[]) => values.map(requireInt).reduce(gcd, 0n)),
  func('lcm(*integers)', 'The least common multiple.', (values: Value[]) => values.map(requireInt).reduce(lcm, 1n)),
  func('prod(iterable, /, *, start=1)', 'The product.', (items, start) => product(eachItem(items), start)),
  func('math.factorial(n, /)', 'The product of 1 to n.', (value) => {
    if (requireInt(value) < 0n) throw valueError('factorial() not defined for negative values');
    return product(eachItem(new Range(1n, requireInt(value) + 1n, 1n)), 1n);
  }),
  func('isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)', 'Whether two numbers are near.', (...args) => {
    const [a, b, relative, fixed] = args.map(real);
    const tolerance = Math.max(relative * Math.max(Math.abs(a), Math.abs(b)), fixed);
    return a === b || (Number.isFinite(a - b) && Math.abs(a - b) <= tolerance);
  }),
]);
