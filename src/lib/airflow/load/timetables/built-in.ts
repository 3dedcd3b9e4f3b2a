import { findAttribute, typeName, typeOf } from '../../../python/attributes';
import { truthy } from '../../../python/compare';
import { NotSimulated, PyError, valueError } from '../../../python/errors';
import { UserClass } from '../../../python/interpreter/classes';
import { Instance } from '../../../python/interpreter/instance';
import { pendulumAt } from '../../../python/modules/pendulum/datetime';
import { FixedTimezone, toPendulumZone } from '../../../python/modules/pendulum/timezone';
import { Opaque } from '../../../python/opaque';
import { binary } from '../../../python/operators';
import { str } from '../../../python/repr';
import { isPython36 } from '../../../python/runtime';
import { toList } from '../../../python/sequences';
import { signatureOf } from '../../../python/signature';
import type { Micros } from '../../../python/time/calendar';
import { TimeDelta } from '../../../python/time/timedelta';
import { Zone } from '../../../python/time/zone';
import { method, property, type Member } from '../../../python/type';
import type { Value } from '../../../python/value';
import { installation } from '../../installation';
import { AssetOrTimeTimetable, CalendarDelta, EventsTimetable, MultipleCronTimetable } from '../../run/rare-timetables';
import { Cron, Delta, type Recurrence } from '../../run/recurrence';
import {
  DataIntervalTimetable,
  deltaOf,
  NullTimetable,
  OnceTimetable,
  TriggerTimetable,
  type Timetable,
} from '../../run/timetable';
import { isIn, SINCE_3 } from '../../versions/releases';
import { perLoad } from '../registry';
import { OwnTimetable } from './own';
import * as values from './values';

export function zoneOf(value: Value): Zone {
  const zone = toPendulumZone(value);
  if (!(zone instanceof FixedTimezone)) return zone.zone;
  return new Zone(zone.name, { kinds: [[zone.constant[0], 0, zone.name]], gaps: [], changes: [] });
}

/** The parts of a `relativedelta` that make its length depend on the date. */
const BY_CALENDAR = 'years months leapdays year month day weekday hour minute second microsecond'.split(' ');

export function deltaFrom(value: Value): Recurrence {
  if (value instanceof TimeDelta)
    return deltaOf({ seconds: Number(value.micros / 1_000_000n), microseconds: Number(value.micros % 1_000_000n) });
  if (typeOf(value).key !== 'relativedelta' || isPython36())
    throw new NotSimulated(`a ${typeName(value)} as the schedule`);
  const delta = new CalendarDelta(value);
  const length = delta.step(0n, 1);
  const isSet = (name: string) => findAttribute(value, name) !== (name.endsWith('s') ? 0n : null);
  if (BY_CALENDAR.some(isSet)) return delta;
  return new Delta(value, deltaOf({ microseconds: Number(length) }).length);
}

function cronFrom(expression: Value, timezone: Value): Cron {
  if (typeof expression !== 'string') throw new NotSimulated(`a ${typeName(expression)} as a cron expression`);
  return new Cron(expression, zoneOf(timezone), installation().profile.scheduling);
}

function trigger(recurrence: Recurrence, interval: Value): TriggerTimetable {
  const before = (time: Micros) => values.readTime(binary('-', pendulumAt(time), interval));
  return new TriggerTimetable(recurrence, truthy(interval) ? before : undefined);
}

function events(dates: Value, restricts: Value, isSorted: Value, description: Value): Timetable {
  const times = toList(dates).map(values.readTime);
  const sorted = times.toSorted((one, other) => Number(one - other));
  if (truthy(isSorted) && sorted.some((time, index) => time !== times[index]))
    throw new NotSimulated('events that are said to be presorted, and are not; sort them');
  return new EventsTimetable(
    sorted,
    truthy(restricts),
    description === null ? `${times.length} events` : str(description),
  );
}

const orAssets = (name: string) => (timetable: Value) => new AssetOrTimeTimetable(name, timetableOf(timetable));
const TRIGGER_OPTIONS = 'timezone, interval=None, run_immediately=False';

/** Airflow's classes: the parameters of each, and the timetable for its arguments. */
const BUILT_IN: Record<string, [parameters: string, make: (...args: Value[]) => Timetable]> = {
  NullTimetable: ['', () => new NullTimetable()],
  OnceTimetable: ['', () => new OnceTimetable()],
  CronDataIntervalTimetable: ['cron, timezone', (cron, zone) => new DataIntervalTimetable(cronFrom(cron, zone))],
  DeltaDataIntervalTimetable: ['delta', (delta) => new DataIntervalTimetable(deltaFrom(delta))],
  CronTriggerTimetable: [
    `cron, *, ${TRIGGER_OPTIONS}`,
    (cron, zone, interval) => trigger(cronFrom(cron, zone), interval),
  ],
  DeltaTriggerTimetable: ['delta, *, interval=None', (delta, interval) => trigger(deltaFrom(delta), interval)],
  MultipleCronTriggerTimetable: [
    `*crons, ${TRIGGER_OPTIONS}`,
    (zone, interval, _, crons) =>
      new MultipleCronTimetable(toList(crons).map((cron) => trigger(cronFrom(cron, zone), interval))),
  ],
  EventsTimetable: ['event_dates, restrict_to_events=False, presorted=False, description=None', events],
  AssetOrTimeSchedule: ['*, timetable, assets', orAssets('AssetOrTimeSchedule')],
  DatasetOrTimeSchedule: ['*, timetable, datasets', orAssets('DatasetOrTimeSchedule')],
};

/** For each object of a built-in class, its timetable. It is made when a run is planned, where a bad cron is reported. */
const makers = new WeakMap<Instance, () => Timetable>();

function builtInOf(self: Instance): Timetable {
  const make = makers.get(self);
  if (!make) throw new NotSimulated(`a ${self.ownClass.name} that leaves out its base class's __init__ or methods`);
  return make();
}

const stepper = (name: string, step: (recurrence: Recurrence, time: Micros) => Micros) =>
  method(`def ${name}(self, current)`, '', (self: Instance, current: Value) => {
    const { recurrence } = builtInOf(self);
    if (!recurrence) throw new NotSimulated(`${self.ownClass.name}.${name}`);
    return pendulumAt(step(recurrence, values.readTime(current)));
  });

/** What a subclass can call on `super()` or on a timetable that it holds. */
const METHODS: Member<Instance>[] = [
  method(
    'def next_dagrun_info(self, *, last_automated_data_interval, restriction)',
    '',
    (self, last: Value, restriction: Value) =>
      values.runInfoValue(
        builtInOf(self).nextRun(last === null ? null : values.readInterval(last), values.readRestriction(restriction)),
      ),
  ),
  method('def infer_manual_data_interval(self, *, run_after)', '', (self, time: Value) =>
    values.intervalValue(builtInOf(self).manualInterval(values.readTime(time))),
  ),
  property('summary', '', (self) => (makers.has(self) ? builtInOf(self).summary : self.ownClass.name)),
  stepper('_get_next', (recurrence, time) => recurrence.step(time, 1)),
  stepper('_get_prev', (recurrence, time) => recurrence.step(time, -1)),
  stepper('_align_to_next', (recurrence, time) => recurrence.align(time, 1)),
  stepper('_align_to_prev', (recurrence, time) => recurrence.align(time, -1)),
];

const findMissing = (self: Instance, name: string) => new Opaque(`${self.ownClass.name}.${name}`);

const baseClass = perLoad('Timetable', () =>
  new UserClass('Timetable', 'airflow.timetables.base', [], new Map(), { findMissing }).declare(METHODS),
);

function builtInClass(name: string): UserClass {
  const [parameters, make] = BUILT_IN[name];
  const declaration = `def ${name}.__init__(${['self', parameters].filter(Boolean).join(', ')})`;
  const initialize = (self: Instance, ...given: Value[]) => {
    if (signatureOf(declaration).takesRest && toList(given.at(-1)!).length === 0)
      throw valueError('cron expression required');
    // The dates may come from a generator, which can be read only once.
    const args = make === events && !(given[0] instanceof Opaque) ? given.with(0, toList(given[0])) : given;
    makers.set(self, () => make(...args));
    if (name.endsWith('OrTimeSchedule')) self.attributes.set('_assets', given[1]);
    return null;
  };
  return new UserClass(name, 'airflow.timetables', [baseClass()]).declare([method(declaration, '', initialize)]);
}

const CLASSES = new Map<string, () => Value>([
  ['Timetable', baseClass],
  ['DataInterval', values.dataIntervalClass],
  ['DagRunInfo', values.runInfoClass],
  ['TimeRestriction', values.restrictionClass],
  ...Object.keys(BUILT_IN).map((name) => [name, perLoad(name, () => builtInClass(name))] as const),
]);

export const TIMETABLE_NAMES = [...CLASSES.keys()];

const ADDED_LATER = new Set(['DeltaTriggerTimetable', 'MultipleCronTriggerTimetable', 'AssetOrTimeSchedule']);

/** A class of the package `airflow.timetables`. */
export function timetableClass(path: string, name: string): Value {
  if (ADDED_LATER.has(name) && !isIn(SINCE_3, installation().profile.version))
    throw new PyError('ImportError', `cannot import name '${name}' from '${path}'`);
  return CLASSES.get(name)!();
}

export const isTimetable = (value: Value): value is Instance =>
  value instanceof Instance && value.ownClass.order.includes(baseClass());

const STEPS = /^_(get_(next|prev)|align_to_(next|prev))$/;

/** The timetable that a Python object stands for. */
export function timetableOf(value: Value): Timetable {
  if (!isTimetable(value)) throw new NotSimulated(`a ${typeName(value)} as a timetable`);
  const own = value.ownClass.order.filter(({ isUsers }) => isUsers);
  if (own.length === 0) return builtInOf(value);
  // Airflow's own methods would call these, and those here do not.
  const step = own.flatMap(({ attributes }) => [...attributes.keys()]).find((name) => STEPS.test(name));
  if (step && makers.has(value)) throw new NotSimulated(`${value.ownClass.name}'s own ${step}`);
  return new OwnTimetable(value, makers.get(value)?.());
}
