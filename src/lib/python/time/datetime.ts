import { typeName } from '../attributes';
import { PyClass } from '../callable';
import { compareNumbers, taggedKey } from '../compare';
import { NotSimulated, typeError } from '../errors';
import { absolute, fromRatio, requireInt, scaleAndRound, truncate } from '../numbers';
import { repr } from '../repr';
import { runtime } from '../runtime';
import { codePointLength } from '../text/code-points';
import { defineType, func, method, property, type Member, type PyType } from '../type';
import { asString, type BinaryOperator, type Value } from '../value';
import {
  checkCivil,
  END_OF_DAY,
  fromSeconds,
  isoDate,
  MIDNIGHT,
  SECOND,
  toCivil,
  toCivilInRange,
  type Civil,
  type Micros,
} from './calendar';
import { calendarConstructors, dateMembers, dateOf, given, isoArgument, PyDate } from './date';
import { readIsoFormat } from './iso-format';
import { dateReader } from './on-demand';
import { structTime } from './struct-time';
import { checkFold, clockArguments, clockMembers, clockText, TimeOfDay } from './time-of-day';
import { TimeDelta } from './timedelta';
import { asTzInfo, timezoneOf, type LocalTime, type TzInfo } from './tzinfo';
import { isPython36 } from '../runtime';

/** A naive value counts as UTC wherever Python would use the worker's own zone. */
export class DateTime extends PyDate {
  #local?: LocalTime | null;

  constructor(
    civil: Civil,
    readonly tzinfo: TzInfo | null = null,
    readonly fold = 0,
  ) {
    super(civil);
  }

  get type(): PyType {
    return datetimeType;
  }

  get hasTime() {
    return true;
  }

  get local() {
    return (this.#local ??= this.tzinfo?.localTime(this.wall, this.fold) ?? null);
  }

  get utc(): Micros {
    return this.wall - fromSeconds(this.local?.[0] ?? 0);
  }

  with(changes: Partial<Civil>, tzinfo = this.tzinfo, fold = this.fold): DateTime {
    return new DateTime(checkCivil({ ...this.civil, ...changes }), tzinfo, fold);
  }

  isoformat(separator = 'T', timespec?: string): string {
    return isoDate(this.civil) + separator + clockText(this, timespec);
  }

  repr() {
    const { year, month, day } = this.civil;
    const extras = `${this.fold ? ', fold=1' : ''}${this.tzinfo ? `, tzinfo=${repr(this.tzinfo)}` : ''}`;
    return `datetime.datetime(${year}, ${month}, ${day}, ${clockArguments(this.civil)}${extras})`;
  }

  str() {
    return this.isoformat(' ');
  }

  hash() {
    return taggedKey(this.tzinfo ? 'aware datetime' : 'datetime', this.utc);
  }

  /** Within one zone object, Python goes by the wall clock and ignores clock changes. */
  #distanceFrom(other: DateTime, verb: string): Micros {
    if (this.tzinfo === other.tzinfo) return this.wall - other.wall;
    if (!this.tzinfo || !other.tzinfo) throw typeError(`can't ${verb} offset-naive and offset-aware datetimes`);
    return this.utc - other.utc;
  }

  equals(other: Value) {
    if (!(other instanceof DateTime)) return other instanceof PyDate ? false : undefined;
    if (!this.tzinfo !== !other.tzinfo || this.#distanceFrom(other, 'compare') !== 0n) return false;
    // A time that a clock change repeats or skips equals none in another zone.
    const dependsOnFold = ({ tzinfo, wall }: DateTime) =>
      tzinfo!.localTime(wall, 0)[0] !== tzinfo!.localTime(wall, 1)[0];
    return this.tzinfo === other.tzinfo || !(dependsOnFold(this) || dependsOnFold(other));
  }

  compare(other: Value) {
    if (other instanceof DateTime) return compareNumbers(this.#distanceFrom(other, 'compare'), 0n);
    if (other instanceof PyDate) throw typeError(`can't compare ${typeName(this)} to ${typeName(other)}`);
    return undefined;
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean): Value | undefined {
    if (other instanceof TimeDelta && (operator === '+' || (operator === '-' && !reflected))) {
      return new DateTime(toCivilInRange(this.wall + (operator === '+' ? other.micros : -other.micros)), this.tzinfo);
    }
    // A subclass's own reflected subtraction goes first.
    const isDifference = operator === '-' && other instanceof DateTime && other.type === datetimeType;
    return isDifference ? new TimeDelta(this.#distanceFrom(other, 'subtract')) : undefined;
  }
}

export function datetimeAt(utc: Micros, zone: TzInfo | null): DateTime {
  const [wall, fold, tzinfo] = zone?.fromUtc(utc) ?? [utc, 0, null];
  return new DateTime(toCivilInRange(wall), tzinfo, fold);
}

export function asTimezone(self: DateTime, zone: Value): DateTime {
  const tzinfo = asTzInfo(zone) ?? timezoneOf(0, 'UTC');
  return tzinfo === self.tzinfo ? self : datetimeAt(self.utc, tzinfo);
}

export function timestampToMicros(timestamp: Value): Micros {
  const whole = typeof timestamp === 'number' ? truncate(timestamp) : requireInt(timestamp);
  if (absolute(whole) >= 2n ** 42n) throw new NotSimulated('a timestamp more than 100,000 years from 1970');
  return whole * SECOND + (typeof timestamp === 'number' ? scaleAndRound((timestamp % 1) * 1e6, 0) : 0n);
}

function fromTimestamp(timestamp: Value, zone: Value = null): DateTime {
  const [tzinfo, utc] = [asTzInfo(zone), timestampToMicros(timestamp)];
  checkCivil(toCivil(utc));
  return datetimeAt(utc, tzinfo);
}

export function parseDateTime(text: string, format: string): DateTime {
  const { civil, offset, zoneName } = dateReader().strptime(text, format);
  return new DateTime(checkCivil(civil), offset === undefined ? null : timezoneOf(offset, zoneName));
}

const constructors = (): Member<unknown>[] => [
  ...calendarConstructors((civil) => new DateTime(civil)),
  func('now(tz=None)', 'The current time.', (zone) => datetimeAt(runtime.now(), asTzInfo(zone))),
  func('datetime.utcnow()', 'The current time in UTC, without a zone.', () => datetimeAt(runtime.now(), null)),
  func('fromtimestamp(timestamp, tz=None)', 'From seconds since 1970.', fromTimestamp),
  func('utcfromtimestamp(timestamp, /)', 'From seconds since 1970, in UTC and without a zone.', fromTimestamp),
  func('strptime(text: str, format: str, /)', 'From text, read with % codes.', parseDateTime),
  func('fromisoformat(text, /)', 'From ISO 8601 text.', (text) => {
    const { civil, offset } = readIsoFormat(isoArgument(text));
    return new DateTime(civil, offset === undefined ? null : timezoneOf(offset));
  }),
  func('combine(date, time, tzinfo?)', 'From a date and a time of day.', (date, time, zone?: Value) => {
    const nameOf = (value: Value) => (value === null ? 'None' : typeName(value));
    if (!(date instanceof PyDate)) throw typeError(`combine() argument 1 must be datetime.date, not ${nameOf(date)}`);
    if (!(time instanceof TimeOfDay))
      throw typeError(`combine() argument 2 must be datetime.time, not ${nameOf(time)}`);
    const { year, month, day } = date.civil;
    return new DateTime(
      { ...time.civil, year, month, day },
      zone === undefined ? time.tzinfo : asTzInfo(zone),
      time.fold,
    );
  }),
  property('min', 'The earliest datetime.', () => new DateTime({ year: 1, month: 1, day: 1, ...MIDNIGHT })),
  property('max', 'The latest datetime.', () => new DateTime({ year: 9999, month: 12, day: 31, ...END_OF_DAY })),
  property('resolution', 'One microsecond.', () => new TimeDelta(1n)),
];

export const datetimeMembers = (): Member<DateTime>[] => [
  ...dateMembers(),
  ...clockMembers(),
  method('date()', 'The date alone.', (self) => dateOf(self.civil)),
  method('time()', 'The time of day, without its zone.', (self) => new TimeOfDay(self.civil, null, self.fold)),
  method('timetz()', 'The time of day, with its zone.', (self) => new TimeOfDay(self.civil, self.tzinfo, self.fold)),
  method('datetime.timestamp()', 'Seconds since 1970.', (self) => fromRatio(self.utc, SECOND)),
  method('utctimetuple()', 'As a struct_time in UTC.', (self) => structTime(toCivilInRange(self.utc), 0)),
  method('astimezone(tz=None)', 'The same instant in another zone.', asTimezone),
  method("isoformat(sep='T', timespec: str = 'auto')", 'As ISO 8601 text.', (self, separator, timespec: string) => {
    const text = asString(separator) ?? '';
    if (codePointLength(text) !== 1)
      throw typeError(
        `isoformat() argument 1 must be a unicode character, not ${separator === null ? 'None' : typeName(separator)}`,
      );
    return self.isoformat(text, timespec);
  }),
  method(
    'replace(year?: int, month?: int, day?: int, hour?: int, minute?: int, second?: int, microsecond?: int, tzinfo?, *, fold?: int)',
    'With some fields changed.',
    (
      self,
      year: number,
      month: number,
      day: number,
      hour: number,
      minute: number,
      second: number,
      microsecond: number,
      zone: Value = self.tzinfo,
      fold: number = self.fold,
    ) => self.with(given({ year, month, day, hour, minute, second, microsecond }), asTzInfo(zone), checkFold(fold)),
  ),
];

const datetimeType = defineType<DateTime>('datetime', () => [...datetimeMembers(), ...constructors()]);

const unboundStrftime = func(
  'strftime(date, format: str, /)',
  'A date as text, with % codes.',
  (date, format: string) => {
    if (date instanceof DateTime) {
      // pendulum 1 keeps its zone where datetime's own method does not look.
      const hidesZone = isPython36() && date.type !== datetimeType;
      return new DateTime(date.civil, hidesZone ? null : date.tzinfo, date.fold).strftime(format);
    }
    if (date instanceof PyDate) return dateOf(date.civil).strftime(format);
    throw typeError(
      isPython36()
        ? `descriptor 'strftime' requires a 'datetime.date' object but received a '${typeName(date)}'`
        : `descriptor 'strftime' for 'datetime.date' objects doesn't apply to a '${typeName(date)}' object`,
    );
  },
);

export const datetimeClass = new PyClass(
  () => datetimeType,
  func(
    'function(year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0, microsecond: int = 0, tzinfo=None, *, fold: int = 0)',
    'A date and time.',
    (
      year: number,
      month: number,
      day: number,
      hour: number,
      minute: number,
      second: number,
      microsecond: number,
      zone,
      fold: number,
    ) =>
      new DateTime(
        checkCivil({ year, month, day, hour, minute, second, microsecond }),
        asTzInfo(zone),
        checkFold(fold),
      ),
  ),
  defineType('class datetime', () => [...constructors(), unboundStrftime]),
);
