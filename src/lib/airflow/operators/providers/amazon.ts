import type { PackedField } from '../packed';
import { fields, optional, orElse, required, SENSOR_PARAMETERS, unless, type Provider } from './describe';

const AWS_PARAMETERS = 'aws_conn_id region_name verify botocore_config region';

/** As the provider's `aws_template_fields` does: with the connection's fields, in alphabetical order. */
function withConnection(own: PackedField[]): PackedField[] {
  const connection = [
    ...optional('aws_conn_id', "'aws_default'"),
    ...unless('region', optional('region_name')),
    ...optional('verify'),
  ];
  return [...own, ...connection].sort(([a], [b]) => (a < b ? -1 : 1));
}

const BUCKET_FIELDS = [...required('bucket_key'), ...optional('bucket_name')];
const STEP_FIELDS = [
  ...optional('job_flow_id job_flow_name'),
  ...orElse('cluster_states steps', '[]'),
  ...optional('execution_role_arn'),
];
const ATHENA_FIELDS = [
  ...required('query'),
  ...optional('output_location'),
  ...optional('workgroup', "'primary'"),
  ...optional('catalog', "'AwsDataCatalog'"),
];
const GLUE_FIELDS = [
  ...optional('job_name', "'aws_glue_default_job'"),
  ...optional('script_location'),
  ...orElse('script_args', '{}'),
  ...optional('create_job_kwargs s3_bucket iam_role_name iam_role_arn'),
];
const GLUE_RENDERERS = { script_args: 'json', create_job_kwargs: 'json' };

const ecsFields = (isAirflow3: boolean) => [
  ...required('task_definition cluster overrides'),
  ...optional('launch_type', "'EC2'"),
  ...optional('capacity_provider_strategy'),
  ...(isAirflow3 ? optional('volume_configurations') : []),
  ...optional('group placement_constraints placement_strategy platform_version network_configuration tags'),
  ...optional('awslogs_group'),
  ...(isAirflow3 ? optional('awslogs_region') : unless('region_name region', optional('awslogs_region'))),
  ...optional('awslogs_stream_prefix'),
  ...fields('awslogs_fetch_interval', { unset: null }),
  ...(isAirflow3 ? optional('container_name') : []),
  ...optional('propagate_tags'),
  ...optional('reattach', 'False'),
  ...optional('number_logs_exception', '10'),
  ...optional('wait_for_completion', 'True'),
  ...optional('deferrable', 'False'),
];

export const AMAZON: Provider[] = [
  {
    name: 'S3KeySensor',
    module: 'amazon.aws.sensors.s3',
    forwardedAs: { S3KeySensor: 'airflow.sensors.s3_key_sensor' },
    fields: BUCKET_FIELDS,
    parameters: `bucket_key! bucket_name wildcard_match check_fn aws_conn_id verify deferrable use_regex metadata_keys
      ${SENSOR_PARAMETERS}`,
    airflow3: { commit: '2d5d7ca831', fields: withConnection(BUCKET_FIELDS) },
  },
  {
    name: 'EmrAddStepsOperator',
    module: 'amazon.aws.operators.emr',
    fields: STEP_FIELDS,
    renderers: { steps: 'json' },
    extensions: ['.json'],
    parameters: `job_flow_id job_flow_name cluster_states aws_conn_id steps wait_for_completion waiter_delay
      waiter_max_attempts execution_role_arn deferrable`,
    airflow3: { commit: '01cd0d0a4a', fields: withConnection(STEP_FIELDS) },
  },
  {
    name: 'EmrCreateJobFlowOperator',
    module: 'amazon.aws.operators.emr',
    fields: [
      ...orElse('job_flow_overrides', '{}'),
      ...unless('waiter_check_interval_seconds', orElse('waiter_delay', '60')),
      ...unless('waiter_countdown', orElse('waiter_max_attempts', '60')),
    ],
    renderers: { job_flow_overrides: 'json' },
    extensions: ['.json'],
    parameters: `aws_conn_id emr_conn_id job_flow_overrides region_name wait_for_completion waiter_max_attempts
      waiter_delay waiter_countdown waiter_check_interval_seconds deferrable`,
    airflow3: {
      commit: '01cd0d0a4a',
      fields: withConnection([
        ...orElse('job_flow_overrides', '{}'),
        ...orElse('waiter_delay waiter_max_attempts', '60'),
      ]),
    },
  },
  {
    name: 'AthenaOperator',
    module: 'amazon.aws.operators.athena',
    forwardedAs: { AWSAthenaOperator: 'airflow.contrib.operators.aws_athena_operator' },
    fields: withConnection([...ATHENA_FIELDS, ...required('database')]),
    renderers: { query: 'sql' },
    extensions: ['.sql'],
    parameters: `query! database! output_location client_request_token workgroup query_execution_context
      result_configuration sleep_time max_polling_attempts log_query deferrable catalog ${AWS_PARAMETERS}`,
    airflow3: { commit: '009e9c49e1', fields: withConnection([...ATHENA_FIELDS, ...optional('database')]) },
  },
  {
    name: 'GlueJobOperator',
    module: 'amazon.aws.operators.glue',
    fields: GLUE_FIELDS,
    renderers: GLUE_RENDERERS,
    parameters: `job_name job_desc script_location concurrent_run_limit script_args retry_limit num_of_dpus aws_conn_id
      region_name s3_bucket iam_role_name iam_role_arn create_job_kwargs run_job_kwargs wait_for_completion deferrable
      verbose replace_script_file update_config job_poll_interval stop_job_run_on_kill`,
    airflow3: {
      commit: '05da75b654',
      fields: withConnection([...GLUE_FIELDS, ...orElse('run_job_kwargs', '{}')]),
      renderers: { ...GLUE_RENDERERS, run_job_kwargs: 'json' },
    },
  },
  {
    name: 'EcsRunTaskOperator',
    module: 'amazon.aws.operators.ecs',
    forwardedAs: {
      EcsRunTaskOperator: 'airflow.contrib.operators.ecs_operator',
      EcsOperator: 'airflow.contrib.operators.ecs_operator',
    },
    fields: ecsFields(false),
    renderers: { overrides: 'json', network_configuration: 'json', tags: 'json' },
    parameters: `task_definition! cluster! overrides! launch_type capacity_provider_strategy group placement_constraints
      placement_strategy platform_version network_configuration tags awslogs_group awslogs_region awslogs_stream_prefix
      awslogs_fetch_interval propagate_tags quota_retry reattach number_logs_exception wait_for_completion waiter_delay
      waiter_max_attempts deferrable ${AWS_PARAMETERS}`,
    airflow3: { commit: '1408352ebc', fields: ecsFields(true) },
  },
];
