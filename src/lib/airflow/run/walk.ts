import { charge } from '../../python/budget';
import { unlessRaised } from '../../python/errors';
import type { Micros } from '../../python/time/calendar';
import type { Zone } from '../../python/time/zone';
import { earlier, later } from './recurrence';
import type { Restriction, RunInfo, Start, Timetable } from './timetable';

/** When a DAG runs, and which of its runs have the task. */
export interface Schedule extends Start {
  zone: Zone;
  timetable: Timetable;
  dagEnd?: Micros;
  /** Airflow leaves the task out of a run whose logical date lies outside these. */
  taskStart?: Micros;
  taskEnd?: Micros;
}

/** A schedule whose runs are fixed, even if it has no points of its own: they count from `origin`. */
export interface PlacedSchedule extends Schedule {
  origin: Micros;
}

export const dateOf = ({ interval }: RunInfo) => interval[0];

export const follows = (run: RunInfo, last: RunInfo) => dateOf(run) > dateOf(last) && run.startsAt > last.startsAt;

/** The runs that a scheduler makes, each from the one before. */
export function* walk(timetable: Timetable, restriction: Restriction): Generator<RunInfo> {
  let run = timetable.nextRun(null, restriction);
  while (run) {
    yield run;
    charge();
    const last = run;
    run = timetable.nextRun(last.interval, restriction);
    // Some crons lead back to the same run at a clock change. Without catchup, the scheduler then starts afresh.
    const after = timetable.looksBack ? last.startsAt : dateOf(last);
    if (run && !follows(run, last)) run = timetable.nextRun(null, { ...restriction, earliest: after + 1n });
    if (run && !follows(run, last)) return;
  }
}

/** The runs that have the task, from the one before `time` on. */
function* runsAround(schedule: PlacedSchedule, time: Micros): Generator<RunInfo> {
  const { timetable, origin, dagStart, dagEnd, taskStart, taskEnd } = schedule;
  const from = later(earlier(time, taskEnd ?? dagEnd ?? time), taskStart ?? dagStart);
  for (const run of walk(timetable, { earliest: timetable.walkStart(from, origin, schedule), latest: dagEnd })) {
    if (taskEnd !== undefined && dateOf(run) > taskEnd) return;
    if (taskStart === undefined || dateOf(run) >= taskStart) yield run;
  }
}

/** A cron may name its years, and the search for a run past the last of them fails. */
export function* untilExhausted(runs: Generator<RunInfo>): Generator<RunInfo> {
  for (let run; (run = unlessRaised(['CroniterBadDateError'], () => runs.next().value));) yield run;
}

/** The runs whose logical date is not before `time`. */
export function* runsFrom(schedule: PlacedSchedule, time: Micros): Generator<RunInfo> {
  for (const run of untilExhausted(runsAround(schedule, time))) if (dateOf(run) >= time) yield run;
}

/** The first run whose logical date is after `time`. */
export const runAfter = (schedule: PlacedSchedule, time: Micros): RunInfo | undefined =>
  runsFrom(schedule, time + 1n).next().value;

/** The last run whose logical date is before `time`. */
export function runBefore(schedule: PlacedSchedule, time: Micros): RunInfo | undefined {
  let last;
  for (const run of untilExhausted(runsAround(schedule, time))) {
    if (dateOf(run) >= time) break;
    last = run;
  }
  return last;
}

/** The first run that starts at `time` or later. */
export function runStartingFrom(schedule: PlacedSchedule, time: Micros): RunInfo | undefined {
  for (const run of untilExhausted(runsAround(schedule, time))) if (run.startsAt >= time) return run;
}

/** The run that a date stands for: the one with that logical date, or else the next, or else the last that there is. */
export function runFor(schedule: PlacedSchedule, time: Micros): RunInfo | undefined {
  let last;
  // Under a timetable that looks back, the next run to start may be dated before `time`.
  let next;
  for (const run of runsAround(schedule, time)) {
    if (dateOf(run) === time) return run;
    if (dateOf(run) > time) return next ?? run;
    if (schedule.timetable.looksBack && run.startsAt >= time) next ??= run;
    last = run;
  }
  return next ?? last;
}
