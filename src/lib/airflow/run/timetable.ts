import { NotSimulated } from '../../python/errors';
import { str } from '../../python/repr';
import type { Micros } from '../../python/time/calendar';
import { timedeltaOf } from '../../python/time/timedelta';
import type { Zone } from '../../python/time/zone';
import { ScenarioError, type FullScenario, type RunType, type TimeDeltaArguments } from '../../scenario/scenario';
import type { Profile } from '../versions/profile';
import { Cron, Delta, later, type Recurrence } from './recurrence';

export type Interval = [start: Micros, end: Micros];

/** A run as a timetable gives it: Airflow's `DagRunInfo`. Its logical date is the start of its interval. */
export interface RunInfo {
  interval: Interval;
  startsAt: Micros;
}

export interface Run {
  type: RunType;
  /** Null, with the interval, for a 3.1 run that has no logical date. */
  logicalDate: Micros | null;
  interval: Interval | null;
  startsAt: Micros;
}

/** Airflow's `TimeRestriction`, always with catchup: a scheduler that keeps up makes the same runs without it. */
export interface Restriction {
  /** Null only beside a last run. */
  earliest: Micros | null;
  latest?: Micros;
}

/** What, beside its timetable, decides where a DAG's runs fall. */
export interface Start {
  dagStart: Micros;
  /** Undefined for a typed schedule, whose start date is none of the user's. */
  catchup?: boolean;
}

export const exactly = (time: Micros): RunInfo => ({ interval: [time, time], startsAt: time });
export const isPast = (time: Micros, { latest }: Restriction) => latest !== undefined && time > latest;

export abstract class Timetable {
  /** The name of Airflow's class. */
  abstract readonly name: string;
  abstract readonly summary: string;
  readonly recurrence?: Recurrence;
  /** Whether its runs cover a stretch of time. */
  readonly hasIntervals: boolean = false;
  /** Whether it dates a run some time before the point of the schedule that starts it. */
  readonly looksBack: boolean = false;
  /** What starts runs, beside people. */
  readonly runsByTime: boolean = true;
  readonly runsByAssets: boolean = false;

  /** `next_dagrun_info`. */
  abstract nextRun(last: Interval | null, restriction: Restriction): RunInfo | null;

  /** `infer_manual_data_interval`. */
  manualInterval(time: Micros): Interval {
    return [time, time];
  }

  /** `DAG.previous_schedule`, which only a data interval timetable answers. */
  previousSchedule?(time: Micros): Micros | null;

  /** `generate_run_id`, where the user has written one. */
  runId?(run: Run): string | undefined;

  /** A time that the runs around `time` count from, if the schedule has no points of its own. */
  originOf(time: Micros, { dagStart, catchup }: Start): Micros {
    return catchup ? dagStart : time;
  }

  /** The `earliest` of a short walk that passes `time`, and the run before it, just as the scheduler's long one does. */
  walkStart(time: Micros, origin: Micros, { dagStart }: Start): Micros {
    return this.recurrence?.walkStart(time, origin, dagStart) ?? later(origin, dagStart);
  }
}

export class NullTimetable extends Timetable {
  readonly name: string = 'NullTimetable';
  readonly summary: string = 'None';
  readonly runsByTime = false;

  nextRun() {
    return null;
  }
}

export class AssetTimetable extends NullTimetable {
  readonly name = 'AssetTriggeredTimetable';
  readonly summary = 'Asset';
  readonly runsByAssets = true;
}

export class OnceTimetable extends Timetable {
  readonly name = 'OnceTimetable';
  readonly summary = '@once';

  nextRun(last: Interval | null, restriction: Restriction) {
    const { earliest } = restriction;
    return last || earliest === null || isPast(earliest, restriction) ? null : exactly(earliest);
  }

  originOf(time: Micros, { dagStart, catchup }: Start) {
    return catchup === undefined || dagStart === NO_START ? time : dagStart;
  }
}

/** Stands in for the start date of a DAG that has none. It is 1 January 1900, before which no date can be typed. */
export const NO_START = -2_208_988_800_000_000n;

abstract class RecurringTimetable extends Timetable {
  constructor(readonly recurrence: Recurrence) {
    super();
  }

  get summary() {
    return str(this.recurrence.value);
  }

  protected firstPoint({ earliest }: Restriction): Micros {
    return earliest === null ? NO_START : this.recurrence.align(earliest, 1);
  }

  protected get kind() {
    return this.recurrence instanceof Cron ? 'Cron' : 'Delta';
  }
}

/** A run is dated by the start of its interval, and starts at the end. */
export class DataIntervalTimetable extends RecurringTimetable {
  readonly hasIntervals = true;

  get name() {
    return `${this.kind}DataIntervalTimetable`;
  }

  nextRun(last: Interval | null, restriction: Restriction): RunInfo | null {
    const { recurrence } = this;
    const earliest = this.firstPoint(restriction);
    const start = last ? later(recurrence.align(last[1], -1), earliest) : earliest;
    return isPast(start, restriction) ? null : this.runFrom(start);
  }

  protected runFrom(start: Micros): RunInfo {
    const end = this.recurrence.step(start, 1);
    return { interval: [start, end], startsAt: end };
  }

  manualInterval(time: Micros): Interval {
    const end = this.recurrence.align(time, -1);
    return [this.recurrence.step(end, -1), end];
  }

  previousSchedule(time: Micros) {
    return this.recurrence.step(time, -1);
  }

  /** Without catchup, Airflow skips to a whole number of steps since 1970, unless the DAG was on by its start date. */
  originOf(time: Micros, start: Start) {
    const { recurrence } = this;
    if (start.catchup !== false || !(recurrence instanceof Delta)) return super.originOf(time, start);
    const isInStep = start.dagStart !== NO_START && (time - start.dagStart) % recurrence.length === 0n;
    return isInStep ? start.dagStart : 0n;
  }
}

/** The same before there were timetables: each run begins just where the last ended, and no time is rounded. */
class ScheduleInterval extends DataIntervalTimetable {
  nextRun(last: Interval | null, restriction: Restriction): RunInfo | null {
    const start = last ? last[1] : this.firstPoint(restriction);
    return isPast(start, restriction) ? null : this.runFrom(start);
  }

  originOf(time: Micros, { dagStart, catchup }: Start) {
    return catchup ? dagStart : time;
  }
}

/** A run starts at each point of the schedule. `before` gives the start of its interval, if that is not empty. */
export class TriggerTimetable extends RecurringTimetable {
  readonly hasIntervals: boolean;
  readonly looksBack: boolean;

  constructor(
    recurrence: Recurrence,
    private readonly before?: (time: Micros) => Micros,
  ) {
    super(recurrence);
    this.hasIntervals = this.looksBack = !!before;
  }

  get name() {
    return `${this.kind}TriggerTimetable`;
  }

  nextRun(last: Interval | null, restriction: Restriction): RunInfo | null {
    const time = last ? this.recurrence.step(last[1], 1) : this.firstPoint(restriction);
    return isPast(time, restriction) ? null : { interval: this.manualInterval(time), startsAt: time };
  }

  manualInterval(time: Micros): Interval {
    return [this.before?.(time) ?? time, time];
  }

  /** Where nothing fixes the runs, one is dated `time`, and so starts an interval later. */
  originOf(time: Micros, start: Start) {
    return start.catchup ? start.dagStart : time + (time - this.manualInterval(time)[0]);
  }
}

export function deltaOf(amounts: TimeDeltaArguments): Delta {
  if (Object.values(amounts).some((amount) => Math.abs(amount) > 1e15))
    throw new ScenarioError('schedule', 'This timedelta is too long.');
  const micros = Object.entries(amounts).reduce(
    (total, [unit, amount]) => total + Number(timedeltaOf({ [unit]: 1n }).micros) * amount,
    0,
  );
  if (!(micros >= 1 && micros < 3e16))
    throw new ScenarioError('schedule', 'A timedelta schedule must be longer than zero and shorter than 900 years.');
  const delta = timedeltaOf(amounts);
  return new Delta(delta, delta.micros);
}

/** The timetable that Airflow gives a cron or a delta. */
export function recurringTimetable(recurrence: Recurrence, wantsIntervals: boolean, profile: Profile): Timetable {
  if (!profile.defaultTimetable) return new ScheduleInterval(recurrence);
  const hasTrigger = recurrence instanceof Cron || profile.scheduling.hasDeltaTrigger;
  return wantsIntervals || !hasTrigger ? new DataIntervalTimetable(recurrence) : new TriggerTimetable(recurrence);
}

/** Airflow's `create_timetable`. */
export function createTimetable(
  schedule: FullScenario['schedule'],
  zone: Zone,
  wantsIntervals: boolean,
  profile: Profile,
): Timetable {
  if (schedule === null) return new NullTimetable();
  if (schedule === '@once') return new OnceTimetable();
  if (schedule === '@continuous')
    throw new NotSimulated(
      'the @continuous schedule, whose runs depend on how long tasks take; choose a cron to try the template',
    );
  const recurrence = typeof schedule === 'string' ? new Cron(schedule, zone, profile.scheduling) : deltaOf(schedule);
  return recurringTimetable(recurrence, wantsIntervals, profile);
}
