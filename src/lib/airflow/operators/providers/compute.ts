import { converted, fields, optional, orElse, required, unless, type Provider } from './describe';

const DOCKER_FIELDS = [
  ...required('image'),
  ...optional('command'),
  ...orElse('environment', '{}'),
  ...optional('env_file container_name'),
];

// The operator's own rendering reaches only Kubernetes objects, which is what the converted fields hold.
const POD_FIELDS = [
  ...orElse('cmds', '[]'),
  ...orElse('annotations', '{}'),
  ...orElse('arguments', '[]'),
  ...converted('env_vars', '[]'),
  ...orElse('labels', '{}'),
  ...optional('config_file pod_template_file pod_template_dict namespace container_resources'),
  ...converted('volumes volume_mounts', '[]'),
  ...optional('cluster_context'),
  ...unless('configmaps', orElse('env_from', '[]')),
];

const SPARK_FIELDS = [
  ...optional('application', "''"),
  ...optional('conf files py_files jars driver_class_path packages exclude_packages keytab principal proxy_user'),
  ...optional('name', "'arrow-spark'"),
  ...optional('application_args env_vars'),
];

/** The constructor merges these arguments into `json`, and so they are rendered too. */
const databricksFields = (merged: string) => [
  ...fields('json', { keeps: '', changedBy: merged.split(/\s+/) }),
  ...optional('databricks_conn_id', "'databricks_default'"),
];
const DATABRICKS_PARAMETERS = `json databricks_conn_id polling_period_seconds databricks_retry_limit
  databricks_retry_delay databricks_retry_args do_xcom_push wait_for_termination deferrable`;
const SUBMITTED = `tasks spark_jar_task notebook_task spark_python_task spark_submit_task pipeline_task dbt_task
  new_cluster existing_cluster_id libraries run_name timeout_seconds idempotency_token access_control_list git_source`;
const RUN_NOW = `job_id job_name notebook_params python_params jar_params spark_submit_params python_named_params
  idempotency_token`;

export const COMPUTE: Provider[] = [
  {
    name: 'DockerOperator',
    module: 'docker.operators.docker',
    forwardedAs: { DockerOperator: 'airflow.operators.docker_operator' },
    fields: DOCKER_FIELDS,
    renderers: { env_file: 'yaml' },
    extensions: ['.sh', '.bash', '.env'],
    parameters: `image! api_version command container_name cpus docker_url environment private_environment env_file
      force_pull mem_limit host_tmp_dir network_mode tls_ca_cert tls_client_cert tls_client_key tls_verify tls_hostname
      tls_ssl_version mount_tmp_dir tmp_dir user mounts entrypoint working_dir xcom_all docker_conn_id dns dns_search
      auto_remove shm_size tty hostname privileged cap_add extra_hosts retrieve_output retrieve_output_path timeout
      device_requests log_opts_max_size log_opts_max_file ipc_mode skip_on_exit_code port_bindings ulimits
      skip_exit_code`,
    airflow3: { commit: '006470dd5a', fields: [...DOCKER_FIELDS, ...converted('mounts', '[]')] },
  },
  {
    name: 'KubernetesPodOperator',
    module: 'cncf.kubernetes.operators.pod',
    forwardedAs: {
      KubernetesPodOperator: `airflow.providers.cncf.kubernetes.operators.kubernetes_pod
        airflow.contrib.operators.kubernetes_pod_operator`,
    },
    fields: [...optional('image'), ...POD_FIELDS],
    renderers: { env_vars: 'py' },
    parameters: `kubernetes_conn_id namespace image name random_name_suffix cmds arguments ports volume_mounts volumes
      env_vars env_from secrets in_cluster cluster_context labels reattach_on_restart startup_timeout_seconds
      startup_check_interval_seconds get_logs container_logs image_pull_policy annotations container_resources affinity
      config_file node_selector image_pull_secrets service_account_name hostnetwork host_aliases tolerations
      security_context container_security_context dnspolicy dns_config hostname subdomain schedulername full_pod_spec
      init_containers log_events_on_failure do_xcom_push pod_template_file pod_template_dict priority_class_name
      pod_runtime_info_envs termination_grace_period configmaps skip_on_exit_code base_container_name deferrable
      poll_interval log_pod_spec_on_failure on_finish_action is_delete_operator_pod termination_message_policy
      active_deadline_seconds callbacks progress_callback logging_interval`,
    airflow3: {
      commit: '00820978bf',
      fields: [
        ...optional('image name hostname'),
        ...POD_FIELDS,
        ...orElse('node_selector', '{}'),
        ...optional('kubernetes_conn_id', "'kubernetes_default'"),
        ...orElse('base_container_name', "'base'"),
        ...optional('trigger_kwargs'),
      ],
    },
  },
  {
    name: 'SSHOperator',
    module: 'ssh.operators.ssh',
    forwardedAs: { SSHOperator: 'airflow.contrib.operators.ssh_operator' },
    fields: optional('command environment remote_host'),
    renderers: { command: 'bash', environment: 'python' },
    extensions: ['.sh', '.bash', '.csh', '.zsh', '.dash', '.ksh'],
    parameters: `ssh_hook ssh_conn_id remote_host command conn_timeout cmd_timeout environment get_pty banner_timeout
      skip_on_exit_code`,
    airflow3: { commit: '0445e8afe3' },
  },
  {
    name: 'SparkSubmitOperator',
    module: 'apache.spark.operators.spark_submit',
    forwardedAs: { SparkSubmitOperator: 'airflow.contrib.operators.spark_submit_operator' },
    fields: [...SPARK_FIELDS, ...optional('properties_file')],
    parameters: `application conf conn_id files py_files archives driver_class_path jars java_class packages
      exclude_packages repositories total_executor_cores executor_cores executor_memory driver_memory keytab principal
      proxy_user name num_executors status_poll_interval application_args env_vars verbose spark_binary properties_file
      yarn_queue deploy_mode use_krb5ccache`,
    airflow3: { commit: '04b24be28d', fields: [...SPARK_FIELDS, ...optional('post_submit_commands properties_file')] },
  },
  {
    name: 'DatabricksSubmitRunOperator',
    module: 'databricks.operators.databricks',
    forwardedAs: { DatabricksSubmitRunOperator: 'airflow.contrib.operators.databricks_operator' },
    fields: databricksFields(`${SUBMITTED} task_id`),
    extensions: ['.json-tpl'],
    parameters: `${SUBMITTED} ${DATABRICKS_PARAMETERS}`,
    airflow3: { commit: '015b96e3b9', fields: databricksFields(`${SUBMITTED} environments task_id`) },
  },
  {
    name: 'DatabricksRunNowOperator',
    module: 'databricks.operators.databricks',
    forwardedAs: { DatabricksRunNowOperator: 'airflow.contrib.operators.databricks_operator' },
    fields: databricksFields(RUN_NOW),
    extensions: ['.json-tpl'],
    parameters: `${RUN_NOW} ${DATABRICKS_PARAMETERS} repair_run databricks_repair_reason_new_settings
      cancel_previous_runs`,
    airflow3: { commit: '015b96e3b9', fields: databricksFields(`${RUN_NOW} job_parameters dbt_commands`) },
  },
];
