import { describe, expect, it } from 'vitest';
import { fromLink, render, toLink } from '../../src/lib/index';

const SECRET = 'hunter-two';
const template = '{{ var.value.DB_PASS }} {{ var.value.job }} {{ conn.db.host }} {{ ti.xcom_pull("login") }}';
const reopened = async (scenario, options) =>
  fromLink(await toLink({ template, ...scenario }, 'https://example.com/', options));

describe('a link holds no secret from', () => {
  it.each(
    Object.entries({
      "a connection's password": { connections: { db: { password: SECRET } } },
      "a connection's URI": { connections: { db: `postgres://etl:${SECRET}@host/db` } },
      "a URI's query": { connections: { db: `aws://?region=eu&aws_secret_access_key=${SECRET}` } },
      "a connection's extra": { connections: { db: { extra: `{"auth": {"Api-Key": "${SECRET}"}}` } } },
      'a variable with a sensitive name': { variables: { DB_PASS: SECRET } },
      'JSON in a variable': { variables: { job: `{"steps": [{"pwd": "${SECRET}"}]}` } },
      'a URL in a variable': { variables: { job: `https://bot:${SECRET}@git.example.com/repo` } },
      params: { params: `{"slack": {"WEBHOOK": "${SECRET}"}}` },
      'params as a Python literal': { params: `{'credentials': ['${SECRET}']}` },
      'params that are half typed': { params: `{"token": "${SECRET}` },
      'JSON inside a JSON string': { conf: JSON.stringify({ body: JSON.stringify({ password: SECRET }) }) },
      'an XCom': { xcoms: [{ taskId: 'login', key: 'access_token', value: `"${SECRET}"` }] },
      'a file': { files: { 'run.sh': `export PGPASSWORD=${SECRET}\npsql` } },
      'the template': { template: `curl https://me:${SECRET}@example.com/{{ ds }}` },
      'a dict field': { template: { env: { API_KEY: SECRET } } },
      'a setting': { settings: { 'core.fernet_key': SECRET } },
    }),
  )('%s', async (_, scenario) => {
    const opened = await reopened(scenario);
    expect(JSON.stringify(opened)).not.toContain(SECRET);
    expect(JSON.stringify(opened)).toContain('WITHHELD');
    expect(opened.withheld).toHaveLength(1);
  });

  it('a copy of it under an innocent name', async () => {
    const opened = await reopened({
      connections: { db: { password: 'Xy7!kq92' } },
      params: '{"note": "use Xy7!kq92"}',
    });
    expect(opened.params).toBe('{"note": "use WITHHELD"}');
  });
});

it('keeps the text around a secret, so that the link still renders', async () => {
  const opened = await reopened({
    template: '{{ params }}',
    params: '{"n": 1.0, "password": 1234, "passenger": "Ada"}',
  });
  expect(await render(opened)).toMatchObject({ text: "{'n': 1.0, 'password': 'WITHHELD', 'passenger': 'Ada'}" });
});

it('keeps a template that only refers to a secret', async () => {
  const template = 'PGPASSWORD={{ conn.db.password }} psql postgres://etl:{{ var.value.db_pass }}@host';
  expect(await reopened({ template })).toMatchObject({ template, withheld: [] });
});

it('includes a secret that is asked for by its label, and no other', async () => {
  const scenario = { variables: { DB_PASS: SECRET }, connections: { db: { password: 'other' } } };
  const { withheld } = await reopened(scenario);
  expect(withheld).toEqual(['Variable DB_PASS', 'Connection db: password']);
  expect(await reopened(scenario, { include: [withheld[0]] })).toMatchObject({
    variables: { DB_PASS: SECRET },
    connections: { db: { password: 'WITHHELD' } },
  });
});
