import { civilAtSeconds, dayNumber, daysInMonth, SECONDS_PER_DAY, weekdayOf } from './calendar';
import { tablesNear } from './zone-files';

/** A kind of local time. `offset` and `dst` are in seconds. */
export type LocalKind = readonly [offset: number, dst: number, abbreviation: string];
type YearlyChange = [month: number, week: number, weekday: number, wallSeconds: number];

export interface ZoneTable {
  kinds: LocalKind[];
  /** Seconds from each change to the next, the first counted from 1970. */
  gaps: number[];
  /** The kind that each change leads to. */
  changes: number[];
  rule?: [standard: number, daylight: number, start: YearlyChange, end: YearlyChange];
}

/** pendulum 1 brings its own zone data, which was last updated in 2020. */
export type ZoneEdition = 'current' | '2020';

/** A time in which the clocks do not change. */
interface Stretch {
  from: number;
  until: number;
  kind: LocalKind;
}

function wallTimeOf(year: number, [month, week, weekday, seconds]: YearlyChange): number {
  const first = dayNumber(year, month, 1);
  const day = ((weekday + 6 - weekdayOf(first)) % 7) + (week - 1) * 7;
  return (first + (day < daysInMonth(year, month) ? day : day - 7)) * SECONDS_PER_DAY + seconds;
}

/**
 * An IANA zone, from the tables that Airflow's own libraries use. `Intl` would follow each browser's edition of the
 * data, and has no abbreviations. Times are in seconds.
 */
export class Zone {
  readonly #times: number[];
  /** Where the last answer holds. A walk of a schedule asks about each time several times, and then the next. */
  #known?: Stretch;

  constructor(
    readonly name: string,
    private readonly table: ZoneTable,
  ) {
    let time = 0;
    this.#times = table.gaps.map((gap) => (time += gap));
  }

  get hasYearlyChanges(): boolean {
    return !!this.table.rule;
  }

  at(utc: number): LocalKind {
    if (!this.#known || utc < this.#known.from || utc >= this.#known.until) this.#known = this.#stretchAround(utc);
    return this.#known.kind;
  }

  #stretchAround(utc: number): Stretch {
    const { kinds, changes, rule } = this.table;
    let [low, high] = [0, this.#times.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#times[middle] <= utc) low = middle + 1;
      else high = middle;
    }
    const from = this.#times[low - 1] ?? -Infinity;
    if (!rule || low < this.#times.length)
      return { from, until: this.#times[low] ?? Infinity, kind: kinds[low === 0 ? 0 : changes[low - 1]] };
    const [standard, daylight, { year }] = [kinds[rule[0]], kinds[rule[1]], civilAtSeconds(utc)];
    const [start, end] = [wallTimeOf(year, rule[2]) - standard[0], wallTimeOf(year, rule[3]) - daylight[0]];
    const bounds = [from, start, end, ...[year, year + 1].map((each) => dayNumber(each, 1, 1) * SECONDS_PER_DAY)];
    return {
      from: Math.max(...bounds.filter((bound) => bound <= utc)),
      until: Math.min(...bounds.filter((bound) => bound > utc)),
      kind: (start < end ? utc >= start && utc < end : utc >= start || utc < end) ? daylight : standard,
    };
  }

  /** The kinds before and after a clock change that skips or repeats this wall time; otherwise one kind twice. */
  around(wall: number): [before: LocalKind, after: LocalKind] {
    const [before, after] = [this.at(wall - SECONDS_PER_DAY), this.at(wall + SECONDS_PER_DAY)];
    if (before === after) return [before, after];
    const [fitsBefore, fitsAfter] = [before, after].map((kind) => this.at(wall - kind[0]) === kind);
    return fitsBefore === fitsAfter ? [before, after] : fitsBefore ? [before, before] : [after, after];
  }

  /** The instant of a wall time as Airflow takes it: the second of a repeated time, and past a skipped one. */
  instantOf(wall: number): number {
    const [[before], [after]] = this.around(wall);
    return wall - Math.min(before, after);
  }
}

export const UTC_ZONE = new Zone('UTC', { kinds: [[0, 0, 'UTC']], gaps: [], changes: [] });

const zones = new Map<string, Zone>();

export function findZone(name: string, edition: ZoneEdition = 'current'): Zone | undefined {
  if (name === 'UTC') return UTC_ZONE;
  const key = `${edition}/${name}`;
  if (!zones.has(key)) {
    const tables = tablesNear(name, edition);
    if (!Object.hasOwn(tables, name)) return undefined;
    const table = tables[name];
    zones.set(key, new Zone(name, typeof table === 'string' ? (tables[table] as ZoneTable) : table));
  }
  return zones.get(key);
}
