import { truthy } from '../../compare';
import { NotSimulated, typeError } from '../../errors';
import { binary, unary } from '../../operators';
import { addMonths, checkCivil, toMicros, type Civil, type Micros } from '../../time/calendar';
import { timedeltaOf, type TimeDelta } from '../../time/timedelta';
import { asInt, asNumber, type Value } from '../../value';
import type { Duration } from './duration';
import type { Interval } from './interval';

/** The arguments of `add`, from years down to microseconds. Those left out are zero. */
export type Amounts = Value[];

export const negated = (amounts: Amounts) => amounts.map((amount) => unary('-', amount));
export const hasCalendarUnits = (amounts: Amounts) => amounts.slice(0, 4).some(truthy);

// Their classes load on demand, and adding a plain timedelta must not ask for them.
export const isDuration = (delta: TimeDelta): delta is Duration => 'split' in delta;
export const isInterval = (delta: TimeDelta): delta is Interval => 'calendarDays' in delta;

export function amountsOf({ split }: Duration): Amounts {
  return Object.values(split).map(BigInt);
}

/** A wall time moved by whole months first, then by the rest. */
export function shifted(
  civil: Civil,
  [years, months, weeks, days, hours = 0n, minutes = 0n, seconds = 0n, microseconds = 0n]: Amounts,
): Micros {
  // The same operations as pendulum's, in its order, so that a wrong type fails in the same words.
  const allDays = binary('+', days, binary('*', weeks, 7n), '+=');
  for (const amount of [microseconds, seconds, minutes, hours, months]) unary('abs', amount);
  binary('+', 1n, years);
  if (asNumber(allDays) === undefined) throw new NotSimulated('days that are not a number');
  const [wholeYears, wholeMonths] = [asInt(years), truthy(months) ? asInt(months) : 0n];
  if (wholeMonths === undefined) throw typeError('tuple indices must be integers or slices, not float');
  if (wholeYears === undefined) throw typeError("'float' object cannot be interpreted as an integer");
  const moved = checkCivil(addMonths(civil, Number(wholeYears * 12n + wholeMonths)));
  return toMicros(moved) + timedeltaOf({ days: allDays, hours, minutes, seconds, microseconds }).micros;
}
