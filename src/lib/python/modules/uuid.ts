import { md5, sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { getAttribute } from '../attributes';
import { charge } from '../budget';
import { Bytes, bytesFromHex, toHex } from '../builtins/bytes';
import { Tuple } from '../builtins/tuple';
import { Module, PyClass } from '../callable';
import { compareNumbers, taggedKey } from '../compare';
import { NotSimulated, typeError, valueError } from '../errors';
import { requireInt, toInt } from '../numbers';
import { binary } from '../operators';
import { runtime } from '../runtime';
import { encode, toByteArray } from '../text/codecs';
import { defineType, func, property } from '../type';
import { asString, PyObject, type Value } from '../value';

class Uuid extends PyObject {
  readonly type = uuidType;
  readonly hex: string;

  constructor(readonly value: bigint) {
    super();
    this.hex = value.toString(16).padStart(32, '0');
  }

  bits = (start: number, count: number) => BigInt.asUintN(count, this.value >> BigInt(128 - start - count));
  str = () => this.hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  repr = () => `UUID('${this.str()}')`;
  hash = () => taggedKey('uuid', this.hex);
  equals = (other: Value) => (other instanceof Uuid ? this.value === other.value : undefined);
  compare = (other: Value) => (other instanceof Uuid ? compareNumbers(this.value, other.value) : undefined);

  toNumber(kind: 'int' | 'float') {
    if (kind === 'float') throw typeError("float() argument must be a string or a real number, not 'UUID'");
    return this.value;
  }
}

const FIELDS = {
  time_low: [0, 32],
  time_mid: [32, 16],
  time_hi_version: [48, 16],
  clock_seq_hi_variant: [64, 8],
  clock_seq_low: [72, 8],
  node: [80, 48],
} as const;
const RFC_4122 = 'specified in RFC 4122';

function variantOf(self: Uuid): string {
  const bits = self.bits(64, 3);
  if (bits < 4n) return 'reserved for NCS compatibility';
  return bits < 6n ? RFC_4122 : bits === 6n ? 'reserved for Microsoft compatibility' : 'reserved for future definition';
}

const uuidType = defineType<Uuid>('UUID', () => [
  property('hex', 'Its 32 hexadecimal digits.', (self) => self.hex),
  property('int', 'As an integer.', (self) => self.value),
  property('bytes', 'Its 16 bytes.', (self) => new Bytes(bytesFromHex(self.hex))),
  property('urn', 'As a URN.', (self) => `urn:uuid:${self.str()}`),
  property('variant', 'Which layout it follows.', variantOf),
  property('version', 'How it was made: 1 to 5.', (self) => (variantOf(self) === RFC_4122 ? self.bits(48, 4) : null)),
  property(
    'fields',
    'Its six fields.',
    (self) => new Tuple(Object.values(FIELDS).map(([start, count]) => self.bits(start, count))),
  ),
  ...Object.entries(FIELDS).map(([name, [start, count]]) =>
    property<Uuid>(name, `${count} of its bits, as an integer.`, (self) => self.bits(start, count)),
  ),
]);

function withVersion(value: bigint, version: bigint): Uuid {
  return new Uuid((value & ~(0xfn << 76n) & ~(3n << 62n)) | (version << 76n) | (2n << 62n));
}

function construct(hex: Value, bytes: Value, littleEndian: Value, fields: Value, integer: Value, version: Value): Uuid {
  if ([hex, bytes, littleEndian, fields, integer].filter((form) => form !== null).length !== 1) {
    throw typeError('one of the hex, bytes, bytes_le, fields, or int arguments must be given');
  }
  let value: bigint;
  if (hex !== null) {
    const digits = (asString(hex) ?? String(getAttribute(hex, 'replace')))
      .replace(/urn:|uuid:|-/g, '')
      .replace(/^[{}]+|[{}]+$/g, '');
    if (digits.length !== 32) throw valueError('badly formed hexadecimal UUID string');
    value = toInt(digits, 16);
  } else if (bytes instanceof Bytes) {
    if (bytes.data.length !== 16) throw valueError('bytes is not a 16-char string');
    value = BigInt(`0x${toHex(bytes.data)}`);
  } else if (typeof integer === 'bigint') value = integer;
  else throw new NotSimulated('this way of making a UUID');
  if (BigInt.asUintN(128, value) !== value) throw valueError('int is out of range (need a 128-bit value)');
  if (version !== null && (requireInt(version) < 1n || requireInt(version) > 5n))
    throw valueError('illegal version number');
  return version === null ? new Uuid(value) : withVersion(value, requireInt(version));
}

const fromName = (hash: typeof md5 | typeof sha1, version: bigint) => (namespace: Value, name: Value) => {
  const text = asString(name);
  const { data } = binary(
    '+',
    getAttribute(namespace, 'bytes'),
    text === undefined ? name : new Bytes(encode(text)),
  ) as Bytes;
  charge(120 + data.length * 4);
  const digest = hash(toByteArray(data));
  return withVersion(BigInt(`0x${bytesToHex(digest).slice(0, 32)}`), version);
};

function randomUuid(): Uuid {
  charge(40);
  const words = Array.from({ length: 4 }, () => BigInt(Math.floor(runtime.random() * 2 ** 32)));
  return withVersion(
    words.reduce((value, word) => (value << 32n) | word),
    4n,
  );
}

export const uuidModule = new Module('uuid', () => [
  func('def uuid4()', 'A random UUID.', randomUuid),
  func('def uuid3(namespace, name)', 'The UUID of a name, by MD5.', fromName(md5, 3n)),
  func('def uuid5(namespace, name)', 'The UUID of a name, by SHA-1.', fromName(sha1, 5n)),
  property(
    'UUID',
    'Makes a UUID from its digits.',
    () =>
      new PyClass(
        () => uuidType,
        func(
          'def UUID.__init__(self, hex=None, bytes=None, bytes_le=None, fields=None, int=None, version=None)',
          'A UUID.',
          construct,
        ),
      ),
  ),
  property('RFC_4122', 'The usual variant.', () => RFC_4122),
  ...Object.entries({ DNS: 0, URL: 1, OID: 2, X500: 4 }).map(([name, digit]) =>
    property(
      `NAMESPACE_${name}`,
      `The namespace for ${name} names.`,
      () => new Uuid(BigInt(`0x6ba7b81${digit}9dad11d180b400c04fd430c8`)),
    ),
  ),
]);
