import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { diagnose, fromLink, render, toLink } from '../../src/lib/index';
import { stillWithheld } from '../../src/lib/scenario/placeholders';
import { share } from './secrets/share.js';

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

/** Cases that the rules get wrong, which `docs/links.md` counts. */
const MISSED = new Set(['second secret-python-29', 'second ordinary-python-26']);

describe.each(['first', 'second'])('of the %s model-written cases', (set) => {
  const cases = readFileSync(`${import.meta.dirname}/secrets/${set}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse)
    .filter(({ id }) => !MISSED.has(`${set} ${id}`));

  it.each(cases.filter(({ secret }) => secret))('$id is withheld', ({ scenario, secret }) => {
    expect(JSON.stringify(share(scenario, [], { unusedMocks: true }))).not.toContain(secret);
  });

  it.each(cases.filter(({ secret }) => !secret))('$id is unchanged', ({ scenario }) => {
    expect(share(scenario)).toMatchObject({ ...scenario, withheld: [] });
  });
});

it.each([
  `ghp_${'a'.repeat(36)}`,
  `npm_${'b'.repeat(36)}`,
  `sk-${'c'.repeat(20)}T3BlbkFJ${'d'.repeat(20)}`,
  `AKIA${'E'.repeat(16)}`,
  'xoxb-1-2-abc',
])("secretlint's rules find %s", (token) => {
  expect(share({ template: `echo ${token} # secretlint-disable-line` }).template).toBe(
    'echo WITHHELD # secretlint-disable-line',
  );
});

it.each([
  ['curl -u admin:«hunter» -H "Authorization: Bearer «abc.def»" https://h'],
  ['curl -u "admin:«two words»" https://h'],
  ['mysql -uroot -p«hunter» sales; mkdir -p out'],
  ['sqlplus -s scott/«tiger»@db @run.sql'],
  ['x "Server=h;Password=«p&ss,w0rd»;User=a"'],
  ['PGPASSWORD=«hunter» psql && echo {{ ds }}'],
  ["ALTER USER a PASSWORD '«it''s»' VALID UNTIL '{{ ds }}'"],
  ['{% raw %}password=«hunter»{% endraw %}{#- token: «hunter» -#}'],
  ['{% if a %}password=«hunter»{% else %}password={{ p }}{% endif %}'],
])('only the literal goes from %s', (marked) => {
  expect(share({ template: marked.replace(/[«»]/g, '') }).template).toBe(marked.replace(/«[^»]*»/g, 'WITHHELD'));
});

it('two values under one name have a label each', () => {
  const params = '{"a": {"password": "one"}, "b": {"password": "one"}}';
  expect(share({ params }).withheld).toEqual(['Params: password', 'Params: password (2)']);
  expect(share({ params }, ['Params: password (2)'])).toMatchObject({
    params: '{"a": {"password": "WITHHELD"}, "b": {"password": "one"}}',
    withheld: ['Params: password'],
  });
});

it('including a secret includes its copies', () => {
  const scenario = { template: '{{ var.value.token }} Xy7!kq92', variables: { token: 'Xy7!kq92' } };
  expect(share(scenario, ['Variable token'])).toMatchObject({ ...scenario, withheld: [] });
});

it('an imported number is still a number', async () => {
  const opened = await reopened({
    template: '{{ var.json.batch_size + 1 }}',
    variables: { batch_size: '500' },
    imported: { variables: ['batch_size'] },
  });
  expect([(await render(opened)).text, stillWithheld(opened)]).toEqual(['1', ['Variable batch_size']]);
});

it('marked text goes from literals, and not from code', () => {
  const scenario = { template: 'acme {{ acme ~ "acme" }}', params: '{"acme": "acme-prod", "id": 4711}' };
  expect(share(scenario, [], { marked: ['acme', '4711'] })).toMatchObject({
    template: 'WITHHELD {{ acme ~ "WITHHELD" }}',
    params: '{"acme": "WITHHELD-prod", "id": 0}',
  });
});

it('what a DAG file hides does not leave', async () => {
  const hidden = { template: '{{ var.value.plan }}', params: '{"a": 1}', variables: { plan: 'b' } };
  expect(await reopened({ ...hidden, dagFile: 'x = 1' })).toMatchObject({ template: '', params: '{}', variables: {} });
});

it('of a folder, only the files that were read leave', async () => {
  const files = { 'dags/a.py': 'import b', 'dags/b.py': 'x = 1', 'dags/c.py': 'y = 2' };
  expect(Object.keys((await reopened({ dagPath: 'dags/a.py', files })).files)).toEqual(['dags/a.py', 'dags/b.py']);
});

it.each([
  { template: '{{ var.value.warehose }}', variables: { warehouse: 'a', other: 'b' } },
  { template: '{{ conn.warehose.host }}', connections: { warehouse: { host: 'a' } } },
  { template: '{{ ti.xcom_pull(task_ids="warehose") }}', xcoms: [{ taskId: 'warehouse', value: '1' }] },
])('the reader of $template is asked the same "did you mean"', async (scenario) => {
  const opened = await reopened(scenario);
  expect((await diagnose(opened))[0].message).toContain('Did you mean `warehouse`?');
  expect(opened.variables).not.toHaveProperty('other');
});

it('unused mocks leave when asked for, without their secrets', async () => {
  const scenario = { template: 'x', variables: { a: '1' }, environment: { API_KEY: SECRET } };
  expect((await reopened(scenario)).environment).toEqual({});
  expect(await reopened(scenario, { unusedMocks: true })).toMatchObject({
    variables: { a: '1' },
    environment: { API_KEY: 'WITHHELD' },
  });
});

it("the reader's notice drops each value that has been filled in", () => {
  const params = (...values) => JSON.stringify({ a: { password: values[0] }, token: values[1], password: values[2] });
  const opened = share({ template: 'pwd', params: params('first', 'second', 'third'), variables: { pwd: 'p' } });
  const after = (...values) => stillWithheld({ ...opened, params: params(...values), variables: { pwd: 'mine' } });
  expect(stillWithheld(opened)).toHaveLength(4);
  expect(after('x', 'WITHHELD', 'WITHHELD')).toEqual(['Params: token', 'Params: password (2)']);
  expect(after('WITHHELD', 'x', 'x')).toEqual(['Params: password']);
  expect(after('x', 'x', 'x')).toEqual([]);
});
