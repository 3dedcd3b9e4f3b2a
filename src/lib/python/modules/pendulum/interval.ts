import { getAttribute } from '../../attributes';
import { charge } from '../../budget';
import { PyIterator } from '../../builtins/iterator';
import { call } from '../../callable';
import { equals, ordered } from '../../compare';
import { typeError, valueError } from '../../errors';
import { binary } from '../../operators';
import { str } from '../../repr';
import { isPendulum1 } from '../../runtime';
import { toList } from '../../sequences';
import { addMonths, DAY, dayNumberOf, daysInMonth, toCivil, type Civil } from '../../time/calendar';
import type { PyDate } from '../../time/date';
import { DateTime } from '../../time/datetime';
import { defineType, method, property, type PyType } from '../../type';
import type { UnaryOperator, Value } from '../../value';
import { Duration, durationMembers, wholeDays, type Split } from './duration';

const instantOf = (end: PyDate) => (end instanceof DateTime ? end.utc : end.wall);
const zoneNameOf = (end: PyDate) => (end instanceof DateTime ? getAttribute(end, 'timezone_name') : null);

const CLOCK = [
  ['microsecond', 1e6, 'second'],
  ['second', 60, 'minute'],
  ['minute', 60, 'hour'],
  ['hour', 24, 'day'],
] as const;
const FIELDS = ['year', 'month', 'day', 'hour', 'minute', 'second', 'microsecond'] as const;

/** The fields of a time in UTC. pendulum 3 carries into no month, and lets minute 60 and hour 24 stand. */
function utcFields(end: PyDate): Civil {
  if (isPendulum1()) return toCivil(instantOf(end));
  const [fields, offset] = [{ ...end.civil }, end.local?.[0] ?? 0];
  fields.hour -= Math.trunc(offset / 3600);
  fields.minute -= Math.trunc(offset / 60) % 60;
  fields.second -= offset % 60;
  for (const [field, size, next] of CLOCK) {
    const carry = fields[field] < 0 ? -1 : Number(fields[field] > size);
    fields[field] -= carry * size;
    fields[next] += carry;
  }
  return fields;
}

/** Whole months between two wall times, then what is left, by pendulum's rules for months of unequal length. */
function calendarDistance(first: Civil, last: Civil) {
  const left = { ...last };
  for (const field of FIELDS) left[field] -= first[field];
  for (const [field, size, next] of CLOCK) {
    if (left[field] >= 0) continue;
    left[field] += size;
    left[next]--;
  }
  let [months, days] = [left.year * 12 + left.month, left.day];
  if (days < 0) {
    const before = addMonths({ ...last, day: 1 }, -1);
    const [previousLength, length] = [daysInMonth(before.year, before.month), daysInMonth(last.year, last.month)];
    if (days === length - previousLength) days = 0;
    else
      [months, days] = [
        months - 1,
        days + (days < length - previousLength ? Math.max(previousLength, first.day) : previousLength),
      ];
  }
  return { months, days, hours: left.hour, minutes: left.minute };
}

/** The span between two pendulum dates or datetimes. pendulum 1 calls it a Period. */
export class Interval extends Duration {
  readonly start: PyDate;
  readonly end: PyDate;
  readonly invert: boolean;

  constructor(
    start: PyDate,
    end: PyDate,
    readonly isAbsolute: boolean,
  ) {
    if (start.hasTime !== end.hasTime) throw valueError('Both start and end of an Interval must have the same type');
    if (!start.local !== !end.local) throw typeError("can't compare offset-naive and offset-aware datetimes");
    const invert = ordered('>', start, end);
    if (invert && isAbsolute) [start, end] = [end, start];
    super(instantOf(end) - instantOf(start));
    [this.start, this.end, this.invert] = [start, end, invert];
  }

  get type(): PyType {
    return intervalType;
  }

  /** Days between the two dates on their own calendars, whatever their times. */
  get calendarDays(): number {
    return this.micros === 0n ? 0 : dayNumberOf(this.end.civil) - dayNumberOf(this.start.civil);
  }

  get split(): Split {
    const onWallClock = zoneNameOf(this.start) === zoneNameOf(this.end) && this.calendarDays !== 0;
    const ends = [this.start, this.end].map((end) => (onWallClock ? end.civil : utcFields(end)));
    const sign = FIELDS.map((field) => Math.sign(ends[1][field] - ends[0][field])).find(Boolean) ?? 1;
    const { months, days, hours, minutes } = calendarDistance(
      ...((sign < 0 ? ends.reverse() : ends) as [Civil, Civil]),
    );
    const { second, microsecond } = super.split;
    const signed = (count: number) => sign * Math.trunc(count) + 0;
    return {
      year: signed(months / 12),
      month: signed(months % 12),
      week: isPendulum1() ? Math.floor((sign * days) / 7) + 0 : signed(days / 7),
      day: (days % 7) * (this.micros <= -DAY ? -1 : 1) + 0,
      hour: signed(hours),
      minute: signed(minutes),
      second,
      microsecond,
    };
  }

  *steps(unit: Value, amount: Value): Generator<Value> {
    const backwards = this.invert && !this.isAbsolute;
    const move = getAttribute(this.start, backwards ? 'subtract' : 'add');
    for (
      let at: Value = this.start, count = amount;
      ordered(backwards ? '>=' : '<=', at, this.end);
      count = binary('+', count, amount)
    ) {
      charge(40);
      yield at;
      at = call(move, [], new Map([[str(unit), count]]));
    }
  }

  repr() {
    return `<${this.type.facts.name} [${this.start.str()} -> ${this.end.str()}]>`;
  }

  str() {
    return isPendulum1() ? super.str() : this.repr();
  }

  iter() {
    return this.steps('days', 1n);
  }

  contains(item: Value) {
    return ordered('<=', this.start, item) && ordered('<=', item, this.end);
  }

  equals(other: Value) {
    if (!(other instanceof Interval) || isPendulum1()) return super.equals(other);
    return equals(this.start, other.start) && equals(this.end, other.end) && this.isAbsolute === other.isAbsolute;
  }

  unary(operator: UnaryOperator): Value {
    if (operator === '+') return super.unary(operator);
    return operator === '-'
      ? new Interval(this.end, this.start, this.isAbsolute)
      : new Interval(this.start, this.end, true);
  }
}

const intervalType = defineType<Interval>('pendulum.Interval', () => [
  ...durationMembers(),
  wholeDays,
  property('start', 'Where it starts.', (self) => self.start),
  property('end', 'Where it ends.', (self) => self.end),
  property('invert', 'Whether the end was given before the start.', (self) => self.invert),
  method('def in_years(self)', 'The length in whole years.', (self) => BigInt(self.split.year)),
  method('def in_months(self)', 'The length in whole months.', (self) =>
    BigInt(self.split.year * 12 + self.split.month),
  ),
  method('def in_weeks(self)', 'The length in whole weeks.', (self) => BigInt(self.calendarDays) / 7n),
  method('def in_days(self)', 'How many midnights it crosses.', (self) => BigInt(self.calendarDays)),
  method('def as_duration(self)', 'Its length alone.', (self) => new Duration(self.micros)),
  method(
    'def range(self, unit, amount=1)',
    'Every step from its start to its end, both included.',
    (self, unit, amount) => {
      const steps = new PyIterator(self.steps(unit, amount));
      return isPendulum1() ? toList(steps) : steps;
    },
  ),
]);
