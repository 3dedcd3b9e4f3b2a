import { NotSimulated, PyError } from '../errors';
import { escapeCharacter } from '../repr';
import { isSurrogate, restoreSurrogate } from './code-points';
import { decodeEscapes } from './escapes';

// Bytes are strings here, one character a byte.

export const toByteArray = (data: string) => Uint8Array.from(data, (character) => character.charCodeAt(0));
const fromByteArray = (bytes: Uint8Array) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

const ALIASES = new Map(
  Object.entries({
    'utf-8': 'utf8 u8',
    'utf-8-sig': '',
    'utf-16': 'utf16',
    'utf-16-le': 'utf-16le',
    'utf-16-be': 'utf-16be',
    ascii: 'us-ascii',
    'latin-1': 'latin1 latin iso-8859-1 iso8859-1 l1',
    cp1252: 'windows-1252',
    'unicode-escape': '',
  }).flatMap(([codec, aliases]) => [codec, ...aliases.split(' ')].filter(Boolean).map((alias) => [alias, codec])),
);

/** Bytes 0x80 to 0x9f of cp1252; a space marks one that is not assigned. */
const CP1252 = '€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ';
const UTF8_MARK = '\xef\xbb\xbf';

function codecNamed(name: string): string {
  const codec = ALIASES.get(name.toLowerCase().replace(/[_ ]/g, '-'));
  if (!codec) throw new NotSimulated(`the encoding ${name}; use UTF-8, UTF-16, ASCII, Latin-1 or Windows-1252`);
  return codec;
}

function encodeCharacter(character: string, codec: string): string | undefined {
  const code = restoreSurrogate(character.codePointAt(0)!);
  if (isSurrogate(code)) return undefined;
  if (codec.startsWith('utf-8')) return code < 0x80 ? character : fromByteArray(new TextEncoder().encode(character));
  if (codec.startsWith('utf-16')) {
    const pairs = character.split('').map((unit) => [unit.charCodeAt(0) & 0xff, unit.charCodeAt(0) >> 8]);
    return String.fromCharCode(...pairs.flatMap((pair) => (codec.endsWith('be') ? pair.reverse() : pair)));
  }
  if (code < 0x80 || (code < 0x100 && (codec === 'latin-1' || (codec === 'cp1252' && code >= 0xa0)))) return character;
  return codec === 'cp1252' && CP1252.includes(character)
    ? String.fromCharCode(0x80 + CP1252.indexOf(character))
    : undefined;
}

function encodeError(all: string[], start: number, codec: string): PyError {
  let end = start;
  while (end + 1 < all.length && encodeCharacter(all[end + 1], codec) === undefined) end++;
  const place =
    end > start
      ? `characters in position ${start}-${end}`
      : `character '${escapeCharacter(all[start])}' in position ${start}`;
  const reasons = {
    ascii: 'ordinal not in range(128)',
    'latin-1': 'ordinal not in range(256)',
    cp1252: 'character maps to <undefined>',
  };
  const reason = reasons[codec as 'ascii'] ?? 'surrogates not allowed';
  return new PyError(
    'UnicodeEncodeError',
    `'${codec === 'cp1252' ? 'charmap' : codec}' codec can't encode ${place}: ${reason}`,
  );
}

export function encode(text: string, encoding = 'utf-8', errors = 'strict'): string {
  const codec = codecNamed(encoding);
  if (codec === 'unicode-escape') return text.replace(/[^ -[\]-~]/gu, escapeCharacter);
  const encoded = [...text].map((character, index, all) => {
    const bytes = encodeCharacter(character, codec);
    if (bytes !== undefined) return bytes;
    if (errors === 'strict') throw encodeError(all, index, codec);
    if (errors === 'ignore' || errors === 'replace') return errors === 'replace' ? '?' : '';
    if (errors === 'backslashreplace') return escapeCharacter(character);
    if (errors === 'xmlcharrefreplace') return `&#${character.codePointAt(0)};`;
    throw new NotSimulated(`the error handler ${errors}`);
  });
  return (codec === 'utf-16' ? '\xff\xfe' : codec === 'utf-8-sig' ? UTF8_MARK : '') + encoded.join('');
}

const CONTINUATION = '[\\x80-\\xbf]';
const UTF8_SEQUENCE = new RegExp(
  `[\\xc2-\\xdf]${CONTINUATION}?|(?:\\xe0[\\xa0-\\xbf]|\\xed[\\x80-\\x9f]|[\\xe1-\\xec\\xee\\xef]${CONTINUATION})${CONTINUATION}?` +
    `|(?:\\xf0[\\x90-\\xbf]|\\xf4[\\x80-\\x8f]|[\\xf1-\\xf3]${CONTINUATION})${CONTINUATION}{0,2}|[\\x80-\\xff]`,
  'g',
);

export function decode(data: string, encoding = 'utf-8', errors = 'strict'): string {
  const codec = codecNamed(encoding);
  const recover = (name: string, bytes: string, start: number, reason: string) => {
    if (errors === 'ignore' || errors === 'replace') return errors === 'replace' ? '\ufffd' : '';
    if (errors === 'backslashreplace') return [...bytes].map(escapeCharacter).join('');
    if (errors !== 'strict') throw new NotSimulated(`the error handler ${errors}`);
    const place =
      bytes.length > 1
        ? `bytes in position ${start}-${start + bytes.length - 1}`
        : `byte 0x${bytes.charCodeAt(0).toString(16)} in position ${start}`;
    throw new PyError('UnicodeDecodeError', `'${name}' codec can't decode ${place}: ${reason}`);
  };
  switch (codec) {
    case 'latin-1':
      return data;
    case 'unicode-escape':
      return decodeEscapes(data);
    case 'ascii':
      return data.replace(/[\x80-\xff]/g, (byte, at) => recover(codec, byte, at, 'ordinal not in range(128)'));
    case 'cp1252':
      return data.replace(
        /[\x80-\x9f]/g,
        (byte, at) =>
          CP1252[byte.charCodeAt(0) - 0x80].trim() || recover('charmap', byte, at, 'character maps to <undefined>'),
      );
    case 'utf-8':
    case 'utf-8-sig': {
      const body = codec === 'utf-8-sig' && data.startsWith(UTF8_MARK) ? data.slice(3) : data;
      return body.replace(UTF8_SEQUENCE, (bytes, at: number) => {
        const size = bytes < '\xc2' || bytes >= '\xf5' ? 0 : bytes < '\xe0' ? 2 : bytes < '\xf0' ? 3 : 4;
        if (bytes.length === size) return new TextDecoder('utf-8', { ignoreBOM: true }).decode(toByteArray(bytes));
        const cut = at + bytes.length === body.length ? 'unexpected end of data' : 'invalid continuation byte';
        return recover('utf-8', bytes, at, size === 0 ? 'invalid start byte' : cut);
      });
    }
  }
  const bigEndian = codec === 'utf-16-be' || (codec === 'utf-16' && data.startsWith('\xfe\xff'));
  const text = new TextDecoder(bigEndian ? 'utf-16be' : 'utf-16le', { ignoreBOM: codec !== 'utf-16' }).decode(
    toByteArray(data),
  );
  if (text.includes('\ufffd')) throw new NotSimulated('decoding damaged UTF-16');
  return text;
}
