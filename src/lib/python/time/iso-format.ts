import { NotSimulated, valueError } from '../errors';
import { repr } from '../repr';
import { checkCivil, fromIsoCalendar, isoWeeksIn, MIDNIGHT, type Civil } from './calendar';

const CLOCK = String.raw`(\d\d)(?:(:?)(\d\d)(?:\2(\d\d))?)?(?:[.,](\d+))?`;
const DATE = /^(\d{4})(-?)(?:(\d\d)\2(\d\d)|W(\d\d)(?:\2(\d))?)/;
const TIME = new RegExp(`^${CLOCK}(Z|[+-].*)?$`, 's');
const OFFSET = new RegExp(`^[+-]${CLOCK}$`);

export const microsecondsOf = (fraction = '') => Number(fraction.slice(0, 6).padEnd(6, '0'));

/** `datetime.fromisoformat`, as in Python 3.11 and later. */
export function readIsoFormat(text: string, dateOnly = false): { civil: Civil; offset?: number } {
  const invalid = () => valueError(`Invalid isoformat string: ${repr(text)}`);
  const [date, year, , month, day, week, weekday = '1'] = DATE.exec(text) ?? [];
  if (!date || (dateOnly && date !== text)) throw invalid();
  if (week && (Number(week) < 1 || Number(week) > isoWeeksIn(Number(year)) || !/[1-7]/.test(weekday))) throw invalid();
  const civil = week
    ? fromIsoCalendar(Number(year), Number(week), Number(weekday))
    : { year: Number(year), month: Number(month), day: Number(day), ...MIDNIGHT };
  if (date === text) return { civil: checkCivil(civil) };

  const rest = [...text.slice(date.length)].slice(1).join('');
  const [time, hour, , minute = 0, second = 0, fraction, zone] = TIME.exec(rest) ?? [];
  const [validOffset, hours = 0, , minutes = 0, seconds = 0, offsetFraction] =
    OFFSET.exec(zone === 'Z' ? '+00' : (zone ?? '')) ?? [];
  // Python's parser lets one stray character stand before an offset, and reads week dates and fractions of offsets its own way.
  if (offsetFraction || (!time && (week || /^[\d:.,]+.(Z|[+-][\d:]+)$|^(\d\d:){3}\d+$|^\d{7}/s.test(rest))))
    throw new NotSimulated(`fromisoformat of ${repr(text)}`);
  if (!time || (zone && !validOffset)) throw invalid();
  const offset = (zone?.[0] === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  const clock = {
    hour: Number(hour),
    minute: Number(minute),
    second: Number(second),
    microsecond: microsecondsOf(fraction),
  };
  return { civil: checkCivil({ ...civil, ...clock }), offset: zone ? offset + 0 : undefined };
}
