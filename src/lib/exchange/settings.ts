/** The settings that shape a render, and can neither hold a secret, run a program nor point at a real database. */
export const HARMLESS_SETTINGS: ReadonlySet<string> = new Set([
  'core.dag_run_conf_overrides_params',
  'core.hide_sensitive_var_conn_fields',
  'core.sensitive_var_conn_names',
  'scheduler.create_cron_data_intervals',
  'webserver.base_url',
  'webserver.instance_name',
  'webserver.rbac',
]);
