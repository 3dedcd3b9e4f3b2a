import { Tuple } from '../../python/builtins/tuple';
import { PySet } from '../../python/builtins/set';
import { truthy } from '../../python/compare';
import { Unreadable } from '../../python/interpreter/syntax/tree';
import { instance } from '../../python/modules/pendulum/datetime';
import { keepingLast, reusingEqual } from '../../python/memo';
import { Opaque } from '../../python/opaque';
import { refuseMarks } from '../../python/placeholders/marks';
import type { Micros } from '../../python/time/calendar';
import { DateTime } from '../../python/time/datetime';
import { UTC_ZONE, type Zone } from '../../python/time/zone';
import type { Value } from '../../python/value';
import { ScenarioError } from '../../scenario/scenario';
import { isOfKind } from '../assets/classes';
import { installation } from '../installation';
import { isByTime } from '../run/plan';
import { Cron, earlier, later } from '../run/recurrence';
import { AssetTimetable, createTimetable, NO_START, recurringTimetable, type Timetable } from '../run/timetable';
import type { Schedule } from '../run/walk';
import { placeIn, scheduleArgument } from './dags';
import { type Dag, type Task } from './registry';
import { deltaFrom, isTimetable, timetableOf, zoneOf } from './timetables/built-in';
import { orOpaque } from './values';

const isAssetCondition = (value: Value) =>
  Array.isArray(value) ||
  value instanceof Tuple ||
  value instanceof PySet ||
  isOfKind(value, '', 'Alias', 'NameRef', 'UriRef', 'Any', 'All');

const timetableOfText = keepingLast(createTimetable);

function readTimetable(value: Value, zone: () => Zone): Timetable {
  const { inputs, profile } = installation();
  if (isTimetable(value)) return timetableOf(value);
  if (typeof value === 'string') refuseMarks(value);
  if (isAssetCondition(value)) return new AssetTimetable();
  if (value === null || typeof value === 'string')
    return timetableOfText(value, value === null ? UTC_ZONE : zone(), inputs.wantsIntervals, profile);
  return recurringTimetable(deltaFrom(value), inputs.wantsIntervals, profile);
}

function dateOf({ object }: Dag | Task, name: string): Micros | undefined {
  const date = object.attributes.get(name);
  return date instanceof DateTime ? instance(date).utc : undefined;
}

/** Airflow's `_time_restriction`: the dates of the DAG and of all its tasks decide when its runs begin and end. */
function boundsOf(dag: Dag): Pick<Schedule, 'dagStart' | 'dagEnd'> {
  const tasks = [...dag.tasks.values()];
  const starts = tasks.flatMap((task) => dateOf(task, 'start_date') ?? []);
  const ends = tasks.flatMap((task) => dateOf(task, 'end_date') ?? []);
  const firstStart = starts.length > 0 ? starts.reduce(earlier) : undefined;
  if (installation().profile.scheduling.isBoundByTasks)
    return { dagStart: firstStart ?? NO_START, dagEnd: ends.length > 0 ? ends.reduce(earlier) : undefined };
  return {
    dagStart: dateOf(dag, 'start_date') ?? firstStart ?? NO_START,
    dagEnd: dateOf(dag, 'end_date') ?? (ends.length === tasks.length ? ends.reduce(later) : undefined),
  };
}

/** Kept, so that planning all of a DAG's tasks takes linear time. */
const bounds = new WeakMap<Dag, ReturnType<typeof boundsOf>>();

/** Most tasks of a DAG have one schedule, and the very same object is planned only once. */
const sameAsLast = reusingEqual<Schedule>();

function readSchedule(dag: Dag, task: Task): Schedule {
  const { attributes } = dag.object;
  const dagZone = () => zoneOf(attributes.get('timezone')!);
  const timetable = readTimetable(scheduleArgument(dag), dagZone);
  const { recurrence, runsByTime } = timetable;
  const zone = recurrence instanceof Cron ? recurrence.zone : orOpaque(dagZone);
  const catchup = attributes.get('catchup') ?? false;
  if (runsByTime && isByTime(installation().inputs.runChoice.type)) {
    const start = attributes.get('start_date') ?? task.object.attributes.get('start_date');
    // Whether it catches up makes no difference to where a cron's runs fall.
    const needed = [start, attributes.get('end_date'), recurrence instanceof Cron || catchup];
    needed.find((value) => value instanceof Opaque)?.fail();
  }
  if (!bounds.has(dag)) bounds.set(dag, boundsOf(dag));
  const { dagStart, dagEnd } = bounds.get(dag)!;
  return sameAsLast({
    timetable,
    zone: zone instanceof Opaque ? UTC_ZONE : zone,
    catchup: !(catchup instanceof Opaque) && truthy(catchup),
    dagStart,
    dagEnd,
    taskStart: dateOf(task, 'start_date'),
    taskEnd: dateOf(task, 'end_date'),
  });
}

/** When a task runs, or why that is not known. */
export function scheduleOf(dag: Dag, task: Task): Schedule | Opaque {
  return orOpaque(() => {
    try {
      return dag.unknown ?? readSchedule(dag, task);
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      throw Object.assign(
        new Unreadable(`Airflow's error for this schedule (${error.problem.replace(/\.$/, '')}); correct the schedule`),
        placeIn(dag, 'schedule', 'schedule_interval'),
      );
    }
  });
}
