import { Dict } from '../../python/builtins/dict';
import { PySet } from '../../python/builtins/set';
import { NotSimulated, PyError } from '../../python/errors';
import { readJson } from '../../python/modules/json-reader';
import { pendulumAt } from '../../python/modules/pendulum/datetime';
import { pendulumZone } from '../../python/modules/pendulum/timezone';
import { str } from '../../python/repr';
import { DateTime, datetimeAt } from '../../python/time/datetime';
import { TimeDelta } from '../../python/time/timedelta';
import { method } from '../../python/type';
import { unproxied, type Value } from '../../python/value';
import { readSchedule } from '../../scenario/typed-schedule';
import { keepsWallClock } from '../run/recurrence';
import type { Timetable } from '../run/timetable';
import type { Simulation } from '../task/simulation';
import { AirflowObject, attribute, defaultAttribute, defineAirflowClass } from './airflow-object';
import { ParamsDict } from './mappings';

export const dagOf = (simulation: Simulation): Value => simulation.definition.dag ?? plainDagOf(simulation);
export const taskOf = (simulation: Simulation): Value => simulation.definition.task ?? plainTaskOf(simulation);

export const plainDagOf = (simulation: Simulation): AirflowObject =>
  simulation.once('dag', () => new AirflowObject(dagType, () => `<DAG: ${simulation.scenario.dagId}>`));

export const plainTaskOf = (simulation: Simulation): AirflowObject =>
  simulation.once(
    'task',
    () => new AirflowObject(taskType, () => `<Task(BashOperator): ${simulation.scenario.taskId}>`),
  );

/** The timetable, unless it stands for assets that the scenario does not name. */
function typedTimetable({ plan: { timetable } }: Simulation): Timetable {
  if (timetable.runsByAssets) throw new NotSimulated('the schedule of a DAG that assets start; open its file');
  return timetable;
}

function scheduleOf(simulation: Simulation): Value {
  const { recurrence } = typedTimetable(simulation);
  const schedule = readSchedule(simulation.scenario.schedule);
  return typeof schedule === 'string' ? schedule : (recurrence?.value ?? null);
}

const normalizedSchedule = (simulation: Simulation) => typedTimetable(simulation).recurrence?.value ?? null;
const summaryOf = (simulation: Simulation) => typedTimetable(simulation).summary;

function onlyTask(simulation: Simulation): Value {
  const { xcoms, taskId } = simulation.scenario;
  if (xcoms.some((xcom) => xcom.taskId !== taskId))
    throw new NotSimulated("the DAG's other tasks, which its XComs come from; open its file");
  return taskOf(simulation);
}

const timetableTypes = new Map(
  ['Null', 'Once', 'CronDataInterval', 'CronTrigger', 'DeltaDataInterval', 'DeltaTrigger'].map((kind) => [
    `${kind}Timetable`,
    defineAirflowClass(`${kind}Timetable`, () => [
      attribute('summary', 'The schedule in short.', summaryOf),
      attribute('periodic', 'Whether it repeats.', ({ plan: { timetable } }) => !!timetable.recurrence),
      attribute(
        'can_be_scheduled',
        'Whether it starts runs itself.',
        ({ plan: { timetable } }) => timetable.runsByTime,
      ),
    ]),
  ]),
);

const timetableOf = (simulation: Simulation) => new AirflowObject(timetableTypes.get(typedTimetable(simulation).name)!);

/** `following_schedule` and `previous_schedule`, which 1.10 and 2.10 have. */
function neighbouringRun({ simulation }: AirflowObject, argument: Value, direction: 1 | -1): Value {
  const moment = unproxied(argument);
  const { profile } = simulation;
  const { recurrence, hasIntervals } = typedTimetable(simulation);
  const isOldStyle = profile.defaultTimetable === null;
  const isSimulated = moment instanceof DateTime && moment.local?.[0] === 0 && (hasIntervals || !recurrence);
  if (!isSimulated || (isOldStyle && recurrence?.value instanceof TimeDelta && moment.type.key === 'datetime')) {
    throw new NotSimulated('the neighbouring run of this date under this timetable');
  }
  if (!recurrence) return null;
  const time = recurrence.step(moment.utc, direction);
  if (!isOldStyle) return pendulumAt(direction > 0 ? recurrence.align(time, -1) : time);
  return keepsWallClock(recurrence) ? datetimeAt(time, pendulumZone()) : pendulumAt(time);
}

const shared = () => [
  attribute('dag_id', "The DAG's id.", ({ scenario }) => scenario.dagId),
  attribute('start_date', "The DAG's start date: 1 January 1990 in its zone.", ({ inputs }) =>
    pendulumAt(inputs.schedule.dagStart),
  ),
  attribute('end_date', 'None: the DAG never ends.', () => null),
];

const dagType = defineAirflowClass('DAG', () => [
  ...shared(),
  attribute('dag_display_name', "The DAG's name on screen.", ({ scenario }) => scenario.dagId),
  attribute('safe_dag_id', 'The id with its dots spelled out.', ({ scenario }) =>
    scenario.dagId.replaceAll('.', '__dot__'),
  ),
  attribute('schedule', 'The schedule as it was given.', scheduleOf),
  attribute('schedule_interval', 'The schedule as it was given.', scheduleOf),
  attribute('normalized_schedule_interval', 'The schedule with a preset spelled as a cron.', normalizedSchedule),
  attribute('timetable', 'The object that works out runs.', timetableOf),
  attribute('timetable_summary', 'The schedule in short.', summaryOf),
  attribute('timezone', "The DAG's time zone.", ({ plan }) => pendulumZone(plan.zone)),
  attribute(
    'params',
    "The DAG's params, without the run's conf.",
    (simulation) => new ParamsDict(simulation.dagParams()),
  ),
  attribute(
    'render_template_as_native_obj',
    'Whether templates give Python values.',
    ({ scenario }) => scenario.native,
  ),
  attribute('jinja_environment_kwargs', 'The Jinja options, or None.', ({ scenario }) =>
    Object.keys(scenario.jinjaOptions).length > 0 ? readJson(JSON.stringify(scenario.jinjaOptions)) : null,
  ),
  attribute('user_defined_macros', "The DAG's own macros.", () => null),
  attribute('user_defined_filters', "The DAG's own filters.", () => null),
  attribute(
    'task_ids',
    "The ids of the DAG's tasks.",
    (simulation) => onlyTask(simulation) && [simulation.scenario.taskId],
  ),
  attribute('task_count', 'How many tasks it has.', (simulation) => onlyTask(simulation) && 1n),
  attribute(
    'task_dict',
    'Its tasks by id.',
    (simulation) => new Dict([[simulation.scenario.taskId, onlyTask(simulation)]]),
  ),
  ...['tasks', 'roots', 'leaves'].map((name) =>
    attribute(name, `The DAG's ${name}.`, (simulation) => [onlyTask(simulation)]),
  ),
  method<AirflowObject>(
    'def has_task(self, task_id)',
    'Whether it has this task.',
    ({ simulation }, id) => id === simulation.scenario.taskId || !onlyTask(simulation),
  ),
  method<AirflowObject>('def get_task(self, task_id)', 'A task by its id.', ({ simulation }, id) => {
    if (id === simulation.scenario.taskId) return taskOf(simulation);
    onlyTask(simulation);
    throw new PyError('TaskNotFound', `Task ${str(id)} not found`);
  }),
  method<AirflowObject>('def following_schedule(self, dttm)', 'The logical date after a given one.', (self, date) =>
    neighbouringRun(self, date, 1),
  ),
  method<AirflowObject>('def previous_schedule(self, dttm)', 'The logical date before a given one.', (self, date) =>
    neighbouringRun(self, date, -1),
  ),
]);

const taskType = defineAirflowClass('Operator', () => [
  ...shared(),
  ...['task_id', 'label', 'node_id', 'task_display_name'].map((name) =>
    attribute(name, "The task's id.", ({ scenario }) => scenario.taskId),
  ),
  ...['upstream', 'downstream'].map((side) =>
    attribute(`${side}_task_ids`, `The ids of the tasks ${side}.`, () => new PySet([])),
  ),
  attribute('dag', "The task's DAG.", dagOf),
  attribute('operator_name', "The operator's name.", () => 'BashOperator'),
  attribute('task_type', "The name of the operator's class.", () => 'BashOperator'),
  attribute('params', "The task's params, with the run's conf over those that it declares.", (simulation) => {
    const overridden = ([key, value]: [Value, Value]): [Value, Value] => [
      key,
      simulation.confOverridesParams && simulation.inputs.conf.contains(key) ? simulation.inputs.conf.get(key)! : value,
    ];
    return new ParamsDict(new Dict(Array.from(simulation.dagParams().entries(), overridden)));
  }),
  attribute('schedule_interval', "The DAG's schedule.", normalizedSchedule),
  attribute('template_ext', 'The endings that mark a string as a file name.', ({ scenario }) => [
    ...scenario.templateExt,
  ]),
  attribute('bash_command', 'The field before it is rendered.', ({ inputs }) => inputs.field),
  defaultAttribute('Operator', 'retry_delay'),
]);

export const defaultTriggerRule = attribute('trigger_rule', 'When the task may start.', ({ profile }) =>
  profile.triggerRule('all_success'),
);
