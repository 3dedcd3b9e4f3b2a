import { base32 } from '@scure/base';
import { className } from '../attributes';
import { Bytes, dataOf, toHex } from '../builtins/bytes';
import { Module } from '../callable';
import { NotSimulated, PyError, typeError, valueError } from '../errors';
import { toByteArray } from '../text/codecs';
import { func } from '../type';
import { asString, type Value } from '../value';
import { chargedByCharacter } from './arguments';

function encodedText(value: Value): string {
  const text = value instanceof Bytes ? value.data : asString(value);
  if (text === undefined)
    throw typeError(`argument should be a bytes-like object or ASCII string, not '${className(value)}'`);
  if (!(value instanceof Bytes) && /\P{ASCII}/u.test(text))
    throw valueError('string argument should contain only ASCII characters');
  return chargedByCharacter(text, 0.1);
}

function decodeBase64(text: string): Bytes {
  // Python skips whatever is not of the alphabet.
  const [, digits, padding, rest] = /^([^=]*)(=*)(.*)$/s.exec(text.replace(/[^A-Za-z\d+/=]/g, ''))!;
  if (rest || digits.length % 4 === 1) throw new NotSimulated('decoding this malformed base64');
  if (padding.length < (4 - (digits.length % 4)) % 4) throw new PyError('Error', 'Incorrect padding');
  return new Bytes(atob(digits));
}

export const base64Module = new Module('base64', () => [
  ...['b64', 'standard_b64', 'urlsafe_b64'].flatMap((name) => {
    const [plus, slash] = name.startsWith('url') ? '-_' : '+/';
    return [
      func(
        `def ${name}encode(s)`,
        'Bytes in base64.',
        (data) =>
          new Bytes(
            btoa(chargedByCharacter(dataOf(data), 0.1))
              .replaceAll('+', plus)
              .replaceAll('/', slash),
          ),
      ),
      func(`def ${name}decode(s)`, 'The bytes that base64 spells.', (text) =>
        decodeBase64(encodedText(text).replaceAll(plus, '+').replaceAll(slash, '/')),
      ),
    ];
  }),
  func(
    'def b32encode(s)',
    'Bytes in base32.',
    (data) => new Bytes(base32.encode(toByteArray(chargedByCharacter(dataOf(data), 4)))),
  ),
  func(
    'def b16encode(s)',
    'Bytes in hexadecimal.',
    (data) => new Bytes(toHex(chargedByCharacter(dataOf(data), 2)).toUpperCase()),
  ),
]);
