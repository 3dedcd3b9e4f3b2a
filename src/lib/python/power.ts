import { charge, checkIntegerBits } from './budget';
import { NotSimulated, overflowError, zeroDivisionError } from './errors';
import { absolute, bitLength, fromRatio, toRatio, widen } from './numbers';

// Browsers' Math.pow may be a last digit away from C's, so powers are worked out in fixed point and rounded once.
const PRECISION = 160n;
const ONE = 1n << PRECISION;

/** The logarithm of a fixed-point number near 1. */
function logNearOne(value: bigint): bigint {
  const ratio = ((value - ONE) * ONE) / (value + ONE);
  const square = (ratio * ratio) / ONE;
  let sum = 0n;
  for (let term = ratio, divisor = 1n; term !== 0n; term = (term * square) / ONE, divisor += 2n) sum += term / divisor;
  return 2n * sum;
}

const logOfTwo = () => logNearOne(2n * ONE);

function fixedLog(value: number): bigint {
  charge(100);
  const [top, bottom] = toRatio(value);
  const [topBits, bottomBits] = [BigInt(bitLength(top)), BigInt(bitLength(bottom))];
  return logNearOne(((top * ONE) << bottomBits) / (bottom << topBits)) + (topBits - bottomBits) * logOfTwo();
}

/** e to the power of a fixed-point number times a float. */
function fixedExp(factor: bigint, exponent: number): number {
  const [numerator, denominator] = toRatio(exponent);
  const [product, unit] = [(factor * numerator) / denominator, logOfTwo()];
  const twos = product / unit;
  const rest = product - twos * unit;
  let sum = 0n;
  for (let term = ONE, divisor = 1n; term !== 0n; divisor++) {
    sum += term;
    term = (term * rest) / ONE / divisor;
  }
  return twos >= 0n ? fromRatio(sum << twos, ONE) : fromRatio(sum, ONE << -twos);
}

/** Of a finite number above zero, to base e or another. */
export const logarithm = (value: number, base?: number) => fromRatio(fixedLog(value), base ? fixedLog(base) : ONE);
export const exponential = (value: number) => (charge(100), fixedExp(ONE, value));

function floatPower(base: number, exponent: number): number {
  if (base === 1 || (base === -1 && Math.abs(exponent) === Infinity)) return 1;
  if (!Number.isFinite(base) || !Number.isFinite(exponent)) return base ** exponent;
  if (base === 0 && exponent < 0) throw zeroDivisionError('0.0 cannot be raised to a negative power');
  if (base < 0 && !Number.isInteger(exponent)) throw new NotSimulated('a power that is a complex number');
  const estimate = base ** exponent;
  if (!Number.isFinite(estimate)) throw overflowError("(34, 'Numerical result out of range')");
  if (estimate === 0) return estimate;
  if (Number.isInteger(exponent) && Math.abs(exponent) <= 64) {
    const [top, bottom] = toRatio(base).map((part) => part ** BigInt(Math.abs(exponent)));
    return exponent < 0 ? fromRatio(bottom, top) : fromRatio(top, bottom);
  }
  return Math.sign(estimate) * fixedExp(fixedLog(Math.abs(base)), exponent);
}

export function power(base: bigint | number, exponent: bigint | number): bigint | number {
  if (typeof base === 'number' || typeof exponent === 'number' || exponent < 0n) {
    return floatPower(widen(base), widen(exponent));
  }
  if (absolute(base) <= 1n) return base ** (exponent > 2n ? 2n + (exponent % 2n) : exponent);
  const bits = (bitLength(base) - 1) * Number(exponent);
  checkIntegerBits(bits);
  charge(bits / 16);
  return base ** exponent;
}
