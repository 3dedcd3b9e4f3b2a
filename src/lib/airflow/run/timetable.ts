import { NotSimulated } from '../../python/errors';
import { DAY, fromSeconds, toSeconds, type Micros } from '../../python/time/calendar';
import { timedeltaOf, type TimeDelta } from '../../python/time/timedelta';
import type { Zone } from '../../python/time/zone';
import { own, ScenarioError, type FullScenario } from '../../scenario/scenario';
import type { Profile } from '../versions/profile';
import { readCron } from './cron-fields';
import { findFiring, type Direction } from './cron-search';

export interface Run {
  isManual: boolean;
  /** Null, with the interval, for a 3.1 run that has no logical date. */
  logicalDate: Micros | null;
  interval: [start: Micros, end: Micros] | null;
  startsAt: Micros;
}

export const PRESETS: Record<string, string> = {
  '@hourly': '0 * * * *',
  '@daily': '0 0 * * *',
  '@weekly': '0 0 * * 0',
  '@monthly': '0 0 1 * *',
  '@quarterly': '0 0 1 */3 *',
  '@yearly': '0 0 1 1 *',
};
const CRONITER_PRESETS: Record<string, string> = { '@midnight': PRESETS['@daily'], '@annually': PRESETS['@yearly'] };

type Step = (from: Micros, direction: Direction) => Micros;

export class Timetable {
  /** The cron expression, the timedelta, `@once` or null. */
  readonly normalized: string | TimeDelta | null;
  /** Whether a cron's runs follow the wall clock through a clock change. */
  readonly keepsWallClock: boolean = false;
  readonly hasIntervals: boolean = false;
  readonly #step?: Step;

  constructor(schedule: FullScenario['schedule'], zone: Zone, wantsIntervals: boolean, { scheduling }: Profile) {
    if (schedule === '@continuous')
      throw new NotSimulated('the @continuous schedule, whose runs depend on how long tasks take');
    if (schedule === null || schedule === '@once') this.normalized = schedule;
    else if (typeof schedule === 'object') {
      if (Object.values(schedule).some((amount) => Math.abs(amount) > 1e15))
        throw new ScenarioError('schedule', 'This timedelta is too long.');
      const micros = Object.entries(schedule).reduce(
        (total, [unit, amount]) => total + Number(timedeltaOf({ [unit]: 1n }).micros) * amount,
        0,
      );
      if (!(micros >= 1 && micros < 3e16))
        throw new ScenarioError(
          'schedule',
          'A timedelta schedule must be longer than zero and shorter than 900 years.',
        );
      const delta = (this.normalized = timedeltaOf(schedule));
      this.hasIntervals = wantsIntervals || !scheduling.hasDeltaTrigger;
      this.#step = (from, direction) => from + BigInt(direction) * delta.micros;
    } else {
      this.normalized = own(PRESETS, schedule) ?? schedule;
      const fields = readCron(
        (scheduling.croniter === '6' && own(CRONITER_PRESETS, schedule)) || this.normalized,
        scheduling.croniter,
      );
      this.hasIntervals = wantsIntervals;
      this.keepsWallClock = scheduling.keepsWallClock(fields);
      this.#step = (from, direction) => {
        const wall = from + fromSeconds(zone.at(toSeconds(from))[0]);
        const firing = findFiring(
          fields,
          direction > 0 ? toSeconds(wall) + 1 : toSeconds(wall - 1n),
          direction,
          scheduling.croniter,
        );
        if (this.keepsWallClock) return fromSeconds(zone.instantOf(firing));
        const gap = fromSeconds(firing) - wall;
        return scheduling.countsDaysBackOnWallClock && gap <= -DAY ? fromSeconds(zone.instantOf(firing)) : from + gap;
      };
    }
  }

  get isPeriodic(): boolean {
    return !!this.#step;
  }

  /** The next or previous point of the schedule; null for one that does not repeat. */
  step(from: Micros, direction: Direction): Micros | null {
    return this.#step?.(from, direction) ?? null;
  }

  /** The time itself if it is on the schedule, or else the nearest point in this direction. */
  align(time: Micros, direction: Direction): Micros {
    const neighbour = this.step(time, direction);
    return neighbour === null || this.step(neighbour, -direction as Direction) === time ? time : neighbour;
  }

  scheduledRunFrom(earliest: Micros): Run {
    const start = this.align(earliest, 1);
    const end = this.hasIntervals ? this.step(start, 1)! : start;
    return { isManual: false, logicalDate: start, interval: [start, end], startsAt: end };
  }

  manualRunAt(time: Micros): Run {
    const end = this.hasIntervals ? this.align(time, -1) : time;
    return {
      isManual: true,
      logicalDate: time,
      interval: [this.hasIntervals ? this.step(end, -1)! : end, end],
      startsAt: time,
    };
  }
}
