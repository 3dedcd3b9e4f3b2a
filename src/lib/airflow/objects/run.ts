import { getAttribute } from '../../python/attributes';
import { NotSimulated } from '../../python/errors';
import { str } from '../../python/repr';
import { method } from '../../python/type';
import { runTypeName } from '../run/run-id';
import type { Simulation } from '../task/simulation';
import { AirflowObject, attribute, defineAirflowClass } from './airflow-object';
import { taskOf } from './dag';
import { eventAccessors } from './on-demand';

export const dagRunOf = (simulation: Simulation): AirflowObject =>
  simulation.once('dagRun', () => new AirflowObject(dagRunType));
export const taskInstanceOf = (simulation: Simulation): AirflowObject =>
  simulation.once('taskInstance', () => new AirflowObject(taskInstanceType));

export const stateOf = (runOrInstance: AirflowObject) => str(getAttribute(runOrInstance, 'state'));

const date = (name: string, doc: string, timeOf: (simulation: Simulation) => bigint | null | undefined) =>
  attribute(name, doc, (simulation) => {
    const time = timeOf(simulation) ?? null;
    return time === null ? null : simulation.profile.storedDate(time);
  });

const shared = () => [
  attribute('dag_id', "The DAG's id.", ({ scenario }) => scenario.dagId),
  attribute('run_id', "The run's id.", ({ runId }) => runId),
  attribute('state', 'Its state.', () => 'running'),
  date('execution_date', "The run's logical date, as a plain datetime.", ({ run }) => run.logicalDate),
  date('start_date', 'When it started.', ({ run }) => run.startsAt),
  attribute('end_date', 'None while it runs.', () => null),
];

const dagRunType = defineAirflowClass('DagRun', () => [
  ...shared(),
  date('logical_date', "The run's logical date, as a plain datetime.", ({ run }) => run.logicalDate),
  date('data_interval_start', 'Where its data interval starts.', ({ run }) => run.interval?.[0]),
  date('data_interval_end', 'Where its data interval ends.', ({ run }) => run.interval?.[1]),
  date('run_after', 'When it was due, or when it was triggered.', ({ run }) => run.startsAt),
  attribute('conf', 'The configuration that the run was triggered with.', ({ runConf }) => runConf),
  attribute('run_type', 'What started the run: scheduled, manual, backfill or dataset_triggered.', ({ run, profile }) =>
    runTypeName(run.type, profile),
  ),
  attribute('external_trigger', 'Whether it was triggered by hand.', ({ run }) => run.type === 'manual'),
  attribute('is_backfill', 'Whether a backfill made it.', ({ run }) => run.type === 'backfill'),
  ...['consumed_asset_events', 'consumed_dataset_events'].map((name) =>
    attribute(name, 'The events that started it.', (simulation) => eventAccessors().consumedEvents(simulation)),
  ),
  attribute('note', "The run's note.", () => null),
  method<AirflowObject>('def get_state(self)', 'Its state.', (self) => getAttribute(self, 'state')),
]);

const taskInstanceType = defineAirflowClass('TaskInstance', () => [
  ...shared(),
  ...['task_id', 'task_display_name'].map((name) =>
    attribute(name, "The task's id.", ({ scenario }) => scenario.taskId),
  ),
  attribute('try_number', 'Which try this is, from 1.', ({ scenario }) => BigInt(scenario.tryNumber)),
  attribute('prev_attempted_tries', 'How many tries have started.', ({ scenario }) => BigInt(scenario.tryNumber)),
  attribute('next_try_number', 'The number of the next try.', ({ scenario }) => BigInt(scenario.tryNumber + 1)),
  attribute(
    'map_index',
    'Which instance of a mapped task this is, from 0. It is -1 for any other task.',
    ({ definition }) => BigInt(definition.mapIndex ?? -1),
  ),
  attribute('task', 'The task.', taskOf),
  attribute('dag_run', 'The run.', dagRunOf),
  attribute('operator_name', "The operator's name.", () => 'BashOperator'),
  attribute('note', "The task instance's note.", () => null),
  attribute('hostname', "The worker's host name.", ({ scenario }) => {
    if (scenario.hostname === null)
      throw new NotSimulated('ti.hostname, which depends on the installation; give a host name under Airflow settings');
    return scenario.hostname;
  }),
  method<AirflowObject>('def get_dagrun(self, session=None)', 'The run.', ({ simulation }) => dagRunOf(simulation)),
]);
