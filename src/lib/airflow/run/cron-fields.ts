import { NotSimulated } from '../../python/errors';
import { ScenarioError } from '../../scenario/scenario';

export type CroniterVersion = '0.3' | '6';

export const LAST_DAY = 99;

/** Each field's values in order, or null for all. A day may be `LAST_DAY`. */
export interface CronFields {
  minutes: number[] | null;
  hours: number[] | null;
  days: number[] | null;
  months: number[] | null;
  /** Sunday is 0. */
  weekdays: number[] | null;
  seconds: number[] | null;
  years: number[] | null;
  /** `FRI#2`, or with an `nth` of -1, the last such day. */
  nthWeekdays: { weekday: number; nth: number }[];
  /** Whether the one day given means the working day nearest to it, as in `15W`. */
  nearestWorkday: boolean;
}

interface FieldKind {
  name: string;
  low: number;
  high: number;
  words?: string[];
}

const [DAY, MONTH, WEEKDAY] = [2, 3, 4];
const KINDS: FieldKind[] = [
  { name: 'minute', low: 0, high: 59 },
  { name: 'hour', low: 0, high: 23 },
  { name: 'day', low: 1, high: 31 },
  { name: 'month', low: 1, high: 12, words: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { name: 'weekday', low: 0, high: 6, words: 'sun mon tue wed thu fri sat'.split(' ') },
  { name: 'second', low: 0, high: 59 },
  { name: 'year', low: 1970, high: 2099 },
];

function invalid(problem: string): never {
  throw new ScenarioError('schedule', problem);
}

const steps = (from: number, to: number, step: number) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, index) => from + index * step);

class FieldReader {
  readonly nthWeekdays: CronFields['nthWeekdays'] = [];
  nearestWorkday = false;
  readonly #isOld: boolean;

  constructor(
    private readonly texts: string[],
    version: CroniterVersion,
  ) {
    this.#isOld = version === '0.3';
  }

  read(index: number): number[] | null {
    const text = this.texts[index];
    const { low, high } = KINDS[index];
    if (text === '*' || (text === '?' && !this.#isOld && (index === DAY || index === WEEKDAY))) return null;
    const parts = text.split(',');
    const values = [
      ...new Set(parts.filter((part) => part !== '*').flatMap((part) => this.#part(part, index, parts.length))),
    ].sort((a, b) => a - b);
    if (parts.includes('*') && this.#isOld)
      throw new NotSimulated('a * among other values in a cron field, on this version');
    const isListedWithNth = (weekday: number) => this.nthWeekdays.some((entry) => entry.weekday === weekday);
    if (
      index === WEEKDAY &&
      this.nthWeekdays.length > 0 &&
      !this.#isOld &&
      values.length < 7 &&
      !values.every(isListedWithNth)
    ) {
      invalid('Weekdays with # or L cannot be mixed with plain ones.');
    }
    // Days and weekdays are OR-ed, so a full list of one still counts while the other is restricted.
    const other = index === DAY ? this.texts[WEEKDAY] : index === WEEKDAY ? this.texts[DAY] : '*';
    return parts.includes('*') || (values.length === high - low + 1 && (this.#isOld || other.includes('*')))
      ? null
      : values;
  }

  #part(part: string, index: number, partCount: number): number[] {
    if (index === DAY && part === 'l') return [LAST_DAY];
    if (index === DAY && !this.#isOld && /^(\d+w|w\d+)$/.test(part)) {
      if (partCount > 1) invalid('W takes a single day, not a list.');
      this.nearestWorkday = true;
      return [this.#checked(Number(part.replace('w', '')), index)];
    }
    const special =
      index === WEEKDAY ? (/^(.+)#(\d+)$/.exec(part) ?? (this.#isOld ? null : /^l(\d+)$/.exec(part))) : null;
    if (!special) return this.#values(part, index);
    const nth = Number(special[2] ?? -1);
    if (nth === 0 || nth > 5) invalid(`A month has no weekday number ${nth}: after # comes 1 to 5.`);
    if (!this.#isOld && !/^(\w+|[a-z]{3}-[a-z]{3})$/.test(special[1]))
      invalid(`"${part}" is not a valid weekday. Name the days of a range, as in MON-FRI#2.`);
    const weekdays = this.#values(special[1], index);
    this.nthWeekdays.push(...weekdays.map((weekday) => ({ weekday, nth })));
    return weekdays;
  }

  #number(word: string, index: number): number {
    const { name, low, words = [] } = KINDS[index];
    if (/^\d+$/.test(word)) return Number(word);
    return words.includes(word) ? words.indexOf(word) + low : invalid(`"${word}" is not a valid ${name}.`);
  }

  /** croniter takes 7 for Sunday, and 0 for the first day or month, but not with every number of fields. */
  #alias(value: number, index: number): number {
    if (index === WEEKDAY) return value === 7 && (this.#isOld || this.texts.length === 5) ? 0 : value;
    return value === 0 && (this.#isOld ? index === DAY || index === MONTH : index === DAY && this.texts.length === 6)
      ? 1
      : value;
  }

  #checked(value: number, index: number): number {
    const { name, low, high } = KINDS[index];
    const aliased = this.#alias(value, index);
    return aliased >= low && aliased <= high
      ? aliased
      : invalid(`The ${name} must be from ${low} to ${high}, not ${value}.`);
  }

  #values(part: string, index: number): number[] {
    const { name, low, high } = KINDS[index];
    const [, firstText, lastText, stepText] =
      /^(\w+|\*(?=\/))(?:(?<!\*)-(\w+))?(?:\/(\d+))?$/.exec(part) ?? invalid(`"${part}" is not a valid ${name}.`);
    let first = firstText === '*' ? low : this.#number(firstText, index);
    if (!lastText && !stepText) return [this.#checked(first, index)];
    let last = !lastText || (index === DAY && lastText === 'l') ? high : this.#number(lastText, index);
    const step = Number(stepText ?? 1);
    if (step === 0) invalid('A step cannot be 0.');
    if (this.#isOld) {
      if (first > last && !(index === WEEKDAY && last === 0))
        invalid(`The range ${part} runs backwards, which Airflow 1.10 does not allow.`);
      return steps(first, Math.min(first > last ? 7 : last, 3000), step).map((value) => this.#checked(value, index));
    }
    [first, last] = [this.#checked(first, index), this.#checked(last, index)];
    // To croniter, a range that ends where it starts goes all the way round.
    if (first <= last) return first === last ? steps(low, high, step) : steps(first, last, step);
    const head = steps(first, high, step);
    const passed = high - head.at(-1)!;
    const resumeAt = low + (head.at(-1)! - low + step > high - low + 1 && passed < step ? step - passed : 0);
    return [...head, ...steps(resumeAt, last, step)];
  }
}

/** A cron expression as croniter reads it. */
export function readCron(expression: string, version: CroniterVersion): CronFields {
  if (expression.length > 1000) invalid('Too long for a cron expression.');
  const texts = expression.toLowerCase().split(/\s+/).filter(Boolean);
  if (texts.length < 5 || texts.length > (version === '0.3' ? 6 : 7)) {
    invalid(
      /^@|timedelta/.test(expression)
        ? 'Not a known preset or timedelta. Try @daily or timedelta(hours=6).'
        : `A cron has five fields (minute, hour, day, month, weekday), and this has ${texts.length}.`,
    );
  }
  const reader = new FieldReader(texts, version);
  const [minutes, hours, days, months, weekdays, seconds = [0], years = null] = texts.map((_, index) =>
    reader.read(index),
  );
  return {
    minutes,
    hours,
    days,
    months,
    weekdays,
    seconds,
    years,
    nthWeekdays: reader.nthWeekdays,
    nearestWorkday: reader.nearestWorkday,
  };
}
