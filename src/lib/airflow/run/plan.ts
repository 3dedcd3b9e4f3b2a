import { NotSimulated } from '../../python/errors';
import { keepingLast } from '../../python/memo';
import { Opaque } from '../../python/opaque';
import type { Micros } from '../../python/time/calendar';
import type { Zone } from '../../python/time/zone';
import { DEFAULT_DATE } from '../../scenario/scenario';
import { readInstant } from '../../scenario/typed-date';
import type { Inputs } from '../inputs';
import type { Run, Timetable } from './timetable';

/** When a DAG runs. */
export interface Schedule {
  zone: Zone;
  timetable: Timetable;
  dagStart: Micros;
  dagEnd?: Micros;
  /** Whether its runs follow no plain cron or timedelta. Reading their dates may then be not simulated. */
  hasOwnTimetable: boolean;
}

/** The run that the user chose, and the last success before it. */
export interface Plan extends Schedule {
  run: Run;
  previous: Run | null;
}

const placeRuns = keepingLast(
  (schedule: Schedule, requestedDate: Micros | null, previousDate: Micros | null, wantsManual: boolean): Plan => {
    const { timetable, dagStart } = schedule;
    const runAt = (time: Micros, isManual: boolean) =>
      isManual || timetable.normalized === null
        ? timetable.manualRunAt(time)
        : timetable.scheduledRunFrom(time > dagStart ? time : dagStart);
    const run: Run =
      requestedDate === null
        ? { isManual: true, logicalDate: null, interval: null, startsAt: readInstant(DEFAULT_DATE, 'logicalDate') }
        : runAt(requestedDate, wantsManual);
    const candidate = previousDate === null ? null : runAt(previousDate, false);
    const isEarlier = candidate && (run.logicalDate === null || candidate.logicalDate! < run.logicalDate);
    return { ...schedule, run, previous: isEarlier ? candidate : null };
  },
);

/** A plan of which only what reads the run's dates fails. */
function undatedPlan(reason: string, inputs: Inputs): Plan {
  const typed = planRun(inputs.schedule, inputs);
  const plan = { ...typed, run: { ...typed.run }, hasOwnTimetable: true };
  const get = () => {
    throw new NotSimulated(`the run's dates, which depend on ${reason}`);
  };
  const isManual = inputs.isManual || inputs.requestedDate === null;
  for (const name of isManual ? ['interval'] : ['interval', 'logicalDate', 'startsAt', 'isManual'])
    Object.defineProperty(plan.run, name, { get });
  if (plan.previous) Object.defineProperty(plan, 'previous', { get });
  return plan;
}

export function planRun(schedule: Schedule | Opaque, inputs: Inputs): Plan {
  if (schedule instanceof Opaque) return undatedPlan(schedule.reason, inputs);
  const plan = placeRuns(schedule, inputs.requestedDate, inputs.previousDate, inputs.isManual);
  const { isManual, logicalDate } = plan.run;
  const isPastEnd = !isManual && schedule.dagEnd !== undefined && logicalDate! > schedule.dagEnd;
  return isPastEnd ? undatedPlan("a scheduled run after the DAG's end_date", inputs) : plan;
}
