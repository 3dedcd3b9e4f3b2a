import { checkCivil, MIDNIGHT } from '../../time/calendar';
import { dateOf } from '../../time/date';
import { DateTime } from '../../time/datetime';
import { microsecondsOf } from '../../time/iso-format';
import { timezoneOf } from '../../time/tzinfo';
import { toInt } from '../../numbers';
import type { Value } from '../../value';

// How PyYAML reads an unquoted scalar: YAML 1.1, less its one-letter booleans.

const inAnyCase = (words: string) =>
  words.split('|').flatMap((word) => [word, word.toUpperCase(), word[0].toUpperCase() + word.slice(1)]);
const WORDS = new Map<string, Value>([
  ...inAnyCase('yes|true|on').map((word) => [word, true] as const),
  ...inAnyCase('no|false|off').map((word) => [word, false] as const),
  ...[...inAnyCase('null'), '~', ''].map((word) => [word, null] as const),
]);
const INTEGER = /^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$/;
const FLOAT =
  /^([-+]?\d[\d_]*\.[\d_]*([eE][-+]\d+)?|\.\d[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|([-+])(\d\d?)(?::(\d\d))?))?$/;

export const looksLikeOtherType = (text: string) =>
  WORDS.has(text) ||
  text === '<<' ||
  text === '=' ||
  [INTEGER, FLOAT, DATE, TIMESTAMP].some((pattern) => pattern.test(text));

export function readPlainScalar(text: string): Value {
  if (WORDS.has(text)) return WORDS.get(text)!;
  const [isNegative, parts] = [text[0] === '-', text.replace(/^[-+]|_/g, '').split(':')];
  if (INTEGER.test(text)) {
    const magnitude =
      parts.length > 1
        ? parts.map(BigInt).reduce((total, part) => total * 60n + part)
        : toInt(parts[0], /^0\d/.test(parts[0]) ? 8 : 0);
    return isNegative ? -magnitude : magnitude;
  }
  if (FLOAT.test(text))
    return (
      (isNegative ? -1 : 1) *
      (/inf/i.test(text) ? Infinity : parts.map(Number).reduce((total, part) => total * 60 + part))
    );
  const match = TIMESTAMP.exec(text) ?? DATE.exec(text);
  if (!match) return text;
  const [year, month, day, hour, minute, second] = match.slice(1, 7).map(Number);
  if (hour === undefined) return dateOf(checkCivil({ year, month, day, ...MIDNIGHT }));
  const [fraction, zone, sign, hours = 0, minutes = 0] = match.slice(7);
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60);
  return new DateTime(
    checkCivil({ year, month, day, hour, minute, second, microsecond: microsecondsOf(fraction) }),
    zone ? timezoneOf(offset) : null,
  );
}
