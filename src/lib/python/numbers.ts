import { refuseMarks } from './placeholders/marks';
import { typeName } from './attributes';
import { Bytes } from './builtins/bytes';
import { overflowError, typeError, valueError } from './errors';
import { repr } from './repr';
import { isPython36 } from './runtime';
import { strip } from './text/code-points';
import { checkDigitCount } from './text/number-text';
import { asInt, asNumber, asString, PyObject, type Value } from './value';

export const absolute = (value: bigint) => (value < 0n ? -value : value);
export const bitLength = (value: bigint) => (value === 0n ? 0 : absolute(value).toString(2).length);

export function floorDivide(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  return dividend < 0n !== divisor < 0n && quotient * divisor !== dividend ? quotient - 1n : quotient;
}

export const floorModulo = (dividend: bigint, divisor: bigint) => dividend - floorDivide(dividend, divisor) * divisor;
export const modulo = (dividend: number, divisor: number) => ((dividend % divisor) + divisor) % divisor;

/** The nearest integer to a quotient, the even one on a tie. */
export function roundDivide(dividend: bigint, divisor: bigint): bigint {
  const quotient = floorDivide(dividend, divisor);
  const excess = absolute(2n * (dividend - quotient * divisor)) - absolute(divisor);
  return excess > 0n || (excess === 0n && quotient % 2n !== 0n) ? quotient + 1n : quotient;
}

/** A number as an exact fraction in lowest terms. */
export function toRatio(value: bigint | number): [numerator: bigint, denominator: bigint] {
  if (typeof value === 'bigint') return [value, 1n];
  if (Number.isNaN(value)) throw valueError('cannot convert NaN to integer ratio');
  if (!Number.isFinite(value)) throw overflowError('cannot convert Infinity to integer ratio');
  let doublings = 0n;
  for (; !Number.isInteger(value); doublings++) value *= 2;
  return [BigInt(value), 1n << doublings];
}

/** The float nearest to a fraction. */
export function fromRatio(numerator: bigint, denominator: bigint): number {
  const sign = numerator < 0n !== denominator < 0n ? -1 : 1;
  const [top, bottom] = [absolute(numerator), absolute(denominator)];
  if (top <= Number.MAX_SAFE_INTEGER && bottom <= Number.MAX_SAFE_INTEGER) return (sign * Number(top)) / Number(bottom);
  const scaled = (shift: number): [bigint, bigint] =>
    shift >= 0 ? [top << BigInt(shift), bottom] : [top, bottom << BigInt(-shift)];
  let shift = 53 - bitLength(top) + bitLength(bottom);
  if (bitLength(floorDivide(...scaled(shift))) > 53) shift--;
  shift = Math.min(shift, 1074);
  const half = Math.trunc(shift / 2);
  return sign * Number(roundDivide(...scaled(shift))) * 2 ** -half * 2 ** (half - shift);
}

/** `value × 10^digits`, rounded exactly. */
export function scaleAndRound(value: bigint | number, digits: number): bigint {
  const [numerator, denominator] = toRatio(value);
  const scale = 10n ** BigInt(Math.abs(digits));
  return digits >= 0 ? roundDivide(numerator * scale, denominator) : roundDivide(numerator, denominator * scale);
}

export function widen(value: bigint | number): number {
  const float = Number(value);
  if (typeof value === 'bigint' && !Number.isFinite(float)) throw overflowError('int too large to convert to float');
  return float;
}

export function truncate(value: bigint | number): bigint {
  if (typeof value === 'bigint') return value;
  if (Number.isNaN(value)) throw valueError('cannot convert float NaN to integer');
  if (!Number.isFinite(value)) throw overflowError('cannot convert float infinity to integer');
  return BigInt(Math.trunc(value));
}

/** `operator.index` */
export function requireInt(value: Value): bigint {
  const index = asInt(value);
  if (index === undefined) throw typeError(`'${typeName(value)}' object cannot be interpreted as an integer`);
  return index;
}

export function toIndex(value: Value): number {
  const index = requireInt(value);
  if (absolute(index) >= 2n ** 63n) throw overflowError('Python int too large to convert to C ssize_t');
  return Number(index);
}

/** A float argument of a function written in C. */
export function requireReal(value: Value): bigint | number {
  const number = asNumber(value) ?? (value instanceof PyObject ? value.toNumber?.('float') : undefined);
  if (number === undefined) throw typeError(`must be real number, not ${typeName(value)}`);
  return number as bigint | number;
}

export function round(value: Value, places: Value): Value {
  const number = asNumber(value);
  if (number === undefined) throw typeError(`type ${typeName(value)} doesn't define __round__ method`);
  if (places === null) return Number.isFinite(number) ? scaleAndRound(number, 0) : truncate(number);
  const digits = Math.max(Math.min(Number(requireInt(places)), 400), -40_000);
  if (typeof number === 'bigint') return digits >= 0 ? number : scaleAndRound(number, digits) * 10n ** BigInt(-digits);
  if (!Number.isFinite(number)) return number;
  const rounded = Number(`${scaleAndRound(number, digits)}e${-digits}`);
  return rounded === 0 ? number * 0 : rounded;
}

function asciiDigits(text: string): string {
  return strip(text).replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    // Each script's digits stand in order, so a digit's value is the count of those before it.
    let count = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0)! - count - 1))) count++;
    return String(count % 10);
  });
}

const PREFIX_BASES = new Map(Object.entries({ '0x': 16, '0o': 8, '0b': 2 }));

export function parseInteger(text: string, base = 10): bigint | undefined {
  const [, sign, body] = /^([+-]?)(.*)$/s.exec(asciiDigits(text).toLowerCase())!;
  const prefixBase = PREFIX_BASES.get(body.slice(0, 2));
  const prefixed = prefixBase !== undefined && (base === 0 || base === prefixBase);
  if (base === 0 && !prefixed && /^0.*[1-9]/.test(body)) return undefined;
  const radix = prefixed ? prefixBase : base || 10;
  const grouped = prefixed ? body.slice(2).replace(/^_/, '') : body;
  if (/^$|^_|_$|__|[^0-9a-z_]/.test(grouped)) return undefined;
  const digits = [...grouped.replaceAll('_', '')].map((digit) => parseInt(digit, radix));
  if (digits.some(Number.isNaN)) return undefined;
  checkDigitCount(digits.length, radix);
  const magnitude = digits.reduce((total, digit) => total * BigInt(radix) + BigInt(digit), 0n);
  return sign === '-' ? -magnitude : magnitude;
}

export function parseFloatText(text: string): number | undefined {
  const body = asciiDigits(text)
    .toLowerCase()
    .replace(/(?<=\d)_(?=\d)/g, '');
  if (/^[+-]?nan$/.test(body)) return NaN;
  if (/^[+-]?inf(inity)?$/.test(body)) return body[0] === '-' ? -Infinity : Infinity;
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(body) ? Number(body) : undefined;
}

const textOf = (value: Value) => (value instanceof Bytes ? value.data : asString(value));

/** `int(value)` */
export function toInt(value: Value, base = 10): bigint {
  if (value instanceof PyObject && value.toNumber) return value.toNumber('int') as bigint;
  const number = asNumber(value);
  if (number !== undefined) return truncate(number);
  const text = textOf(value);
  refuseMarks(text ?? '');
  if (text === undefined) {
    const kind = isPython36() ? 'number' : 'real number';
    throw typeError(`int() argument must be a string, a bytes-like object or a ${kind}, not '${typeName(value)}'`);
  }
  if (base !== 0 && (base < 2 || base > 36)) throw valueError('int() base must be >= 2 and <= 36, or 0');
  const parsed = parseInteger(text, base);
  if (parsed === undefined)
    throw valueError(`invalid literal for int() with base ${base}: ${repr(value).slice(0, 200)}`);
  return parsed;
}

/** `float(value)` */
export function toFloat(value: Value): number {
  const number = asNumber(value) ?? (value instanceof PyObject ? value.toNumber?.('float') : undefined);
  if (number !== undefined) return widen(number as bigint | number);
  const text = textOf(value);
  refuseMarks(text ?? '');
  if (text === undefined)
    throw typeError(`float() argument must be a string or a real number, not '${typeName(value)}'`);
  const parsed = parseFloatText(text);
  if (parsed === undefined) throw valueError(`could not convert string to float: ${repr(value)}`);
  return parsed;
}
