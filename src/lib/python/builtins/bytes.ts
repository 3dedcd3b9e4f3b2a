import { typeName } from '../attributes';
import { taggedKey } from '../compare';
import { NotSimulated, typeError, valueError } from '../errors';
import { toIndex } from '../numbers';
import { quote } from '../repr';
import { isIterable, itemAt, sliceText, toList } from '../sequences';
import { compareStrings } from '../text/code-points';
import { codecs } from '../text/on-demand';
import { zeroPadded } from '../text/number-text';
import { defineType, func, method, type Member, type PyType } from '../type';
import { asInt, asString, PyObject, type BinaryOperator, type Slice, type Value } from '../value';
import { strMembers } from './str';
import { Tuple } from './tuple';

export class Bytes extends PyObject {
  /** One character a byte. */
  constructor(readonly data: string) {
    super();
  }

  get type(): PyType {
    return bytesType;
  }

  repr = () => `b${quote(this.data, /[^ -[\]-~]/g)}`;
  hash = () => taggedKey('bytes', this.data);
  len = () => this.data.length;
  iter = () => Array.from(this.data, byteValue);
  slice = (slice: Slice) => new Bytes(sliceText(this.data, slice));
  equals = (other: Value) => (other instanceof Bytes ? this.data === other.data : undefined);
  compare = (other: Value) => (other instanceof Bytes ? compareStrings(this.data, other.data) : undefined);
  contains = (item: Value): boolean =>
    this.data.includes(asInt(item) === undefined ? dataOf(item) : oneByte(item, 'byte'));

  item(key: Value) {
    const byte = itemAt(this.data, key);
    return byte === undefined ? undefined : byteValue(byte);
  }

  binary(operator: BinaryOperator, _: Value, reflected: boolean): undefined {
    if (operator === '%' && !reflected) throw new NotSimulated('% formatting of bytes');
  }
}

const byteValue = (byte: string) => BigInt(byte.charCodeAt(0));

export function dataOf(value: Value): string {
  if (value instanceof Bytes) return value.data;
  throw typeError(`a bytes-like object is required, not '${typeName(value)}'`);
}

function oneByte(value: Value, noun: string): string {
  const code = toIndex(value);
  if (code < 0 || code > 255) throw valueError(`${noun} must be in range(0, 256)`);
  return String.fromCharCode(code);
}

export function bytesFromItems(items: Value): string {
  if (asString(items) !== undefined || !isIterable(items))
    throw typeError(`cannot convert '${typeName(items)}' object to bytes`);
  return toList(items)
    .map((item) => oneByte(item, 'bytes'))
    .join('');
}

export const toHex = (data: string) => data.replace(/./gs, (byte) => zeroPadded(byte.charCodeAt(0).toString(16)));

export function bytesFromHex(hex: string): string {
  return hex.replace(
    /[\t-\r ]+|([\da-f]{2})|([\da-f]?)(?:.|$)/gis,
    (whole, pair: string | undefined, half: string | undefined, at: number) => {
      if (whole && half !== undefined)
        throw valueError(`non-hexadecimal number found in fromhex() arg at position ${at + half.length}`);
      return pair ? String.fromCharCode(parseInt(pair, 16)) : '';
    },
  );
}

// The str methods serve bytes too, once bytes that Unicode takes for letters or spaces are moved out of its way.
const PRIVATE_USE = 0xe000;
const shift = (amount: number) => (character: string) => String.fromCharCode(character.charCodeAt(0) + amount);
// eslint-disable-next-line no-control-regex -- These separators are spaces in a str but not in bytes.
const asText = (data: string) => data.replace(/[\x1c-\x1f\x80-\xff]/g, shift(PRIVATE_USE));

function toBytes(result: Value): Value {
  if (typeof result === 'string') return new Bytes(result.replace(/[\ue000-\ue0ff]/g, shift(-PRIVATE_USE)));
  if (result instanceof Tuple) return new Tuple(result.items.map(toBytes));
  return Array.isArray(result) ? result.map(toBytes) : result;
}

function sharedWithStr(member: Member<string>): Member<Bytes> {
  const argument = (value: Value, index: number): Value => {
    if (value instanceof Bytes) return asText(value.data);
    if (index === 0 && member.name === 'join') return toList(value).map((item) => asText(dataOf(item)));
    if (index === 0 && /find|index|count/.test(member.name) && asInt(value) !== undefined)
      return asText(oneByte(value, 'byte'));
    if (value instanceof Tuple) return new Tuple(value.items.map(argument));
    const wantsBytes = (member.name === 'replace' && index < 2) || member.name.startsWith('remove');
    const isDefaultFill = index === 1 && value === ' ' && member.signature!.includes('fillchar');
    return wantsBytes || (asString(value) !== undefined && !isDefaultFill) ? dataOf(value) : value;
  };
  const signature = member.signature!.replaceAll(': str', '');
  return method(signature, member.doc, (self, ...args) =>
    toBytes(member.run(asText(self.data), ...args.map(argument))),
  );
}

export const bytesType = defineType<Bytes>('bytes', () => [
  ...strMembers()
    .filter(({ name }) => !/trans|^isascii/.test(name))
    .map(sharedWithStr),
  method('isascii()', 'Whether every byte is below 128.', (self) => !/[\x80-\xff]/.test(self.data)),
  method(
    "decode(encoding: str = 'utf-8', errors: str = 'strict')",
    'The bytes as text.',
    (self, encoding: string, errors: string) => codecs().decode(self.data, encoding, errors),
  ),
  method(
    'hex(sep?: str, bytes_per_sep: int = 1)',
    'Two hexadecimal digits a byte.',
    (self, separator?: string, size?: number) => {
      if (separator !== undefined && separator.length !== 1) throw valueError('sep must be length 1.');
      const hex = toHex(self.data);
      if (!separator || !size) return hex;
      const step = Math.abs(size) * 2;
      const isBoundary = (at: number) => at > 0 && (size > 0 ? hex.length - at : at) % step === 0;
      return hex.replace(/../g, (pair, at: number) => (isBoundary(at) ? separator + pair : pair));
    },
  ),
  func(
    'fromhex(string: str, /)',
    'The bytes that hexadecimal digits spell.',
    (hex: string) => new Bytes(bytesFromHex(hex)),
  ),
]);
