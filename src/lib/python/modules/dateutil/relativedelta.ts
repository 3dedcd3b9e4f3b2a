import { getAttribute, typeName } from '../../attributes';
import { Tuple } from '../../builtins/tuple';
import { invoke, Module, PyClass } from '../../callable';
import { equals, ordered, taggedKey, truthy } from '../../compare';
import { NotSimulated, PyError, typeError, unlessRaised, valueError } from '../../errors';
import { modulo, round, toFloat, toIndex, toInt } from '../../numbers';
import { binary, unary } from '../../operators';
import { repr, str } from '../../repr';
import { getItem } from '../../sequences';
import { formatValue } from '../../text/format-spec';
import {
  addMonths,
  CIVIL_FIELDS,
  civilAtDay,
  DAY_NAMES,
  dayNumber,
  daysInMonth,
  isLeapYear,
  type Civil,
} from '../../time/calendar';
import { given, PyDate } from '../../time/date';
import { DateTime } from '../../time/datetime';
import { TimeDelta, timedeltaOf } from '../../time/timedelta';
import { defineType, func, method, property, type PyType } from '../../type';
import {
  asInt,
  asNumber,
  PyObject,
  unproxied,
  type BinaryOperator,
  type Keywords,
  type UnaryOperator,
  type Value,
} from '../../value';

const weekdayType = defineType<Weekday>('weekday', () => [
  property('weekday', 'The day; Monday is 0.', (self) => BigInt(self.day)),
  property('n', 'Which such day: 1 for the next, -1 for the last.', (self) => self.nth),
]);

const dayCode = (day: number) => DAY_NAMES[day].slice(0, 2).toUpperCase();

class Weekday extends PyObject {
  readonly type = weekdayType;

  constructor(
    readonly day: number,
    readonly nth: Value = null,
  ) {
    super();
  }

  repr = () => dayCode(this.day) + (truthy(this.nth) ? str(binary('%', '(%+d)', this.nth)) : '');
  hash = () => taggedKey('weekday', this.repr());
  equals = (other: Value) => other instanceof Weekday && this.day === other.day && equals(this.nth, other.nth);
  call = (args: Value[], keywords: Keywords) =>
    invoke('def weekday.__call__(self, n)', (nth) => new Weekday(this.day, nth), args, keywords);
}

const WEEKDAYS = DAY_NAMES.map((_, day) => new Weekday(day));
const RELATIVE = ['years', 'months', 'days', 'leapdays', 'hours', 'minutes', 'seconds', 'microseconds'] as const;
const ABSOLUTE = ['year', 'month', 'day', 'weekday', 'hour', 'minute', 'second', 'microsecond'] as const;
type Relative = (typeof RELATIVE)[number];
type Fields = Record<Relative | (typeof ABSOLUTE)[number], Value>;

const NOTHING = Object.fromEntries([
  ...RELATIVE.map((name) => [name, 0n]),
  ...ABSOLUTE.map((name) => [name, null]),
]) as Fields;
const CARRIES = [
  ['microseconds', 1_000_000n, 'seconds'],
  ['seconds', 60n, 'minutes'],
  ['minutes', 60n, 'hours'],
  ['hours', 24n, 'days'],
  ['months', 12n, 'years'],
] as const;

class RelativeDelta extends PyObject {
  readonly type = relativeDeltaType;
  readonly fields: Fields;

  constructor(chosen: Partial<Fields>) {
    super();
    const fields = (this.fields = { ...NOTHING, ...chosen });
    for (const [unit, size, larger] of CARRIES) {
      const magnitude = unary('abs', fields[unit]);
      if (!ordered('>', magnitude, size - 1n)) continue;
      const sign = ordered('<', fields[unit], 0n) ? -1n : 1n;
      fields[unit] = binary('*', binary('%', magnitude, size), sign);
      fields[larger] = binary('+', fields[larger], binary('*', binary('//', magnitude, size), sign));
    }
  }

  mapped(change: (amount: Value, unit: Relative) => Value): RelativeDelta {
    const changed = RELATIVE.filter((unit) => unit !== 'leapdays').map((unit) => [
      unit,
      change(this.fields[unit], unit),
    ]);
    return new RelativeDelta({ ...this.fields, ...Object.fromEntries(changed) });
  }

  addTo(start: PyDate): Value {
    const { years, months, days, leapdays, hours, minutes, seconds, microseconds, weekday } = this.fields;
    const fixed = Object.entries(given(Object.fromEntries(CIVIL_FIELDS.map((field) => [field, this.fields[field]]))));
    const changes: Partial<Civil> = Object.fromEntries(fixed.map(([field, value]) => [field, toIndex(value)]));
    const hasTime =
      [hours, minutes, seconds, microseconds].some(truthy) || CIVIL_FIELDS.slice(3).some((field) => field in changes);
    const base = hasTime && !start.hasTime ? new DateTime(start.civil) : start;
    const opening = { ...base.civil, year: changes.year || base.civil.year, month: changes.month || base.civil.month };
    if (opening.month < 1 || opening.month > 12) {
      if (truthy(months)) throw new NotSimulated('a relativedelta with months and a month outside 1 to 12');
      throw new PyError('IllegalMonthError', `bad month number ${opening.month}; must be 1-12`);
    }
    const { year, month } = addMonths(opening, toIndex(years) * 12 + toIndex(months));
    const day = Math.min(changes.day || base.civil.day, daysInMonth(year, month));
    const allDays = month > 2 && isLeapYear(year) ? binary('+', days, leapdays) : days;
    const moved = binary(
      '+',
      base.with({ ...changes, year, month, day }),
      timedeltaOf({ days: allDays, hours, minutes, seconds, microseconds }),
    ) as PyDate;
    if (!truthy(weekday)) return moved;
    const wanted = toIndex(getAttribute(weekday, 'weekday'));
    const nth = toIndex(getAttribute(weekday, 'n') || 1n);
    const jump = Math.sign(nth) * ((Math.abs(nth) - 1) * 7 + modulo(Math.sign(nth) * (wanted - moved.weekday), 7));
    return binary('+', moved, timedeltaOf({ days: BigInt(jump) }));
  }

  repr() {
    const relative = RELATIVE.filter((unit) => truthy(this.fields[unit])).map(
      (unit) => `${unit}=${formatValue(this.fields[unit], '+g')}`,
    );
    const absolute = ABSOLUTE.filter((field) => this.fields[field] !== null).map(
      (field) => `${field}=${repr(this.fields[field])}`,
    );
    return `relativedelta(${[...relative, ...absolute].join(', ')})`;
  }

  bool = () => this.repr() !== 'relativedelta()';
  hash = () => taggedKey('relativedelta', this.repr().replace('(+1)', ''));
  equals = (other: Value) => (other instanceof RelativeDelta ? this.hash() === other.hash() : undefined);
  unary = (operator: UnaryOperator) =>
    operator === '+' ? undefined : this.mapped((amount) => unary(operator, amount));

  binary(operator: BinaryOperator, operand: Value, reflected: boolean): Value | undefined {
    const other = unproxied(operand);
    if (operator === '*' || (operator === '/' && !reflected)) {
      const number = unlessRaised(['TypeError'], () => toFloat(other));
      const factor = number !== undefined && operator === '/' ? binary('/', 1, number) : number;
      return factor === undefined ? undefined : this.mapped((amount) => toInt(binary('*', amount, factor)));
    }
    if (operator !== '+' && operator !== '-') return undefined;
    if (other instanceof RelativeDelta) {
      const [weaker, stronger] = operator === '+' ? [this.fields, other.fields] : [other.fields, this.fields];
      const absolute = Object.fromEntries(ABSOLUTE.map((field) => [field, stronger[field] ?? weaker[field]]));
      const sum = this.mapped((amount, unit) => binary(operator, amount, other.fields[unit]));
      return new RelativeDelta({
        ...sum.fields,
        ...absolute,
        leapdays: truthy(stronger.leapdays) ? stronger.leapdays : weaker.leapdays,
      });
    }
    if (operator === '-') return reflected ? this.unary('-')!.binary('+', other, true) : undefined;
    if (other instanceof PyDate) return this.addTo(other);
    if (!(other instanceof TimeDelta)) return undefined;
    return this.mapped((amount, unit) =>
      /^(days|seconds|microseconds)$/.test(unit) ? binary('+', amount, getAttribute(other, unit)) : amount,
    );
  }
}

function between(later: Value, earlier: Value): RelativeDelta {
  if (!(later instanceof PyDate && earlier instanceof PyDate))
    throw typeError('relativedelta only diffs datetime/date');
  const [end, start] = [later, earlier].map((date) =>
    later.hasTime !== earlier.hasTime && !date.hasTime ? new DateTime(date.civil) : date,
  );
  const after = (months: number) => new RelativeDelta({ months: BigInt(months) }).addTo(start);
  const isBackwards = ordered('<', end, start);
  let months = (end.civil.year - start.civil.year) * 12 + end.civil.month - start.civil.month;
  while (ordered(isBackwards ? '>' : '<', end, after(months))) months += isBackwards ? 1 : -1;
  const [days, seconds, microseconds] = ['days', 'seconds', 'microseconds'].map((unit) =>
    toInt(getAttribute(binary('-', end, after(months)), unit)),
  );
  return new RelativeDelta({ months: BigInt(months), seconds: days * 86_400n + seconds, microseconds });
}

const PARAMETERS =
  'years months days leapdays weeks hours minutes seconds microseconds year month day weekday yearday nlyearday hour minute second microsecond'.split(
    ' ',
  );

function construct(first: Value, second: Value, ...args: Value[]): RelativeDelta {
  if (truthy(first) && truthy(second)) return between(unproxied(first), unproxied(second));
  const { weeks, yearday, nlyearday, ...fields } = Object.fromEntries(
    PARAMETERS.map((name, index) => [name, args[index]]),
  );
  if ([fields.years, fields.months].some((amount) => amount !== null && !equals(amount, toInt(amount)))) {
    throw valueError('Non-integer years and months are ambiguous and not currently supported.');
  }
  Object.assign(fields, {
    years: toInt(fields.years),
    months: toInt(fields.months),
    days: binary('+', fields.days, binary('*', weeks, 7n)),
  });
  if (asNumber(fields.days) === undefined)
    throw new NotSimulated(`a ${typeName(fields.days)} as the days of a relativedelta`);
  if (asInt(fields.weekday) !== undefined) fields.weekday = getItem(new Tuple(WEEKDAYS), fields.weekday);
  const dayOfYear = toIndex(truthy(nlyearday) ? nlyearday : (yearday ?? 0n));
  if (dayOfYear > 366) throw valueError(`invalid year day (${dayOfYear})`);
  if (dayOfYear !== 0) {
    const { month } = civilAtDay(dayNumber(2001, 1, Math.min(Math.max(dayOfYear, 1), 365)));
    Object.assign(fields, {
      month: BigInt(month),
      day: BigInt(dayOfYear - dayNumber(2001, month, 0) + dayNumber(2001, 1, 0)),
    });
    if (!truthy(nlyearday) && dayOfYear > 59) fields.leapdays = -1n;
  }
  return new RelativeDelta(fields);
}

function normalized(self: RelativeDelta): RelativeDelta {
  const whole: Partial<Fields> = {};
  let fraction: Value = 0n;
  for (const [unit, size, digits] of [
    ['days', 0n, 20n],
    ['hours', 24n, 11n],
    ['minutes', 60n, 10n],
    ['seconds', 60n, 8n],
    ['microseconds', 1e6, null],
  ] as const) {
    const exact = round(binary('+', self.fields[unit], binary('*', size, fraction)), digits);
    whole[unit] = toInt(exact);
    fraction = binary('-', exact, toInt(exact));
  }
  return new RelativeDelta({ ...self.fields, ...whole });
}

const relativeDeltaType: PyType = defineType<RelativeDelta>('relativedelta', () => [
  ...RELATIVE.map((unit) => property<RelativeDelta>(unit, `The ${unit} that it adds.`, (self) => self.fields[unit])),
  ...ABSOLUTE.map((field) =>
    property<RelativeDelta>(field, `The ${field} that it sets, or None.`, (self) => self.fields[field]),
  ),
  property('weeks', 'The whole weeks in its days.', (self) => toInt(binary('/', self.fields.days, 7))),
  method('def normalized(self)', 'With fractions carried into smaller units.', normalized),
]);

const SIGNATURE = `def relativedelta.__init__(self, dt1=None, dt2=None, ${PARAMETERS.map((name) => `${name}=${name.endsWith('s') ? 0 : 'None'}`).join(', ')})`;
const DOC = 'A step in calendar units: plural names add, singular names set.';

export const relativedeltaModule = new Module('dateutil.relativedelta', () => [
  property('relativedelta', DOC, () => new PyClass(() => relativeDeltaType, func(SIGNATURE, DOC, construct))),
  ...WEEKDAYS.map((weekday) =>
    property(dayCode(weekday.day), `${DAY_NAMES[weekday.day]}, for the weekday argument.`, () => weekday),
  ),
]);
