import { typeName, typeOf } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { NotSimulated } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { Instance } from '../../python/interpreter/instance';
import { Unreadable } from '../../python/interpreter/syntax/tree';
import { instance, pendulumAt } from '../../python/modules/pendulum/datetime';
import { FixedTimezone, toPendulumZone } from '../../python/modules/pendulum/timezone';
import { Opaque } from '../../python/opaque';
import { binary } from '../../python/operators';
import { isPython36 } from '../../python/runtime';
import { dayNumber, fromSeconds, SECONDS_PER_DAY, type Micros } from '../../python/time/calendar';
import { DateTime } from '../../python/time/datetime';
import { TimeDelta } from '../../python/time/timedelta';
import { UTC_ZONE, Zone } from '../../python/time/zone';
import { method } from '../../python/type';
import type { Value } from '../../python/value';
import { ScenarioError, type FullScenario } from '../../scenario/scenario';
import { installation } from '../installation';
import type { Schedule } from '../run/plan';
import { Timetable, type Run } from '../run/timetable';
import { placeIn, scheduleArgument } from './dags';
import { type Dag } from './registry';
import { isSet, orOpaque } from './values';

const TIMETABLES = {
  CronDataIntervalTimetable: 'cron, timezone',
  CronTriggerTimetable: 'cron, *, timezone, interval=None, run_immediately=False',
  DeltaDataIntervalTimetable: 'delta',
  DeltaTriggerTimetable: 'delta, *, interval=None',
};

export const TIMETABLE_CLASSES = new Map(
  Object.entries(TIMETABLES).map(([name, parameters]) => {
    const names = parameters.match(/\b[a-z_]+/g)!;
    const initialize = (self: Instance, ...values: Value[]) => (
      names.forEach((key, at) => self.attributes.set(`_${key}`, values[at])),
      null
    );
    const findMissing = (_: Instance, attribute: string) => new Opaque(`${name}.${attribute}`);
    const ownClass = () => new UserClass(name, 'airflow.timetables', [], new Map(), { findMissing });
    return [name, () => ownClass().declare([method(`def ${name}.__init__(self, ${parameters})`, '', initialize)])];
  }),
);

/** A trigger timetable whose runs cover the time before they fire. */
class LookingBack extends Timetable {
  length = 0n;

  #widened(run: Run): Run {
    const start = run.startsAt - this.length;
    return { ...run, logicalDate: run.isManual ? run.logicalDate : start, interval: [start, run.startsAt] };
  }

  scheduledRunFrom = (earliest: Micros) => this.#widened(super.scheduledRunFrom(earliest));
  manualRunAt = (time: Micros) => this.#widened(super.manualRunAt(time));
}

/** Steps by a `relativedelta`, and so has no points to align to. */
class ByCalendar extends Timetable {
  delta: Value = null;

  step = (from: Micros, direction: number) =>
    (binary(direction > 0 ? '+' : '-', pendulumAt(from), this.delta) as DateTime).utc;
  align = (time: Micros) => time;
}

function zoneOf(value: Value): Zone {
  const zone = toPendulumZone(value);
  if (!(zone instanceof FixedTimezone)) return zone.zone;
  return new Zone(zone.name, { kinds: [[zone.constant[0], 0, zone.name]], gaps: [], changes: [] });
}

const isRelative = (value: Value) => typeOf(value).key === 'relativedelta' && !isPython36();

function plainSchedule(value: Value): FullScenario['schedule'] {
  if (value instanceof TimeDelta)
    return { seconds: Number(value.micros / 1_000_000n), microseconds: Number(value.micros % 1_000_000n) };
  if (value === null || typeof value === 'string') return value;
  // Datasets and assets start runs as a person does, with no interval.
  if (Array.isArray(value) || (value instanceof Opaque && /\.(Dataset|Asset)(Alias|All|Any)?\b/.test(value.reason)))
    return null;
  if (isRelative(value)) return { days: 1 };
  throw new NotSimulated(`a ${typeName(value)} as the schedule`);
}

function readSchedule(dag: Dag): Schedule {
  const { inputs, profile } = installation();
  const schedule = scheduleArgument(dag);
  const { attributes } = dag.object;
  const own =
    schedule instanceof Instance && TIMETABLE_CLASSES.has(schedule.ownClass.name) ? schedule.attributes : undefined;
  const given = own ? (own.get('_cron') ?? own.get('_delta')!) : schedule;
  const plain = plainSchedule(given);
  const zone = plain === null ? UTC_ZONE : zoneOf(own?.get('_timezone') ?? attributes.get('timezone')!);
  const length = own?.get('_interval') ?? null;
  if (length !== null && !(length instanceof TimeDelta))
    throw new NotSimulated(`a ${typeName(length)} as a timetable's interval`);
  const wantsIntervals = own ? !own.has('_interval') : inputs.wantsIntervals;
  const isByCalendar = plain !== null && isRelative(given);
  if (isByCalendar && length) throw new NotSimulated('a relativedelta with an interval');
  const timetable = new (length ? LookingBack : isByCalendar ? ByCalendar : Timetable)(
    plain,
    zone,
    wantsIntervals,
    profile,
  );
  if (timetable instanceof LookingBack) timetable.length = length!.micros;
  if (timetable instanceof ByCalendar) timetable.delta = given;

  const isManual = inputs.isManual || plain === null;
  const defaults = attributes.get('default_args')!;
  const dateOf = (name: string) => {
    const date = [
      attributes.get(name),
      defaults instanceof Dict ? defaults.get(name) : name === 'start_date' ? defaults : null,
    ].find(isSet);
    if (date instanceof Opaque && !isManual) date.fail();
    return date instanceof DateTime ? instance(date).utc : undefined;
  };
  const dagStart = dateOf('start_date') ?? fromSeconds(dayNumber(1900, 1, 1) * SECONDS_PER_DAY);
  return {
    zone,
    timetable,
    dagStart,
    dagEnd: dateOf('end_date'),
    hasOwnTimetable: timetable.constructor !== Timetable,
  };
}

/** When a DAG runs, or why that is not known. */
export function scheduleOf(dag: Dag): Schedule | Opaque {
  return orOpaque(() => {
    try {
      return dag.unknown ?? readSchedule(dag);
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      throw Object.assign(
        new Unreadable(`Airflow's error for this schedule. ${error.problem.replace(/\.$/, '')}`),
        placeIn(dag, 'schedule', 'schedule_interval'),
      );
    }
  });
}
