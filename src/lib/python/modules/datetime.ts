import { typeName } from '../attributes';
import { Module } from '../callable';
import { NotSimulated, typeError } from '../errors';
import { libraryClass } from '../interpreter/builtin-classes';
import { LibraryClass } from '../interpreter/class-of';
import { repr } from '../repr';
import { checkCivil, MIDNIGHT, SECOND, toCivil } from '../time/calendar';
import { dateOf, dateType } from '../time/date';
import { datetimeClass, timestampToMicros } from '../time/datetime';
import { readIsoFormat } from '../time/iso-format';
import { checkFold, TimeOfDay, timeType } from '../time/time-of-day';
import { TimeDelta, timedeltaClass } from '../time/timedelta';
import { asTzInfo, TIMEZONE_UTC, timezoneOf, timezoneType } from '../time/tzinfo';
import { defineType, func, property } from '../type';
import { type Value } from '../value';

export const CLOCK_PARAMETERS = 'minute: int = 0, second: int = 0, microsecond: int = 0';
export const dateFrom = (...[year, month, day]: Value[]) => checkCivil({ ...MIDNIGHT, year, month, day } as never);
export const clockFrom = (...[hour, minute, second, microsecond]: Value[]) =>
  checkCivil({ year: 1900, month: 1, day: 1, hour, minute, second, microsecond } as never);

const tzinfoType = defineType('tzinfo');

export const datetimeModule = new Module('datetime', () => [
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
