import { className } from '../../attributes';
import { charge, COSTS } from '../../budget';
import { Bytes } from '../../builtins/bytes';
import { Dict } from '../../builtins/dict';
import { Module } from '../../callable';
import { truthy } from '../../compare';
import { NotSimulated, PyError, typeError } from '../../errors';
import { modulo, toInt } from '../../numbers';
import { binary } from '../../operators';
import { runtime } from '../../runtime';
import {
  checkCivil,
  civilAtDay,
  DAY,
  dayNumber,
  daysInMonth,
  fromIsoCalendar,
  isLeapYear,
  MIDNIGHT,
  toCivil,
  toMicros,
  type Civil,
} from '../../time/calendar';
import { given } from '../../time/date';
import { DateTime } from '../../time/datetime';
import { microsecondsOf } from '../../time/iso-format';
import { TimeDelta } from '../../time/timedelta';
import { TzInfo } from '../../time/tzinfo';
import { func } from '../../type';
import { asString, type Value } from '../../value';
import { refuseKeywords } from '../json';
import { scanDateText, type DatePart, type DateText } from './date-text';
import { TZ_LOCAL, TZ_UTC, tzOffset } from './tz';

/** Which of the date's numbers is which, as letters of `ymd`; undefined when they make no date. */
function orderOf(parts: DatePart[], dayFirst: boolean, yearFirst: boolean): string | undefined {
  const roles = parts.map(({ role }) => role?.[0] ?? 'd').join('');
  const [first, second, third] = parts.map(({ value }) => value);
  if (parts.length > 3 || /([ym]).*\1/.test(roles)) return undefined;
  if (!roles.includes('d') || (parts.length === 3 && roles.indexOf('d') === roles.lastIndexOf('d'))) return roles;
  if (parts.length === 1) return first > 31 ? 'y' : 'd';
  if (parts.length === 2 && roles.includes('m'))
    return roles.replace('d', parts[roles.indexOf('d')].value > 31 ? 'y' : 'd');
  if (parts.length === 2) return first > 31 ? 'ym' : second > 31 ? 'my' : dayFirst && second <= 12 ? 'dm' : 'md';
  if (roles[0] === 'm') return second > 31 ? 'myd' : 'mdy';
  if (roles[1] === 'm') return first > 31 || (yearFirst && third <= 31) ? 'ymd' : 'dmy';
  if (roles[2] === 'm') return second > 31 ? 'dym' : 'ydm';
  if (first > 31 || roles[0] === 'y' || (yearFirst && second <= 12 && third <= 31))
    return dayFirst && third <= 12 ? 'ydm' : 'ymd';
  return first > 12 || (dayFirst && second <= 12) ? 'dmy' : 'mdy';
}

/** A two-digit year is the one within fifty years of now. */
function withCentury(year: number): number {
  const earliest = toCivil(runtime.now()).year - 50;
  return earliest + modulo(year - earliest, 100);
}

function zoneOf({ zoneName, offset }: DateText, known: Value): TzInfo | null {
  const name = /^z$/i.test(zoneName ?? '') || (offset === 0 && !zoneName) ? 'UTC' : (zoneName ?? null);
  if (known !== null && !(known instanceof Dict)) throw new NotSimulated('tzinfos other than a dict');
  const listed = known?.get(name);
  if (listed === null || listed instanceof TzInfo) return listed;
  if (typeof listed === 'bigint') return tzOffset(name, listed);
  if (listed !== undefined) throw new NotSimulated('tzinfos given as POSIX rules');
  // The worker's own zone is called UTC too, and dateutil prefers that.
  if (name === 'UTC') return TZ_LOCAL;
  return name === 'GMT' || offset === 0 ? TZ_UTC : offset === undefined ? null : tzOffset(name, BigInt(offset));
}

function parse(
  source: Value,
  fallback: Value,
  dayFirst: Value,
  yearFirst: Value,
  fuzzy: Value,
  ignoreZone: Value,
  zones: Value,
  others: Dict,
): Value {
  refuseKeywords(others, 'dateutil.parser.parse');
  const text = source instanceof Bytes ? source.data : asString(source);
  if (text === undefined) throw typeError(`Parser must be a string or character stream, not ${className(source)}`);
  charge(COSTS.dateText + text.length * 4);
  if (fallback !== null && !(fallback instanceof DateTime)) throw new NotSimulated('a default that is not a datetime');
  const fail = (problem: string) => new PyError('ParserError', `${problem}: ${text}`);
  const found = scanDateText(text, truthy(fuzzy));
  const order = found && orderOf(found.dateParts, truthy(dayFirst), truthy(yearFirst));
  if (!found || order === undefined) throw fail('Unknown string format');
  if (!order && found.clock.hour === undefined && found.weekday === undefined)
    throw fail('String does not contain a date');

  const [year, month, day] = [...'ymd'].map(
    (letter): number | undefined => found.dateParts[order.indexOf(letter)]?.value,
  );
  const isShortYear = year !== undefined && year < 100 && !found.dateParts.some(({ role }) => role === 'year');
  const base = fallback ?? new DateTime({ ...toCivil(order.length === 3 ? 0n : runtime.now()), ...MIDNIGHT });
  const civil: Civil = {
    ...base.civil,
    ...found.clock,
    ...given({ year: isShortYear ? withCentury(year) : year, month, day }),
  };
  if (day === undefined && (civil.month < 1 || civil.month > 12))
    throw fail(`bad month number ${civil.month}; must be 1-12`);
  if (day === undefined) civil.day = Math.min(civil.day, daysInMonth(civil.year, civil.month));
  try {
    checkCivil(civil);
  } catch (error) {
    throw fail((error as PyError).message);
  }
  let moment = base.with(civil);
  if (found.weekday !== undefined && !day)
    moment = binary('+', moment, new TimeDelta(BigInt(modulo(found.weekday - moment.weekday, 7)) * DAY)) as DateTime;
  const zone = truthy(ignoreZone) ? null : zoneOf(found, zones);
  return zone ? moment.with({}, zone) : moment;
}

const ISO =
  /^(\d{4})(?:-(\d\d)$|$|(-?)(?:(\d\d)\3(\d\d)|W(\d\d)(?:\3([1-7]))?|(\d{3})))(?:[T _](\d\d)(?:(:?)(\d\d)(?:\10(\d\d)(?:[.,](\d+))?)?)?([Zz]|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?)?$/;

function parseIso(source: Value): Value {
  const text = asString(source);
  if (text === undefined) throw new NotSimulated(`isoparse of a ${className(source)}`);
  charge(COSTS.dateText);
  const [
    whole,
    year,
    lastMonth,
    ,
    month = lastMonth ?? 1,
    day = 1,
    week,
    weekday = 1,
    ordinal,
    hour = 0,
    ,
    minute = 0,
    second = 0,
    fraction,
    zone,
  ] = ISO.exec(text) ?? [];
  if (!whole && /^[ -~]{4,}$/.test(text)) toInt(new Bytes(text.slice(0, 4)));
  const isOutOfRange =
    (week && (Number(week) < 1 || Number(week) > 53)) ||
    (ordinal && (Number(ordinal) < 1 || Number(ordinal) > 365 + Number(isLeapYear(Number(year)))));
  const clock = {
    hour: Number(hour),
    minute: Number(minute),
    second: Number(second),
    microsecond: microsecondsOf(fraction),
  };
  const isNextDay = clock.hour === 24;
  if (!whole || isOutOfRange || (isNextDay && clock.minute + clock.second + clock.microsecond > 0))
    throw new NotSimulated(`dateutil's error for the ISO date '${text}'`);
  const date = week
    ? fromIsoCalendar(Number(year), Number(week), Number(weekday))
    : ordinal
      ? civilAtDay(dayNumber(Number(year), 1, Number(ordinal)))
      : { year: Number(year), month: Number(month), day: Number(day) };
  const civil = checkCivil({ ...date, ...clock, hour: isNextDay ? 0 : clock.hour });
  const [hours = 0, minutes = 0] = zone?.match(/\d\d/g)?.map(Number) ?? [];
  const offset = BigInt((hours * 3600 + minutes * 60) * (zone?.[0] === '-' ? -1 : 1));
  return new DateTime(
    toCivil(toMicros(civil) + (isNextDay ? DAY : 0n)),
    !zone ? null : offset === 0n ? TZ_UTC : tzOffset(null, offset),
  );
}

export const parserModule = new Module('dateutil.parser', () => [
  func(
    'def parse(timestr, *, default=None, dayfirst=None, yearfirst=None, fuzzy=False, ignoretz=False, tzinfos=None, **kwargs)',
    'A datetime from text in most any spelling.',
    parse,
  ),
  func('def isoparse(dt_str)', 'A datetime from ISO 8601 text.', parseIso),
]);
