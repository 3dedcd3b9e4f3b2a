// What Airflow 3 took away from DAG files, apart from operators, whose replacements are recorded.

export interface Removal {
  /** The keyword, or the dotted path, that takes its place. */
  successor?: string;
  /** Whether leaving it out changes nothing that a task does. */
  isNeedless?: boolean;
  remark?: string;
}

const table = (entries: Record<string, Removal>) => new Map(Object.entries(entries));
const needless = (remark: string): Removal => ({ isNeedless: true, remark });

export const DAG_ARGUMENTS = table({
  schedule_interval: { successor: 'schedule' },
  timetable: { successor: 'schedule' },
  concurrency: { successor: 'max_active_tasks' },
  fail_stop: { successor: 'fail_fast' },
  default_view: needless('The new web page has no such setting.'),
  orientation: needless('The new web page has no such setting.'),
  full_filepath: needless('Airflow works it out.'),
});

const CONNECTION_IDS = ['postgres', 'mysql', 'mssql', 'sqlite', 'snowflake', 'oracle', 'jdbc', 'trino', 'vertica'];

export const TASK_ARGUMENTS = table({
  provide_context: needless('The callable gets the context whenever it has parameters for it.'),
  task_concurrency: { successor: 'max_active_tis_per_dag' },
  xcom_push: { successor: 'do_xcom_push' },
  execution_date: { successor: 'logical_date' },
  use_task_execution_day: { successor: 'use_task_logical_date' },
  use_task_execution_date: { successor: 'use_task_logical_date' },
  ...Object.fromEntries(CONNECTION_IDS.map((database) => [`${database}_conn_id`, { successor: 'conn_id' }])),
});

const SUBDAGS = { remark: 'Put its tasks in a `TaskGroup`, from `airflow.sdk`.' };

export const IMPORTS = table({
  'airflow.utils.dates.days_ago': {
    remark:
      '`pendulum.today("UTC").add(days=-n)` gives the same date. For a `start_date`, a fixed one such as `pendulum.datetime(2024, 1, 1, tz="UTC")` is safer.',
  },
  'airflow.utils.decorators.apply_defaults': {
    remark: 'Delete the import and the decorator: every operator now applies `default_args` itself.',
  },
  'airflow.utils.helpers.chain': { successor: 'airflow.sdk.chain' },
  'airflow.utils.helpers.cross_downstream': { successor: 'airflow.sdk.cross_downstream' },
  'airflow.utils.template.literal': { successor: 'airflow.sdk.literal' },
  'airflow.utils.weekday.WeekDay': { successor: 'airflow.providers.standard.utils.weekday.WeekDay' },
  'airflow.operators.python.task': { successor: 'airflow.sdk.task' },
  'airflow.hooks.base_hook.BaseHook': { successor: 'airflow.sdk.BaseHook' },
  'airflow.hooks.S3_hook.S3Hook': { successor: 'airflow.providers.amazon.aws.hooks.s3.S3Hook' },
  'airflow.hooks.http_hook.HttpHook': { successor: 'airflow.providers.http.hooks.http.HttpHook' },
  'airflow.hooks.mysql_hook.MySqlHook': { successor: 'airflow.providers.mysql.hooks.mysql.MySqlHook' },
  'airflow.hooks.postgres_hook.PostgresHook': { successor: 'airflow.providers.postgres.hooks.postgres.PostgresHook' },
  'airflow.kubernetes.secret.Secret': { successor: 'airflow.providers.cncf.kubernetes.secret.Secret' },
  'airflow.operators.subdag.SubDagOperator': SUBDAGS,
  'airflow.operators.subdag_operator.SubDagOperator': SUBDAGS,
});

export const RUFF = "Ruff's AIR rules list Airflow 3's other changes to Python: `ruff check --preview --select AIR3`.";
