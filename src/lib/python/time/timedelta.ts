import { typeName } from '../attributes';
import { PyClass } from '../callable';
import { compareNumbers, taggedKey } from '../compare';
import { overflowError, typeError, zeroDivisionError } from '../errors';
import { absolute, floorDivide, floorModulo, fromRatio, roundDivide, toRatio, truncate } from '../numbers';
import { isPython36 } from '../runtime';
import { zeroPadded } from '../text/number-text';
import { defineType, func, method, property, type Member, type PyType } from '../type';
import { asNumber, PyObject, type BinaryOperator, type UnaryOperator, type Value } from '../value';
import { DAY, SECOND, type Micros } from './calendar';

const MAX_DAYS = 999_999_999n;

export class TimeDelta extends PyObject {
  constructor(readonly micros: Micros) {
    super();
    const days = floorDivide(micros, DAY);
    if (absolute(days) >= 2n ** 31n) throw overflowError('Python int too large to convert to C int');
    if (absolute(days) > MAX_DAYS) throw overflowError(`days=${days}; must have magnitude <= ${MAX_DAYS}`);
  }

  get type(): PyType {
    return timedeltaType;
  }

  get parts(): [days: bigint, seconds: bigint, microseconds: bigint] {
    return [floorDivide(this.micros, DAY), floorModulo(this.micros, DAY) / SECOND, floorModulo(this.micros, SECOND)];
  }

  get totalSeconds(): number {
    return fromRatio(this.micros, SECOND);
  }

  repr() {
    const { parts } = this;
    const shown = isPython36()
      ? parts.slice(0, parts.findLastIndex(Boolean) + 1)
      : ['days', 'seconds', 'microseconds'].flatMap((name, index) => (parts[index] ? [`${name}=${parts[index]}`] : []));
    return `datetime.timedelta(${shown.join(', ') || 0})`;
  }

  str() {
    const [days, seconds, microseconds] = this.parts;
    const clock = `${seconds / 3600n}:${zeroPadded((seconds / 60n) % 60n)}:${zeroPadded(seconds % 60n)}`;
    return `${days ? `${days} day${absolute(days) === 1n ? '' : 's'}, ` : ''}${clock}${microseconds ? `.${zeroPadded(microseconds, 6)}` : ''}`;
  }

  bool() {
    return this.micros !== 0n;
  }

  hash() {
    return taggedKey('timedelta', this.micros);
  }

  equals(other: Value) {
    return other instanceof TimeDelta ? this.micros === other.micros : undefined;
  }

  compare(other: Value) {
    return other instanceof TimeDelta ? compareNumbers(this.micros, other.micros) : undefined;
  }

  unary(operator: UnaryOperator): Value {
    return new TimeDelta(operator === '-' ? -this.micros : operator === 'abs' ? absolute(this.micros) : this.micros);
  }

  binary(operator: BinaryOperator, other: Value, reflected: boolean): Value | undefined {
    if (other instanceof TimeDelta) {
      // A subclass's own reflected addition goes first.
      if (operator === '+' && this.type === timedeltaType && other.type !== timedeltaType && !reflected)
        return undefined;
      return reflected ? combine(operator, other.micros, this.micros) : combine(operator, this.micros, other.micros);
    }
    const number = asNumber(other);
    if (number === undefined || (reflected && operator !== '*')) return undefined;
    if (operator === '//' && typeof number === 'bigint')
      return new TimeDelta(floorDivide(this.micros, nonZero(number)));
    if (operator !== '*' && operator !== '/') return undefined;
    const [top, bottom] = toRatio(number);
    return new TimeDelta(
      operator === '*' ? roundDivide(this.micros * top, bottom) : roundDivide(this.micros * bottom, nonZero(top)),
    );
  }
}

function nonZero(divisor: bigint, message = 'integer division or modulo by zero'): bigint {
  if (divisor === 0n) throw zeroDivisionError(message);
  return divisor;
}

function combine(operator: BinaryOperator, left: Micros, right: Micros): Value | undefined {
  if (operator === '+' || operator === '-') return new TimeDelta(operator === '+' ? left + right : left - right);
  if (operator === '/') return fromRatio(left, nonZero(right, 'division by zero'));
  if (operator === '//') return floorDivide(left, nonZero(right));
  return operator === '%' ? new TimeDelta(floorModulo(left, nonZero(right, 'integer modulo by zero'))) : undefined;
}

/** Smallest first, the order in which Python adds them up. */
const UNITS = {
  microseconds: 1n,
  milliseconds: 1000n,
  seconds: SECOND,
  minutes: 60n * SECOND,
  hours: 3600n * SECOND,
  days: DAY,
  weeks: 7n * DAY,
};
export type TimeUnit = keyof typeof UNITS;

/** `timedelta(**amounts)` */
export function timedeltaOf(amounts: Partial<Record<TimeUnit, Value>>): TimeDelta {
  let [total, leftOver] = [0n, 0];
  for (const [unit, size] of Object.entries(UNITS) as [TimeUnit, bigint][]) {
    const given = amounts[unit];
    if (given === undefined) continue;
    const amount = asNumber(given);
    if (amount === undefined) throw typeError(`unsupported type for timedelta ${unit} component: ${typeName(given)}`);
    total += truncate(amount) * size;
    if (typeof amount === 'bigint') continue;
    const fraction = (amount % 1) * Number(size);
    total += truncate(fraction);
    leftOver += fraction % 1;
  }
  const [top, bottom] = toRatio(leftOver);
  return new TimeDelta(roundDivide(total * bottom + top, bottom));
}

const limits = (): Member<unknown>[] => [
  property('min', 'The most negative timedelta.', () => new TimeDelta(-MAX_DAYS * DAY)),
  property('max', 'The longest timedelta.', () => new TimeDelta((MAX_DAYS + 1n) * DAY - 1n)),
  property('resolution', 'One microsecond.', () => new TimeDelta(1n)),
];

export const timedeltaMembers = (): Member<TimeDelta>[] => [
  property('days', 'The whole days, rounded down.', (self) => self.parts[0]),
  property('seconds', 'The seconds left over after the days.', (self) => self.parts[1]),
  property('microseconds', 'The microseconds left over after the seconds.', (self) => self.parts[2]),
  method('timedelta.total_seconds()', 'The whole length in seconds.', (self) => self.totalSeconds),
];

const timedeltaType = defineType<TimeDelta>('timedelta', () => [...timedeltaMembers(), ...limits()]);

export const timedeltaClass = new PyClass(
  () => timedeltaType,
  func(
    '__new__(days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0)',
    'A length of time.',
    (days, seconds, microseconds, milliseconds, minutes, hours, weeks) =>
      timedeltaOf({ days, seconds, microseconds, milliseconds, minutes, hours, weeks }),
  ),
  defineType('class timedelta', limits),
);
