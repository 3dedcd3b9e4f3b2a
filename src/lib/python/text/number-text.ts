import { checkIntegerBits, checkTextSize } from '../budget';
import { valueError } from '../errors';
import { scaleAndRound } from '../numbers';
import { isPython36 } from '../runtime';
import { repeatText } from './code-points';

const MAX_DIGITS = 4300;
const TOO_MANY_DIGITS = `Exceeds the limit (${MAX_DIGITS} digits) for integer string conversion`;
const HOW_TO_RAISE = 'use sys.set_int_max_str_digits() to increase the limit';

export function checkDigitCount(count: number, radix: number): void {
  if (count > MAX_DIGITS && !Number.isInteger(Math.log2(radix)) && !isPython36()) {
    throw valueError(`${TOO_MANY_DIGITS}: value has ${count} digits; ${HOW_TO_RAISE}`);
  }
  checkIntegerBits(count * Math.log2(radix));
}

export function intRepr(value: bigint): string {
  // Small numbers print much faster as floats.
  const small = Number(value);
  if (Number.isSafeInteger(small)) return `${small}`;
  const text = String(value);
  if (text.length > MAX_DIGITS + Number(value < 0n) && !isPython36())
    throw valueError(`${TOO_MANY_DIGITS}; ${HOW_TO_RAISE}`);
  return text;
}

export const isNegative = (value: bigint | number) => value < 0 || Object.is(value, -0);
export const zeroPadded = (value: bigint | number | string, width = 2) => String(value).padStart(width, '0');

const exponentSuffix = (exponent: number) => `e${exponent < 0 ? '-' : '+'}${zeroPadded(Math.abs(exponent))}`;

export function floatRepr(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
  if (value === 0) return isNegative(value) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size >= 1e-4 && size < 1e16) return Number.isInteger(value) ? `${value}.0` : String(value);
  const [mantissa, exponent] = value.toExponential().split('e');
  return mantissa + exponentSuffix(Number(exponent));
}

// No float has more digits than this; the rest are zeros.
const EXACT_DIGITS = 1100;

function fixed(magnitude: number, places: number): string {
  const exact = Math.min(places, EXACT_DIGITS);
  const digits = zeroPadded(scaleAndRound(magnitude, exact), exact + 1);
  return places === 0 ? digits : `${digits.slice(0, -exact)}.${digits.slice(-exact)}${repeatText('0', places - exact)}`;
}

function scientific(magnitude: number, places: number): [mantissa: string, exponent: number] {
  const exact = Math.min(places, EXACT_DIGITS);
  let exponent = Number(magnitude.toExponential(30).split('e')[1]);
  let digits = zeroPadded(scaleAndRound(magnitude, exact - exponent), exact + 1);
  if (digits.length > exact + 1) [digits, exponent] = [digits.slice(0, -1), exponent + 1];
  return [places === 0 ? digits : `${digits[0]}.${digits.slice(1)}${repeatText('0', places - exact)}`, exponent];
}

/** A float's digits without its sign, in the style `e`, `f` or `g`; the empty style is `g` that keeps a `.0`. */
export function floatDigits(value: number, style: string, precision: number, alternate: boolean): string {
  checkTextSize(precision);
  const magnitude = Math.abs(value);
  if (!Number.isFinite(value)) return floatRepr(magnitude);
  const point = (digits: string) => (alternate && !digits.includes('.') ? `${digits}.` : digits);
  if (style === 'f') return point(fixed(magnitude, precision));
  const places = style === 'e' ? precision : Math.max(precision, 1) - 1;
  const [mantissa, exponent] = scientific(magnitude, places);
  if (style === 'e') return point(mantissa) + exponentSuffix(exponent);
  const trim = (digits: string) =>
    alternate || !digits.includes('.') ? point(digits) : digits.replace(/(?<!0)0+$/, '').replace(/\.$/, '');
  if (exponent < -4 || exponent > places - Number(style === '')) return trim(mantissa) + exponentSuffix(exponent);
  const digits = trim(fixed(magnitude, places - exponent));
  return style === '' && !digits.includes('.') ? `${digits}.0` : digits;
}
