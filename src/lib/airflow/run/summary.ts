import { unlessRaised } from '../../python/errors';
import { fromSeconds, isoInstant, toCivil, toSeconds, type Micros } from '../../python/time/calendar';
import { strftime } from '../../python/time/strftime';
import { TimeDelta } from '../../python/time/timedelta';
import type { Simulation } from '../task/simulation';
import type { Zone } from '../../python/time/zone';
import type { Schedule } from './plan';
import type { Run } from './timetable';

/** The run that a scenario stands for, for showing to people. Times are ISO 8601 text in UTC. */
export interface RunSummary {
  logicalDate: string | null;
  /** The logical date on the DAG's own clock, in words. */
  localTime: string | null;
  zoneName: string;
  /** Whether there is no schedule, so that every run is manual. */
  isAlwaysManual: boolean;
  /** Whether the typed date lies off the schedule, so that a later run is shown. */
  wasMoved: boolean;
  previousRun: string | null;
  nextRun: string | null;
  /** The logical date that the last success was placed on, if it lies before this run. */
  previousSuccess: string | null;
  cron: string | null;
  delta: string | null;
  hasIntervals: boolean;
}

export const utcText = (time: Micros) => isoInstant(time).replace('+00:00', 'Z');
const iso = (time: Micros | null | undefined) => (time === null || time === undefined ? null : utcText(time));

export const localText = (format: string, time: Micros, zone: Zone) =>
  strftime(format, toCivil(time + fromSeconds(zone.at(toSeconds(time))[0])), null);

/** The logical date of the run before or after this one. */
export function adjacentRun(schedule: Schedule, run: Run, direction: 1 | -1): Micros | null {
  return unlessRaised(['CroniterBadDateError'], () => findAdjacent(schedule, run, direction)) ?? null;
}

function findAdjacent({ timetable, dagStart }: Schedule, run: Run, direction: 1 | -1): Micros | null {
  const { logicalDate } = run;
  if (logicalDate === null) return null;
  // A trigger timetable may date a run some time before it fires.
  const from = timetable.hasIntervals ? logicalDate : run.startsAt;
  // Around a clock change a step can lead back to the same run, so take further ones until it is another.
  for (
    let time = timetable.step(from, direction), tries = 0;
    time !== null && time >= dagStart && tries < 100;
    tries++
  ) {
    const shown = run.isManual ? time : timetable.align(time, 1);
    if (direction > 0 ? shown > from : shown < from) return time;
    time = timetable.step(time, direction);
  }
  return null;
}

export function summarizeRun({ plan, inputs }: Simulation): RunSummary {
  const { run, zone, timetable, previous } = plan;
  const { logicalDate } = run;
  const [previousRun, nextRun] = ([-1, 1] as const).map((direction) => iso(adjacentRun(plan, run, direction)));
  return {
    logicalDate: iso(logicalDate),
    localTime: logicalDate === null ? null : localText('%a %-d %b, %H:%M', logicalDate, zone),
    zoneName: zone.name,
    isAlwaysManual: timetable.normalized === null && !plan.hasOwnTimetable,
    wasMoved: logicalDate !== inputs.requestedDate,
    previousRun,
    nextRun,
    previousSuccess: iso(previous?.logicalDate),
    cron: timetable.isPeriodic && typeof timetable.normalized === 'string' ? timetable.normalized : null,
    delta: timetable.normalized instanceof TimeDelta ? timetable.normalized.str() : null,
    hasIntervals: timetable.hasIntervals,
  };
}
