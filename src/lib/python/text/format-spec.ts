import { refuseMarks } from '../placeholders/marks';
import { typeName } from '../attributes';
import { checkTextSize } from '../budget';
import { overflowError, typeError, valueError } from '../errors';
import { absolute, widen } from '../numbers';
import { str } from '../repr';
import { asNumber, plain, PyObject, type Value } from '../value';
import { codePointLength, fromCodePoint, pad, substring } from './code-points';
import { floatDigits, floatRepr, intRepr, isNegative } from './number-text';
import { isPython36 } from '../runtime';

export interface FormatSpec {
  fill?: string;
  align?: string;
  sign?: string;
  coerceZero?: boolean;
  alternate?: boolean;
  zero?: boolean;
  width: number;
  grouping?: string;
  precision?: number;
  type: string;
}

function parseSpec(text: string, value: Value): FormatSpec {
  const [, fill, align, sign, z, hash, zero, width, grouping, point, precision, type] =
    /^(?:(.)?([<>=^]))?([-+ ])?(z)?(#)?(0)?(\d*)([,_]{0,2})(\.)?(\d*)(.*)$/su.exec(text)!;
  if (grouping === ',_' || grouping === '_,') throw valueError("Cannot specify both ',' and '_'.");
  if (grouping.length > 1) throw valueError(`Cannot specify '${grouping[0]}' with '${grouping[0]}'.`);
  if (point && !precision) throw valueError('Format specifier missing precision');
  if (codePointLength(type) > 1 || (precision && !point)) {
    throw valueError(`Invalid format specifier '${text}' for object of type '${typeName(value)}'`);
  }
  const effectiveType = type || (typeof plain(value) === 'string' ? 's' : 'g');
  if (grouping && !(grouping === ',' ? 'deEfFgG%' : 'deEfFgG%boxX').includes(effectiveType)) {
    throw valueError(`Cannot specify '${grouping}' with '${effectiveType}'.`);
  }
  const flags = { coerceZero: !!z, alternate: !!hash, zero: !!zero };
  return {
    fill,
    align,
    sign,
    ...flags,
    width: Number(width),
    grouping,
    precision: point ? Number(precision) : undefined,
    type,
  };
}

function group(digits: string, separator: string, size: number, minimumWidth: number): string {
  checkTextSize(minimumWidth);
  const padded = digits.padStart(minimumWidth - Math.floor((minimumWidth - 1) / (size + 1)), '0');
  const groups: string[] = [];
  for (let end = padded.length; end > 0; end -= size) groups.push(padded.slice(Math.max(end - size, 0), end));
  return groups.reverse().join(separator);
}

/** Lays out a number's sign, prefix, whole digits and the rest within the spec's width. */
export function layOutNumber(negative: boolean, prefix: string, whole: string, rest: string, spec: FormatSpec): string {
  const lead = (negative ? '-' : spec.sign === '+' || spec.sign === ' ' ? spec.sign : '') + prefix;
  const fill = spec.fill ?? (spec.zero ? '0' : ' ');
  const align = spec.align ?? (spec.zero ? '=' : '>');
  if (spec.grouping && whole) {
    const width = fill === '0' && align === '=' ? spec.width - lead.length - rest.length : 0;
    whole = group(whole, spec.grouping, /[boxX]/.test(spec.type) ? 4 : 3, width);
  }
  if (align === '=') return lead + pad(whole + rest, spec.width - lead.length, '>', fill);
  return pad(lead + whole + rest, spec.width, align as '<' | '>' | '^', fill);
}

const unknownCode = (type: string, value: Value) =>
  valueError(`Unknown format code '${type}' for object of type '${typeName(value)}'`);

export function formatFloat(value: number, spec: FormatSpec): string {
  const style = { '%': 'f', n: 'g' }[spec.type] ?? spec.type.toLowerCase();
  const scaled = spec.type === '%' ? value * 100 : value;
  let digits =
    style === '' && spec.precision === undefined
      ? floatRepr(Math.abs(value)).replace(/^\d(?=e)/, spec.alternate ? '$&.' : '$&')
      : floatDigits(scaled, style, spec.precision ?? 6, !!spec.alternate);
  if (/[EFG]/.test(spec.type)) digits = digits.toUpperCase();
  const whole = /^\d*/.exec(digits)![0];
  const negative = isNegative(value) && !(spec.coerceZero && Number(digits) === 0);
  return layOutNumber(negative, '', whole, digits.slice(whole.length) + (spec.type === '%' ? '%' : ''), spec);
}

export function characterOf(code: bigint): string {
  if (code < 0n || code > 0x10ffffn) throw overflowError('%c arg not in range(0x110000)');
  return fromCodePoint(Number(code));
}

export function formatInteger(value: bigint, spec: FormatSpec): string {
  const radix = { b: 2, o: 8, x: 16, X: 16 }[spec.type];
  const digits = radix ? absolute(value).toString(radix) : intRepr(absolute(value));
  const whole = pad(spec.type === 'X' ? digits.toUpperCase() : digits, spec.precision ?? 0, '>', '0');
  return layOutNumber(value < 0n, radix && spec.alternate ? `0${spec.type}` : '', whole, '', spec);
}

function formatNumber(number: bigint | number, spec: FormatSpec, original: Value): string {
  const isFloatStyle = /[eEfFgG%]/.test(spec.type);
  if (typeof number === 'number' || isFloatStyle) {
    if (!isFloatStyle && !/^n?$/.test(spec.type)) throw unknownCode(spec.type, original);
    return formatFloat(widen(number), spec);
  }
  if (!/^[bcdnoxX]?$/.test(spec.type)) throw unknownCode(spec.type, original);
  if (spec.precision !== undefined) throw valueError('Precision not allowed in integer format specifier');
  if (spec.coerceZero) throw valueError('Negative zero coercion (z) not allowed in integer format specifier');
  if (spec.type !== 'c') return formatInteger(number, spec);
  if (spec.sign) throw valueError("Sign not allowed with integer format specifier 'c'");
  if (spec.alternate) throw valueError("Alternate form (#) not allowed with integer format specifier 'c'");
  return layOutNumber(false, '', '', characterOf(number), spec);
}

function formatText(text: string, spec: FormatSpec, original: Value): string {
  refuseMarks(text);
  if (spec.type && spec.type !== 's') throw unknownCode(spec.type, original);
  const refused =
    (spec.sign && (spec.sign === ' ' ? 'Space' : 'Sign')) ||
    (spec.coerceZero && 'Negative zero coercion (z)') ||
    (spec.alternate && 'Alternate form (#)') ||
    ((spec.align === '=' || (spec.zero && !spec.align && isPython36())) && "'=' alignment");
  if (refused) throw valueError(`${refused} not allowed in string format specifier`);
  const align = (spec.align ?? '<') as '<' | '>' | '^';
  return pad(substring(text, 0, spec.precision), spec.width, align, spec.fill ?? (spec.zero ? '0' : ' '));
}

/** Python's `format(value, spec)`. */
export function formatValue(value: Value, spec: string): string {
  if (value instanceof PyObject && value.format) return value.format(spec);
  if (spec === '') return str(value);
  const inner = asNumber(value) ?? plain(value);
  if (typeof inner === 'string') return formatText(inner, parseSpec(spec, value), value);
  if (typeof inner === 'bigint' || typeof inner === 'number') return formatNumber(inner, parseSpec(spec, value), value);
  throw typeError(`unsupported format string passed to ${typeName(value)}.__format__`);
}
