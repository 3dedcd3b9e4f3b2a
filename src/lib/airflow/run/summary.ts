import { attempt } from '../../python/errors';
import { str } from '../../python/repr';
import { fromSeconds, isoInstant, toCivil, toSeconds, type Micros } from '../../python/time/calendar';
import { strftime } from '../../python/time/strftime';
import type { Zone } from '../../python/time/zone';
import { RUN_TYPES, type RunType } from '../../scenario/scenario';
import { readSchedule } from '../../scenario/typed-schedule';
import type { Simulation } from '../task/simulation';
import { isByTime, type Plan } from './plan';
import { Cron } from './recurrence';
import type { Run } from './timetable';
import { dateOf, runAfter, runBefore } from './walk';

/** The run that a scenario stands for, for showing to people. Times are ISO 8601 text in UTC. */
export interface RunSummary {
  /** Null where the schedule has no such run. */
  type: RunType | null;
  /** The types of run that the DAG can have. */
  types: RunType[];
  logicalDate: string | null;
  /** The logical date on the DAG's own clock, in words. */
  localTime: string | null;
  zoneName: string;
  /** Which run is shown, if the typed date is not its logical date: the next one, or one that is found otherwise. */
  wasMoved: 'next' | 'other' | false;
  /** Whether Airflow would leave the task out of this run, whose date lies outside the task's own dates. */
  lacksTask: boolean;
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

function typesOf({ plan: { timetable }, scenario, profile, definition }: Simulation): RunType[] {
  const isTyped = !definition.dag;
  const byTime = isTyped ? readSchedule(scenario.schedule) !== null : timetable.runsByTime;
  const byAssets = isTyped ? !!profile.assetWord : timetable.runsByAssets;
  return RUN_TYPES.filter((type) => (isByTime(type) ? byTime : type === 'manual' || byAssets));
}

const lacksTask = ({ taskStart, taskEnd }: Plan, date: Micros) =>
  date < (taskStart ?? date) || date > (taskEnd ?? date);

function movedTo({ type, logicalDate }: Run, typed: Micros | null): RunSummary['wasMoved'] {
  if (logicalDate === null || typed === null || logicalDate === typed) return false;
  return isByTime(type) && logicalDate > typed ? 'next' : 'other';
}

/** Undefined where the DAG's schedule is not known. */
export function summarizeRun(simulation: Simulation): RunSummary | undefined {
  const { plan, inputs } = simulation;
  if (plan.undated === 'unknown schedule') return undefined;
  const { zone, timetable } = plan;
  const { recurrence } = timetable;
  const run = plan.undated ? undefined : plan.run;
  const logicalDate = run?.logicalDate ?? null;
  const neighbour = (find: typeof runAfter) => {
    const from = run ? logicalDate : inputs.runChoice.date;
    const found = from === null ? undefined : attempt(() => find(plan, from));
    return found ? utcText(dateOf(found)) : null;
  };
  return {
    type: run?.type ?? null,
    types: typesOf(simulation),
    logicalDate: iso(logicalDate),
    localTime: logicalDate === null ? null : localText('%a %-d %b, %H:%M', logicalDate, zone),
    zoneName: zone.name,
    wasMoved: !!run && movedTo(run, inputs.runChoice.date),
    lacksTask: run?.type === 'manual' && logicalDate !== null && lacksTask(plan, logicalDate),
    previousRun: neighbour(runBefore),
    nextRun: neighbour(runAfter),
    previousSuccess: iso(run && plan.previous?.logicalDate),
    cron: recurrence instanceof Cron ? recurrence.value : null,
    delta: recurrence && !(recurrence instanceof Cron) ? str(recurrence.value) : null,
    hasIntervals: timetable.hasIntervals,
  };
}
