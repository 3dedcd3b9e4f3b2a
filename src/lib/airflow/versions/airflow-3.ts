import { installation } from '../installation';
import { EnumMember } from '../../python/builtins/enum';
import { NotSimulated, PyError } from '../../python/errors';
import { LazyProxy } from '../../python/proxy';
import { repr } from '../../python/repr';
import { datetimeAt } from '../../python/time/datetime';
import { TIMEZONE_UTC } from '../../python/time/tzinfo';
import { defineType, method } from '../../python/type';
import { type Value, PyObject } from '../../python/value';
import { GET_VARIABLE_DOC, getVariable, type VariableAccessor } from '../objects/variables';
import { runTypeMember } from '../run/run-id';
import { AIRFLOW_2, SENSITIVE_NAMES, triggerRuleType } from './airflow-2';
import type { Profile } from './profile';
import { RECORDINGS } from './recordings';
import { RELEASES } from './releases';

export const member = (type: typeof triggerRuleType, value: string) =>
  new EnumMember(type, value.toUpperCase(), value, false);

/** What `var.value.get` gives for a missing variable when it has no default. */
class NotSet extends PyObject {
  readonly type = defineType('ArgNotSet');

  repr(): string {
    throw new NotSimulated(
      'the text of <ArgNotSet object at 0x…>, which get() returns for a missing variable with no default; add the variable, or give a default',
    );
  }
}

const variableGetter = method<VariableAccessor>(
  'def get(self, key, default?)',
  GET_VARIABLE_DOC,
  (self, name, fallback?: Value) =>
    getVariable(self, name, fallback === undefined && !installation().placeholders ? new NotSet() : fallback),
);

export const AIRFLOW_3: Profile = {
  ...AIRFLOW_2,
  ...RELEASES['3.1'],
  ...RECORDINGS['3.1'],
  version: '3.1',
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
    getter: variableGetter,
    text: '<VariableAccessor (dynamic access)>',
  },
  masking: {
    sensitiveNames: [...SENSITIVE_NAMES, 'access_key', 'connection_string', 'proxies', 'proxy'],
    shortestSecret: 5,
    neverMasked: ['airflow'],
    masksInsideJsonVariables: false,
    connectionSecrets: (password, extra) => [password, extra],
  },
  quotesRepeatedProtocol: true,
  keepsEmptyPassword: true,
};
