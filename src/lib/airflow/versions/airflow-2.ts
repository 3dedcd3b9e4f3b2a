import { tableOf } from '../../jinja/filters/define';
import { JINJA_FILTERS } from '../../jinja/filters';
import { JINJA_TESTS } from '../../jinja/tests';
import { defineEnum, EnumMember } from '../../python/builtins/enum';
import { pendulumAt } from '../../python/modules/pendulum/datetime';
import { pendulumZone } from '../../python/modules/pendulum/timezone';
import { urlQuote } from '../../python/text/url';
import { datetimeAt } from '../../python/time/datetime';
import { method } from '../../python/type';
import { AIRFLOW_FILTERS } from '../filters';
import { GET_VARIABLE_DOC, getVariable } from '../objects/variables';
import { runTypeMember } from '../run/run-id';
import { AIRFLOW_1 } from './airflow-1';
import type { Profile } from './profile';
import { RECORDINGS } from './recordings';
import { RELEASES } from './releases';

const variableGetter = method('def get(self, key, default?)', GET_VARIABLE_DOC, getVariable);
/** A name that holds one of these words is masked. */
export const SENSITIVE_NAMES = [
  'access_token',
  'api_key',
  'apikey',
  'authorization',
  'keyfile_dict',
  'passphrase',
  'passwd',
  'password',
  'private_key',
  'secret',
  'service_account',
  'token',
];
export const triggerRuleType = defineEnum('TriggerRule', 'str');

export const AIRFLOW_2: Profile = {
  ...RELEASES['2.10'],
  ...RECORDINGS['2.10'],
  version: '2.10',
  pendulum: 3,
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
  variables: { ...AIRFLOW_1.variables, kinds: ['json', 'value'], getter: variableGetter },
  masking: {
    sensitiveNames: SENSITIVE_NAMES,
    shortestSecret: 1,
    neverMasked: [],
    masksInsideJsonVariables: true,
    connectionSecrets: (password) => [password, password && urlQuote(password)],
  },
};
