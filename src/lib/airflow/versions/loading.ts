import { Tuple } from '../../python/builtins/tuple';
import { repr } from '../../python/repr';
import type { Value } from '../../python/value';
import type { ArgumentType, ArgumentTypes } from '../load/argument-types';
import { BEFORE_2, byVersion, ONLY_2, SINCE_3 } from './releases';

/** What differs between versions in how a DAG file is read. */
export interface LoadRules {
  /** The error class for arguments that an operator refuses. */
  argumentError: string;
  missingArguments(names: string[]): string;
  /** Whether an operator only warns of arguments that it does not know. */
  ignoresUnknownArguments: boolean;
  /** Whether every operator's constructor takes `default_args`, or only those with `@apply_defaults`. */
  appliesDefaultsItself: boolean;
  /** Whether BaseOperator's constructor calls that of the next class, which may be a mixin of the user's. */
  initializesMixins: boolean;
  /** Whether BaseOperator derives from LoggingMixin, whose constructor calls no other. */
  hasLoggingMixin: boolean;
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
  /** The error class for values that a constructor refuses. */
  valueError: string;
  /** Whether operators and DAGs check and convert the types of their arguments. */
  checksArguments: boolean;
  /** Whether `priority_weight` has an error of its own. */
  checksPriorityFirst: boolean;
  /** Whether DAG is a class of the attrs package, whose validators word their own errors. */
  validatesWithAttrs: boolean;
  /** Whether a DAG copies its `default_args` at every depth, and not only the dict itself. */
  copiesDefaultsDeeply: boolean;
  taskArgumentTypes: ArgumentTypes;
  dagArgumentTypes: ArgumentTypes;
  /** What `retries=None` becomes. */
  noRetries: Value;
  triggerRules: string[];
  renamedTriggerRules: Record<string, string>;
  /** The names that `@task` takes for the context's, besides those that templates have. */
  otherContextKeys: string[];
  /** The error's class, and how it lists the rules. */
  badTriggerRule(rules: string[]): [pythonClass: string, known: string];
  badWeightRule(rule: string, task: string): [pythonClass: string, message: string];
  notAMapping(argument: string, typeOfParams: string): string;
  /** The error classes for an edge between two DAGs, between tasks without one, and to what is no task. */
  edgeErrors: { twoDags: string; noDag: string; noTask: string };
  missingTaskId: [pythonClass: string, message: string];
  cycle(dagId: string, from: string, to: string): string;
  badKey(key: string): [pythonClass: string, message: string];
  /** For a DAG with a schedule and params that are not valid. */
  requiredParams(dagId: string): [pythonClass: string, message: string];
}

const KEY_RULE = 'has to be made of alphanumeric characters, dashes';
const NEEDS_DEFAULTS = 'is not allowed to define a Schedule';

const SHARED_TRIGGER_RULES = [
  'all_success',
  'all_failed',
  'all_done',
  'one_success',
  'one_failed',
  'none_failed',
  'none_skipped',
];
const OLD_TRIGGER_RULES = ['none_failed_or_skipped', 'dummy'];

/** Python prints a set in an order that changes with each process, so any is as right as another. */
const setText = (items: string[]) => `{${items.map(repr).join(', ')}}`;

const taskArgumentTypes = (email: ArgumentType): ArgumentTypes => [
  ['email', email],
  ['email_on_retry email_on_failure retry_exponential_backoff depends_on_past ignore_first_depends_on_past', 'bool'],
  ['wait_for_past_depends_before_skipping wait_for_downstream', 'bool'],
  ['priority_weight', 'int'],
  ['queue pool', 'str'],
  ['pool_slots', 'int'],
  ['run_as_user map_index_template', 'str'],
  ['max_active_tis_per_dag max_active_tis_per_dagrun', 'int'],
  ['executor', 'str'],
  ['do_xcom_push multiple_outputs', 'bool'],
  ['doc doc_md doc_json doc_yaml doc_rst task_display_name', 'str'],
  ['allow_nested_operators', 'bool'],
];

const SHARED_DAG_TYPES: ArgumentTypes = [
  ['description', 'str'],
  ['max_active_tasks max_active_runs max_consecutive_failed_dag_runs', 'int'],
  ['dagrun_timeout', 'datetime.timedelta'],
  ['dag_display_name', 'str'],
];

const AIRFLOW_2: LoadRules = {
  valueError: 'AirflowException',
  cycle: (dagId, from) => `Cycle detected in DAG: ${dagId}. Faulty task: ${from}`,
  missingTaskId: ['TypeError', "BaseOperator.__init__() missing 1 required positional argument: 'task_id'"],
  checksArguments: true,
  checksPriorityFirst: true,
  validatesWithAttrs: false,
  copiesDefaultsDeeply: true,
  taskArgumentTypes: taskArgumentTypes('collections.abc.Iterable'),
  dagArgumentTypes: [
    ...SHARED_DAG_TYPES,
    ['catchup is_paused_upon_creation render_template_as_native_obj auto_register fail_stop', 'bool'],
    ['doc_md', 'str'],
    ['tags', 'list'],
  ],
  noRetries: null,
  triggerRules: [
    ...SHARED_TRIGGER_RULES,
    ...OLD_TRIGGER_RULES,
    'all_done_setup_success',
    'one_done',
    'always',
    'none_failed_min_one_success',
    'all_skipped',
  ],
  renamedTriggerRules: { dummy: 'always', none_failed_or_skipped: 'none_failed_min_one_success' },
  otherContextKeys: ['exception', 'reason', 'templates_dict', 'try_number'],
  badTriggerRule: (rules) => [
    'AirflowException',
    `{${rules.map((rule) => `<TriggerRule.${rule.toUpperCase()}: '${rule}'>`).join(', ')}}`,
  ],
  badWeightRule: (rule) => ['AirflowException', `Unknown priority strategy ${rule}`],
  notAMapping: (argument) => `${argument} must be a mapping`,
  edgeErrors: { twoDags: 'AirflowException', noDag: 'AirflowException', noTask: 'AttributeError' },
  argumentError: 'AirflowException',
  missingArguments: (names) =>
    `missing keyword argument${names.length > 1 ? 's' : ''} ${names
      .toSorted()
      .map((name) => `'${name}'`)
      .join(', ')}`,
  ignoresUnknownArguments: false,
  appliesDefaultsItself: true,
  initializesMixins: true,
  hasLoggingMixin: true,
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
  checksArguments: false,
  cycle: (_, from, to) => `Cycle detected in DAG. Faulty task: ${from} to ${to}`,
  missingTaskId: ['AirflowException', "Argument ['task_id'] is required"],
  checksPriorityFirst: false,
  taskArgumentTypes: [],
  triggerRules: [...SHARED_TRIGGER_RULES, ...OLD_TRIGGER_RULES],
  renamedTriggerRules: {},
  badTriggerRule: (rules) => ['AirflowException', setText(rules)],
  badWeightRule: (rule, task) => [
    'AirflowException',
    `The weight_rule must be one of <bound method WeightRule.all_weight_rules of <class 'airflow.utils.weight_rule.WeightRule'>>,'${task}'; received '${rule}'.`,
  ],
  edgeErrors: { ...AIRFLOW_2.edgeErrors, noTask: 'AirflowException' },
  missingArguments: (names) => `Argument [${names.map((name) => `'${name}'`).join(', ')}] is required`,
  ignoresUnknownArguments: true,
  appliesDefaultsItself: false,
  initializesMixins: false,
  hasParamsDict: false,
  callsFields: false,
  needsStartDate: 'task',
  ignoresDuplicates: true,
  adoptsStartDate: 'none',
  badKey: (key) => ['AirflowException', `The key (${key}) ${KEY_RULE}, dots and underscores exclusively`],
};

const AIRFLOW_3: LoadRules = {
  ...AIRFLOW_2,
  valueError: 'ValueError',
  cycle: (dagId, from) => `Cycle detected in Dag: ${dagId}. Faulty task: ${from}`,
  missingTaskId: ['TypeError', "BaseOperator.__init__() missing 1 required keyword-only argument: 'task_id'"],
  checksPriorityFirst: false,
  validatesWithAttrs: true,
  hasLoggingMixin: false,
  copiesDefaultsDeeply: false,
  taskArgumentTypes: taskArgumentTypes('collections.abc.Sequence'),
  dagArgumentTypes: SHARED_DAG_TYPES,
  noRetries: 0n,
  triggerRules: [
    'all_success',
    'all_failed',
    'all_done',
    'all_done_min_one_success',
    'all_done_setup_success',
    'one_success',
    'one_failed',
    'one_done',
    'none_failed',
    'none_skipped',
    'always',
    'none_failed_min_one_success',
    'all_skipped',
  ],
  otherContextKeys: [...AIRFLOW_2.otherContextKeys, 'expanded_ti_count', 'start_date', 'test_mode'],
  badTriggerRule: (rules) => ['ValueError', repr(rules)],
  badWeightRule: (rule) => ['ValueError', `Unknown priority strategy ${rule}`],
  // It names the type of params for default_args too.
  notAMapping: (argument, typeOfParams) => `${argument} must be a mapping, got <class '${typeOfParams}'>`,
  edgeErrors: { twoDags: 'RuntimeError', noDag: 'ValueError', noTask: 'AttributeError' },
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

export const LOAD_RULES = byVersion([BEFORE_2, AIRFLOW_1], [ONLY_2, AIRFLOW_2], [SINCE_3, AIRFLOW_3]);
