import { onDemand } from '../python/on-demand';
import { DAY, daysInMonth, fromSeconds, MONTH_NAMES, toMicros, toSeconds, type Micros } from '../python/time/calendar';
import { microsecondsOf } from '../python/time/iso-format';
import { ScenarioError } from './scenario';
import { readRunId } from './typed-run';
import { readZone } from './typed-zone';

const namedMonths = onDemand(() => import('./typed-month'));

const ZONE =
  /\s*(?:(?<=\d)z|\b(?:z|utc|gmt)|(?:\b(?:utc|gmt))?(?<=[\sa-z]|:\d\d|\.\d+|t\d+)([+-])(\d\d?)(?::?(\d\d))?|\b([a-z_]+\/[a-z][\w/+-]*))$/i;
const CLOCK =
  /(?:t|[\s,_]+(?:at\s+)?)(?:(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?|(\d\d?)(?=\s*[ap])|(?<=t)(\d\d)(\d\d)?(\d\d)?)(?:\s*([ap])\.?m\.?)?$/i;
const EXAMPLE = 'Try 2024-03-29 23:30, or 29 March 2024 23:30 Europe/Berlin.';

function readCalendarDate(text: string, fail: (problem: string) => never): number[] {
  const yearFirst = /^(\d{4})(?:[-/. ](\d\d?)[-/. ](\d\d?)|(\d\d)(\d\d))$/.exec(text);
  if (yearFirst) return yearFirst.slice(1).filter(Boolean).map(Number);
  const yearLast = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})$/.exec(text);
  if (yearLast) {
    const [first, second, year] = yearLast.slice(1).map(Number);
    if (first !== second && [first, second].every((part) => part >= 1 && part <= 12)) {
      fail(
        `${text} could be ${first} ${MONTH_NAMES[second - 1]} or ${second} ${MONTH_NAMES[first - 1]}. Write the year first, or name the month.`,
      );
    }
    return first > 12 ? [year, second, first] : [year, first, second];
  }
  return namedMonths().readNamedMonthDate(text) ?? fail(`Not a date that can be read. ${EXAMPLE}`);
}

/**
 * An instant in any spelling that has one meaning. Without a zone it is in UTC, as in Airflow. Without a time of day
 * it is the day's first moment, or for the end of a range its last.
 */
export function readInstant(typed: string, field: string, { isEnd = false } = {}): Micros {
  const fail = (problem: string): never => {
    throw new ScenarioError(field, problem);
  };
  if (typed.length > 100) fail(`Too long for a date. ${EXAMPLE}`);
  const text = readRunId(typed)?.date ?? typed.trim();
  if (/^\d{10}$/.test(text)) return fromSeconds(Number(text));

  const zone = ZONE.exec(text);
  const local = text.slice(0, zone?.index);
  const clock = CLOCK.exec(local);
  const [year, month, day] = readCalendarDate(local.slice(0, clock?.index), fail);
  const part = (...groups: number[]) => Number(groups.map((group) => clock?.[group]).find(Boolean) ?? 0);
  const [typedHour, minute, second, meridiem] = [part(1, 5, 6), part(2, 7), part(3, 8), clock?.[9]?.toLowerCase()];
  if (month < 1 || month > 12) fail(`There is no month ${month}.`);
  if (day < 1 || day > daysInMonth(year, month)) fail(`${MONTH_NAMES[month - 1]} ${year} has no day ${day}.`);
  if (typedHour > (meridiem ? 12 : 23) || minute > 59 || second > 59) fail('There is no such time of day.');
  if (year < 1900 || year > 9000) fail('The year must be from 1900 to 9000.');
  const hour = meridiem ? (typedHour % 12) + (meridiem === 'p' ? 12 : 0) : typedHour;
  const typedWall = toMicros({ year, month, day, hour, minute, second, microsecond: microsecondsOf(clock?.[4]) });
  const isEndOfDay = isEnd && !clock;
  const wall = isEndOfDay ? typedWall + DAY - 1n : typedWall;

  const [, sign, hours = 0, minutes = 0, zoneName] = zone ?? [];
  if (Number(hours) > 23 || Number(minutes) > 59) fail('There is no such offset from UTC.');
  if (!zoneName) return wall - fromSeconds((sign === '-' ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60));
  const [[before], [after]] = readZone(zoneName, field).around(toSeconds(wall));
  if (before !== after && !isEndOfDay)
    fail(
      `That time ${before > after ? 'comes twice' : 'is skipped'} in ${zoneName}, as the clocks change. Give an offset, such as +01:00.`,
    );
  return wall - fromSeconds(after);
}
