import { isPendulum1 } from '../../runtime';
import type { Interval } from './interval';
import type { Locale } from './locale';

/** The largest unit of a span, rounded up as pendulum rounds it. */
function roughly({ split }: Interval): [unit: string, count: number] {
  const { year, month, week, day, hour, minute, second } = split;
  const daysOfMonth = week * 7 + day;
  if (year > 0) return ['year', year + Number(month > 6)];
  if (month === 11 && daysOfMonth > 15) return ['year', 1];
  if (month > 0) return ['month', month + Number(daysOfMonth >= 27)];
  if (week > 0) return ['week', week + Number(day > 3)];
  if (day > 0) return ['day', day + Number(hour >= 22 && !isPendulum1())];
  return hour > 0 ? ['hour', hour] : minute > 0 ? ['minute', minute] : ['second', second || 1];
}

/** `diff_for_humans` of an absolute interval. */
export function humanize(interval: Interval, fromNow: boolean, lengthOnly: boolean, locale: Locale): string {
  const [unit, count] = roughly(interval);
  const [form, direction] = [locale.form('plural', count), interval.invert ? 'future' : 'past'];
  const relation = fromNow ? (interval.invert ? 'from_now' : 'ago') : interval.invert ? 'after' : 'before';
  const few = unit === 'second' && count <= 10 && !isPendulum1() ? locale.find('custom.units.few_second') : undefined;
  const length = () => locale.fill(`translations.units.${unit}.${form}`, count);
  if (lengthOnly) return few ?? length();
  if (few) return locale.fill(`custom.${relation}`, few);
  if (isPendulum1()) return `${length()} ${relation.replace('_', ' ')}`;
  if (fromNow) return locale.fill(`translations.relative.${unit}.${direction}.${form}`, count);
  const inflected = `custom.units_relative.${unit}.${direction}`;
  return locale.fill(
    `custom.${relation}`,
    locale.find(inflected) ? locale.fill(`${inflected}.${form}`, count) : length(),
  );
}
