import { getAttribute } from '../../attributes';
import { equals } from '../../compare';
import { toIndex } from '../../numbers';
import { isPendulum1, runtime } from '../../runtime';
import { checkCivil, DAY, MIDNIGHT, toCivil, toCivilInRange, type Civil } from '../../time/calendar';
import { dateMembers, given, PyDate } from '../../time/date';
import { clockArguments, timeMembers, TimeOfDay } from '../../time/time-of-day';
import { TimeDelta } from '../../time/timedelta';
import { NotSimulated, valueError } from '../../errors';
import { defineType, method, type PyType } from '../../type';
import { unproxied, type BinaryOperator, type Value } from '../../value';
import { amountsOf, isDuration, negated, shifted, type Amounts } from './arithmetic';
import { calendarMembers, formatMembers, formatPendulum, type PendulumCalendar } from './calendar-members';
import { formatClassic } from './format';
import { spans } from './on-demand';
import { str } from '../../repr';

export class PendulumDate extends PyDate implements PendulumCalendar {
  constructor(civil: Civil) {
    super({ ...civil, ...MIDNIGHT });
  }

  get type(): PyType {
    return dateType;
  }

  with(changes: Partial<Civil>): PendulumDate {
    return new PendulumDate(checkCivil({ ...this.civil, ...changes }));
  }

  set = this.with;
  present = () => new PendulumDate(toCivil(runtime.now()));
  addDays = (days: number) => new PendulumDate(toCivilInRange(this.wall + BigInt(days) * DAY));
  add = (amounts: Amounts) => new PendulumDate(toCivilInRange(shifted(this.civil, amounts)));

  diff(other: Value, isAbsolute: boolean) {
    if (isPendulum1() && !(unproxied(other) instanceof PyDate)) throw valueError(`Invalid date "${str(other)}"`);
    const [year, month, day] = ['year', 'month', 'day'].map((field) => toIndex(getAttribute(other, field)));
    return new (spans().Interval)(this, this.with({ year, month, day }), isAbsolute);
  }

  /** A plain datetime is no subclass of this class, so Python lets this side compare, by the date alone. */
  #comparable(other: Value): Value {
    return other instanceof PyDate && (other.type.key === 'datetime' || isPendulum1())
      ? new PendulumDate(other.civil)
      : other;
  }

  equals(other: Value) {
    return super.equals(this.#comparable(other));
  }

  compare(other: Value) {
    return super.compare(this.#comparable(other));
  }

  repr() {
    return isPendulum1() ? `<Date [${this.str()}]>` : super.repr().replace('datetime.date', 'Date');
  }

  strftime(format: string): string {
    return isPendulum1() ? formatClassic(format, this) : super.strftime(format);
  }

  format(spec: string) {
    return formatPendulum(this, spec);
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean): Value | undefined {
    if (reflected) return super.binary(operator, other, reflected);
    if (operator === '-' && other instanceof PyDate) return new PendulumDate(other.civil).diff(this, false);
    if (!(other instanceof TimeDelta) || (operator !== '+' && operator !== '-')) return undefined;
    const amounts = isDuration(other) ? amountsOf(other).slice(0, 4) : [0n, 0n, 0n, other.parts[0]];
    return this.add(operator === '+' ? amounts : negated(amounts));
  }
}

export const dateType = defineType<PendulumDate>('pendulum.Date', () => [
  ...dateMembers(),
  ...calendarMembers(),
  ...['set', 'replace'].map((name) =>
    method<PendulumDate>(
      `def ${name}(self, year: int = None, month: int = None, day: int = None)`,
      'With some fields changed.',
      (self, year: number, month: number, day: number) => self.with(given({ year, month, day })),
    ),
  ),
  method('def add(self, years=0, months=0, weeks=0, days=0)', 'Later by these amounts.', (self, ...amounts) =>
    self.add(amounts),
  ),
  method('def subtract(self, years=0, months=0, weeks=0, days=0)', 'Earlier by these amounts.', (self, ...amounts) =>
    self.add(negated(amounts)),
  ),
  method('def is_same_day(self, dt)', 'Whether it is the same date as another.', equals),
]);

export class PendulumTime extends TimeOfDay {
  get type(): PyType {
    return timeType;
  }

  repr() {
    const clock = clockArguments(this.civil);
    return isPendulum1() ? `<Time [${this.str()}]>` : `Time(${clock}${clock.split(',').length < 3 ? ', 0' : ''})`;
  }

  format(spec: string) {
    return formatPendulum(this, spec);
  }

  binary(): never {
    throw new NotSimulated("arithmetic on pendulum's Time");
  }
}

export const timeType = defineType<PendulumTime>('pendulum.Time', () => [
  ...timeMembers().filter(({ name }) => name !== 'replace'),
  ...formatMembers(),
]);
