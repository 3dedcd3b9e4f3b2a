import { tableOf } from '../../jinja/filters/define';
import { JINJA_FILTERS } from '../../jinja/filters';
import { JINJA_TESTS } from '../../jinja/tests';
import { defineEnum, EnumMember } from '../../python/builtins/enum';
import { NotSimulated, PyError, unlessRaised } from '../../python/errors';
import { pendulumAt } from '../../python/modules/pendulum/datetime';
import { pendulumZone } from '../../python/modules/pendulum/timezone';
import { toFloat, toInt } from '../../python/numbers';
import { onDemand } from '../../python/on-demand';
import { str } from '../../python/repr';
import { urlQuote } from '../../python/text/url';
import { datetimeAt } from '../../python/time/datetime';
import { method } from '../../python/type';
import type { Value } from '../../python/value';
import { MASKED_BY_AIRFLOW_2 } from '../../scenario/sensitive-names';
import { AIRFLOW_FILTERS } from '../filters';
import { readFlag } from '../../scenario/typed-setting';
import { attribute, type AirflowObject } from '../objects/airflow-object';
import { connectionOr, GET_CONNECTION_DOC, type Connection } from '../objects/connection';
import { settingReader } from '../objects/settings';
import { GET_VARIABLE_DOC, getVariable } from '../objects/variables';
import { pullFromDatabase, pushToDatabase } from '../objects/xcom';
import { runTypeMember } from '../run/run-id';
import { AIRFLOW_1 } from './airflow-1';
import type { Profile, SettingDefaults } from './profile';
import { RELEASES } from './releases';
import { dagOf } from '../objects/dag';
import { dagRunOf, stateOf, taskInstanceOf } from '../objects/run';

const variableGetter = method('def get(self, key, default?)', GET_VARIABLE_DOC, getVariable);
export const triggerRuleType = defineEnum('TriggerRule', 'str');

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

export const AIRFLOW_2: Profile = {
  ...RELEASES['2.10'],
  version: '2.10',
  python: '3.12',
  pendulum: 3,
  zones: 'current',
  objects: onDemand(async () => (await import('../recorded/objects-2.10.json')).default),
  settings: onDemand(async () => (await import('../recorded/settings-2.10.json')).default as SettingDefaults),
  jinja: {
    version: 3,
    sandboxed: true,
    strictUndefined: true,
    filters: tableOf([...JINJA_FILTERS, ...AIRFLOW_FILTERS], 3),
    tests: tableOf(JINJA_TESTS, 3),
  },
  scheduling: {
    croniter: '6',
    hasDeltaTrigger: false,
    keepsWallClock: ({ hours }) => hours !== null,
    namedByStart: [],
    namedByTimetable: { types: ['scheduled', 'manual', 'backfill'], dateParameter: 'logical_date' },
    nextExecutionDate: ({ plan: { timetable, run } }) =>
      timetable.nextRun(run.interval, { earliest: null })?.interval[0] ?? null,
  },
  storedDate: (time) => datetimeAt(time, pendulumZone()),
  previousDate: (time) => (time === null ? null : pendulumAt(time)),
  runType: (type) => runTypeMember(type, AIRFLOW_2, true),
  triggerRule: (rule) => new EnumMember(triggerRuleType, rule.toUpperCase(), rule, true),
  macrosTakeAnyDs: true,
  keepsEmptyPassword: false,
  variables: { ...AIRFLOW_1.variables, kinds: ['json', 'value'] },
  masking: {
    sensitiveNames: MASKED_BY_AIRFLOW_2,
    shortestSecret: 1,
    neverMasked: [],
    masksInsideJsonVariables: true,
    connectionSecrets: (password) => [password, password && urlQuote(password)],
  },
  members: {
    VariableAccessor: [variableGetter],
    JsonAccessor: [variableGetter],
    ConnectionAccessor: [method('def get(self, key, default_conn=None)', GET_CONNECTION_DOC, connectionOr)],
    Operator: [
      attribute('trigger_rule', 'When the task may start.', ({ profile }) => profile.triggerRule('all_success')),
    ],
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
