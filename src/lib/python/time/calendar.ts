import { overflowError, valueError } from '../errors';
import { zeroPadded } from '../text/number-text';

/** Microseconds since 1970-01-01, on the UTC clock or on some wall clock. */
export type Micros = bigint;

export const SECOND = 1_000_000n;
export const DAY = 86_400n * SECOND;
export const SECONDS_PER_DAY = 86_400;

export interface Civil {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
  microsecond: number;
}

export const CIVIL_FIELDS = ['year', 'month', 'day', 'hour', 'minute', 'second', 'microsecond'] as const;
export const MIDNIGHT = { hour: 0, minute: 0, second: 0, microsecond: 0 };
export const END_OF_DAY = { hour: 23, minute: 59, second: 59, microsecond: 999_999 };
export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const DAY_NAMES = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

export const isLeapYear = (year: number) => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
export const daysInMonth = (year: number, month: number) =>
  month === 2 ? 28 + Number(isLeapYear(year)) : 30 + ((month + (month >> 3)) % 2);

const DAYS_PER_400_YEARS = 146_097;
const DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;

/** Days since 1970. A month or day out of range rolls over. */
export function dayNumber(year: number, month: number, day: number): number {
  // Date.UTC takes years below 100 for the 1900s, so count from one 400-year cycle later.
  return Date.UTC(year + 400, month - 1, day) / (SECONDS_PER_DAY * 1000) - DAYS_PER_400_YEARS;
}

export const dayNumberOf = ({ year, month, day }: Civil) => dayNumber(year, month, day);
/** Monday is 0. */
export const weekdayOf = (days: number) => (((days + 3) % 7) + 7) % 7;
export const dayOfYear = (civil: Civil) => dayNumberOf(civil) - dayNumber(civil.year, 1, 0);
export const fromSeconds = (seconds: number): Micros => BigInt(seconds) * SECOND;
export const toSeconds = (time: Micros) => Number(time / SECOND) - Number(time % SECOND < 0n);

export function toMicros(civil: Civil): Micros {
  return (
    fromSeconds(dayNumberOf(civil) * SECONDS_PER_DAY + civil.hour * 3600 + civil.minute * 60 + civil.second) +
    BigInt(civil.microsecond)
  );
}

/** By arithmetic on years that start in March, which is several times quicker than a `Date`. */
export function civilAtSeconds(seconds: number, microsecond = 0): Civil {
  const days = Math.floor(seconds / SECONDS_PER_DAY);
  const clock = seconds - days * SECONDS_PER_DAY;
  const cycle = Math.floor((days + DAYS_FROM_MARCH_OF_YEAR_0) / DAYS_PER_400_YEARS);
  const inCycle = (days + DAYS_FROM_MARCH_OF_YEAR_0 - cycle * DAYS_PER_400_YEARS) | 0;
  const century = Math.min((inCycle / 36_524) | 0, 3);
  const inCentury = inCycle - century * 36_524;
  const years = ((4 * inCentury + 3) / 1461) | 0;
  const inYear = inCentury - ((1461 * years) >> 2);
  const months = ((5 * inYear + 2) / 153) | 0;
  return {
    year: cycle * 400 + century * 100 + years + Number(months >= 10),
    month: ((months + 2) % 12) + 1,
    day: inYear - (((153 * months + 2) / 5) | 0) + 1,
    hour: (clock / 3600) | 0,
    minute: ((clock / 60) | 0) % 60,
    second: (clock | 0) % 60,
    microsecond,
  };
}

export const civilAtDay = (days: number) => civilAtSeconds(days * SECONDS_PER_DAY);

export function toCivil(time: Micros): Civil {
  const seconds = toSeconds(time);
  return civilAtSeconds(seconds, Number(time - fromSeconds(seconds)));
}

/** The result of date arithmetic, which must stay within Python's years. */
export function toCivilInRange(time: Micros): Civil {
  const civil = toCivil(time);
  if (!(civil.year >= 1 && civil.year <= 9999)) throw overflowError('date value out of range');
  return civil;
}

export function checkCivil(civil: Civil): Civil {
  for (const field of CIVIL_FIELDS) {
    if (Math.abs(civil[field]) >= 2 ** 31)
      throw overflowError(`signed integer is ${civil[field] > 0 ? 'greater than maximum' : 'less than minimum'}`);
  }
  if (civil.year < 1 || civil.year > 9999) throw valueError(`year ${civil.year} is out of range`);
  if (civil.month < 1 || civil.month > 12) throw valueError('month must be in 1..12');
  if (civil.day < 1 || civil.day > daysInMonth(civil.year, civil.month))
    throw valueError('day is out of range for month');
  for (const field of ['hour', 'minute', 'second', 'microsecond'] as const) {
    if (civil[field] < 0 || civil[field] > END_OF_DAY[field])
      throw valueError(`${field} must be in 0..${END_OF_DAY[field]}`);
  }
  return civil;
}

/** Moves by whole months, to the month's last day where it is too short. */
export function addMonths(civil: Civil, months: number): Civil {
  const total = civil.year * 12 + civil.month - 1 + months;
  const year = Math.floor(total / 12);
  const month = total - year * 12 + 1;
  return { ...civil, year, month, day: Math.min(civil.day, daysInMonth(year, month)) };
}

export function isoCalendar(civil: Civil): [year: number, week: number, weekday: number] {
  const days = dayNumberOf(civil);
  const thursday = civilAtDay(days - weekdayOf(days) + 3);
  return [thursday.year, Math.ceil(dayOfYear(thursday) / 7), weekdayOf(days) + 1];
}

export function fromIsoCalendar(year: number, week: number, weekday: number): Civil {
  const fourth = dayNumber(year, 1, 4);
  return civilAtDay(fourth - weekdayOf(fourth) + (week - 1) * 7 + weekday - 1);
}

export const isoWeeksIn = (year: number) => isoCalendar(civilAtDay(dayNumber(year, 12, 28)))[1];
export const isoDate = ({ year, month, day }: Civil) =>
  `${zeroPadded(year, 4)}-${zeroPadded(month)}-${zeroPadded(day)}`;

const TIME_LENGTHS = new Map(Object.entries({ hours: 2, minutes: 5, seconds: 8, milliseconds: 12, microseconds: 15 }));

export function isoTime({ hour, minute, second, microsecond }: Civil, timespec = 'auto'): string {
  const length = timespec === 'auto' ? (microsecond ? 15 : 8) : TIME_LENGTHS.get(timespec);
  if (!length) throw valueError('Unknown timespec value');
  const clock = `${zeroPadded(hour)}:${zeroPadded(minute)}:${zeroPadded(second)}`;
  return length === clock.length ? clock : `${clock}.${zeroPadded(microsecond, 6)}`.slice(0, length);
}

export function offsetText(offset: number, separator = ':', withSeconds = true): string {
  const size = Math.abs(offset);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, ...(withSeconds && size % 60 ? [size % 60] : [])];
  return (offset < 0 ? '-' : '+') + parts.map((part) => zeroPadded(part)).join(separator);
}

/** An instant as Python writes one in UTC. */
export function isoInstant(time: Micros): string {
  const civil = toCivil(time);
  return `${isoDate(civil)}T${isoTime(civil)}+00:00`;
}
