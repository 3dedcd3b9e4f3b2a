import { installation } from '../installation';
import { attributesOf } from '../../python/attributes';
import { defineEnum, EnumMember } from '../../python/builtins/enum';
import { NotSimulated, PyError } from '../../python/errors';
import { onDemand } from '../../python/on-demand';
import { LazyProxy } from '../../python/proxy';
import { repr } from '../../python/repr';
import { urlQuote } from '../../python/text/url';
import { datetimeAt } from '../../python/time/datetime';
import { TIMEZONE_UTC } from '../../python/time/tzinfo';
import { defineType, method } from '../../python/type';
import { type Value, PyObject } from '../../python/value';
import { MASKED_BY_AIRFLOW_3 } from '../../scenario/sensitive-names';
import { attribute, type AirflowObject } from '../objects/airflow-object';
import { connectionOr, GET_CONNECTION_DOC } from '../objects/connection';
import { GET_VARIABLE_DOC, getVariable, type VariableAccessor } from '../objects/variables';
import { pullFromApi, pushToApi } from '../objects/xcom';
import { runTypeMember } from '../run/run-id';
import type { Simulation } from '../task/simulation';
import { AIRFLOW_2, triggerRuleType } from './airflow-2';
import type { Profile } from './profile';
import { RELEASES } from './releases';

const [runState, taskState] = ['DagRunState', 'TaskInstanceState'].map((key) => defineEnum(key, 'str'));
const member = (type: typeof runState, value: string) => new EnumMember(type, value.toUpperCase(), value, false);

/** What `var.value.get` gives for a missing variable when it has no default. */
class NotSet extends PyObject {
  readonly type = defineType('ArgNotSet');

  repr(): string {
    throw new NotSimulated(
      'the text of <ArgNotSet object at 0x…>, which get() returns for a missing variable with no default',
    );
  }
}

const variableGetter = method<VariableAccessor>(
  'def get(self, key, default?)',
  GET_VARIABLE_DOC,
  (self, name, fallback?: Value) =>
    getVariable(self, name, fallback === undefined && !installation().placeholders ? new NotSet() : fallback),
);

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

export const AIRFLOW_3: Profile = {
  ...AIRFLOW_2,
  ...RELEASES['3.1'],
  version: '3.1',
  objects: onDemand(async () => (await import('../recorded/objects-3.1.json')).default),
  settings: undefined,
  scheduling: {
    ...AIRFLOW_2.scheduling,
    hasDeltaTrigger: true,
    // The scheduler passes a run's logical date where `run_after` is asked for, and a backfill does not.
    namedByStart: ['manual', 'backfill', 'asset'],
    namedByTimetable: { types: ['scheduled', 'manual'], dateParameter: 'run_after' },
  },
  runType: (type) => runTypeMember(type, AIRFLOW_3, true),
  storedDate: (time) => datetimeAt(time, TIMEZONE_UTC),
  previousDate: (time) => new LazyProxy(AIRFLOW_2.previousDate(time)),
  triggerRule: (rule) => member(triggerRuleType, rule),
  variables: {
    kinds: ['json', 'value'],
    missing: (name) =>
      new PyError('AirflowRuntimeError', `VARIABLE_NOT_FOUND: {'message': ${repr(`Variable ${name} not found`)}}`),
    hidesBadJson: true,
  },
  masking: {
    sensitiveNames: MASKED_BY_AIRFLOW_3,
    shortestSecret: 5,
    neverMasked: ['airflow'],
    masksInsideJsonVariables: false,
    connectionSecrets: (password, extra) => [password, extra],
  },
  quotesRepeatedProtocol: true,
  keepsEmptyPassword: true,
  members: {
    VariableAccessor: [variableGetter],
    JsonAccessor: [variableGetter],
    ConnectionAccessor: [method('def get(self, conn_id, default_conn=None)', GET_CONNECTION_DOC, connectionOr)],
    Operator: AIRFLOW_2.members.Operator,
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
      throw new NotSimulated('the text of ti, which holds ids that the installation makes');
    },
    DagRun: (run, form) =>
      form === 'str' ? fields(run, RUN_FIELDS).join(' ') : `DagRun(${fields(run, RUN_FIELDS).join(', ')})`,
    Connection: (connection) =>
      `Connection(${fields(connection, 'conn_id conn_type description host schema login password port extra').join(', ')})`,
    VariableAccessor: () => '<VariableAccessor (dynamic access)>',
    JsonAccessor: () => '<VariableAccessor (dynamic access)>',
    ConnectionAccessor: () => '<ConnectionAccessor (dynamic access)>',
  },
};
