import { typeName } from '../attributes';
import { defineNamedTuple, NamedTuple, Tuple } from '../builtins/tuple';
import { compareNumbers, taggedKey } from '../compare';
import { typeError, valueError } from '../errors';
import { isPython36, runtime } from '../runtime';
import { defineType, func, method, property, type Member, type PyType } from '../type';
import { asString, PyObject, type BinaryOperator, type Value } from '../value';
import {
  checkCivil,
  civilAtDay,
  DAY,
  dayNumber,
  dayNumberOf,
  fromIsoCalendar,
  isoCalendar,
  isoDate,
  isoWeeksIn,
  MIDNIGHT,
  toCivil,
  toCivilInRange,
  toMicros,
  weekdayOf,
  type Civil,
  type Micros,
} from './calendar';
import { readIsoFormat } from './iso-format';
import { strftime } from './strftime';
import { structTime } from './struct-time';
import { TimeDelta } from './timedelta';
import type { LocalTime } from './tzinfo';

/** What dates, datetimes and times of day share. */
export abstract class Temporal extends PyObject {
  readonly wall: Micros;

  constructor(readonly civil: Civil) {
    super();
    this.wall = toMicros(civil);
  }

  abstract str(): string;

  get local(): LocalTime | null {
    return null;
  }

  strftime(format: string): string {
    return strftime(format, this.civil, this.local);
  }

  format(spec: string) {
    return spec === '' ? this.str() : this.strftime(spec);
  }
}

export class PyDate extends Temporal {
  get type(): PyType {
    return dateType;
  }

  get hasTime(): boolean {
    return false;
  }

  get weekday(): number {
    return weekdayOf(dayNumberOf(this.civil));
  }

  /** The same kind of value with other fields, as `replace` gives. */
  with(changes: Partial<Civil>): PyDate {
    return dateOf(checkCivil({ ...this.civil, ...changes }));
  }

  repr() {
    return `datetime.date(${this.civil.year}, ${this.civil.month}, ${this.civil.day})`;
  }

  str() {
    return isoDate(this.civil);
  }

  hash() {
    return taggedKey('date', this.wall);
  }

  equals(other: Value) {
    return other instanceof PyDate ? !other.hasTime && this.wall === other.wall : undefined;
  }

  compare(other: Value) {
    if (!(other instanceof PyDate)) return undefined;
    if (other.hasTime) throw typeError(`can't compare ${typeName(other)} to ${typeName(this)}`);
    return compareNumbers(this.wall, other.wall);
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean): Value | undefined {
    if (other instanceof TimeDelta && (operator === '+' || (operator === '-' && !reflected))) {
      return this.with(toCivilInRange(this.wall + (operator === '+' ? DAY : -DAY) * other.parts[0]));
    }
    const isDifference = operator === '-' && !reflected && other instanceof PyDate && !other.hasTime;
    return isDifference ? new TimeDelta(this.wall - other.wall) : undefined;
  }
}

export const dateOf = (civil: Civil) => new PyDate({ ...civil, ...MIDNIGHT });

/** Leaves out the arguments that were not given. */
export function given<T>(fields: Record<string, T | null | undefined>): Record<string, T> {
  return Object.fromEntries(
    Object.entries(fields).filter((entry): entry is [string, T] => entry[1] !== undefined && entry[1] !== null),
  );
}

export function fieldProperties(...fields: (keyof Civil)[]): Member<Temporal>[] {
  return fields.map((field) => property(field, `The ${field}, as a number.`, (self) => BigInt(self.civil[field])));
}

export const strftimeMethod = method<Temporal>(
  'strftime(format)',
  'As text, with % codes such as %Y-%m-%d.',
  (self, format) => {
    const text = asString(format);
    if (text === undefined)
      throw typeError(`strftime() argument 1 must be str, not ${format === null ? 'None' : typeName(format)}`);
    return self.strftime(text);
  },
);

const isoCalendarLayout = defineNamedTuple('IsoCalendarDate', {
  year: 'The ISO year.',
  week: 'The ISO week.',
  weekday: 'The day; Monday is 1.',
});
const FIRST_DAY = dayNumber(1, 1, 1);

export const dateMembers = (): Member<PyDate>[] => [
  ...fieldProperties('year', 'month', 'day'),
  strftimeMethod,
  method('date.isoformat()', 'As YYYY-MM-DD.', (self) => isoDate(self.civil)),
  method('ctime()', "As C's ctime writes it.", (self) => strftime('%a %b %e %T %04Y', self.civil, null)),
  method('date.weekday()', 'The day of the week; Monday is 0.', (self) => BigInt(self.weekday)),
  method('date.isoweekday()', 'The day of the week; Monday is 1.', (self) => BigInt(self.weekday + 1)),
  method('date.toordinal()', 'The day, counted from 1 January of year 1.', (self) =>
    BigInt(dayNumberOf(self.civil) - FIRST_DAY + 1),
  ),
  method('date.isocalendar()', 'The ISO year, week and weekday.', (self) => {
    const items = isoCalendar(self.civil).map(BigInt);
    return isPython36() ? new Tuple(items) : new NamedTuple(isoCalendarLayout, items);
  }),
  method('timetuple()', 'As a struct_time.', (self) => {
    const dst = self.local?.[1] ?? null;
    return structTime(self.civil, dst === null ? -1 : Number(dst !== 0));
  }),
  method(
    'replace(year?: int, month?: int, day?: int)',
    'With some fields changed.',
    (self, year: number, month: number, day: number) => self.with(given({ year, month, day })),
  ),
];

/** The constructors that `date` and `datetime` share. */
export function calendarConstructors(make: (civil: Civil) => Value): Member<unknown>[] {
  return [
    func('today()', "Now, on the worker's clock.", () => make(toCivil(runtime.now()))),
    func('fromordinal(ordinal: int, /)', 'From a day counted from 1 January of year 1.', (ordinal: number) => {
      if (ordinal < 1) throw valueError('ordinal must be >= 1');
      return make(checkCivil(civilAtDay(FIRST_DAY + ordinal - 1)));
    }),
    func(
      'fromisocalendar(year: int, week: int, day: int)',
      'From an ISO year, week and weekday.',
      (year: number, week: number, day: number) => {
        if (year < 1 || year > 9999) throw valueError(`Year is out of range: ${year}`);
        if (week < 1 || week > isoWeeksIn(year)) throw valueError(`Invalid week: ${week}`);
        if (day < 1 || day > 7) throw valueError(`Invalid day: ${day} (range is [1, 7])`);
        return make(checkCivil(fromIsoCalendar(year, week, day)));
      },
    ),
  ];
}

export function isoArgument(value: Value): string {
  const text = asString(value);
  if (text === undefined) throw typeError('fromisoformat: argument must be str');
  return text;
}

export const dateType = defineType<PyDate>('date', () => [
  ...dateMembers(),
  ...calendarConstructors(dateOf),
  func('fromisoformat(text, /)', 'From ISO 8601 text.', (text) => dateOf(readIsoFormat(isoArgument(text), true).civil)),
  property('min', 'The earliest date.', () => dateOf(civilAtDay(FIRST_DAY))),
  property('max', 'The latest date.', () => dateOf(civilAtDay(dayNumber(9999, 12, 31)))),
  property('resolution', 'One day.', () => new TimeDelta(DAY)),
]);
