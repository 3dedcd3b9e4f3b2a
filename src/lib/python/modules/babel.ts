import { NotSimulated, valueError } from '../errors';
import { modulo } from '../numbers';
import locales from '../recorded/babel.json';
import { repr } from '../repr';
import { zeroPadded } from '../text/number-text';
import { dayOfYear, isLeapYear } from '../time/calendar';
import type { DateTime } from '../time/datetime';

type Locale = (typeof locales)['en'];

function findLocale(name: string): Locale {
  const [language, ...rest] = name.split('.')[0].split('_');
  if (!/^\p{L}+$/u.test(language)) throw valueError(`expected only letters, got ${repr(language.toLowerCase())}`);
  const locale = new Map(Object.entries(locales)).get(
    [language.toLowerCase(), ...rest.map((part) => part.toUpperCase())].join('_'),
  );
  if (!locale) throw new NotSimulated(`the locale ${name}`);
  return locale;
}

/** The week of the year by the locale's rule for week 1, and the year that the week belongs to. */
function weekOf(moment: DateTime, { firstWeekDay, minWeekDays }: Locale): [year: number, week: number] {
  const { year } = moment.civil;
  // A week belongs to the year that holds its deciding day.
  const decider = dayOfYear(moment.civil) - modulo(moment.weekday - firstWeekDay, 7) + 7 - minWeekDays;
  const length = (of: number) => 365 + Number(isLeapYear(of));
  if (decider > length(year)) return [year + 1, 1];
  return decider < 1 ? [year - 1, Math.ceil((decider + length(year - 1)) / 7)] : [year, Math.ceil(decider / 7)];
}

function field(token: string, moment: DateTime, locale: Locale): string | undefined {
  const [letter, size, { year, month, day, hour, minute, second, microsecond }] = [
    token[0],
    token.length,
    moment.civil,
  ];
  const number = (value: number, longest = 2) => (size <= longest ? zeroPadded(value, size) : undefined);
  const name = (table: Locale['months'], index: number) =>
    table[/[Lcq]/.test(letter) ? 'stand-alone' : 'format'][Math.max(size - 3, 0)]?.[index];
  const yearText = (value: number) => zeroPadded(value, size).slice(size === 2 ? -2 : 0);
  const weekday = modulo(moment.weekday - locale.firstWeekDay, 7) + 1;
  const writers: Record<string, () => string | undefined> = {
    y: () => yearText(year),
    Y: () => yearText(weekOf(moment, locale)[0]),
    Q: () => number(Math.ceil(month / 3)) ?? name(locale.quarters, Math.ceil(month / 3) - 1),
    M: () => number(month) ?? name(locale.months, month - 1),
    w: () => number(weekOf(moment, locale)[1]),
    d: () => number(day),
    D: () => number(dayOfYear(moment.civil), 3),
    E: () => name(locale.days, moment.weekday),
    e: () => number(weekday) ?? name(locale.days, moment.weekday),
    a: () => (size <= 3 ? locale.periods[Number(hour >= 12)] : undefined),
    h: () => number(hour % 12 || 12),
    H: () => number(hour),
    K: () => number(hour % 12),
    k: () => number(hour || 24),
    m: () => number(minute),
    s: () => number(second),
    S: () => (microsecond === 0 || size === 6 ? zeroPadded(microsecond, size) : undefined),
  };
  return writers[{ L: 'M', q: 'Q', c: size === 2 ? '' : 'e' }[letter] ?? letter]?.();
}

/** Babel's `format_datetime` with a pattern of Unicode date fields, for numbers and month and day names. */
export function formatWithBabel(moment: DateTime, pattern: string, localeName: string): string {
  const locale = findLocale(localeName);
  if (/^(full|long|medium|short)$/.test(pattern)) throw new NotSimulated(`the locale's own ${pattern} format`);
  return pattern.replace(
    /''|'((?:[^']|'')*)'?|([GyYuQqMLwWdDFgEecabBhHKkmsSAzZOvVxX])\2*/g,
    (token, quoted?: string) => {
      if (token[0] === "'") return (quoted ?? "''").replaceAll("''", "'");
      const text = field(token, moment, locale);
      if (text === undefined) throw new NotSimulated(`the date field ${token} of ds_format_locale`);
      return text;
    },
  );
}
