/** A name that holds one of these words is masked by Airflow 2.10. */
export const MASKED_BY_AIRFLOW_2 = [
  'access_token',
  'api_key',
  'apikey',
  'authorization',
  'keyfile_dict',
  'passphrase',
  'passwd',
  'password',
  'private_key',
  'secret',
  'service_account',
  'token',
];
export const MASKED_BY_AIRFLOW_3 = [...MASKED_BY_AIRFLOW_2, 'access_key', 'connection_string', 'proxies', 'proxy'];

const SENSITIVE = new RegExp(
  [...MASKED_BY_AIRFLOW_3, 'pass', 'pwd', 'credential', 'webhook'].join('|').replaceAll('_', ''),
);
const ORDINARY_WORDS = /passenger|bypass|compass|passthrough/g;

/** The stricter rule for what may leave the tab. `X-Api-Key` and `apiKey` count as `api_key` does. */
export function isSensitiveName(name: string): boolean {
  return SENSITIVE.test(
    name
      .toLowerCase()
      .replace(ORDINARY_WORDS, '#')
      .replace(/[-_. ]/g, ''),
  );
}

/** The name if it is sensitive, and not so long that it must be prose. */
export const sensitive = (name: string) => (name.length <= 250 && isSensitiveName(name) ? name : undefined);
