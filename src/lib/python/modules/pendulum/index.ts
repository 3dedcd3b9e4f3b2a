import { callMethod, getAttribute, typeName } from '../../attributes';
import { EnumMember } from '../../builtins/enum';
import { Module } from '../../callable';
import { truthy } from '../../compare';
import { NotSimulated, valueError } from '../../errors';
import { libraryClass } from '../../interpreter/builtin-classes';
import { LibraryClass } from '../../interpreter/class-of';
import { OpenModule } from '../../interpreter/open-module';
import { weekDayType } from './calendar-members';
import { dateType, PendulumDate, PendulumTime, timeType } from './date';
import { create, datetimeType, instance, inZone, pendulumAt, PendulumDateTime } from './datetime';
import { Duration, durationType, nominalLength } from './duration';
import { Interval } from './interval';
import { FixedTimezone, pendulumZone, timezoneType, toPendulumZone } from './timezone';
import { binary } from '../../operators';
import { isPendulum1, runtime } from '../../runtime';
import { DAY_NAMES, MIDNIGHT } from '../../time/calendar';
import { PyDate } from '../../time/date';
import { DateTime, datetimeClass, timestampToMicros } from '../../time/datetime';
import { checkFold } from '../../time/time-of-day';
import { timedeltaOf } from '../../time/timedelta';
import { asTzInfo } from '../../time/tzinfo';
import { func, property, type Member } from '../../type';
import { asInt, unproxied, type Value } from '../../value';
import { CLOCK_PARAMETERS, clockFrom, dateFrom } from '../datetime';
import { changesSettings } from '../changes-settings';
import { parseFormatted, parseIso } from './parsing';

const FIELDS = `year: int, month: int, day: int, hour: int = 0, ${CLOCK_PARAMETERS}`;

function civilFrom(fields: Value[]) {
  const { year, month, day } = dateFrom(...fields);
  return { ...clockFrom(...fields.slice(3)), year, month, day };
}

const zoneOrNone = (zone: Value) => (zone === null && !isPendulum1() ? null : toPendulumZone(zone));
const now = (zone: Value) => pendulumAt(runtime.now(), toPendulumZone(zone));

function timezone(name: Value): Value {
  if (typeof name === 'bigint' && !isPendulum1()) return new FixedTimezone(Number(name));
  if (typeof name !== 'string' || name === 'local')
    throw new NotSimulated(`pendulum.timezone of this ${typeName(name)}`);
  return toPendulumZone(name);
}

function instanceIn(argument: Value, zone: Value): Value {
  const value = unproxied(argument);
  if (value instanceof PendulumDateTime || value instanceof PendulumDate) return value;
  if (value instanceof DateTime)
    return value.tzinfo ? instance(value) : create(value.civil, zoneOrNone(zone), isPendulum1() ? 1 : value.fold);
  if (value instanceof PyDate && !isPendulum1()) return new PendulumDate(value.civil);
  throw new NotSimulated(`pendulum.instance of a ${typeName(value)}`);
}

function duration(...[days, seconds, microseconds, milliseconds, minutes, hours, weeks, years, months]: Value[]) {
  const [wholeYears, wholeMonths] = [asInt(years), asInt(months)];
  if (wholeYears === undefined || wholeMonths === undefined)
    throw valueError('Float year and months are not supported');
  const { micros } = timedeltaOf({ days, seconds, microseconds, milliseconds, minutes, hours, weeks });
  const allMicroseconds = binary('+', microseconds, binary('*', milliseconds, 1000n));
  const given = [wholeYears, wholeMonths, weeks, days, hours, minutes, seconds, allMicroseconds];
  return new Duration(micros + nominalLength(wholeYears, wholeMonths), given);
}

function interval(start: Value, end: Value, isAbsolute: Value): Value {
  const [first, last] = [start, end].map((value) => instanceIn(value, 'UTC') as PyDate);
  const isNaive = [start, end].some((value) => value instanceof DateTime && !value.tzinfo);
  if (isNaive || first.type !== last.type) throw new NotSimulated('an interval between these two values');
  return new Interval(first, last, truthy(isAbsolute));
}

const DURATION = '(days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0, years=0, months=0)';

/** pendulum 1 has a function of this name that takes other arguments, or gives something else. */
const withLegacy = (member: Member<unknown>, legacy?: Member<unknown>): Member<unknown> => ({
  ...member,
  legacy:
    legacy ??
    property(member.name, member.doc, () => {
      throw new NotSimulated(`pendulum 1's ${member.name}`);
    }),
});

const inOldZone = (...args: Value[]) => create(civilFrom(args), toPendulumZone(args[7]));
const oldDateTime = (name: string) =>
  libraryClass(datetimeType, `def ${name}(${FIELDS}, tzinfo='UTC')`, 'A datetime.', inOldZone, /^(now|utcnow|today)$/);

const SETTERS =
  'set_locale set_local_timezone set_formatter set_test_now set_to_string_format set_transition_rule set_weekend_days test test_local_timezone week_starts_at week_ends_at freeze travel travel_to';

export const pendulumModule: Module = new Module('pendulum', () => [
  ...SETTERS.split(' ').map((name) => changesSettings('pendulum', name)),
  property('UTC', 'The UTC zone.', () => pendulumZone().fromUtc(0n)[2]),
  ...DAY_NAMES.map((name, day) =>
    property(name.toUpperCase(), `${name}'s number.`, () =>
      isPendulum1() ? BigInt((day + 1) % 7) : new EnumMember(weekDayType, name.toUpperCase(), BigInt(day), true),
    ),
  ),
  property(
    'WeekDay',
    'The days of the week.',
    () =>
      new OpenModule('WeekDay', (name) => {
        if (!name.endsWith('DAY')) throw new NotSimulated(`WeekDay.${name}`);
        return getAttribute(pendulumModule, name);
      }),
  ),
  func('def timezone(name)', 'A zone by name.', timezone),
  func('def local_timezone()', "The worker's zone.", () => pendulumZone()),
  func('def now(tz=None)', 'The current time.', now),
  func('def utcnow()', 'The current time in UTC.', () => now(null)),
  ...['yesterday', 'today', 'tomorrow'].map((name, index) =>
    func(`def ${name}(tz='local')`, `The start of ${name}.`, (zone) =>
      now(zone)
        .set(MIDNIGHT)
        .addDays(index - 1),
    ),
  ),
  withLegacy(
    func(`def datetime(${FIELDS}, tz='UTC', fold: int = 1)`, 'A datetime in a zone.', (...args) =>
      create(civilFrom(args), zoneOrNone(args[7]), checkFold(args[8] as number)),
    ),
    oldDateTime('datetime'),
  ),
  oldDateTime('Pendulum'),
  func(`def create(${FIELDS}, tz='UTC')`, 'A datetime in a zone.', inOldZone),
  func(`def local(${FIELDS})`, "A datetime in the worker's zone.", (...args) =>
    create(civilFrom(args), pendulumZone()),
  ),
  func(`def naive(${FIELDS}, fold: int = 1)`, 'A datetime without a zone.', (...args) =>
    create(civilFrom(args), null, checkFold(args[7] as number)),
  ),
  func('def date(year: int, month: int, day: int)', 'A date.', (...args) => new PendulumDate(dateFrom(...args))),
  withLegacy(
    func(
      `def time(hour: int, ${CLOCK_PARAMETERS})`,
      'A time of day.',
      (...args) => new PendulumTime(clockFrom(...args)),
    ),
  ),
  func("def instance(obj, tz='UTC')", "A date or datetime as pendulum's own.", instanceIn),
  func("def from_timestamp(timestamp, tz='UTC')", 'From seconds since 1970.', (seconds, zone) =>
    inZone(pendulumAt(timestampToMicros(seconds)), toPendulumZone(zone)),
  ),
  func("def parse(text, *, tz='UTC', strict=True, exact=False)", 'From ISO 8601 text.', parseIso),
  withLegacy(
    func("def from_format(string, fmt, tz='UTC')", 'From text, read with tokens such as YYYY-MM-DD.', parseFormatted),
    func("def from_format(time, fmt, tz='UTC')", 'From text, read with % codes.', (text, format, zone) =>
      instanceIn(callMethod(datetimeClass, 'strptime', text, format), zone),
    ),
  ),
  func(`def duration${DURATION}`, 'A length of time that may count months.', duration),
  libraryClass(durationType, `def Duration${DURATION}`, 'A length of time that may count months.', duration),
  withLegacy(func('def interval(start, end, absolute=False)', 'The time between two dates.', interval)),
  libraryClass(
    datetimeType,
    `def DateTime(${FIELDS}, tzinfo=None)`,
    'A datetime.',
    (...args) => new PendulumDateTime(civilFrom(args), asTzInfo(args[7])),
    /^(now|utcnow|today|combine)$/,
    [
      func('def combine(date, time, tzinfo=None)', 'From a date and a time of day.', (date, time, zone) =>
        instanceIn(callMethod(datetimeClass, 'combine', date, time), zone),
      ),
    ],
  ),
  libraryClass(
    timeType,
    `def Time(hour: int = 0, ${CLOCK_PARAMETERS})`,
    'A time of day.',
    (...args) => new PendulumTime(clockFrom(...args)),
    /^min$/,
    [property('min', 'Midnight.', () => new PendulumTime(clockFrom(0, 0, 0, 0)))],
  ),
  libraryClass(
    dateType,
    'def Date(year: int, month: int, day: int)',
    'A date.',
    (...args) => new PendulumDate(dateFrom(...args)),
  ),
  property(
    'Timezone',
    'The class of named zones.',
    () => new LibraryClass(() => timezoneType, func('def Timezone(key)', '', timezone)),
  ),
]);

/** `from pendulum.tz.timezone import Timezone` and the like, for the names that the package itself has too. */
export const pendulumSubmodule = (path: string) =>
  new OpenModule(path, (name) => {
    if (!/^(Timezone|UTC|DateTime|Date|Duration)$/.test(name) || isPendulum1())
      throw new NotSimulated(`${path}.${name}`);
    return getAttribute(pendulumModule, name);
  });
