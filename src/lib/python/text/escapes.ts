import { NotSimulated, PyError } from '../errors';
import { fromCodePoint } from './code-points';
import { unicodeFacts } from './unicode';

const SIMPLE = new Map([...'\\\'"abfnrtv'].map((letter, index) => [letter, '\\\'"\x07\b\f\n\r\t\v'[index]]));
const HEX_WIDTHS = new Map(Object.entries({ x: 2, u: 4, U: 8 }));

function characterNamed(name: string): string {
  const character = unicodeFacts().names.get(name.toUpperCase());
  if (character === undefined) throw new NotSimulated(`the character name ${name}`);
  return character;
}

/** Reads the backslash escapes of a Python string. In bytes, `\u`, `\U` and `\N` are plain text. */
export function decodeEscapes(text: string, inBytes = false): string {
  if (!text.includes('\\')) return text;
  const escape = /\\([0-7]{1,3}|x[\da-fA-F]{0,2}|u[\da-fA-F]{0,4}|U[\da-fA-F]{0,8}|N\{[^}]+\}|.|$)/gs;
  return text.replace(escape, (whole, body: string, position: number) => {
    const fail = (reason: string) => {
      const place =
        whole.length > 1
          ? `bytes in position ${position}-${position + whole.length - 1}`
          : `byte 0x5c in position ${position}`;
      return new PyError('UnicodeDecodeError', `'unicodeescape' codec can't decode ${place}: ${reason}`);
    };
    if (body === '') throw fail('\\ at end of string');
    if (body === '\n') return '';
    if (/^[0-7]/.test(body)) return String.fromCharCode(parseInt(body, 8) & (inBytes ? 0xff : 0xffff));
    if (inBytes && /^[uUN]/.test(body)) return whole;
    if (body === 'N') throw fail('malformed \\N character escape');
    if (body[0] === 'N') return characterNamed(body.slice(2, -1));
    const width = HEX_WIDTHS.get(body[0]);
    if (!width) return SIMPLE.get(body) ?? whole;
    if (body.length <= width) throw fail(`truncated \\${body[0]}${'X'.repeat(width)} escape`);
    const code = parseInt(body.slice(1), 16);
    if (code > 0x10ffff) throw fail('illegal Unicode character');
    return fromCodePoint(code);
  });
}
