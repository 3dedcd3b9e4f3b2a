import { Tuple } from '../../python/builtins/tuple';
import { repr } from '../../python/repr';
import type { Value } from '../../python/value';
import { BEFORE_2, formFor, ONLY_2, SINCE_3, type AirflowVersion } from './releases';

/** What differs between versions in how a DAG file is read. */
export interface LoadRules {
  /** The error class for arguments that an operator refuses. */
  argumentError: string;
  missingArguments(names: string[]): string;
  /** Whether an operator only warns of arguments that it does not know. */
  ignoresUnknownArguments: boolean;
  /** Whether every operator's constructor takes `default_args`, or only those with `@apply_defaults`. */
  appliesDefaultsItself: boolean;
  /** Whether a constructor is also given the DAG that is open. */
  passesDag: boolean;
  /** Whether params are validated, and so kept in a `ParamsDict`. */
  hasParamsDict: boolean;
  /** Whether a function in a template field is called for its value. */
  callsFields: boolean;
  /** Whether any object with a `resolve` method is asked for its value. */
  resolvesAnyObject: boolean;
  /** Whether a DAG runs daily and catches up unless it says otherwise. */
  isDailyByDefault: boolean;
  tagsAreSet: boolean;
  /** Who must have a start date: each task, a DAG with a schedule, or one that also catches up. */
  needsStartDate: 'task' | 'schedule' | 'catchup';
  /** Whether a second task with an id is passed over, and so is no error. */
  ignoresDuplicates: boolean;
  /** How errors spell the word. */
  dagWord: string;
  /** Which start dates in `default_args` become the DAG's own. */
  adoptsStartDate: 'none' | 'text' | 'any';
  /** Whether a param that JSON cannot hold is an error. */
  wantsJsonParams: boolean;
  /** How a `template_searchpath` of one string is kept. */
  onePath(path: string): Value;
  badKey(key: string): [pythonClass: string, message: string];
  /** For a DAG with a schedule and params that are not valid. */
  requiredParams(dagId: string): [pythonClass: string, message: string];
}

const KEY_RULE = 'has to be made of alphanumeric characters, dashes';
const NEEDS_DEFAULTS = 'is not allowed to define a Schedule';

const AIRFLOW_2: LoadRules = {
  argumentError: 'AirflowException',
  missingArguments: (names) =>
    `missing keyword argument${names.length > 1 ? 's' : ''} ${names
      .toSorted()
      .map((name) => `'${name}'`)
      .join(', ')}`,
  ignoresUnknownArguments: false,
  appliesDefaultsItself: true,
  hasParamsDict: true,
  callsFields: true,
  resolvesAnyObject: false,
  isDailyByDefault: true,
  tagsAreSet: false,
  needsStartDate: 'schedule',
  ignoresDuplicates: false,
  dagWord: 'DAG',
  passesDag: false,
  adoptsStartDate: 'text',
  wantsJsonParams: false,
  onePath: (path) => [path],
  badKey: (key) => ['AirflowException', `The key ${repr(key)} ${KEY_RULE}, dots and underscores exclusively`],
  requiredParams: () => [
    'AirflowException',
    `DAG ${NEEDS_DEFAULTS}, if there are any required params without default values or default values are not valid.`,
  ],
};

const AIRFLOW_1: LoadRules = {
  ...AIRFLOW_2,
  missingArguments: (names) => `Argument [${names.map((name) => `'${name}'`).join(', ')}] is required`,
  ignoresUnknownArguments: true,
  appliesDefaultsItself: false,
  hasParamsDict: false,
  callsFields: false,
  needsStartDate: 'task',
  ignoresDuplicates: true,
  adoptsStartDate: 'none',
  badKey: (key) => ['AirflowException', `The key (${key}) ${KEY_RULE}, dots and underscores exclusively`],
};

const AIRFLOW_3: LoadRules = {
  ...AIRFLOW_2,
  argumentError: 'TypeError',
  resolvesAnyObject: true,
  isDailyByDefault: false,
  tagsAreSet: true,
  needsStartDate: 'catchup',
  wantsJsonParams: true,
  dagWord: 'Dag',
  passesDag: true,
  adoptsStartDate: 'any',
  onePath: (path) => new Tuple([path]),
  badKey: (key) => ['ValueError', `The key ${repr(key)} ${KEY_RULE}, dots, and underscores exclusively`],
  requiredParams: (id) => [
    'ValueError',
    `Dag ${repr(id)} ${NEEDS_DEFAULTS}, as there are required params without default values, or the default values are not valid.`,
  ],
};

export const loadRulesOf = (version: AirflowVersion) =>
  formFor(version, [
    [BEFORE_2, AIRFLOW_1],
    [ONLY_2, AIRFLOW_2],
    [SINCE_3, AIRFLOW_3],
  ]);
