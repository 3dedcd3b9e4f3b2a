import { charge, COSTS } from '../budget';
import { NotSimulated, valueError } from '../errors';
import { keepingLast } from '../memo';
import { repr } from '../repr';
import { isPython36 } from '../runtime';
import { SPACES } from '../text/code-points';
import {
  checkCivil,
  civilAtDay,
  DAY_NAMES,
  dayNumber,
  fromIsoCalendar,
  isoWeeksIn,
  MIDNIGHT,
  MONTH_NAMES,
  weekdayOf,
  type Civil,
} from './calendar';
import { escapePattern } from '../text/pattern';

const abbreviated = (names: string[]) => names.map((name) => name.slice(0, 3));
const HOUR_OR_MONTH = '1[0-2]|0[1-9]|[1-9]';
const WEEK = String.raw`5[0-3]|[0-4]\d|\d`;

/** Longer numbers come first, which decides how `2021111` splits. */
const PATTERNS: Record<string, string> = {
  Y: String.raw`\d{4}`,
  G: String.raw`\d{4}`,
  y: String.raw`\d\d`,
  m: HOUR_OR_MONTH,
  d: String.raw`3[01]|[12]\d|0[1-9]|[1-9]| [1-9]`,
  j: String.raw`36[0-6]|3[0-5]\d|[12]\d\d|0[1-9]\d|00[1-9]|[1-9]\d|0[1-9]|[1-9]`,
  H: String.raw`2[0-3]|[01]\d|\d`,
  I: HOUR_OR_MONTH,
  M: String.raw`[0-5]\d|\d`,
  S: String.raw`6[01]|[0-5]\d|\d`,
  f: String.raw`\d{1,6}`,
  U: WEEK,
  W: WEEK,
  V: String.raw`5[0-3]|0[1-9]|[1-4]\d|\d`,
  w: '[0-6]',
  u: '[1-7]',
  A: DAY_NAMES.join('|'),
  a: abbreviated(DAY_NAMES).join('|'),
  B: MONTH_NAMES.join('|'),
  b: abbreviated(MONTH_NAMES).join('|'),
  p: 'am|pm',
  Z: 'utc|gmt',
  z: String.raw`[+-]\d\d:?[0-5]\d(?::?[0-5]\d(?:\.\d{1,6})?)?|Z`,
};
const COMPOSITES: Record<string, string> = { c: '%a %b %d %H:%M:%S %Y', x: '%m/%d/%y', X: '%H:%M:%S' };
const FORMAT_PART = new RegExp(`%(.?)|([${SPACES}]+)|[^%${SPACES}]+`, 'gs');

const compile = keepingLast((format: string, isOld: boolean): [pattern: RegExp, letters: string[]] => {
  const letters: string[] = [];
  const translate = (part: string, letter?: string, spaces?: string): string => {
    if (letter === undefined) return spaces ? `[${SPACES}]+` : escapePattern(part);
    if (letter === '%') return '%';
    if (letter === '') throw valueError(`stray % in format '${format}'`);
    if (letter in COMPOSITES) return COMPOSITES[letter].replace(FORMAT_PART, translate);
    if (!(letter in PATTERNS)) {
      throw valueError(
        `'${/[\s\\.^$*+?(){}[\]|]/.test(letter) ? '%' : letter}' is a bad directive in format '${format}'`,
      );
    }
    letters.push(letter);
    return `(${letter === 'z' && isOld ? String.raw`[+-]\d\d[0-5]\d` : PATTERNS[letter]})`;
  };
  const pattern = new RegExp(`^${format.replace(FORMAT_PART, translate)}`, 'i');
  if (new Set(letters).size < letters.length)
    throw new NotSimulated('a format that reads one field twice, which Python refuses with a regular expression error');
  return [pattern, letters];
});

function readOffset(text: string): number {
  if (text === 'Z') return 0;
  if (!/^.\d\d(:?)\d\d(\1\d\d)?$/.test(text)) throw new NotSimulated(`the offset ${text}`);
  const [hours, minutes, seconds = 0] = text.match(/\d\d/g)!.map(Number);
  return (text[0] === '-' ? -1 : 1) * (hours * 3600 + minutes * 60 + seconds);
}

const indexOfName = (names: string[], text: string) =>
  names.findIndex((name) => name.toLowerCase().startsWith(text.toLowerCase()));

interface Found extends Partial<Record<'year' | 'weekday' | 'yearDay' | 'week' | 'isoYear' | 'isoWeek', number>> {
  weekStartsOnSunday?: boolean;
}

function dateFromWeeks({
  year,
  weekday,
  yearDay,
  week,
  isoYear,
  isoWeek,
  weekStartsOnSunday,
}: Found): Civil | undefined {
  const needsWeekday = "a weekday directive ('%A', '%a', '%w', or '%u').";
  if (isoYear !== undefined) {
    if (yearDay !== undefined)
      throw valueError(
        "Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead.",
      );
    if (isoWeek === undefined || weekday === undefined)
      throw valueError(`ISO year directive '%G' must be used with the ISO week directive '%V' and ${needsWeekday}`);
    if (isoWeek < 1 || isoWeek > isoWeeksIn(isoYear)) throw valueError(`Invalid week: ${isoWeek}`);
    if (week === undefined) return fromIsoCalendar(isoYear, isoWeek, weekday + 1);
  } else if (isoWeek !== undefined) {
    if (year === undefined || weekday === undefined)
      throw valueError(`ISO week directive '%V' must be used with the ISO year directive '%G' and ${needsWeekday}`);
    throw valueError(
      "ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead.",
    );
  }
  const first = dayNumber(year ?? 1900, 1, 1);
  if (yearDay !== undefined) return civilAtDay(first + yearDay - 1);
  if (week === undefined || weekday === undefined) return undefined;
  const [opening, wanted] = [weekdayOf(first), weekday].map((day) => (day + Number(weekStartsOnSunday)) % 7);
  return civilAtDay(first + wanted + (week === 0 ? -opening : ((7 - opening) % 7) + 7 * (week - 1)));
}

export interface ParsedTime {
  /** Its second may be 60 or 61, and its date 29 February 1900. */
  civil: Civil;
  weekday?: number;
  offset?: number;
  zoneName?: string;
}

export function strptime(text: string, format: string): ParsedTime {
  charge(COSTS.dateText + format.length);
  const [pattern, letters] = compile(format, isPython36());
  if (/(?![0-9])\p{Nd}/u.test(text)) throw new NotSimulated('dates in digits other than 0 to 9');
  const match = pattern.exec(text);
  if (!match || match[letters.indexOf('z') + 1] === 'z')
    throw valueError(`time data ${repr(text)} does not match format ${repr(format)}`);
  if (match[0].length < text.length) throw valueError(`unconverted data remains: ${text.slice(match[0].length)}`);

  const civil = { year: 1900, month: 1, day: 1, ...MIDNIGHT };
  const [found, parsed]: [Found, ParsedTime] = [{}, { civil }];
  const isAfternoon = /^pm$/i.test(match[letters.indexOf('p') + 1]) && letters.includes('p');
  for (const [index, letter] of letters.entries()) {
    const part = match[index + 1];
    const number = Number(part);
    const field = { m: 'month', d: 'day', H: 'hour', M: 'minute', S: 'second' }[letter] as keyof Civil | undefined;
    if (field) civil[field] = number;
    else if (letter === 'Y' || letter === 'y')
      civil.year = found.year = letter === 'Y' ? number : number + (number <= 68 ? 2000 : 1900);
    else if (letter === 'B' || letter === 'b') civil.month = indexOfName(MONTH_NAMES, part) + 1;
    else if (letter === 'I') civil.hour = (number % 12) + (isAfternoon ? 12 : 0);
    else if (letter === 'f') civil.microsecond = Number(part.padEnd(6, '0'));
    else if (letter === 'A' || letter === 'a') found.weekday = indexOfName(DAY_NAMES, part);
    else if (letter === 'w' || letter === 'u') found.weekday = (number + 6) % 7;
    else if (letter === 'U' || letter === 'W')
      Object.assign(found, { week: number, weekStartsOnSunday: letter === 'U' });
    else if (letter === 'z') parsed.offset = readOffset(part);
    else if (letter === 'Z') parsed.zoneName = part;
    else if (letter !== 'p') found[({ j: 'yearDay', G: 'isoYear', V: 'isoWeek' } as const)[letter as 'j']] = number;
  }
  const { year, month, day } = dateFromWeeks(found) ?? civil;
  checkCivil({ year: found.year === undefined && month === 2 && day === 29 ? 1904 : year, month, day, ...MIDNIGHT });
  return { ...parsed, civil: { ...civil, year, month, day }, weekday: found.weekday };
}
