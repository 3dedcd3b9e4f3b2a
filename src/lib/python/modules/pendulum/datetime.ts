import { getAttribute } from '../../attributes';
import { extreme, ordered, truthy } from '../../compare';
import { NotSimulated, typeError, valueError } from '../../errors';
import { absolute, floorDivide, fromRatio, toInt } from '../../numbers';
import { repr, str } from '../../repr';
import { isPendulum1, runtime } from '../../runtime';
import {
  checkCivil,
  fromSeconds,
  isoDate,
  MIDNIGHT,
  SECOND,
  toCivilInRange,
  toMicros,
  type Civil,
  type Micros,
} from '../../time/calendar';
import { given, PyDate } from '../../time/date';
import { asTimezone, DateTime, datetimeAt, datetimeMembers } from '../../time/datetime';
import { checkFold } from '../../time/time-of-day';
import { TimeDelta } from '../../time/timedelta';
import { asTzInfo, type TzInfo } from '../../time/tzinfo';
import { defineType, method, property, type Member, type PyType } from '../../type';
import { unproxied, type BinaryOperator, type Value } from '../../value';
import { amountsOf, hasCalendarUnits, isDuration, isInterval, negated, shifted, type Amounts } from './arithmetic';
import { calendarMembers, formatPendulum, type PendulumCalendar } from './calendar-members';
import { PendulumDate, PendulumTime } from './date';
import { formatClassic } from './format';
import type { Interval } from './interval';
import { spans } from './on-demand';
import { standardFormats } from './standard-formats';
import {
  FixedTimezone,
  pendulumZone,
  placeInZone,
  Timezone,
  TimezoneInfo,
  toPendulumZone,
  type PendulumZone,
} from './timezone';
import type { Dict } from '../../builtins/dict';
import { call } from '../../callable';

/** pendulum's DateTime; in pendulum 1, Pendulum. */
export class PendulumDateTime extends DateTime implements PendulumCalendar {
  get type(): PyType {
    return datetimeType;
  }

  /** Null for a zone that is not pendulum's own, which pendulum then drops. */
  get zone(): PendulumZone | null {
    const { tzinfo } = this;
    return tzinfo instanceof TimezoneInfo
      ? tzinfo.timezone
      : tzinfo instanceof Timezone || tzinfo instanceof FixedTimezone
        ? tzinfo
        : null;
  }

  with(changes: Partial<Civil>, tzinfo = this.tzinfo, fold = isPendulum1() ? 1 : this.fold): PendulumDateTime {
    return create({ ...this.civil, ...changes }, tzinfo || isPendulum1() ? toPendulumZone(tzinfo) : null, fold);
  }

  set(changes: Partial<Civil>, zone = this.zone) {
    return this.with(changes, zone);
  }

  /** Days and longer units move the wall clock; shorter ones alone move real time. */
  add(amounts: Amounts): PendulumDateTime {
    const wall = shifted(this.civil, amounts);
    if (hasCalendarUnits(amounts)) return create(toCivilInRange(wall), this.zone);
    const utc = wall - (this.wall - this.utc);
    return this.zone ? pendulumAt(utc, this.zone) : create(toCivilInRange(utc), null);
  }

  addDays(days: number) {
    return this.add([0n, 0n, 0n, BigInt(days)]);
  }

  present() {
    return pendulumAt(runtime.now(), this.zone ?? pendulumZone());
  }

  /** pendulum 1 takes a naive datetime to be in this one's zone. */
  #comparable(other: Value): Value {
    return isPendulum1() && other instanceof DateTime && !other.tzinfo
      ? create(other.civil, this.zone, other.fold)
      : other;
  }

  diff(argument: Value, isAbsolute: boolean): Interval {
    const other = this.#comparable(unproxied(argument));
    if (!(other instanceof DateTime)) {
      throw valueError(
        isPendulum1()
          ? `Invalid datetime "${str(other)}"`
          : 'Both start and end of an Interval must have the same type',
      );
    }
    return new (spans().Interval)(this, other.tzinfo ? instance(other) : other, isAbsolute);
  }

  repr() {
    if (isPendulum1()) return `<Pendulum [${this.str()}]>`;
    const { year, month, day, hour, minute, second, microsecond } = this.civil;
    const fields = [year, month, day, hour, minute, second, ...(microsecond ? [microsecond] : [])];
    return `DateTime(${fields.join(', ')}${this.tzinfo ? `, tzinfo=${repr(this.tzinfo)}` : ''})`;
  }

  str() {
    return this.isoformat(isPendulum1() ? 'T' : ' ');
  }

  strftime(format: string): string {
    return isPendulum1() ? formatClassic(format, this) : super.strftime(format);
  }

  format(spec: string) {
    return formatPendulum(this, spec);
  }

  equals(other: Value) {
    return super.equals(this.#comparable(other));
  }

  compare(other: Value) {
    return isPendulum1() && other instanceof PyDate && !other.hasTime
      ? undefined
      : super.compare(this.#comparable(other));
  }

  #shiftBy(delta: TimeDelta, isAddition: boolean): PendulumDateTime {
    let amounts: Amounts = [0n, 0n, 0n, 0n, 0n, 0n, 0n, delta.micros];
    if (isInterval(delta) && (isAddition || isPendulum1())) amounts = amountsOf(delta);
    // pendulum takes off an interval's years and months, and then its whole length again.
    else if (isInterval(delta)) amounts = [...amountsOf(delta).slice(0, 2), ...amounts.slice(2)];
    else if (isDuration(delta) && delta.given && (isAddition || !isPendulum1()))
      amounts = isAddition ? delta.given : [...delta.calendarPart, ...amounts.slice(2, -1), delta.rest];
    else if (isPendulum1() && !isAddition)
      amounts = [0n, 0n, 0n, delta.parts[0], 0n, 0n, delta.parts[1], delta.parts[2]];
    return this.add(isAddition ? amounts : negated(amounts));
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean): Value | undefined {
    if (other instanceof TimeDelta && (operator === '+' || (operator === '-' && !reflected)))
      return this.#shiftBy(other, operator === '+');
    const operand = this.#comparable(other);
    if (operator !== '-' || !(operand instanceof DateTime)) return undefined;
    const wrapped = operand.tzinfo ? instance(operand) : new PendulumDateTime(operand.civil);
    return reflected ? this.diff(wrapped, false) : wrapped.diff(this, false);
  }
}

export function create(civil: Civil, zone: PendulumZone | null, fold = 1): PendulumDateTime {
  if (!zone) return new PendulumDateTime(checkCivil(civil), null, fold);
  const [wall, placedFold, tzinfo] = placeInZone(toMicros(checkCivil(civil)), zone, fold);
  return new PendulumDateTime(toCivilInRange(wall), tzinfo, placedFold);
}

const wrap = ({ civil, tzinfo, fold }: DateTime) => new PendulumDateTime(civil, tzinfo, fold);

export const pendulumAt = (utc: Micros, zone: TzInfo = pendulumZone()) => wrap(datetimeAt(utc, zone));

/** `pendulum.instance` of a datetime; a naive one is taken to be in UTC. */
export function instance(moment: DateTime): PendulumDateTime {
  if (moment instanceof PendulumDateTime) return moment;
  return moment.tzinfo instanceof TimezoneInfo
    ? wrap(moment)
    : create(moment.civil, toPendulumZone(moment.tzinfo, moment), isPendulum1() ? 1 : moment.fold);
}

export const inZone = (self: PendulumDateTime, zone: PendulumZone) =>
  self.tzinfo ? wrap(asTimezone(self, zone)) : create(self.civil, zone);

function asPendulumTimezone(self: PendulumDateTime, value: Value): PendulumDateTime {
  if (isPendulum1()) return inZone(self, toPendulumZone(value));
  const [zone, converted] = [asTzInfo(value), asTimezone(self, value)];
  if (zone && 'pytzZone' in zone) {
    // pytz ends with `replace`, which gives a zone of pendulum's. Its fixed zones lose their offset in pendulum's + first.
    return create(zone.constant ? toCivilInRange(self.utc) : converted.civil, toPendulumZone(zone), 1);
  }
  if (converted === self || !zone || !/^tz(file|offset|local)$/.test(zone.type.key)) return wrap(converted);
  if (zone.type.key === 'tzlocal') throw new NotSimulated("astimezone to dateutil's local zone");
  // dateutil adds its offset with +, and pendulum's + takes the offset off again and drops the zone.
  return new PendulumDateTime(
    toCivilInRange(converted.wall - fromSeconds(zone.localTime(self.utc, 0)[0])),
    null,
    converted.fold,
  );
}

function instanceOf(value: Value): PendulumDateTime {
  if (unproxied(value) instanceof DateTime) return instance(unproxied(value) as DateTime);
  if (isPendulum1()) throw valueError(`Invalid datetime "${str(value)}"`);
  getAttribute(value, 'tzinfo');
  throw new NotSimulated('a time of day where pendulum expects a datetime');
}

function nearest(name: string, operator: '<' | '>'): Member<PendulumDateTime> {
  const doc = `The ${name} of several datetimes.`;
  return {
    ...method<PendulumDateTime>(`def ${name}(self, *dts)`, doc, (self, candidates: Value[]) => {
      if (candidates.length === 0) throw valueError(`${operator === '<' ? 'min' : 'max'}() iterable argument is empty`);
      return extreme(operator, candidates.map(instanceOf), (other) => absolute(self.diff(other, false).micros));
    }),
    legacy: method<PendulumDateTime>(`def ${name}(self, dt1, dt2)`, doc, (self, ...pair) => {
      const [first, second] = pair.map((other) => self.diff(other, false));
      return ordered(operator, absolute(first.micros) / SECOND, absolute(second.micros) / SECOND)
        ? first.end
        : second.end;
    }),
  };
}

const FIELDS =
  'year: int = None, month: int = None, day: int = None, hour: int = None, minute: int = None, second: int = None, microsecond: int = None';
const AMOUNTS = 'years=0, months=0, weeks=0, days=0, hours=0, minutes=0, seconds=0, microseconds=0';
const changesOf = ([year, month, day, hour, minute, second, microsecond]: Value[]) =>
  given({ year, month, day, hour, minute, second, microsecond }) as Partial<Civil>;

const DST_DOC = 'Whether daylight saving applies.';
const isDst = ({ local }: PendulumDateTime) => (isPendulum1() ? !!local?.[1] : local?.[1] !== 0);
const CHANGE_DOC = 'With some fields changed.';
const AT_DOC = 'The same date at another time.';
const atTime = (self: PendulumDateTime, ...clock: Value[]) => self.set(changesOf([null, null, null, ...clock]));

/** Where pendulum 1 has its own version of a member of datetime. */
function withOlderForm(member: Member<DateTime>): Member<DateTime> {
  const { name, doc } = member;
  if (name === 'isoformat')
    return {
      ...member,
      legacy: method("def isoformat(self, sep='T')", doc, (self, separator) => member.run(self, separator, 'auto')),
    };
  if (!['fold', 'timetz'].includes(name)) return member;
  return {
    ...member,
    legacy: property(name, doc, () => {
      throw new NotSimulated(`pendulum 1's ${name}`);
    }),
  };
}

export const datetimeType = defineType<PendulumDateTime>('pendulum.DateTime', () => [
  ...datetimeMembers().map(withOlderForm),
  ...calendarMembers(),
  ...standardFormats(),
  ...['timezone', 'tz'].map((name) => property<PendulumDateTime>(name, 'Its zone.', (self) => self.zone)),
  ...['in_timezone', 'in_tz'].map((name) =>
    method<PendulumDateTime>(`def ${name}(self, tz)`, 'The same instant in another zone.', (self, zone) =>
      inZone(self, toPendulumZone(zone)),
    ),
  ),
  property('timezone_name', "Its zone's name.", (self) => self.zone?.name ?? null),
  property('offset', 'Seconds ahead of UTC.', (self) => self.local && BigInt(self.local[0])),
  property('offset_hours', 'Hours ahead of UTC.', (self) => self.local && self.local[0] / 60 / 60),
  property('float_timestamp', 'Seconds since 1970.', (self) => fromRatio(self.utc, SECOND)),
  property('int_timestamp', 'Whole seconds since 1970.', (self) => {
    if (!self.tzinfo) throw typeError("can't subtract offset-naive and offset-aware datetimes");
    return floorDivide(self.utc, SECOND);
  }),
  property('age', 'Whole years since then.', (self) =>
    BigInt(new PendulumDate(self.civil).diff(self.present(), false).split.year),
  ),
  { ...method('def is_dst(self)', DST_DOC, isDst), legacy: property('is_dst', DST_DOC, isDst) },
  method('def get_offset(self)', 'Seconds ahead of UTC.', (self) => self.local && BigInt(self.local[0])),
  method('def is_utc(self)', 'Whether its offset is zero.', (self) => self.local?.[0] === 0),
  method('def is_local(self)', "Whether its offset is the worker's own.", (self) => self.local?.[0] === 0),
  method(
    'def is_same_day(self, dt)',
    'Whether another has the same date.',
    (self, other) => isoDate(self.civil) === isoDate(instanceOf(other).civil),
  ),
  method(
    'def between(self, dt1, dt2, equal=True)',
    'Whether it lies between two others.',
    (self, first, second, inclusive) => {
      const [low, high] = ordered('>', first, second) ? [second, first] : [first, second];
      return ordered(truthy(inclusive) ? '>=' : '>', self, low) && ordered(truthy(inclusive) ? '<=' : '<', self, high);
    },
  ),
  method('def date(self)', 'The date alone.', (self) => new PendulumDate(self.civil)),
  method('def time(self)', 'The time of day.', (self) => new PendulumTime(self.civil)),
  method('def naive(self)', 'The same wall time without a zone.', (self) => new PendulumDateTime(self.civil)),
  method('def now(cls, tz=None)', 'The current time.', (_, zone) => pendulumAt(runtime.now(), toPendulumZone(zone))),
  ...['utcnow', 'today'].map((name) =>
    method(`def ${name}(cls)`, 'The current time in UTC.', () => {
      const now = pendulumAt(runtime.now());
      return name === 'today' && isPendulum1() ? now.set(MIDNIGHT) : now;
    }),
  ),
  method('def astimezone(self, tz=None)', 'The same instant in another zone.', asPendulumTimezone),
  method(`def add(self, ${AMOUNTS})`, 'Later by these amounts.', (self, ...amounts) => self.add(amounts)),
  method(`def subtract(self, ${AMOUNTS})`, 'Earlier by these amounts.', (self, ...amounts) =>
    self.add(negated(amounts)),
  ),
  {
    ...method(`def set(self, ${FIELDS}, tz=None)`, CHANGE_DOC, (self, ...args) =>
      self.set(changesOf(args), args[7] === null ? self.zone : toPendulumZone(args[7])),
    ),
    legacy: method('def set(self, **kwargs)', CHANGE_DOC, (self, fields: Dict) => {
      const keywords = new Map(fields.entries() as Iterable<[string, Value]>).set('tzinfo', true);
      return pendulumAt((call(getAttribute(self, 'replace'), [], keywords) as DateTime).utc, self.zone!);
    }),
  },
  method(`def replace(self, ${FIELDS}, tzinfo=True, fold: int = None)`, CHANGE_DOC, (self, ...args) => {
    const [zone, fold] = [args[7], args[8] as number | null];
    if (zone === null && isPendulum1()) return pendulumAt(self.with(changesOf(args), null).utc);
    return self.with(
      changesOf(args),
      zone === true ? self.tzinfo : zone === null ? null : toPendulumZone(zone),
      fold === null ? undefined : checkFold(fold),
    );
  }),
  method('def on(self, year, month, day)', 'The same time on another date.', (self, ...date) =>
    self.set(changesOf(date.map((field) => Number(toInt(field))))),
  ),
  {
    ...method('def at(self, hour: int, minute: int = 0, second: int = 0, microsecond: int = 0)', AT_DOC, atTime),
    legacy: method('def at(self, hour: int, minute: int, second: int, microsecond: int = 0)', AT_DOC, atTime),
  },
  nearest('closest', '<'),
  nearest('farthest', '>'),
  ...['is_birthday', 'is_anniversary'].map((name) =>
    method<PendulumDateTime>(
      `def ${name}(self, dt=None)`,
      'Whether another date, or today, has its month and day.',
      (self, other) => {
        const { month, day } = instanceOf(other ?? self.present()).civil;
        return self.civil.month === month && self.civil.day === day;
      },
    ),
  ),
  method('def average(self, dt=None)', 'Halfway to another datetime, or to now.', (self, other) =>
    self.add([0n, 0n, 0n, 0n, 0n, 0n, 0n, floorDivide(self.diff(other ?? self.present(), false).micros, 2n)]),
  ),
]);
