import { charge } from '../budget';
import { NotSimulated } from '../errors';
import { isPython36 } from '../runtime';
import { pad } from '../text/code-points';
import { zeroPadded } from '../text/number-text';
import {
  DAY_NAMES,
  dayNumberOf,
  dayOfYear,
  fromSeconds,
  isoCalendar,
  MONTH_NAMES,
  offsetText,
  toCivil,
  toMicros,
  toSeconds,
  weekdayOf,
  type Civil,
} from './calendar';
import type { LocalTime } from './tzinfo';

const weekday = (civil: Civil) => weekdayOf(dayNumberOf(civil));
const hour12 = ({ hour }: Civil) => hour % 12 || 12;

/** Each number with its width and, where it is not zero, its padding. */
const NUMBERS: Record<string, [value: (civil: Civil) => number, width: number, fill?: string]> = {
  Y: [({ year }) => year, 1],
  y: [({ year }) => year % 100, 2],
  C: [({ year }) => Math.floor(year / 100), 1],
  m: [({ month }) => month, 2],
  d: [({ day }) => day, 2],
  e: [({ day }) => day, 2, ' '],
  H: [({ hour }) => hour, 2],
  k: [({ hour }) => hour, 2, ' '],
  I: [hour12, 2],
  l: [hour12, 2, ' '],
  M: [({ minute }) => minute, 2],
  S: [({ second }) => second, 2],
  j: [dayOfYear, 3],
  u: [(civil) => weekday(civil) + 1, 1],
  w: [(civil) => (weekday(civil) + 1) % 7, 1],
  U: [(civil) => Math.floor((dayOfYear(civil) + 6 - ((weekday(civil) + 1) % 7)) / 7), 2],
  W: [(civil) => Math.floor((dayOfYear(civil) + 6 - weekday(civil)) / 7), 2],
  G: [(civil) => isoCalendar(civil)[0], 1],
  g: [(civil) => isoCalendar(civil)[0] % 100, 2],
  V: [(civil) => isoCalendar(civil)[1], 2],
  // C reads the fields as the worker's local time, whatever zone the value has.
  s: [(civil) => toSeconds(toMicros(civil)), 1, ' '],
};

const TEXTS: Record<string, (civil: Civil) => string> = {
  A: (civil) => DAY_NAMES[weekday(civil)],
  a: (civil) => DAY_NAMES[weekday(civil)].slice(0, 3),
  B: ({ month }) => MONTH_NAMES[month - 1],
  b: ({ month }) => MONTH_NAMES[month - 1].slice(0, 3),
  h: ({ month }) => MONTH_NAMES[month - 1].slice(0, 3),
  p: ({ hour }) => (hour < 12 ? 'AM' : 'PM'),
  P: ({ hour }) => (hour < 12 ? 'am' : 'pm'),
  n: () => '\n',
  t: () => '\t',
  '%': () => '%',
};

const COMPOSITES: Record<string, string> = {
  c: '%a %b %e %H:%M:%S %Y',
  D: '%m/%d/%y',
  x: '%m/%d/%y',
  F: '%Y-%m-%d',
  T: '%H:%M:%S',
  X: '%H:%M:%S',
  R: '%H:%M',
  r: '%I:%M:%S %p',
};

function directive(civil: Civil, flags: string, width: number, letter: string): string | undefined {
  const padding = /[-_0](?=[^-_0]*$)/.exec(flags)?.[0];
  if (letter in NUMBERS) {
    const [value, usualWidth, usualFill = '0'] = NUMBERS[letter];
    if (padding === '-') return pad(String(value(civil)), width, '>');
    return pad(String(value(civil)), Math.max(width, usualWidth), '>', padding ? padding.replace('_', ' ') : usualFill);
  }
  let text = letter in COMPOSITES ? strftime(COMPOSITES[letter], civil, null) : TEXTS[letter]?.(civil);
  if (text === undefined) return undefined;
  if (flags.includes('#') && letter === 'p') text = text.toLowerCase();
  else if ((flags.includes('^') && letter !== 'P') || (flags.includes('#') && /[aAbBh]/.test(letter)))
    text = text.toUpperCase();
  return pad(text, width, '>', padding === '0' ? '0' : ' ');
}

/** `strftime` as Python gives it on Linux, in the C locale. `time.strftime` has no `%f`. */
export function strftime(format: string, civil: Civil, local: LocalTime | null, hasMicroseconds = true): string {
  charge(format.length * 2);
  if (format.includes('\0')) throw new NotSimulated('a NUL character in a date format');
  return format.replace(
    /%(:(?=z)|[-_0^#]*)(\d*)([EO]?)(.?)/gsu,
    (whole, flags: string, width: string, modifier: string, letter: string) => {
      if (whole === '%f' && hasMicroseconds) return zeroPadded(civil.microsecond, 6);
      if (whole === '%Z') return local?.[2] ?? '';
      if (whole === '%z' || (whole === '%:z' && hasMicroseconds && !isPython36()))
        return local ? offsetText(local[0], flags) : '';
      if (flags === ':') return whole;
      // glibc takes an hour off a time that is marked as daylight saving, even where the worker's zone has none.
      const time = letter === 's' && local?.[1] ? toCivil(toMicros(civil) - fromSeconds(3600)) : civil;
      const text = directive(time, flags, Number(width), letter);
      const isModifiable = !modifier || (modifier === 'E' ? /[cCxXyY]/ : /[deHImMSuUVwWy]/).test(letter);
      const isOdd =
        text === undefined
          ? width || flags.includes('^') || /[zZ]/.test(letter)
          : !isModifiable || Number(width) > 200 || (letter === '%' && whole !== '%%');
      if (isOdd) throw new NotSimulated(`the date format ${whole}`);
      return text ?? whole;
    },
  );
}
