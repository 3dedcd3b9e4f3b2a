import { charge, COSTS } from '../../budget';
import { truthy } from '../../compare';
import { NotSimulated, PyError, unlessRaised, valueError } from '../../errors';
import { repr } from '../../repr';
import { isPendulum1, runtime } from '../../runtime';
import { escapePattern } from '../../text/pattern';
import { checkCivil, MIDNIGHT, MONTH_NAMES, type Civil } from '../../time/calendar';
import { microsecondsOf } from '../../time/iso-format';
import { asString, type Value } from '../../value';
import { PendulumDate } from './date';
import { create, pendulumAt } from './datetime';
import { FixedTimezone, pendulumZone, toPendulumZone } from './timezone';

const OFFSET = String.raw`Z|[+-]\d\d(?::?\d\d)?`;
const EXTENDED = String.raw`(\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d\d)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)?(${OFFSET})?)?)?`;
const BASIC = String.raw`(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(?:(\d\d)(?:[.,](\d+))?)?(${OFFSET})?)?`;
const SLASHED = String.raw`(\d{4})/(\d\d)/(\d\d)(?: (\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?)?`;
const FORMS = [EXTENDED, BASIC, SLASHED].map((form) => new RegExp(`^${form}$`));
/** No form of ISO 8601 starts with a word, or with a day and month before the year. */
const SURELY_NOT_ISO = /^(?:[A-Za-z]{3,}\b|\d\d?[/. -](?:\d\d?|[A-Za-z]{3,})[/. -]\d{4}\b|\d{4}-\d-\d\d?$)/;

function offsetZone(text: string): FixedTimezone {
  const digits = text.replace(/\D/g, '').padEnd(4, '0');
  const seconds = Number(digits.slice(0, 2)) * 3600 + Number(digits.slice(2)) * 60;
  return new FixedTimezone(text[0] === '-' ? 0 - seconds : seconds);
}

/** `pendulum.parse` of calendar dates. Its other forms, such as durations and week dates, are not simulated. */
export function parseIso(argument: Value, zone: Value, isStrict: Value, isExact: Value): Value {
  const text = asString(argument);
  charge(COSTS.dateText);
  if (text === 'now') return pendulumAt(runtime.now(), toPendulumZone(zone));
  const match = FORMS.map((form) => form.exec(text ?? '')).find(Boolean);
  const [year, month, day, hour, minute, second] =
    match?.slice(1, 7).map((digits, at) => Number(digits ?? Number(at === 2))) ?? [];
  const [fraction, offset] = match?.slice(7) ?? [];
  const fields = { year, month, day, hour, minute, second, microsecond: microsecondsOf(fraction) };
  const civil = match && unlessRaised(['ValueError'], () => checkCivil(fields));
  if (civil && truthy(isExact) && !match[4]) return new PendulumDate(civil);
  if (civil && offset) return create(civil, offset === 'Z' && !isPendulum1() ? pendulumZone() : offsetZone(offset));
  if (civil && zone !== null) return create(civil, toPendulumZone(zone));
  const isRefused = SURELY_NOT_ISO.test(text ?? '') || (!civil && hour < 24 && FORMS[0].test(text!));
  if (isRefused && truthy(isStrict) && !isPendulum1())
    throw new PyError('ParserError', `Unable to parse string [${text}]`);
  throw new NotSimulated(`pendulum.parse of ${repr(argument)}`);
}

interface Found extends Partial<Civil> {
  offset?: string;
  meridiem?: string;
}

type Token = [pattern: string, read: (text: string) => Found];

const numeric = (field: keyof Civil, pattern = String.raw`\d\d?`): Token => [
  pattern,
  (text) => ({ [field]: Number(text) }),
];
const monthNames = (names: string[]): Token => [names.join('|'), (text) => ({ month: names.indexOf(text) + 1 })];
const offsetToken = (pattern: string): Token => [pattern, (offset) => ({ offset })];

const TOKENS = new Map<string, Token>(
  Object.entries({
    YYYY: numeric('year', String.raw`\d{1,4}`),
    YY: [String.raw`\d\d?`, (text) => ({ year: Number(text) + (Number(text) <= 68 ? 2000 : 1900) })],
    MMMM: monthNames(MONTH_NAMES),
    MMM: monthNames(MONTH_NAMES.map((name) => name.slice(0, 3))),
    DD: numeric('day', String.raw`[0-9 ]\d?`),
    D: numeric('day'),
    ...Object.fromEntries(
      Object.entries({ M: 'month', H: 'hour', h: 'hour', m: 'minute', s: 'second' } as const).flatMap(
        ([letter, field]) => [letter, letter + letter].map((token) => [token, numeric(field)]),
      ),
    ),
    SSS: [String.raw`\d{1,3}`, (text) => ({ microsecond: Number(text) * 1000 })],
    SSSSSS: numeric('microsecond', String.raw`\d+`),
    A: ['AM|PM', (meridiem) => ({ meridiem })],
    Z: offsetToken(String.raw`[+-]\d\d:?\d\d`),
    ZZ: offsetToken(String.raw`[+-]\d\d(?::?\d\d)?`),
  } satisfies Record<string, Token>),
);

/** `pendulum.from_format`, with the tokens of numbers, month names and offsets. */
export function parseFormatted(textValue: Value, formatValue: Value, zone: Value): Value {
  const [text, format] = [asString(textValue), asString(formatValue)];
  const refuse = () => new NotSimulated(`pendulum.from_format of ${repr(textValue)} with ${repr(formatValue)}`);
  if (text === undefined || format === undefined) throw refuse();
  charge(COSTS.dateText + format.length * 10);
  const used: string[] = [];
  const pattern = format.replace(/\[[T_ -]\]|([A-Za-z])\1*|[^]/g, (part) => {
    if (TOKENS.has(part) && !used.includes(part)) return (used.push(part), `(${TOKENS.get(part)![0]})`);
    if (/[A-SU-Za-z[\]\\%]/.test(part) && !/^\[.\]$/.test(part)) throw refuse();
    return escapePattern(part.replace(/[[\]]/g, ''));
  });
  const match = new RegExp(`^${pattern}$`).exec(text);
  if (used.length === 0 || (!match && /Z/.test(format) && /z/i.test(text))) throw refuse();
  if (!match) throw valueError(`String does not match format ${format}`);
  const { offset, meridiem, ...fields }: Found = Object.assign(
    {},
    ...used.map((token, at) => TOKENS.get(token)![1](match[at + 1])),
  );
  const isTwelveHour = meridiem || used.some((token) => token[0] === 'h');
  if (isTwelveHour && !(fields.hour! <= 12)) throw refuse();
  if (meridiem) fields.hour = (fields.hour! % 12) + (meridiem === 'PM' ? 12 : 0);
  // What is left out comes from today, up to the first unit that is given.
  const today =
    fields.year === undefined ? pendulumAt(runtime.now(), toPendulumZone(zone)).civil : { month: 1, day: 1 };
  const civil = { ...today, ...(fields.month && { day: 1 }), ...MIDNIGHT, ...fields } as Civil;
  return create(civil, offset ? offsetZone(offset) : zone === null ? null : toPendulumZone(zone));
}
