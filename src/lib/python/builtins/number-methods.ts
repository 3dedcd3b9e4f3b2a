import { allocateText } from '../budget';
import { truthy } from '../compare';
import { overflowError, valueError } from '../errors';
import { absolute, bitLength, toRatio } from '../numbers';
import { floatRepr, isNegative } from '../text/number-text';
import { defineType, func, method, property, type Member } from '../type';
import { asInt, type Value } from '../value';
import { Bytes, bytesFromHex, bytesFromItems, toHex } from './bytes';
import { Tuple } from './tuple';

const intOf = (self: Value) => asInt(self)!;

function inByteOrder(data: string, order: string): string {
  if (order !== 'big' && order !== 'little') throw valueError("byteorder must be either 'little' or 'big'");
  return order === 'big' ? data : [...data].reverse().join('');
}

function intToBytes(self: Value, size: number, order: string, signed: Value): Bytes {
  const value = intOf(self);
  inByteOrder('', order);
  if (size < 0) throw valueError('length argument must be non-negative');
  if (value < 0n && !truthy(signed)) throw overflowError("can't convert negative int to unsigned");
  allocateText(size * 16);
  const fitted = truthy(signed) ? BigInt.asIntN(size * 8, value) : BigInt.asUintN(size * 8, value);
  if (fitted !== value) throw overflowError('int too big to convert');
  const hex =
    size === 0
      ? ''
      : BigInt.asUintN(size * 8, value)
          .toString(16)
          .padStart(size * 2, '0');
  return new Bytes(inByteOrder(bytesFromHex(hex), order));
}

export const intMembers = (): Member[] => [
  property('real', 'The number itself.', intOf),
  property('imag', 'Zero.', () => 0n),
  property('numerator', 'The number itself.', intOf),
  property('denominator', 'One.', () => 1n),
  method('int.conjugate()', 'The number itself.', intOf),
  method('int.bit_length()', 'How many binary digits it has.', (self) => BigInt(bitLength(intOf(self)))),
  method('int.bit_count()', 'How many of its binary digits are 1.', (self) =>
    BigInt(absolute(intOf(self)).toString(2).replaceAll('0', '').length),
  ),
  method('int.is_integer()', 'True.', () => true),
  method('int.as_integer_ratio()', 'The number over 1.', (self) => new Tuple([intOf(self), 1n])),
  {
    ...method("to_bytes(length: int = 1, byteorder: str = 'big', *, signed=False)", 'The number as bytes.', intToBytes),
    legacy: method('to_bytes(length: int, byteorder: str, *, signed=False)', 'The number as bytes.', intToBytes),
  },
  func(
    "from_bytes(bytes, byteorder: str = 'big', *, signed=False)",
    'The number that bytes spell.',
    (bytes, order: string, signed) => {
      const data = inByteOrder(bytesFromItems(bytes), order);
      const value = BigInt(`0x0${toHex(data)}`);
      return truthy(signed) ? BigInt.asIntN(data.length * 8, value) : value;
    },
  ),
];

export const intType = defineType('int', intMembers);
export const boolType = defineType('bool', intMembers);

function floatHex(value: number): string {
  if (!Number.isFinite(value)) return floatRepr(value);
  const sign = isNegative(value) ? '-' : '';
  if (value === 0) return `${sign}0x0.0p+0`;
  const bits = new BigUint64Array(Float64Array.of(Math.abs(value)).buffer)[0];
  const biased = Number(bits >> 52n);
  const [fraction, exponent] = [BigInt.asUintN(52, bits).toString(16).padStart(13, '0'), Math.max(biased, 1) - 1023];
  return `${sign}0x${biased ? 1 : 0}.${fraction}p${exponent < 0 ? '' : '+'}${exponent}`;
}

export const floatType = defineType<number>('float', () => [
  property('real', 'The number itself.', (self) => self),
  property('imag', 'Zero.', () => 0),
  method('conjugate()', 'The number itself.', (self) => self),
  method('is_integer()', 'Whether it has no fraction.', (self) => Number.isInteger(self)),
  method('as_integer_ratio()', 'The exact fraction that it is.', (self) => new Tuple(toRatio(self))),
  method('hex()', 'The number in hexadecimal.', floatHex),
]);
