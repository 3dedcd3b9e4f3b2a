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
import { addMonths, DAY, dayNumberOf, daysInMonth, SECOND, toCivil, toMicros, type Civil } from '../../time/calendar';
import type { PyDate } from '../../time/date';
import { DateTime } from '../../time/datetime';
import { defineType, method, property, type PyType } from '../../type';
import type { UnaryOperator, Value } from '../../value';
import { Duration, durationMembers, wholeDays, type Split } from './duration';

const instantOf = (end: PyDate) => (end instanceof DateTime ? end.utc : end.wall);
const zoneNameOf = (end: PyDate) => (end instanceof DateTime ? getAttribute(end, 'timezone_name') : null);

/** Whole months between two wall times, then what is left, by pendulum's rules for months of unequal length. */
function calendarDistance(first: Civil, last: Civil): { months: number; days: number; clock: bigint } {
  const timeOfDay = (civil: Civil) => toMicros({ ...civil, year: 1970, month: 1, day: 1 });
  const clock = timeOfDay(last) - timeOfDay(first);
  let months = (last.year - first.year) * 12 + last.month - first.month;
  let days = last.day - first.day - Number(clock < 0n);
  if (days < 0) {
    const before = addMonths(last, -1);
    const [previousLength, length] = [daysInMonth(before.year, before.month), daysInMonth(last.year, last.month)];
    if (days === length - previousLength) days = 0;
    else
      [months, days] = [
        months - 1,
        days + (days < length - previousLength ? Math.max(previousLength, first.day) : previousLength),
      ];
  }
  return { months, days, clock: clock < 0n ? clock + DAY : clock };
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
    const sign = this.micros < 0n ? -1 : 1;
    const onWallClock = zoneNameOf(this.start) === zoneNameOf(this.end) && this.calendarDays !== 0;
    const ends = [this.start, this.end].map((end) => (onWallClock ? end.civil : toCivil(instantOf(end))));
    const { months, days, clock } = calendarDistance(...((sign < 0 ? ends.reverse() : ends) as [Civil, Civil]));
    const { second, microsecond } = super.split;
    const signed = (count: number | bigint) => sign * Math.trunc(Number(count)) + 0;
    return {
      year: signed(months / 12),
      month: signed(months % 12),
      week: isPendulum1() ? Math.floor((sign * days) / 7) + 0 : signed(days / 7),
      day: (days % 7) * (this.micros <= -DAY ? -1 : 1) + 0,
      hour: signed(clock / (3600n * SECOND)),
      minute: signed((clock / (60n * SECOND)) % 60n),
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
      charge(20);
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
