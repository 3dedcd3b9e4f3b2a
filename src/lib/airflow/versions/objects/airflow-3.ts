import { attributesOf } from '../../../python/attributes';
import { defineEnum } from '../../../python/builtins/enum';
import { NotSimulated } from '../../../python/errors';
import { repr } from '../../../python/repr';
import { urlQuote } from '../../../python/text/url';
import { method } from '../../../python/type';
import { attribute, type AirflowObject } from '../../objects/airflow-object';
import { connectionOr, GET_CONNECTION_DOC } from '../../objects/connection';
import { defaultTriggerRule } from '../../objects/dag';
import { pullFromApi, pushToApi } from '../../objects/xcom';
import { runTypeMember } from '../../run/run-id';
import type { Simulation } from '../../task/simulation';
import type { ObjectCode } from './rules';
import { member } from '../airflow-3';

const [runState, taskState] = ['DagRunState', 'TaskInstanceState'].map((key) => defineEnum(key, 'str'));
function logUrl(simulation: Simulation): string {
  const { scenario, runId, definition } = simulation;
  const index = definition.mapIndex === undefined ? '' : `/mapped/${definition.mapIndex}`;
  const base = (simulation.installation.override('api.base_url') ?? 'http://localhost:8080').replace(/\/+$/, '');
  return `${base}/dags/${scenario.dagId}/runs/${urlQuote(runId)}/tasks/${scenario.taskId}${index}?try_number=${scenario.tryNumber}`;
}

const fields = (object: AirflowObject, names: string) =>
  Array.from(attributesOf(object, names.split(' ')).entries(), ([name, value]) => `${name}=${repr(value)}`);
const RUN_FIELDS =
  'dag_id run_id logical_date data_interval_start data_interval_end run_after start_date end_date clear_number run_type state conf triggering_user_name consumed_asset_events';

export const OBJECTS: ObjectCode = {
  members: {
    ConnectionAccessor: [method('def get(self, conn_id, default_conn=None)', GET_CONNECTION_DOC, connectionOr)],
    Operator: [defaultTriggerRule],
    DagRun: [
      attribute('run_type', 'What started the run.', ({ run, profile }) => runTypeMember(run.type, profile, false)),
      attribute('state', "The run's state.", () => member(runState, 'running')),
      attribute('triggering_user_name', 'Who triggered the run; None here.', () => null),
    ],
    TaskInstance: [
      pullFromApi,
      pushToApi,
      attribute('state', "The task's state.", () => member(taskState, 'running')),
      attribute('log_url', "The address of this try's log.", logUrl),
      attribute('mark_success_url', "The address of this try's page.", logUrl),
    ],
  },
  print: {
    TaskInstance() {
      throw new NotSimulated(
        'the text of ti, which holds ids that the installation makes; use one of its attributes, such as ti.task_id',
      );
    },
    DagRun: (run, form) =>
      form === 'str' ? fields(run, RUN_FIELDS).join(' ') : `DagRun(${fields(run, RUN_FIELDS).join(', ')})`,
    Connection: (connection) =>
      `Connection(${fields(connection, 'conn_id conn_type description host schema login password port extra').join(', ')})`,
    ConnectionAccessor: () => '<ConnectionAccessor (dynamic access)>',
  },
};
