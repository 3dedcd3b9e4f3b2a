import { charge } from '../../python/budget';
import { PyError } from '../../python/errors';
import { modulo } from '../../python/numbers';
import {
  civilAtSeconds,
  dayNumber,
  daysInMonth,
  SECONDS_PER_DAY,
  weekdayOf,
  type Civil,
} from '../../python/time/calendar';
import { LAST_DAY, type CronFields, type CroniterVersion } from './cron-fields';

export type Direction = 1 | -1;

const YEARS_SEARCHED = 50;
const COMMON_YEAR = 2001;

/** How far it is to the nearest listed value, going round a cycle of this size. */
function distance(values: number[] | null, current: number, size: number, direction: Direction): number {
  if (!values) return 0;
  const nearest =
    direction > 0 ? values.find((value) => value >= current) : values.findLast((value) => value <= current);
  return (nearest ?? (direction > 0 ? values[0] + size : values.at(-1)! - size)) - current;
}

/** Old croniter counts the days of a month its own way, and so misses some runs near the end of February. */
function daysToListedDay(
  days: number[],
  { year, month, day }: Civil,
  direction: Direction,
  version: CroniterVersion,
): number {
  const length = daysInMonth(year, month);
  const hasLast = days.at(-1) === LAST_DAY;
  if (hasLast && day === length) return 0;
  if (direction > 0) {
    const next = days
      .map((value) => (value === LAST_DAY ? length : value))
      .find((value) => value >= day && (value <= length || version === '0.3'));
    return (next ?? days[0] + length) - day;
  }
  const earlier = days.findLast((value) => value <= day);
  if (earlier !== undefined || hasLast) return (earlier ?? 0) - day;
  const previousLength = daysInMonth(version === '0.3' ? COMMON_YEAR : year, month === 1 ? 12 : month - 1);
  const fitting = days.findLast((value) => value <= previousLength);
  if (fitting === undefined && version === '6') return -previousLength;
  return (fitting ?? days.at(-1)!) - day - previousLength;
}

function daysToOneOf(candidates: number[], { year, month, day }: Civil, direction: Direction): number {
  return direction > 0
    ? Math.min(daysInMonth(year, month) + 1, ...candidates.filter((candidate) => candidate >= day)) - day
    : Math.max(0, ...candidates.filter((candidate) => candidate <= day)) - day;
}

function nthWeekdayDates({ nthWeekdays }: CronFields, { year, month }: Civil): number[] {
  const length = daysInMonth(year, month);
  return nthWeekdays
    .map(({ weekday, nth }) => {
      const first = 1 + modulo(weekday - 1 - weekdayOf(dayNumber(year, month, 1)), 7);
      return first + 7 * (nth > 0 ? nth - 1 : Math.floor((length - first) / 7));
    })
    .filter((day) => day <= length);
}

function nearestWorkday(wanted: number, { year, month }: Civil): number {
  const length = daysInMonth(year, month);
  const day = Math.min(wanted, length);
  const weekday = weekdayOf(dayNumber(year, month, day));
  return day + (weekday === 5 ? (day > 1 ? -1 : 2) : weekday === 6 ? (day < length ? 1 : -2) : 0);
}

/** The time itself if the cron fires then; otherwise the nearest time that no field has yet ruled out. */
function stepTowardsMatch(fields: CronFields, time: number, direction: Direction, version: CroniterVersion): number {
  const civil = civilAtSeconds(time);
  const { year, month } = civil;
  const today = Math.floor(time / SECONDS_PER_DAY);
  /** The first second of a unit going forwards, or its last going back. */
  const enter = (count: number, size: number) => count * size + (direction > 0 ? 0 : size - 1);

  const years = distance(fields.years, year, 1000, direction);
  if (years)
    return enter(direction > 0 ? dayNumber(year + years, 1, 1) : dayNumber(year + years, 12, 31), SECONDS_PER_DAY);
  const months = distance(fields.months, month, 12, direction);
  if (months) {
    const target = modulo(month + months - 1, 12) + 1;
    const lastDay = daysInMonth(version === '0.3' ? COMMON_YEAR : year - Number(target > month), target);
    return enter(dayNumber(year, month + months, direction > 0 ? 1 : lastDay), SECONDS_PER_DAY);
  }
  const byDate = fields.nearestWorkday
    ? daysToOneOf([nearestWorkday(fields.days![0], civil)], civil, direction)
    : fields.days && daysToListedDay(fields.days, civil, direction, version);
  const days =
    byDate ||
    (fields.nthWeekdays.length > 0
      ? daysToOneOf(nthWeekdayDates(fields, civil), civil, direction)
      : distance(fields.weekdays, (weekdayOf(today) + 1) % 7, 7, direction));
  if (days) return enter(today + days, SECONDS_PER_DAY);
  const hours = distance(fields.hours, civil.hour, 24, direction);
  if (hours) return enter(Math.floor(time / 3600) + hours, 3600);
  const minutes = distance(fields.minutes, civil.minute, 60, direction);
  if (minutes) return enter(Math.floor(time / 60) + minutes, 60);
  return time + distance(fields.seconds, civil.second, 60, direction);
}

function search(fields: CronFields, from: number, direction: Direction, version: CroniterVersion): number {
  const startYear = civilAtSeconds(from).year;
  for (let time = from; Math.abs(civilAtSeconds(time).year - startYear) <= YEARS_SEARCHED;) {
    charge();
    const next = stepTowardsMatch(fields, time, direction, version);
    if (next === time) return time;
    time = next;
  }
  throw new PyError('CroniterBadDateError', `failed to find ${direction > 0 ? 'next' : 'prev'} date`);
}

/** The first time, from this second on or back, at which the cron fires. Times are seconds on a wall clock. */
export function findFiring(fields: CronFields, from: number, direction: Direction, version: CroniterVersion): number {
  if (!fields.days || !fields.weekdays) return search(fields, from, direction, version);
  const byDate = search({ ...fields, weekdays: null }, from, direction, version);
  const byWeekday = search(fields.nearestWorkday ? fields : { ...fields, days: null }, from, direction, version);
  return direction > 0 ? Math.min(byDate, byWeekday) : Math.max(byDate, byWeekday);
}
