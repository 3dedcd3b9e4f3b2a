import { allocateItems } from '../budget';
import { defineEnum, EnumMember } from '../builtins/enum';
import { Tuple } from '../builtins/tuple';
import { Module } from '../callable';
import { NotSimulated, PyError } from '../errors';
import { toIndex } from '../numbers';
import { isPython36 } from '../runtime';
import { itemAt, sliceItems, toList } from '../sequences';
import {
  DAY_NAMES,
  dayNumber,
  dayNumberOf,
  daysInMonth,
  isLeapYear,
  MONTH_NAMES,
  SECONDS_PER_DAY,
  weekdayOf,
} from '../time/calendar';
import { defineType, func, property, type PyType } from '../type';
import { PyObject, type Slice, type Value } from '../value';
import { changesSettings } from './changes-settings';
import { dateFrom } from './datetime';

/** `calendar.month_name` and its kin. */
class Names extends PyObject {
  readonly type: PyType;

  constructor(
    kind: string,
    private readonly names: string[],
  ) {
    super();
    this.type = defineType(`_localized_${kind}`);
  }

  len = () => this.names.length;
  iter = () => this.names;
  item = (key: Value) => itemAt(this.names, key);
  slice = (slice: Slice) => sliceItems(this.names, slice);
}

const dayType = defineEnum('calendar.Day', 'int');
const dayValue = (day: number) =>
  isPython36()
    ? BigInt(day)
    : Object.assign(new EnumMember(dayType, DAY_NAMES[day].toUpperCase(), BigInt(day), true), {
        repr: () => `calendar.${DAY_NAMES[day].toUpperCase()}`,
      });

function firstWeekday(year: number, month: number): number {
  if (month < 1 || month > 12) throw new PyError('IllegalMonthError', `bad month number ${month}; must be 1-12`);
  return weekdayOf(dayNumber(year, month, 1));
}

export const calendarModule = new Module('calendar', () => [
  ...Object.entries({ month: ['', ...MONTH_NAMES], day: DAY_NAMES }).flatMap(([kind, names]) => [
    property(`${kind}_name`, `The ${kind}s' names.`, () => new Names(kind, names)),
    property(
      `${kind}_abbr`,
      `The ${kind}s' short names.`,
      () =>
        new Names(
          kind,
          names.map((name) => name.slice(0, 3)),
        ),
    ),
  ]),
  ...DAY_NAMES.map((name, day) => property(name.toUpperCase(), `${name}'s number.`, () => dayValue(day))),
  changesSettings('calendar', 'setfirstweekday'),
  func('def isleap(year: int)', 'Whether a year has 29 February.', (year: number) => isLeapYear(year)),
  func('def weekday(year: int, month: int, day: int)', "A date's day of the week.", (...fields) =>
    dayValue(weekdayOf(dayNumberOf(dateFrom(...fields)))),
  ),
  func(
    'def monthrange(year: int, month: int)',
    "A month's first weekday and its number of days.",
    (year: number, month: number) => new Tuple([dayValue(firstWeekday(year, month)), BigInt(daysInMonth(year, month))]),
  ),
  func(
    'def monthcalendar(year: int, month: int)',
    "A month's weeks, with 0 for days outside it.",
    (year: number, month: number) => {
      allocateItems(42);
      const [first, days] = [firstWeekday(year, month), daysInMonth(year, month)];
      const dayAt = (cell: number) => BigInt(cell < first || cell >= first + days ? 0 : cell - first + 1);
      return Array.from({ length: Math.ceil((first + days) / 7) }, (_, week) =>
        DAY_NAMES.map((_, day) => dayAt(week * 7 + day)),
      );
    },
  ),
  func('def timegm(tuple)', 'Seconds since 1970 of a struct_time in UTC.', (fields) => {
    const [year, month, day, hour, minute, second] = toList(fields).map(toIndex);
    if (second === undefined) throw new NotSimulated('timegm of fewer than six fields');
    dateFrom(year, month, 1);
    return BigInt(dayNumber(year, month, day) * SECONDS_PER_DAY + hour * 3600 + minute * 60 + second);
  }),
]);
