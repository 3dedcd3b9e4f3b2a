import { charge } from '../../python/budget';
import { unlessRaised } from '../../python/errors';
import { DAY, fromSeconds, SECOND, toSeconds, type Micros } from '../../python/time/calendar';
import type { Zone } from '../../python/time/zone';
import type { Value } from '../../python/value';
import { own } from '../../scenario/scenario';
import type { Profile } from '../versions/profile';
import { readCron, type CronFields } from './cron-fields';
import { findFiring, type Direction } from './cron-search';

/** The times that a timetable repeats at: Airflow's `CronMixin` and `DeltaMixin`. */
export interface Recurrence {
  /** The cron expression or the delta. */
  readonly value: Value;
  step(from: Micros, direction: Direction): Micros;
  /** The time itself if it is on the schedule, or else the nearest point in this direction. */
  align(time: Micros, direction: Direction): Micros;
  /** Where to begin stepping, not before `earliest`, to pass `time` and the point before it in step with `origin`. */
  walkStart(time: Micros, origin: Micros, earliest: Micros): Micros;
}

export const later = (one: Micros, other: Micros) => (one > other ? one : other);
export const earlier = (one: Micros, other: Micros) => (one < other ? one : other);

export const PRESETS: Record<string, string> = {
  '@hourly': '0 * * * *',
  '@daily': '0 0 * * *',
  '@weekly': '0 0 * * 0',
  '@monthly': '0 0 1 * *',
  '@quarterly': '0 0 1 */3 *',
  '@yearly': '0 0 1 1 *',
};
const CRONITER_PRESETS: Record<string, string> = { '@midnight': PRESETS['@daily'], '@annually': PRESETS['@yearly'] };

/** No clock change is longer. */
const CLOCK_CHANGE = 3n * 3600n * SECOND;

const MAX_RECENT_FIRINGS = 256;

export class Cron implements Recurrence {
  readonly value: string;
  /** Whether its runs follow the wall clock through a clock change. */
  readonly keepsWallClock: boolean;
  readonly #fields: CronFields;
  /** Placing a run searches from the same few times again and again, and so does placing the next. */
  readonly #recentFirings = new Map<number, number>();

  constructor(
    expression: string,
    readonly zone: Zone,
    private readonly scheduling: Profile['scheduling'],
  ) {
    this.value = own(PRESETS, expression) ?? expression;
    const alias = scheduling.croniter === '6' ? own(CRONITER_PRESETS, expression) : undefined;
    this.#fields = readCron(alias ?? this.value, scheduling.croniter);
    this.keepsWallClock = scheduling.keepsWallClock(this.#fields);
  }

  step(from: Micros, direction: Direction): Micros {
    const { zone, scheduling } = this;
    const wall = from + fromSeconds(zone.at(toSeconds(from))[0]);
    const second = direction > 0 ? toSeconds(wall) + 1 : toSeconds(wall - 1n);
    const firing = this.#firingFrom(second, direction);
    const gap = fromSeconds(firing) - wall;
    const isByWallClock = this.keepsWallClock || (scheduling.countsDaysBackOnWallClock && gap <= -DAY);
    return isByWallClock ? fromSeconds(zone.instantOf(firing)) : from + gap;
  }

  #firingFrom(second: number, direction: Direction): number {
    const key = 2 * second + Number(direction > 0);
    let firing = this.#recentFirings.get(key);
    if (firing === undefined) {
      firing = findFiring(this.#fields, second, direction, this.scheduling.croniter);
      if (this.#recentFirings.size === MAX_RECENT_FIRINGS) this.#recentFirings.clear();
      this.#recentFirings.set(key, firing);
    } else charge();
    return firing;
  }

  align(time: Micros, direction: Direction): Micros {
    const neighbour = this.step(time, direction);
    return this.step(neighbour, -direction as Direction) === time ? time : neighbour;
  }

  /** Across a clock change, where a step lands depends on where it is taken from, so this goes back past any. */
  walkStart(time: Micros, _: Micros, earliest: Micros): Micros {
    const back = (from: Micros) => {
      const clear = this.#beforeClockChange(from);
      return unlessRaised(['CroniterBadDateError'], () => this.step(clear, -1)) ?? clear;
    };
    const near = back(back(time));
    // A long step across a change may have passed over the points of the last few hours.
    const far = back(near - CLOCK_CHANGE);
    const start = this.#offsetAt(far) === this.#offsetAt(near) ? near : far;
    return later(this.#beforeClockChange(start) - 1n, earliest);
  }

  #beforeClockChange(time: Micros): Micros {
    return this.#offsetAt(time - CLOCK_CHANGE) === this.#offsetAt(time + CLOCK_CHANGE)
      ? time
      : time - 2n * CLOCK_CHANGE;
  }

  #offsetAt(time: Micros): number {
    return this.zone.at(toSeconds(time))[0];
  }
}

export const keepsWallClock = (recurrence?: Recurrence) => recurrence instanceof Cron && recurrence.keepsWallClock;

/** A step of fixed length, which has no points of its own to align to. */
export class Delta implements Recurrence {
  constructor(
    readonly value: Value,
    readonly length: Micros,
  ) {}

  step(from: Micros, direction: Direction): Micros {
    return from + BigInt(direction) * this.length;
  }

  align(time: Micros): Micros {
    return time;
  }

  walkStart(time: Micros, origin: Micros, earliest: Micros): Micros {
    const from = later(time - this.length, earliest);
    return from + ((((origin - from) % this.length) + this.length) % this.length);
  }
}
