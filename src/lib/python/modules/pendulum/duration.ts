import { callMethod, getAttribute, typeName } from '../../attributes';
import { NotSimulated } from '../../errors';
import { absolute, truncate } from '../../numbers';
import { isPendulum1 } from '../../runtime';
import { formats } from '../../text/on-demand';
import { DAY, SECOND } from '../../time/calendar';
import { TimeDelta, timedeltaMembers } from '../../time/timedelta';
import { defineType, method, property, type Member, type PyType } from '../../type';
import type { BinaryOperator, UnaryOperator, Value } from '../../value';
import { amountsOf, negated, type Amounts } from './arithmetic';
import { loadLocale } from './locale';

export const WORD_UNITS = ['year', 'month', 'week', 'day', 'hour', 'minute', 'second'] as const;
/** A length split into units, all of one sign. */
export type Split = Record<(typeof WORD_UNITS)[number] | 'microsecond', number>;

export const nominalLength = (years: bigint, months: bigint) => (years * 365n + months * 30n) * DAY;

export class Duration extends TimeDelta {
  /** `given` holds the amounts that it was made from, where they are not just seconds: pendulum adds those. */
  constructor(
    micros: bigint,
    readonly given?: Amounts,
  ) {
    super(micros);
  }

  get calendarPart(): [years: bigint, months: bigint] {
    return (this.given?.slice(0, 2) as [bigint, bigint]) ?? [0n, 0n];
  }

  /** The length without its years and months. */
  get rest(): bigint {
    return this.micros - nominalLength(...this.calendarPart);
  }

  get type(): PyType {
    return durationType;
  }

  get split(): Split {
    const part = (size: bigint, wrap: bigint) => Number((this.rest / size) % wrap);
    const clock = {
      hour: part(3600n * SECOND, 24n),
      minute: part(60n * SECOND, 60n),
      second: part(SECOND, 60n),
      microsecond: part(1n, SECOND),
    };
    const [year, month] = this.calendarPart.map(Number);
    return { year, month, week: Number(this.rest / (7n * DAY)), day: part(DAY, 7n), ...clock };
  }

  str(): string {
    return inWords(this, null, ' ');
  }

  repr() {
    if (isPendulum1()) return `<Interval [${this.str()}]>`;
    const shown = Object.entries(this.split).filter(
      ([unit, count]) => count !== 0 || (unit === 'day' && absolute(this.rest) >= DAY),
    );
    return `Duration(${shown.map(([unit, count]) => `${unit}s=${count}`).join(', ')})`;
  }

  unary(operator: UnaryOperator): Value {
    if (operator !== '-') return super.unary(operator);
    const amounts = amountsOf(new Duration(this.micros, this.given));
    return new Duration(-this.micros, negated(amounts));
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean): Value | undefined {
    const isInherited = reflected && operator !== '+' && operator !== '*';
    // pendulum divides by a method that only its own durations have.
    if (!isInherited && other instanceof TimeDelta && !(other instanceof Duration) && /[/%]/.test(operator))
      getAttribute(other, '_to_microseconds');
    const result = super.binary(operator, other, reflected);
    if (!(result instanceof TimeDelta) || isInherited) return result;
    if (this.rest === this.micros || operator === '+' || operator === '-') return new Duration(result.micros);
    if (operator !== '*' || typeof other !== 'bigint') throw new NotSimulated('scaling a duration of years or months');
    const [years, months] = this.calendarPart.map((amount) => amount * other);
    return new Duration(result.micros, [years, months, 0n, 0n, 0n, 0n, 0n, this.rest * other]);
  }
}

function inWords(self: Duration, localeName: Value, separator: Value): string {
  const [locale, { split }] = [loadLocale(localeName), self];
  const phrase = (unit: string, form: number, count: string | number) =>
    locale.fill(`translations.units.${unit}.${locale.form('plural', form)}`, count);
  const parts = WORD_UNITS.filter((unit) => split[unit] !== 0).map((unit) =>
    phrase(unit, Math.abs(split[unit]), split[unit]),
  );
  if (parts.length === 0 && split.microsecond !== 0) {
    const form = self.type === durationType && !isPendulum1() ? 0 : 1;
    parts.push(phrase('second', form, formats().formatValue(Math.abs(split.microsecond) / 1e6, '.2f')));
  } else if (parts.length === 0 && !isPendulum1()) parts.push(phrase('microsecond', 0, 0));
  if (typeof separator !== 'string') throw new NotSimulated(`a ${typeName(separator)} as the separator of in_words`);
  return callMethod(separator, 'join', parts) as string;
}

const TOTALS: Record<string, (seconds: number) => number> = {
  weeks: (seconds) => seconds / 86_400 / 7,
  days: (seconds) => seconds / 86_400,
  hours: (seconds) => seconds / 3600,
  minutes: (seconds) => seconds / 60,
  seconds: (seconds) => seconds,
};

const PARTS = {
  years: 'year',
  months: 'month',
  weeks: 'week',
  remaining_days: 'day',
  hours: 'hour',
  minutes: 'minute',
  remaining_seconds: 'second',
  microseconds: 'microsecond',
} as const;

export const wholeDays = property<Duration>('days', 'The whole days.', (self) => self.micros / DAY);

export const durationMembers = (): Member<Duration>[] => [
  ...timedeltaMembers(),
  ...Object.entries(PARTS).map(([name, unit]) =>
    property<Duration>(name, `The ${unit}s left after the larger units.`, (self) => BigInt(self.split[unit])),
  ),
  ...Object.entries(TOTALS).flatMap(([unit, total]) => [
    method<Duration>(`def Duration.total_${unit}(self)`, `The whole length in ${unit}.`, (self) =>
      total(self.totalSeconds),
    ),
    method<Duration>(`def Duration.in_${unit}(self)`, `The length in whole ${unit}.`, (self) =>
      truncate(total(self.totalSeconds)),
    ),
  ]),
  property('days', 'The whole days.', (self) => (isPendulum1() ? self.micros / DAY : self.parts[0])),
  property('seconds', 'The seconds left after the days.', (self) => (self.rest % DAY) / SECOND),
  property('invert', 'Whether it is negative.', (self) => self.micros < 0n),
  method("def in_words(self, locale=None, separator=' ')", 'As words, such as 1 week 2 days.', inWords),
  method('def Duration.as_timedelta(self)', 'As a plain timedelta.', (self) => new TimeDelta(self.micros)),
];

export const durationType = defineType('pendulum.Duration', durationMembers);
