import { defineNamedTuple, NamedTuple } from '../builtins/tuple';
import type { Value } from '../value';
import { dayNumberOf, dayOfYear, weekdayOf, type Civil } from './calendar';

const layout = defineNamedTuple('struct_time', {
  tm_year: 'The year.',
  tm_mon: 'The month, from 1.',
  tm_mday: 'The day of the month.',
  tm_hour: 'The hour.',
  tm_min: 'The minute.',
  tm_sec: 'The second.',
  tm_wday: 'The day of the week; Monday is 0.',
  tm_yday: 'The day of the year, from 1.',
  tm_isdst: '1 in daylight saving time, 0 outside it, -1 if unknown.',
  tm_zone: "The zone's abbreviation.",
  tm_gmtoff: 'Seconds ahead of UTC.',
});

export function structTime(
  civil: Civil,
  isDst: number,
  zone: Value = null,
  offset: Value = null,
  weekday = weekdayOf(dayNumberOf(civil)),
): NamedTuple {
  const { year, month, day, hour, minute, second } = civil;
  return new NamedTuple(
    layout,
    [year, month, day, hour, minute, second, weekday, dayOfYear(civil), isDst].map(BigInt),
    [zone, offset],
  );
}
