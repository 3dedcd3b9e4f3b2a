import { optional, orElse, required, SENSOR_PARAMETERS, type Provider } from './describe';

const KEEP_ALIVE = 'tcp_keep_alive tcp_keep_alive_idle tcp_keep_alive_count tcp_keep_alive_interval';
const REQUEST = {
  module: 'http.operators.http',
  fields: [...optional('endpoint'), ...orElse('data headers', '{}')],
  renderers: { headers: 'json', data: 'py' },
  parameters: `endpoint method data headers pagination_function response_check response_filter extra_options
    http_conn_id log_response auth_type ${KEEP_ALIVE} deferrable retry_args`,
};

export const WEB: Provider[] = [
  { name: 'HttpOperator', ...REQUEST, airflow3: { commit: '0388b45456' } },
  { name: 'SimpleHttpOperator', ...REQUEST, forwardedAs: { SimpleHttpOperator: 'airflow.operators.http_operator' } },
  {
    name: 'HttpSensor',
    module: 'http.sensors.http',
    forwardedAs: { HttpSensor: 'airflow.sensors.http_sensor' },
    fields: [...required('endpoint'), ...orElse('request_params headers', '{}')],
    parameters: `endpoint! http_conn_id method request_params headers response_error_codes_allowlist response_check
      extra_options ${KEEP_ALIVE} deferrable ${SENSOR_PARAMETERS}`,
    airflow3: { commit: '0120e087a9' },
  },
  {
    name: 'SlackWebhookOperator',
    module: 'slack.operators.slack_webhook',
    forwardedAs: { SlackWebhookOperator: 'airflow.contrib.operators.slack_webhook_operator' },
    fields: [...optional('message', "''"), ...optional('attachments blocks channel username proxy')],
    parameters: `slack_webhook_conn_id! message attachments blocks channel username icon_emoji icon_url proxy timeout
      retry_handlers`,
    airflow3: { commit: '1f8374280b' },
  },
];
