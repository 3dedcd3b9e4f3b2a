import { typeName } from '../../attributes';
import { defineEnum, EnumMember } from '../../builtins/enum';
import { equals, ordered, truthy } from '../../compare';
import { NotSimulated, PyError, typeError, valueError } from '../../errors';
import { modulo, toIndex } from '../../numbers';
import { str } from '../../repr';
import { isPendulum1 } from '../../runtime';
import {
  civilAtDay,
  DAY_NAMES,
  dayNumber,
  dayOfYear,
  daysInMonth,
  END_OF_DAY,
  isLeapYear,
  isoCalendar,
  isoDate,
  isoWeeksIn,
  MIDNIGHT,
  weekdayOf,
  type Civil,
} from '../../time/calendar';
import type { PyDate, Temporal } from '../../time/date';
import { method, property, type Member } from '../../type';
import { asString, type Value } from '../../value';
import { formatClassic, formatTokens } from './format';
import type { Interval } from './interval';
import { loadLocale } from './locale';
import { spans } from './on-demand';

/** What pendulum's Date and DateTime have in common. */
export interface PendulumCalendar extends PyDate {
  /** `set`: other fields in the same zone. */
  set(changes: Partial<Civil>): PendulumCalendar;
  addDays(days: number): PendulumCalendar;
  /** Now, or today. */
  present(): PendulumCalendar;
  diff(other: Value, isAbsolute: boolean): Interval;
}

export const weekDayType = defineEnum('pendulum.WeekDay', 'int');

/** pendulum 1 counts weekdays from Sunday, later versions from Monday. */
const toMondayBased = (day: Value) => modulo(toIndex(day) - Number(isPendulum1()), 7);

function toWeekday(self: PendulumCalendar, direction: number, day: Value, keepsTime: Value = false): PendulumCalendar {
  if (day !== null && (ordered('<', day, 0n) || ordered('>', day, 6n))) throw valueError('Invalid day of week');
  return moveTo(self, direction, day === null ? self.weekday : toMondayBased(day), truthy(keepsTime));
}

function moveTo(self: PendulumCalendar, direction: number, weekday: number, keepsTime = false): PendulumCalendar {
  let date = keepsTime ? self : self.set(MIDNIGHT);
  do date = date.addDays(direction);
  while (date.weekday !== weekday);
  return date;
}

const CLOCK_UNITS = ['second', 'minute', 'hour'];

function boundary(self: PendulumCalendar, name: 'start_of' | 'end_of', unitValue: Value): PendulumCalendar {
  const [unit, isEnd, { year, month }] = [asString(unitValue) ?? '', name === 'end_of', self.civil];
  const clock = isEnd ? END_OF_DAY : MIDNIGHT;
  if (unit === 'day') return self.set(clock);
  if (unit === 'week')
    return (self.weekday === (isEnd ? 6 : 0) ? self : moveTo(self, isEnd ? 1 : -1, isEnd ? 6 : 0)).set(clock);
  if (unit === 'month') return self.set({ day: isEnd ? daysInMonth(year, month) : 1, ...clock });
  if (self.hasTime && CLOCK_UNITS.includes(unit))
    return self.set(Object.fromEntries(Object.entries(clock).slice(3 - CLOCK_UNITS.indexOf(unit))));
  const span = new Map(
    Object.entries({ year: [year, 1], decade: [year - (year % 10), 10], century: [year - ((year - 1) % 100), 100] }),
  ).get(unit);
  if (!span) throw valueError(`Invalid unit "${str(unitValue)}" for ${name}()`);
  return self.set(
    isEnd
      ? { year: span[0] + span[1] - 1, month: 12, day: 31, ...clock }
      : { year: span[0], month: 1, day: 1, ...clock },
  );
}

/** The first and last day of a month, quarter or year, as day numbers. */
function daysOf(self: PendulumCalendar, unit: Value): [first: number, last: number] {
  const { year, month } = self.civil;
  const size = new Map(Object.entries({ month: 1, quarter: 3, year: 12 })).get(asString(unit) ?? '');
  if (!size) throw valueError(`Invalid unit "${str(unit)}" for first_of()`);
  const opening = month - ((month - 1) % size);
  return [dayNumber(year, opening, 1), dayNumber(year, opening + size, 0)];
}

function weekdayArgument(day: Value): number {
  if (!isPendulum1() && Math.abs(toIndex(day) + 0.5) > 7) throw new PyError('IndexError', 'list index out of range');
  return toMondayBased(day);
}

/** Within a month pendulum takes the time from the start of the given day, which a clock change may have moved. */
function startOfDay(self: PendulumCalendar, unit: Value, number: number): PendulumCalendar {
  const civil = civilAtDay(number);
  return unit === 'month' ? self.set(MIDNIGHT).set({ day: civil.day }) : self.set(civil);
}

function nthOf(self: PendulumCalendar, unit: Value, nth: Value, weekday: Value): PendulumCalendar {
  const [first, last] = daysOf(self, unit);
  if (weekday === null) {
    if (equals(nth, 1n)) return startOfDay(self, unit, first);
    throw new NotSimulated('nth_of without a day of the week');
  }
  if (toIndex(nth) < 1) throw new NotSimulated('nth_of with a count below 1');
  if (toIndex(nth) > 1) toWeekday(self, 1, weekday);
  const day = first + modulo(weekdayArgument(weekday) - weekdayOf(first), 7) + 7 * (toIndex(nth) - 1);
  if (day <= last) return equals(nth, 1n) ? startOfDay(self, unit, day) : self.set(civilAtDay(day));
  const name = DAY_NAMES[toMondayBased(weekday)];
  throw new PyError(
    'PendulumException',
    `Unable to find ${isPendulum1() ? 'occurence' : 'occurrence'} ${str(nth)} of ${name} in ${str(unit)}`,
  );
}

export function formatPendulum(self: Temporal, spec: string): string {
  if (spec === '') return self.str();
  return isPendulum1() || spec.includes('%') ? self.strftime(spec) : formatTokens(spec, self);
}

function formatArgument(format: Value): string {
  const text = asString(format);
  if (text === undefined)
    throw typeError(`expected string or bytes-like object${isPendulum1() ? '' : `, got '${typeName(format)}'`}`);
  return text;
}

function withTokens(self: Temporal, format: Value, localeName: Value): string {
  const locale = loadLocale(localeName);
  return formatTokens(formatArgument(format), self, locale);
}

export const formatMembers = (): Member<Temporal>[] => [
  {
    ...method(
      'def FormattableMixin.format(self, fmt, locale=None)',
      'As text, with tokens such as YYYY-MM-DD.',
      withTokens,
    ),
    legacy: method(
      'def format(self, fmt, locale=None, formatter=None)',
      'As text, with % codes.',
      (self, format, locale, formatter) => {
        if (formatter === 'alternative') return withTokens(self, format, locale);
        if (formatter !== null && formatter !== 'classic') throw valueError(`Invalid formatter [${str(formatter)}]`);
        return formatClassic(formatArgument(format), self, locale);
      },
    ),
  },
  method('def FormattableMixin.for_json(self)', 'As ISO 8601 text.', (self) => self.str().replace(' ', 'T')),
];

const count = (name: string, doc: string, of: (civil: Civil, self: PendulumCalendar) => number) =>
  property<PendulumCalendar>(name, doc, (self) => BigInt(of(self.civil, self)));

export const calendarMembers = (): Member<PendulumCalendar>[] => [
  ...formatMembers(),
  property('day_of_week', 'The day of the week: Monday is 0, but on 1.10 Sunday is.', ({ weekday }) =>
    isPendulum1()
      ? BigInt((weekday + 1) % 7)
      : new EnumMember(weekDayType, DAY_NAMES[weekday].toUpperCase(), BigInt(weekday), true),
  ),
  count('day_of_year', 'The day of the year, from 1.', dayOfYear),
  count('week_of_year', 'The ISO week.', (civil) => isoCalendar(civil)[1]),
  count('week_of_month', 'The week of the month, from 1.', ({ year, month, day }) =>
    Math.ceil((day + (isPendulum1() ? 0 : weekdayOf(dayNumber(year, month, 1)))) / 7),
  ),
  count('days_in_month', 'How many days its month has.', ({ year, month }) => daysInMonth(year, month)),
  count('quarter', 'The quarter of the year, from 1.', ({ month }) => Math.ceil(month / 3)),
  method('def Date.is_leap_year(self)', 'Whether its year has a 29 February.', (self) => isLeapYear(self.civil.year)),
  method('def is_long_year(self)', 'Whether its year has 53 ISO weeks.', (self) => isoWeeksIn(self.civil.year) === 53),
  method('def is_future(self)', 'Whether it is still to come.', (self) => ordered('>', self, self.present())),
  method('def is_past(self)', 'Whether it has passed.', (self) => ordered('<', self, self.present())),
  method('def is_weekend(self)', 'Whether it is a Saturday or Sunday.', (self) => self.weekday > 4),
  method('def is_weekday(self)', 'Whether it is Monday to Friday.', (self) => self.weekday <= 4),
  ...DAY_NAMES.map((name, day) =>
    method<PendulumCalendar>(
      `def is_${name.toLowerCase()}(self)`,
      `Whether it is a ${name}.`,
      (self) => self.weekday === day,
    ),
  ),
  method('def Date.to_date_string(self)', 'As YYYY-MM-DD.', (self) => isoDate(self.civil).replace(/^0+/, '')),
  method('def Date.to_formatted_date_string(self)', 'As Jan 15, 2024.', (self) => self.strftime('%b %d, %Y')),
  method('def start_of(self, unit)', 'The start of its day, week, month, year or other unit.', (self, unit) =>
    boundary(self, 'start_of', unit),
  ),
  method('def end_of(self, unit)', 'The end of its day, week, month, year or other unit.', (self, unit) =>
    boundary(self, 'end_of', unit),
  ),
  method('def next(self, day_of_week=None, keep_time=False)', 'The next such weekday.', (self, day, keepsTime) =>
    toWeekday(self, 1, day, keepsTime),
  ),
  method(
    'def previous(self, day_of_week=None, keep_time=False)',
    'The last such weekday before it.',
    (self, day, keepsTime) => toWeekday(self, -1, day, keepsTime),
  ),
  method(
    'def first_of(self, unit, day_of_week=None)',
    'The first day, or first such weekday, of its month, quarter or year.',
    (self, unit, day) => nthOf(self, unit, 1n, day),
  ),
  method('def nth_of(self, unit, nth, day_of_week)', 'The nth such weekday of its month, quarter or year.', nthOf),
  method(
    'def last_of(self, unit, day_of_week=None)',
    'The last day, or last such weekday, of its month, quarter or year.',
    (self, unit, day) => {
      const [, last] = daysOf(self, unit);
      return startOfDay(self, unit, last - (day === null ? 0 : modulo(weekdayOf(last) - weekdayArgument(day), 7)));
    },
  ),
  method('def diff(self, dt=None, abs=True)', 'The interval to another date, or to now.', (self, other, isAbsolute) =>
    self.diff(other ?? self.present(), truthy(isAbsolute)),
  ),
  method(
    'def diff_for_humans(self, other=None, absolute=False, locale=None)',
    'The distance in words, such as 2 weeks before.',
    (self, other, lengthOnly, locale) =>
      spans().humanize(
        self.diff(other ?? self.present(), true),
        other === null,
        truthy(lengthOnly),
        loadLocale(locale),
      ),
  ),
];
