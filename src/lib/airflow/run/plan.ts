import { NotSimulated } from '../../python/errors';
import { keepingLast } from '../../python/memo';
import { Opaque } from '../../python/opaque';
import { isoInstant, type Micros } from '../../python/time/calendar';
import type { RunType } from '../../scenario/scenario';
import type { Inputs } from '../inputs';
import type { Profile } from '../versions/profile';
import type { RunChoice } from './choice';
import { NO_START, type Run, type RunInfo, type Timetable } from './timetable';
import { dateOf, runBefore, runFor, runStartingFrom, type PlacedSchedule, type Schedule } from './walk';

/** The run that the user chose, and the last success before it. */
export interface Plan extends PlacedSchedule {
  run: Run;
  previous: Run | null;
  /** Why reading the run's dates is not simulated, if it is not. */
  undated?: 'unknown schedule' | 'no such run';
}

export const isByTime = (type: RunType) => type === 'scheduled' || type === 'backfill';

/** A DAG that no time starts has no scheduled or backfill runs, and nor is a run without a date one. */
function typeOf({ type, date }: RunChoice, { runsByTime, runsByAssets }: Timetable): RunType {
  if (!isByTime(type) || (runsByTime && date !== null)) return type;
  return runsByAssets && !runsByTime ? 'asset' : 'manual';
}

/** Fixes where the runs around a time fall. A backfill counts from its own start, whatever the DAG's dates are. */
export function placeSchedule(schedule: Schedule, time: Micros, type: RunType): PlacedSchedule {
  const { zone, timetable } = schedule;
  if (type === 'backfill') return { zone, timetable, dagStart: NO_START, origin: time };
  const from = time > schedule.dagStart ? time : schedule.dagStart;
  return { ...schedule, origin: timetable.originOf(from, schedule) };
}

const runOf = (info: RunInfo, type: RunType): Run => ({ type, logicalDate: dateOf(info), ...info });

function placeRun(schedule: Schedule, choice: RunChoice, startsAt: Micros, profile: Profile): Run | undefined {
  const { timetable } = schedule;
  const { date } = choice;
  const type = typeOf(choice, timetable);
  if (type === 'asset') {
    if (profile.allowsNoLogicalDate) return { type, logicalDate: null, interval: null, startsAt };
    return { type, logicalDate: startsAt, interval: [startsAt, startsAt], startsAt };
  }
  if (type === 'manual' || date === null)
    return { type, logicalDate: date, interval: date === null ? null : timetable.manualInterval(date), startsAt };

  const placed = placeSchedule(schedule, date, type);
  const isDueDate = choice.isFromId && profile.scheduling.namedByStart.includes(type);
  const info = isDueDate
    ? runStartingFrom(placed, date)
    : runFor({ ...placed, dagEnd: undefined, taskEnd: undefined }, date);
  if (!info) return undefined;
  const hasEnd = placed.dagEnd !== undefined || placed.taskEnd !== undefined;
  const isCutOff = hasEnd && runFor(placed, dateOf(info))?.startsAt !== info.startsAt;
  return isCutOff ? undefined : runOf(info, type);
}

/** Airflow looks for the last success by its logical date, and so finds none for or among runs that have none. */
function placePrevious(schedule: Schedule, run: Run, previousChoice: RunChoice, profile: Profile): Run | null {
  if (previousChoice.date === null || run.logicalDate === null) return null;
  const withAnyTasks = { ...schedule, taskStart: undefined, taskEnd: undefined };
  // A plain date is placed as the run itself is.
  const type = run.type === 'backfill' && !previousChoice.isFromId ? run.type : previousChoice.type;
  const previous = placeRun(withAnyTasks, { ...previousChoice, type }, previousChoice.date, profile);
  const date = previous?.logicalDate ?? null;
  return date !== null && date < run.logicalDate ? previous! : null;
}

const placeRuns = keepingLast(
  (schedule: Schedule, choice: RunChoice, triggeredAt: Micros, previous: RunChoice, profile: Profile): Plan | null => {
    const run = placeRun(schedule, choice, triggeredAt, profile);
    if (!run) return null;
    const placed = placeSchedule(schedule, choice.date ?? triggeredAt, run.type);
    return { ...placed, run, previous: placePrevious(schedule, run, previous, profile) };
  },
);

/** A plan of which only what reads the run's dates fails. Without a schedule, a manual run still has its own dates. */
function undatedPlan(schedule: Schedule, inputs: Inputs, undated: Plan['undated'], message: string): Plan {
  const { runChoice, triggeredAt: startsAt, previousChoice } = inputs;
  const isManual = runChoice.type === 'manual' || (runChoice.date === null && undated === 'unknown schedule');
  const run: Run = {
    type: isManual ? 'manual' : runChoice.type,
    logicalDate: runChoice.date,
    interval: null,
    startsAt,
  };
  const plan: Plan = {
    ...placeSchedule(schedule, runChoice.date ?? startsAt, 'scheduled'),
    run,
    previous: null,
    undated,
  };
  const get = () => {
    throw new NotSimulated(message);
  };
  const unknown = isManual ? ['interval'] : ['interval', 'logicalDate', 'startsAt', 'type'];
  for (const name of unknown) Object.defineProperty(run, name, { get });
  if (previousChoice.date !== null) Object.defineProperty(plan, 'previous', { get });
  return plan;
}

function whyNoRun(schedule: PlacedSchedule, date: Micros): string {
  const last = runBefore(schedule, date + 1n);
  const isEnded = schedule.dagEnd !== undefined || schedule.taskEnd !== undefined;
  if (!last) return 'a scheduled run of a task whose schedule and dates allow none; choose a manual run';
  return `a scheduled run after the ${isEnded ? 'end_date' : "timetable's end"}; choose a date up to the task's last run, ${isoInstant(dateOf(last))}`;
}

export function planRun(schedule: Schedule | Opaque, inputs: Inputs, profile: Profile): Plan {
  const { runChoice, triggeredAt, previousChoice } = inputs;
  if (schedule instanceof Opaque)
    return undatedPlan(
      inputs.schedule,
      inputs,
      'unknown schedule',
      `the run's dates, which depend on ${schedule.reason}`,
    );
  if (runChoice.type === 'asset' && !schedule.timetable.runsByAssets)
    return undatedPlan(
      schedule,
      inputs,
      'no such run',
      `a run by ${profile.assetWord}s, of a DAG that none schedules; choose another kind of run`,
    );

  const date = runChoice.date ?? triggeredAt;
  return (
    placeRuns(schedule, runChoice, triggeredAt, previousChoice, profile) ??
    undatedPlan(schedule, inputs, 'no such run', whyNoRun(placeSchedule(schedule, date, 'scheduled'), date))
  );
}
