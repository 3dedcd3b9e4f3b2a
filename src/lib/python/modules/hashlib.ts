import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { charge } from '../budget';
import { Bytes, bytesFromHex } from '../builtins/bytes';
import { Module } from '../callable';
import { NotSimulated, typeError } from '../errors';
import { Variables } from '../interpreter/variables';
import { concatenate } from '../operators';
import { str } from '../repr';
import { isPython36 } from '../runtime';
import { toByteArray } from '../text/codecs';
import { defineType, func, method, property } from '../type';
import { asString, PyObject, type Value } from '../value';

const ALGORITHMS = new Map(Object.entries({ md5, sha1, sha224, sha256, sha384, sha512 }));

class Hash extends PyObject {
  readonly type = hashType;
  readonly #state = new Variables([['data', '']]);

  constructor(readonly name: string) {
    super();
  }

  get #data(): string {
    return str(this.#state.get('data')!);
  }

  update(data: Value): this {
    if (asString(data) !== undefined)
      throw typeError(`${isPython36() ? 'Unicode-objects' : 'Strings'} must be encoded before hashing`);
    if (!(data instanceof Bytes)) throw typeError('object supporting the buffer API required');
    this.#state.set('data', concatenate(this.#data, data.data));
    return this;
  }

  get hex(): string {
    charge(120 + this.#data.length);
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

export const hashlibModule = new Module('hashlib', () => [
  ...Array.from(ALGORITHMS.keys(), (name) =>
    func(`${name}(string=b'', *, usedforsecurity=True)`, 'A hash.', (data) => new Hash(name).update(data)),
  ),
  func("def new(name: str, data=b'', *, usedforsecurity=True)", 'A hash by its name.', (name: string, data) => {
    if (!ALGORITHMS.has(name.toLowerCase())) throw new NotSimulated(`the hash ${name}`);
    return new Hash(name.toLowerCase()).update(data);
  }),
]);
