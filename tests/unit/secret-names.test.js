import { expect, test } from 'vitest';
import { secretParts, withoutSecretParts } from '../../src/lib/scenario/connection-secrets';
import { isSecretName } from '../../src/lib/scenario/sensitive-names';

const SECRET = `db_password apiKey ENCRYPTION_KEY openai_key PGPASSWORD X-Api-Key DB_PW smtp_pass clientSecret token
  AWS_SECRET_ACCESS_KEY API_KEY_OPENAI password_prod github_token_2 slack_webhook_url keyfile_dict SECRET_KEY_BASE
  extra__google_cloud_platform__keyfile_dict AIRFLOW__CORE__FERNET_KEY private_key_content Authorization`;
const ORDINARY = `token_count secret_name webhook_conn_id max_tokens top_assets passenger_count compass tokenizer s3_key
  primary_key first_pass pass_value password_min_length token_url next_page_token use_password private_key_path author
  service_account proxy_user aws_access_key_id public_key token_transfers bypass`;

test.each(SECRET.split(/\s+/))('%s names a secret', (name) => expect(isSecretName(name)).toBe(true));
test.each(ORDINARY.split(/\s+/))('%s does not', (name) => expect(isSecretName(name)).toBe(false));

test.each([
  ['postgres://u:p@ss/w@h:5432/db?sslmode=require&api_key=k', 'postgres://u:@h:5432/db?sslmode=require&api_key='],
  ['http://h:80/x?email=a@b.c', 'http://h:80/x?email=a@b.c'],
  ['smtp://u:p@h?from=a@b.c', 'smtp://u:@h?from=a@b.c'],
  ['aws://?__extra__=%7B%22token%22%3A%22t%22%7D', 'aws://?__extra__='],
  [
    { host: 'h', password: 'p', extra: '{"a": {"token": "t\\"x"}, "role": "r"}' },
    { host: 'h', password: '', extra: '{"a": {"token": ""}, "role": "r"}' },
  ],
])('the secret parts of %j are emptied', (connection, emptied) => {
  expect(withoutSecretParts(connection)).toEqual(emptied);
  expect(secretParts(emptied)).toEqual([]);
});
