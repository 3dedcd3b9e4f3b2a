import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { base32 } from '@scure/base';
import { className } from '../attributes';
import { charge } from '../budget';
import { Bytes, bytesFromHex, dataOf, toHex } from '../builtins/bytes';
import { Module } from '../callable';
import { NotSimulated, PyError, typeError, valueError } from '../errors';
import { uuidModule } from './uuid';
import { onDemand } from '../on-demand';
import { concatenate } from '../operators';
import { isPython36 } from '../runtime';
import { toByteArray } from '../text/codecs';
import { defineType, func, method, property } from '../type';
import { asString, PyObject, type Value } from '../value';

const yaml = onDemand(() => import('./yaml'));

function encodedText(value: Value): string {
  const text = value instanceof Bytes ? value.data : asString(value);
  if (text === undefined)
    throw typeError(`argument should be a bytes-like object or ASCII string, not '${className(value)}'`);
  if (!(value instanceof Bytes) && /\P{ASCII}/u.test(text))
    throw valueError('string argument should contain only ASCII characters');
  return text;
}

function decodeBase64(text: string): Bytes {
  // Python skips whatever is not of the alphabet.
  const [, digits, padding, rest] = /^([^=]*)(=*)(.*)$/s.exec(text.replace(/[^A-Za-z\d+/=]/g, ''))!;
  if (rest || digits.length % 4 === 1) throw new NotSimulated('decoding this malformed base64');
  if (padding.length < (4 - (digits.length % 4)) % 4) throw new PyError('Error', 'Incorrect padding');
  return new Bytes(atob(digits));
}

const base64Module = new Module('base64', () => [
  ...['b64', 'standard_b64', 'urlsafe_b64'].flatMap((name) => {
    const [plus, slash] = name.startsWith('url') ? '-_' : '+/';
    return [
      func(
        `def ${name}encode(s)`,
        'Bytes in base64.',
        (data) => new Bytes(btoa(dataOf(data)).replaceAll('+', plus).replaceAll('/', slash)),
      ),
      func(`def ${name}decode(s)`, 'The bytes that base64 spells.', (text) =>
        decodeBase64(encodedText(text).replaceAll(plus, '+').replaceAll(slash, '/')),
      ),
    ];
  }),
  func('def b32encode(s)', 'Bytes in base32.', (data) => new Bytes(base32.encode(toByteArray(dataOf(data))))),
  func('def b16encode(s)', 'Bytes in hexadecimal.', (data) => new Bytes(toHex(dataOf(data)).toUpperCase())),
]);

const ALGORITHMS = new Map(Object.entries({ md5, sha1, sha224, sha256, sha384, sha512 }));

class Hash extends PyObject {
  readonly type = hashType;
  #data = '';

  constructor(readonly name: string) {
    super();
  }

  update(data: Value): this {
    if (asString(data) !== undefined)
      throw typeError(`${isPython36() ? 'Unicode-objects' : 'Strings'} must be encoded before hashing`);
    if (!(data instanceof Bytes)) throw typeError('object supporting the buffer API required');
    this.#data = concatenate(this.#data, data.data);
    return this;
  }

  get hex(): string {
    charge(20 + this.#data.length);
    return bytesToHex(ALGORITHMS.get(this.name)!(toByteArray(this.#data)));
  }
}

const hashType = defineType<Hash>('HASH', () => [
  method('update(obj, /)', 'Adds bytes.', (self, data) => (self.update(data), null)),
  method('hexdigest()', 'The hash in hexadecimal.', (self) => self.hex),
  method('digest()', 'The hash as bytes.', (self) => new Bytes(bytesFromHex(self.hex))),
  property('name', "The algorithm's name.", (self) => self.name),
  property('digest_size', "The hash's length in bytes.", (self) => BigInt(self.hex.length / 2)),
]);

const hashlibModule = new Module('hashlib', () => [
  ...Array.from(ALGORITHMS.keys(), (name) =>
    func(`${name}(string=b'', *, usedforsecurity=True)`, 'A hash.', (data) => new Hash(name).update(data)),
  ),
  func("def new(name: str, data=b'', *, usedforsecurity=True)", 'A hash by its name.', (name: string, data) => {
    if (!ALGORITHMS.has(name.toLowerCase())) throw new NotSimulated(`the hash ${name}`);
    return new Hash(name.toLowerCase()).update(data);
  }),
]);

export const MODULES = {
  base64: () => base64Module,
  hashlib: () => hashlibModule,
  uuid: () => uuidModule,
  yaml: () => yaml().yamlModule,
};
