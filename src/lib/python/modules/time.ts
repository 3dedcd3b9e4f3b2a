import { NamedTuple, Tuple } from '../builtins/tuple';
import { Module } from '../callable';
import { NotSimulated, typeError } from '../errors';
import { fromRatio, toIndex } from '../numbers';
import { runtime } from '../runtime';
import { dayNumberOf, SECOND, toCivil, toMicros, toSeconds, weekdayOf, type Civil } from '../time/calendar';
import { timestampToMicros } from '../time/datetime';
import { strftime } from '../time/strftime';
import { strptime } from '../time/strptime';
import { structTime } from '../time/struct-time';
import { func, property } from '../type';
import { equalItems } from '../compare';
import type { Value } from '../value';
import { changesSettings } from './changes-settings';

// The worker's own zone is taken to be UTC, as it is in Airflow's images.

function brokenDown(seconds: Value, zone: string): NamedTuple {
  const time =
    seconds === null ? runtime.now() : timestampToMicros(typeof seconds === 'number' ? Math.floor(seconds) : seconds);
  return structTime(toCivil(time), 0, zone, 0n);
}

function civilOf(value: Value, caller: string): Civil {
  if (!(value instanceof Tuple)) throw typeError('Tuple or struct_time argument required');
  if (value.items.length !== 9) throw typeError(`${caller}(): illegal time tuple argument`);
  const [year, month, day, hour, minute, second] = value.items.map(toIndex);
  return { year, month, day, hour, minute, second, microsecond: 0 };
}

function format(pattern: string, value: Value = brokenDown(null, 'UTC')): string {
  const civil = civilOf(value, 'strftime');
  const { items, values } = value as NamedTuple;
  // C trusts the tuple's own weekday and day of the year, so only a tuple that agrees with itself is simulated.
  const regular = structTime(toCivil(toMicros(civil)), 0).items;
  const compared = /%[-_0^#]?[aAcjuwUWVGg]/.test(pattern) ? 8 : 6;
  if (!equalItems(items.slice(0, compared), regular.slice(0, compared)))
    throw new NotSimulated('a time tuple whose fields disagree');
  const [zone = null, offset = null] = values?.slice(9) ?? [];
  const isUnknown = toIndex(items[8]) < 0;
  if (/%[zZ]/.test(pattern) && isUnknown && zone !== null) throw new NotSimulated('the zone of a parsed time tuple');
  return strftime(pattern, civil, isUnknown ? null : [Number(offset ?? 0), 0, (zone as string | null) ?? 'UTC'], false);
}

function makeTime(value: Value): number {
  const civil = civilOf(value, 'mktime');
  if (toIndex((value as Tuple).items[8]) > 0 || Math.abs(civil.year) > 99_999)
    throw new NotSimulated('mktime of this time tuple');
  return toSeconds(toMicros(civil));
}

const CTIME = '%a %b %e %T %Y';

export const timeModule = new Module('time', () => [
  changesSettings('time', 'tzset'),
  func('time.time()', 'Seconds since 1970.', () => fromRatio(runtime.now(), SECOND)),
  func('time.time_ns()', 'Nanoseconds since 1970.', () => runtime.now() * 1000n),
  func('gmtime(seconds=None, /)', 'A timestamp, or now, as a struct_time in UTC.', (seconds) =>
    brokenDown(seconds, 'GMT'),
  ),
  func('localtime(seconds=None, /)', "A timestamp, or now, as a struct_time in the worker's zone.", (seconds) =>
    brokenDown(seconds, 'UTC'),
  ),
  func('mktime(tuple, /)', "Seconds since 1970 of a time tuple in the worker's zone.", makeTime),
  func('strftime(format: str, tuple?, /)', 'A time tuple, or now, as text with % codes.', format),
  func('asctime(tuple?, /)', "A time tuple, or now, as C's asctime writes it.", (value?: Value) =>
    format(CTIME, value),
  ),
  func('ctime(seconds=None, /)', "A timestamp, or now, as C's ctime writes it.", (seconds) =>
    format(CTIME, brokenDown(seconds, 'UTC')),
  ),
  func(
    "strptime(text: str, format: str = '%a %b %d %H:%M:%S %Y', /)",
    'A struct_time from text, read with % codes.',
    (text: string, pattern: string) => {
      const { civil, weekday = weekdayOf(dayNumberOf(civil)), offset, zoneName } = strptime(text, pattern);
      return structTime(
        civil,
        zoneName ? 0 : -1,
        zoneName ?? null,
        offset === undefined ? null : BigInt(offset),
        weekday,
      );
    },
  ),
  ...['timezone', 'altzone', 'daylight'].map((name) => property(name, 'Zero, on a worker in UTC.', () => 0n)),
  property('tzname', "The names of the worker's zone.", () => new Tuple(['UTC', 'UTC'])),
]);
