import { converted, fields, optional, orElse, required, SENSOR_PARAMETERS, unless, type Provider } from './describe';

// Given as text, `parameters` is parsed as a Python literal before anything is rendered.
const QUERY_FIELDS = [
  ...required('sql'),
  ...fields('parameters', { unset: 'None', keeps: 'list tuple dict int none' }),
];
const QUERY = {
  renderers: { sql: 'sql', parameters: 'json' },
  extensions: ['.sql', '.json'],
};
const QUERY_PARAMETERS = `sql! autocommit parameters handler conn_id database split_statements return_last
  show_return_value_in_logs hook_params retry_on_failure`;

/** The operators for one database move `database` and their like into `hook_params`. */
const connectionFields = (kind: string, hookArguments: string) => [
  ...fields('conn_id', { argument: `${kind}_conn_id`, unset: `'${kind}_default'` }),
  ...converted('database', 'None'),
  ...unless(`database ${hookArguments}`, orElse('hook_params', '{}')),
];

const SNOWFLAKE_SESSION = 'warehouse role schema authenticator session_parameters';
const SNOWFLAKE_FIELDS = [...QUERY_FIELDS, ...connectionFields('snowflake', SNOWFLAKE_SESSION)];

export const DATABASES: Provider[] = [
  {
    name: 'SQLExecuteQueryOperator',
    module: 'common.sql.operators.sql',
    ...QUERY,
    fields: [...QUERY_FIELDS, ...optional('conn_id database'), ...orElse('hook_params', '{}')],
    parameters: QUERY_PARAMETERS,
  },
  {
    name: 'SqlSensor',
    module: 'common.sql.sensors.sql',
    forwardedAs: { SqlSensor: 'airflow.sensors.sql airflow.sensors.sql_sensor' },
    fields: [...required('sql'), ...optional('hook_params parameters')],
    extensions: ['.hql', '.sql'],
    parameters: `conn_id! sql! parameters success failure fail_on_empty hook_params ${SENSOR_PARAMETERS}`,
  },
  {
    name: 'PostgresOperator',
    module: 'postgres.operators.postgres',
    forwardedAs: { PostgresOperator: 'airflow.operators.postgres_operator' },
    ...QUERY,
    fields: [...QUERY_FIELDS, ...connectionFields('postgres', 'runtime_parameters')],
    renderers: { ...QUERY.renderers, sql: 'postgresql' },
    parameters: `postgres_conn_id runtime_parameters ${QUERY_PARAMETERS}`,
  },
  {
    name: 'MySqlOperator',
    module: 'mysql.operators.mysql',
    forwardedAs: { MySqlOperator: 'airflow.operators.mysql_operator' },
    ...QUERY,
    fields: QUERY_FIELDS,
    renderers: { ...QUERY.renderers, sql: 'mysql' },
    parameters: `mysql_conn_id ${QUERY_PARAMETERS}`,
  },
  {
    name: 'SnowflakeOperator',
    module: 'snowflake.operators.snowflake',
    forwardedAs: { SnowflakeOperator: 'airflow.contrib.operators.snowflake_operator' },
    fields: required('sql'),
    renderers: { sql: 'sql' },
    extensions: ['.sql'],
    parameters: `snowflake_conn_id ${SNOWFLAKE_SESSION} ${QUERY_PARAMETERS}`,
  },
  {
    name: 'SnowflakeSqlApiOperator',
    module: 'snowflake.operators.snowflake',
    ...QUERY,
    fields: SNOWFLAKE_FIELDS,
    parameters: `snowflake_conn_id ${SNOWFLAKE_SESSION} poll_interval statement_count token_life_time
      token_renewal_delta bindings deferrable ${QUERY_PARAMETERS}`,
    airflow3: {
      commit: '092191c08e',
      fields: [...SNOWFLAKE_FIELDS, ...optional('snowflake_conn_id', "'snowflake_default'")],
    },
  },
  {
    name: 'HiveOperator',
    module: 'apache.hive.operators.hive',
    forwardedAs: { HiveOperator: 'airflow.operators.hive_operator' },
    fields: [
      ...required('hql'),
      ...optional('schema', "'default'"),
      ...optional('hive_cli_conn_id', "'hive_cli_default'"),
      ...optional('mapred_queue'),
      ...orElse('hiveconfs', '{}'),
      ...optional('mapred_job_name mapred_queue_priority proxy_user'),
    ],
    renderers: { hql: 'hql' },
    extensions: ['.hql', '.sql'],
    parameters: `hql! hive_cli_conn_id schema hiveconfs hiveconf_jinja_translate script_begin_tag mapred_queue
      mapred_queue_priority mapred_job_name hive_cli_params auth proxy_user`,
    ownRendering: 'hiveconf_jinja_translate script_begin_tag',
    airflow3: { commit: '0377fd7c1b' },
  },
];
