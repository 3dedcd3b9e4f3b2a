import { BEFORE_2, byVersion, SINCE_2 } from '../../airflow/versions/releases';
import type { AirflowVersion } from '../../scenario/scenario';
import { METHOD_EXAMPLES } from './examples-methods';

/** The members of one value. */
interface Owner {
  /** How a template reaches the value. */
  path: string;
  /** The name that stands for `path` in a version that lacks it. */
  standIn?: Partial<Record<AirflowVersion, string>>;
  /** A value of the class, where `path` names a class. */
  instance?: string;
  /** Without this, every member that the engine has. */
  only?: string;
}

export interface SectionPlan {
  /** It starts the anchor of each entry, which links rely on. */
  id: string;
  title: string;
  /** Code stands between backticks. */
  intro: string;
  lists: 'context' | 'globals' | 'filters' | 'tests' | Owner[];
}

const whole = (paths: string) => paths.split(/\s+/).map((path) => ({ path }));

const methodsOf = (path: keyof typeof METHOD_EXAMPLES, instance: string): Owner[] => [
  { path, instance, only: Object.keys(METHOD_EXAMPLES[path]).join(' ') },
];

/** What the engine has for users' Python alone. A template has no way to come by an open file, for one. */
export const OUT_OF_REACH = `json.load time.tzset yaml.load yaml.Loader yaml.CLoader yaml.SafeLoader yaml.CSafeLoader
  yaml.FullLoader yaml.UnsafeLoader`
  .split(/\s+/)
  .map((name) => `macros.${name}`);

export const SECTION_PLANS: SectionPlan[] = [
  {
    id: 'context',
    title: 'Context',
    intro: 'The names that Airflow gives to every template.',
    lists: 'context',
  },
  {
    id: 'object',
    title: 'Objects',
    intro:
      'The most used members of variables, connections, the task and the run. Completion in the playground lists the rest.',
    lists: [
      ...whole('var.value var.json conn'),
      {
        path: 'conn.warehouse',
        only: 'conn_id conn_type host port schema login password extra extra_dejson get_uri',
      },
      { path: 'ti', only: 'xcom_pull xcom_push task_id dag_id try_number map_index start_date' },
      { path: 'dag_run', only: 'conf run_id run_type logical_date execution_date run_after external_trigger' },
      { path: 'dag', only: 'dag_id timezone' },
      { path: 'task', only: 'task_id task_type' },
    ],
  },
  {
    id: 'macro',
    title: 'Macros',
    intro: 'Functions and Python modules that Airflow puts under `macros`.',
    lists: whole(`macros macros.hive macros.datetime macros.json macros.yaml macros.uuid macros.time macros.dateutil
      macros.dateutil.parser macros.dateutil.relativedelta macros.dateutil.tz`),
  },
  {
    id: 'date',
    title: 'Date methods',
    intro:
      '`logical_date`, `execution_date` and the ends of the data interval are pendulum datetimes, and all have these. The dates on `dag_run` and `ti` are plain Python datetimes, which lack `add`, `format`, `in_timezone` and the like.',
    lists: [{ path: 'logical_date', standIn: byVersion([BEFORE_2, 'execution_date'], [SINCE_2, 'logical_date']) }],
  },
  {
    id: 'string',
    title: 'String methods',
    intro:
      "A template can call Python's methods on any text, such as `ds` or a variable. These are the most used, and completion in the playground lists the rest.",
    lists: methodsOf('str', "''"),
  },
  {
    id: 'list',
    title: 'List methods',
    intro: 'One that changes its list gives None, which `{{ }}` would print. Call it in `{% do %}`.',
    lists: methodsOf('list', '[]'),
  },
  {
    id: 'dict',
    title: 'Dict methods',
    intro:
      "`dag_run.conf` and a JSON variable are dicts. A dot finds a method before a key, so write `['items']` for a key that has a method's name.",
    lists: methodsOf('dict', '{}'),
  },
  {
    id: 'filter',
    title: 'Filters',
    intro:
      "A filter follows a `|` and changes the value before it. `ds`, `ts` and their kin are Airflow's; the rest are Jinja's.",
    lists: 'filters',
  },
  {
    id: 'test',
    title: 'Tests',
    intro: 'A test follows `is` and gives True or False. `select`, `reject` and `selectattr` take one by name.',
    lists: 'tests',
  },
  {
    id: 'function',
    title: 'Functions',
    intro: "Jinja's own functions. Python's, such as `len` and `str`, do not exist in a template: use filters.",
    lists: 'globals',
  },
];
