import { typeName } from '../attributes';
import { Tuple } from '../builtins/tuple';
import { Module } from '../callable';
import { NotSimulated, PyError, typeError } from '../errors';
import { libraryClass } from '../interpreter/builtin-classes';
import { LibraryClass } from '../interpreter/class-of';
import { timeModule } from './time';
import { toIndex } from '../numbers';
import { repr } from '../repr';
import { isPython36 } from '../runtime';
import { itemAt, sliceItems, toList } from '../sequences';
import {
  checkCivil,
  DAY_NAMES,
  dayNumber,
  dayNumberOf,
  daysInMonth,
  isLeapYear,
  MIDNIGHT,
  MONTH_NAMES,
  SECOND,
  SECONDS_PER_DAY,
  toCivil,
  weekdayOf,
} from '../time/calendar';
import { dateOf, dateType } from '../time/date';
import { datetimeClass, timestampToMicros } from '../time/datetime';
import { readIsoFormat } from '../time/iso-format';
import { checkFold, TimeOfDay, timeType } from '../time/time-of-day';
import { TimeDelta, timedeltaClass } from '../time/timedelta';
import { asTzInfo, NamedZone, TIMEZONE_UTC, timezoneOf, timezoneType, tzinfoMethods } from '../time/tzinfo';
import { findZone, type Zone } from '../time/zone';
import { defineType, func, property, type PyType } from '../type';
import { PyObject, type Slice, type Value } from '../value';
import { defineEnum, EnumMember } from '../builtins/enum';

export const CLOCK_PARAMETERS = 'minute: int = 0, second: int = 0, microsecond: int = 0';
export const dateFrom = (...[year, month, day]: Value[]) => checkCivil({ ...MIDNIGHT, year, month, day } as never);
export const clockFrom = (...[hour, minute, second, microsecond]: Value[]) =>
  checkCivil({ year: 1900, month: 1, day: 1, hour, minute, second, microsecond } as never);

const tzinfoType = defineType('tzinfo');

const datetimeModule = new Module('datetime', () => [
  property('datetime', 'A date and time.', () => datetimeClass),
  property('timedelta', 'A length of time.', () => timedeltaClass),
  property('UTC', 'The UTC zone.', () => TIMEZONE_UTC),
  property('MINYEAR', 'The first year.', () => 1n),
  property('MAXYEAR', 'The last year.', () => 9999n),
  property('tzinfo', 'The base of every zone.', () => new LibraryClass(() => tzinfoType)),
  {
    ...libraryClass(
      dateType,
      'function(year: int, month: int, day: int)',
      'A date.',
      (...fields) => dateOf(dateFrom(...fields)),
      /^(today|from\w+|min|max|resolution)$/,
      [
        func('fromtimestamp(timestamp, /)', 'From seconds since 1970.', (seconds) =>
          dateOf(checkCivil(toCivil(timestampToMicros(seconds)))),
        ),
      ],
    ),
    name: 'date',
  },
  {
    ...libraryClass(
      timeType,
      `function(hour: int = 0, ${CLOCK_PARAMETERS}, tzinfo=None, *, fold: int = 0)`,
      'A time of day.',
      (...args) => new TimeOfDay(clockFrom(...args), asTzInfo(args[4]), checkFold(args[5] as number)),
      /^(min|max|fromisoformat)$/,
      [
        property('min', 'Midnight.', () => new TimeOfDay(clockFrom(0, 0, 0, 0))),
        property('max', 'The last moment of a day.', () => new TimeOfDay(clockFrom(23, 59, 59, 999_999))),
        func('fromisoformat(text: str, /)', 'From ISO 8601 text.', (text: string) => {
          if (!/^\d\d:\d\d(:\d\d(\.\d+)?)?$/.test(text)) throw new NotSimulated(`time.fromisoformat of ${repr(text)}`);
          return new TimeOfDay(readIsoFormat(`1900-01-01T${text}`).civil);
        }),
      ],
    ),
    name: 'time',
  },
  libraryClass(
    timezoneType,
    'timezone(offset, name?: str)',
    'A zone with a fixed offset.',
    (offset, name?: string) => {
      if (!(offset instanceof TimeDelta))
        throw typeError(
          `timezone() argument 1 must be datetime.timedelta, not ${offset === null ? 'None' : typeName(offset)}`,
        );
      if (offset.micros % SECOND !== 0n) throw new NotSimulated('an offset with a fraction of a second');
      return timezoneOf(Number(offset.micros / SECOND), name);
    },
    /^utc$/,
  ),
]);

class ZoneInfo extends NamedZone {
  protected readonly endsIn2037 = false;

  get type(): PyType {
    return zoneInfoType;
  }

  repr = () => `zoneinfo.ZoneInfo(key=${repr(this.zone.name)})`;
  str = () => this.zone.name;
}

const zoneInfoType = defineType<ZoneInfo>('ZoneInfo', () => [
  ...tzinfoMethods(),
  property('key', "The zone's name.", (self) => self.zone.name),
]);

const zoneInfos = new WeakMap<Zone, ZoneInfo>();

const zoneinfoModule = new Module('zoneinfo', () => [
  libraryClass(zoneInfoType, 'ZoneInfo(key: str)', 'A zone by its IANA name.', (key: string) => {
    const zone = findZone(key);
    if (zone && !zoneInfos.has(zone)) zoneInfos.set(zone, new ZoneInfo(zone));
    if (zone) return zoneInfos.get(zone)!;
    // Python looks the name up as a path, so others fail in ways that depend on the installation.
    if (!/^\w+\/[\w+-]+$/.test(key)) throw new NotSimulated(`the time zone name ${repr(key)}`);
    throw new PyError('ZoneInfoNotFoundError', repr(`No time zone found with key ${key}`));
  }),
]);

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

const calendarModule = new Module('calendar', () => [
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

export const MODULES = {
  datetime: () => datetimeModule,
  calendar: () => calendarModule,
  time: () => timeModule,
  zoneinfo() {
    if (isPython36()) throw new PyError('ModuleNotFoundError', "No module named 'zoneinfo'");
    return zoneinfoModule;
  },
};
