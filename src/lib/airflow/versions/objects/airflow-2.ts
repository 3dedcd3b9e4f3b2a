import { NotSimulated, PyError, unlessRaised } from '../../../python/errors';
import { pendulumAt } from '../../../python/modules/pendulum/datetime';
import { toFloat, toInt } from '../../../python/numbers';
import { str } from '../../../python/repr';
import { urlQuote } from '../../../python/text/url';
import { method } from '../../../python/type';
import type { Value } from '../../../python/value';
import { readFlag } from '../../../scenario/typed-setting';
import { attribute, type AirflowObject } from '../../objects/airflow-object';
import { connectionOr, GET_CONNECTION_DOC, type Connection } from '../../objects/connection';
import { settingReader } from '../../objects/settings';
import { pullFromDatabase, pushToDatabase } from '../../objects/xcom';
import { dagOf, defaultTriggerRule } from '../../objects/dag';
import { dagRunOf, stateOf, taskInstanceOf } from '../../objects/run';
import type { ObjectCode } from './rules';

const converter = (kind: string, convert: (value: Value) => Value | undefined) =>
  settingReader(
    `get${kind === 'bool' ? 'boolean' : kind}`,
    `A setting as ${kind === 'int' ? 'an' : 'a'} ${kind}.`,
    (value, section, key) => {
      const check = `to ${kind}. Please check "${key}" key in "${section}" section`;
      if (value === null && kind !== 'bool')
        throw new PyError('AirflowConfigException', `Failed to convert value None ${check} is set.`);
      const converted = unlessRaised(['ValueError'], () => convert(value));
      if (converted !== undefined) return converted;
      throw new PyError(
        'AirflowConfigException',
        `Failed to convert value ${check}. Current value: "${kind === 'bool' ? str(value).toLowerCase().trim() : str(value)}".`,
      );
    },
  );

export const OBJECTS: ObjectCode = {
  members: {
    ConnectionAccessor: [method('def get(self, key, default_conn=None)', GET_CONNECTION_DOC, connectionOr)],
    Operator: [defaultTriggerRule],
    DagRun: [
      attribute('queued_at', 'None: the run starts as soon as it is due.', () => null),
      attribute('dag', "The run's DAG.", dagOf),
      method<AirflowObject>(
        'def get_task_instance(self, task_id)',
        'A task instance of this run.',
        ({ simulation }, id) => {
          if (id !== simulation.scenario.taskId) throw new NotSimulated("another task's instance");
          return taskInstanceOf(simulation);
        },
      ),
    ],
    TaskInstance: [
      pullFromDatabase,
      pushToDatabase,
      attribute(
        'previous_start_date_success',
        'When the last successful run started.',
        ({ plan: { previous } }) => previous && pendulumAt(previous.startsAt),
      ),
      attribute('log_url', "The address of this try's log.", (simulation) => {
        const { scenario, runId, run, definition } = simulation;
        const index = definition.mapIndex === undefined ? '' : `&map_index=${definition.mapIndex}`;
        const date = urlQuote(pendulumAt(run.logicalDate!).strftime('%Y-%m-%dT%H:%M:%S%z'));
        return `${simulation.installation.setting('webserver.base_url')}/dags/${scenario.dagId}/grid?dag_run_id=${urlQuote(runId)}&task_id=${scenario.taskId}${index}&base_date=${date}&tab=logs`;
      }),
      attribute('mark_success_url', 'The address that marks the task as successful.', (simulation) => {
        const { scenario, runId } = simulation;
        const ids = `task_id=${scenario.taskId}&dag_id=${scenario.dagId}&dag_run_id=${urlQuote(runId)}`;
        return `${simulation.installation.setting('webserver.base_url')}/confirm?${ids}&upstream=false&downstream=false&state=success`;
      }),
    ],
    Settings: [
      converter('int', (value) => toInt(value)),
      converter('float', toFloat),
      converter('bool', (value) => readFlag(str(value))),
    ],
  },
  print: {
    TaskInstance(instance) {
      const { scenario, runId, definition } = instance.simulation;
      const index = definition.mapIndex === undefined ? '' : `map_index=${definition.mapIndex} `;
      return `<TaskInstance: ${scenario.dagId}.${scenario.taskId} ${runId} ${index}[${stateOf(instance)}]>`;
    },
    DagRun: ({ simulation, simulation: { scenario, run, runId } }) =>
      `<DagRun ${scenario.dagId} @ ${pendulumAt(run.logicalDate!).str()}: ${runId}, state:${stateOf(dagRunOf(simulation))}, queued_at: None. externally triggered: ${str(run.type === 'manual')}>`,
    Connection: (connection) => (connection as Connection).id,
  },
};
