import type { Resolver } from '../../jinja/runtime/scope';
import { Dict } from '../../python/builtins/dict';
import { pendulumAt } from '../../python/modules/pendulum/datetime';
import { DAY, isoDate, isoInstant, SECOND, toCivil, type Micros } from '../../python/time/calendar';
import type { Value } from '../../python/value';
import {
  BEFORE_2,
  BEFORE_3,
  EVERY_VERSION,
  ONLY_2,
  SINCE_2,
  SINCE_3,
  versionsIn,
  type AirflowVersion,
  type VersionRange,
} from '../versions/releases';
import { Macros } from '../macros';
import { eventAccessors, objects } from '../objects/on-demand';
import { VariableAccessor } from '../objects/variables';
import type { Run } from '../run/timetable';
import type { Simulation } from './simulation';

export interface ContextName {
  name: string;
  doc: string;
  versions: readonly AirflowVersion[];
  /** Undefined where this run lacks the name. */
  resolve(simulation: Simulation): Value | undefined;
}

const entry = (name: string, versions: VersionRange, doc: string, resolve: ContextName['resolve']): ContextName => ({
  name,
  versions: versionsIn(versions),
  doc,
  resolve,
});

/** A name that a run without a logical date does not have. */
const dated = (
  name: string,
  versions: VersionRange,
  doc: string,
  resolve: (date: Micros, simulation: Simulation) => Value,
) =>
  entry(name, versions, doc, (simulation) =>
    simulation.run.logicalDate === null ? undefined : resolve(simulation.run.logicalDate, simulation),
  );

const ds = (time: Micros) => isoDate(toCivil(time));
const compact = (text: string) => text.replace(/[-:]/g, '');

type DateFinder = (date: Micros, simulation: Simulation) => Micros | null;

function dayNames(prefix: string, versions: VersionRange, what: string, find: DateFinder): ContextName[] {
  const text = (write: (time: Micros) => string) => (date: Micros, simulation: Simulation) => {
    const time = find(date, simulation);
    return time === null ? null : write(time);
  };
  return [
    dated(`${prefix}ds`, versions, `${what} in UTC, as YYYY-MM-DD.`, text(ds)),
    dated(
      `${prefix}ds_nodash`,
      versions,
      `${what} in UTC, as YYYYMMDD.`,
      text((time) => compact(ds(time))),
    ),
  ];
}

/** On a manual run, the neighbouring dates are the logical date itself. */
function neighbourNames(prefix: string, what: string, findScheduled: DateFinder): ContextName[] {
  const find: DateFinder = (date, simulation) =>
    simulation.run.type === 'manual' ? date : findScheduled(date, simulation);
  return [
    ...dayNames(prefix, BEFORE_3, what, find),
    dated(`${prefix}execution_date`, BEFORE_3, `${what}.`, (date, simulation) => {
      const time = find(date, simulation);
      return time === null ? null : pendulumAt(time);
    }),
  ];
}

const RUN_LENGTH = 60n * SECOND;
const ofPrevious = (timeOf: (run: Run) => Micros) => (simulation: Simulation) =>
  simulation.profile.previousDate(simulation.plan.previous && timeOf(simulation.plan.previous));

export const CONTEXT_NAMES: ContextName[] = [
  ...dayNames('', EVERY_VERSION, 'The logical date', (date) => date),
  ...dayNames('yesterday_', BEFORE_3, 'The day before the logical date', (date) => date - DAY),
  ...dayNames('tomorrow_', BEFORE_3, 'The day after the logical date', (date) => date + DAY),
  ...neighbourNames(
    'prev_',
    "The previous run's logical date",
    (date, { plan: { timetable } }) => timetable.previousSchedule?.(date) ?? null,
  ),
  ...neighbourNames('next_', "The next run's logical date", (_, simulation) =>
    simulation.profile.scheduling.nextExecutionDate!(simulation),
  ),
  ...['end_date', 'END_DATE', 'latest_date'].map((name) => dated(name, BEFORE_2, 'The same as ds.', ds)),
  dated('ts', EVERY_VERSION, 'The logical date in UTC, as ISO 8601 text.', isoInstant),
  dated('ts_nodash', EVERY_VERSION, 'The logical date in UTC, as YYYYMMDDTHHMMSS.', (date) =>
    compact(isoInstant(date)).slice(0, 15),
  ),
  dated('ts_nodash_with_tz', EVERY_VERSION, 'ts without its dashes and colons.', (date) => compact(isoInstant(date))),
  dated('execution_date', BEFORE_3, 'The logical date, under its old name.', (date) => pendulumAt(date)),
  dated('logical_date', SINCE_2, 'The date that identifies the run, in UTC.', (date) => pendulumAt(date)),
  dated('data_interval_start', SINCE_2, "Where this run's slice of data starts.", (_, { run }) =>
    pendulumAt(run.interval![0]),
  ),
  dated('data_interval_end', SINCE_2, "Where this run's slice of data ends.", (_, { run }) =>
    pendulumAt(run.interval![1]),
  ),

  entry(
    'prev_execution_date_success',
    BEFORE_3,
    'The logical date of the last successful run.',
    ofPrevious((run) => run.logicalDate!),
  ),
  entry(
    'prev_start_date_success',
    EVERY_VERSION,
    'When the last successful run started.',
    ofPrevious((run) => run.startsAt),
  ),
  entry(
    'prev_end_date_success',
    SINCE_2,
    'When the last successful run ended.',
    ofPrevious((run) => run.startsAt + RUN_LENGTH),
  ),
  ...['start', 'end'].map((side, index) =>
    dated(
      `prev_data_interval_${side}_success`,
      SINCE_2,
      `The ${side} of the last successful run's data interval.`,
      (_, simulation) => ofPrevious((run) => run.interval![index])(simulation),
    ),
  ),

  entry('dag', EVERY_VERSION, 'The DAG.', (simulation) => objects().dagOf(simulation)),
  entry('task', EVERY_VERSION, 'The task: an operator.', (simulation) => objects().taskOf(simulation)),
  entry('dag_run', EVERY_VERSION, 'This run of the DAG.', (simulation) => objects().dagRunOf(simulation)),
  ...['ti', 'task_instance'].map((name) =>
    entry(name, EVERY_VERSION, 'This run of the task.', (simulation) => objects().taskInstanceOf(simulation)),
  ),
  entry('run_id', EVERY_VERSION, "The run's id.", ({ runId }) => runId),
  entry('task_instance_key_str', EVERY_VERSION, 'The DAG id, task id and date as one text.', (simulation) => {
    const { scenario, run } = simulation;
    return `${scenario.dagId}__${scenario.taskId}__${run.logicalDate === null ? simulation.runId : compact(ds(run.logicalDate))}`;
  }),
  entry('params', EVERY_VERSION, "The DAG's params, with the run's conf over them where that is on.", (simulation) =>
    simulation.mergedParams(),
  ),
  entry(
    'tables',
    BEFORE_2,
    'The param called tables, or None.',
    (simulation) => simulation.dagParams().get('tables') ?? null,
  ),
  entry('var', EVERY_VERSION, 'Variables: var.value as text, var.json read as JSON.', (simulation) => {
    const kinds = simulation.profile.variables.kinds;
    return new Dict(kinds.map((kind) => [kind, new VariableAccessor(kind === 'json')]));
  }),
  entry('conn', SINCE_2, 'Connections, by id.', () => new (objects().ConnectionAccessor)()),
  entry(
    'conf',
    BEFORE_3,
    "Airflow's own settings. The run's configuration is dag_run.conf.",
    () => new (objects().Settings)(),
  ),
  entry('macros', EVERY_VERSION, 'Functions and modules for dates, JSON and more.', () => new Macros()),

  ...['inlets', 'outlets'].map((name) => entry(name, EVERY_VERSION, `The task's ${name}.`, () => [])),
  entry('inlet_events', SINCE_2, "Past events of the task's inlets.", (simulation) =>
    eventAccessors().inletEvents(simulation),
  ),
  entry('outlet_events', SINCE_2, "Where a task adds to its outlets' events.", () => new (objects().OutletEvents)()),
  entry('triggering_dataset_events', ONLY_2, 'The dataset events that started the run.', (simulation) =>
    eventAccessors().triggeringDatasetEvents(simulation),
  ),
  entry('triggering_asset_events', SINCE_3, 'The asset events that started the run.', (simulation) =>
    eventAccessors().triggeringAssetEvents(simulation),
  ),
  entry('test_mode', BEFORE_3, 'Whether the task runs under `airflow tasks test`.', () => false),
  entry('expanded_ti_count', ONLY_2, 'How many instances a mapped task has, or None.', () => null),
  entry('map_index_template', SINCE_2, "The template for a mapped task's names, or None.", () => null),
  entry('task_reschedule_count', SINCE_3, 'How often the task has been rescheduled.', () => 0n),
];

const BY_NAME = new Map(CONTEXT_NAMES.map((name) => [name.name, name]));

/** The name, if any version has it. */
export const contextName = (name: string) => BY_NAME.get(name);

/** A name costs nothing until a template reads it. */
export function contextOf(simulation: Simulation): Resolver {
  return (name) => {
    const known = BY_NAME.get(name);
    if (!known?.versions.includes(simulation.profile.version)) return undefined;
    return simulation.once(known, () => {
      const decided = simulation.definition.attribute?.('context', name);
      return decided === undefined ? known.resolve(simulation) : decided;
    });
  };
}
