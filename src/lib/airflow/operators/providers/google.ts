import { fields, optional, required, SENSOR_PARAMETERS, type Provider } from './describe';

const ALL_BUT_NONE = 'str list tuple dict int empty';
const CONNECTION = optional('gcp_conn_id', "'google_cloud_default'");

// Given as text, it may name a file that the operator opens itself.
const JOB_FIELDS = [...fields('configuration', { keeps: 'list tuple dict int none empty' }), ...optional('job_id')];
const CLUSTER_FIELDS = [...optional('project_id'), ...required('region job')];

export const GOOGLE: Provider[] = [
  {
    name: 'BigQueryInsertJobOperator',
    module: 'google.cloud.operators.bigquery',
    fields: [...JOB_FIELDS, ...optional('impersonation_chain project_id')],
    renderers: { configuration: 'json' },
    extensions: ['.json', '.sql'],
    parameters: `configuration! project_id location job_id force_rerun reattach_states gcp_conn_id impersonation_chain
      cancel_on_kill result_retry result_timeout deferrable poll_interval`,
    airflow3: {
      commit: '00820978bf',
      fields: [...JOB_FIELDS, ...CONNECTION, ...optional('impersonation_chain project_id')],
    },
  },
  {
    name: 'GCSToBigQueryOperator',
    module: 'google.cloud.transfers.gcs_to_bigquery',
    forwardedAs: {
      GCSToBigQueryOperator: 'airflow.contrib.operators.gcs_to_bq',
      GoogleCloudStorageToBigQueryOperator: 'airflow.contrib.operators.gcs_to_bq',
    },
    fields: [
      ...required('bucket source_objects'),
      ...optional('schema_object'),
      ...fields('schema_object_bucket', { keeps: ALL_BUT_NONE, changedBy: ['bucket'] }),
      ...required('destination_project_dataset_table'),
      ...optional('impersonation_chain'),
      ...fields('src_fmt_configs', { unset: '{}', keeps: ALL_BUT_NONE }),
    ],
    extensions: ['.sql'],
    parameters: `bucket! source_objects! destination_project_dataset_table! schema_fields schema_object
      schema_object_bucket source_format compression create_disposition skip_leading_rows write_disposition
      field_delimiter max_bad_records quote_character ignore_unknown_values allow_quoted_newlines allow_jagged_rows
      encoding max_id_key gcp_conn_id schema_update_options src_fmt_configs external_table time_partitioning
      cluster_fields autodetect encryption_configuration location impersonation_chain labels description deferrable
      result_retry result_timeout cancel_on_kill job_id force_rerun reattach_states project_id`,
    airflow3: { commit: '0287e01fed' },
  },
  {
    name: 'GCSObjectExistenceSensor',
    module: 'google.cloud.sensors.gcs',
    forwardedAs: {
      GCSObjectExistenceSensor: 'airflow.contrib.sensors.gcs_sensor',
      GoogleCloudStorageObjectSensor: 'airflow.contrib.sensors.gcs_sensor',
    },
    fields: [...required('bucket object'), ...optional('impersonation_chain')],
    parameters: `bucket! object! use_glob google_cloud_conn_id impersonation_chain retry deferrable
      ${SENSOR_PARAMETERS}`,
    airflow3: { commit: '319b2bef95' },
  },
  {
    name: 'DataprocSubmitJobOperator',
    module: 'google.cloud.operators.dataproc',
    fields: [...CLUSTER_FIELDS, ...optional('impersonation_chain request_id')],
    renderers: { job: 'json' },
    parameters: `job! region! project_id request_id retry timeout metadata gcp_conn_id impersonation_chain asynchronous
      deferrable polling_interval_seconds cancel_on_kill wait_timeout`,
    airflow3: {
      commit: '006080e9db',
      fields: [...CLUSTER_FIELDS, ...CONNECTION, ...optional('impersonation_chain request_id')],
    },
  },
];
