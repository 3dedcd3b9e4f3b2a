import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { variablesFile } from '../../src/lib/exchange/export';
import { fromLink, ImportError, importMocks, render, toLink } from '../../src/lib/index';
import { HELD_CONNECTIONS, HELD_VARIABLES, IMPORT_FILES } from '../differential/import-files.js';

const recorded = (name) =>
  readFileSync(new URL(`../samples/${name}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function mocksOf(file, scenario = {}) {
  const { variables, connections } = (await importMocks(scenario, file)).scenario;
  return { variables, connections };
}

describe.each(recorded('imported.jsonl'))('$file on $version', ({ file: name, version: airflow, ...stored }) => {
  const file = IMPORT_FILES.find((candidate) => candidate.name === name);

  it("gives what Airflow's own import stores", async () => expect(await mocksOf(file, { airflow })).toEqual(stored));

  it('gives the same pasted, or saved on Windows', async () => {
    const windows = new TextEncoder().encode(`\ufeff\r\n${file.content.replaceAll('\n', '\r\n')}\r\n`);
    expect(await mocksOf({ ...file, name: undefined }, { airflow })).toEqual(stored);
    expect(await mocksOf({ ...file, name: name.toUpperCase(), content: windows }, { airflow })).toEqual(stored);
  });

  it('gives the same variables once exported and imported again', async () => {
    const content = variablesFile({ variables: { ...stored.variables, other: '["a"]' } });
    expect((await mocksOf({ kind: 'variables', content }, { airflow })).variables).toEqual({
      ...stored.variables,
      other: '["a"]',
    });
  });
});

it.each([
  ['variables', '{\n "a": 1,\n "b": }', /^Line 3: This is not valid JSON/],
  ['variables', '\n[1]', /^Line 2: .*this is a list/],
  ['variables', 'a: 1\nb: [\nc: 2', /^Line 3: This is not valid YAML/],
  ['variables', 'a: 1\nb: !ENV x', /^Line 2: .*!ENV/],
  ['variables', 'a: 1\nb: *gone', /^Line 2: .*alias/],
  ['variables', 'a: 1\nday: 2024-01-01', /^Line 2: day holds a date/],
  ['variables', 'a=1\nno equals sign', /^Line 2: Expected name=value/],
  ['variables', 'a=1\n\na=2', /^Line 3: a is already on line 1/],
  ['variables', 'AIRFLOW_VAR_A=1\nAIRFLOW_VAR_B="open\n', /^Line 2: .*never closed/],
  ['variables', 'AIRFLOW_VAR_A="a" b', /^Line 1: Text follows/],
  ['variables', ' \n', /nothing in it/],
  ['variables', '{}', /holds no variables/],
  ['variables', Buffer.from('{"a": 1}', 'utf16le'), /UTF-8/],
  ['variables', Buffer.from('a=é', 'latin1'), /UTF-8/],
  ['variables', ' '.repeat(5e6 + 1), /at most 5 MB/],
  ['variables', '['.repeat(1e4), /levels of nesting/],
  ['variables', `a: ${'['.repeat(1e5)}`, /^Line 1: /],
  ['variables', `a: ${'['.repeat(1e3)}${']'.repeat(1e3)}`, /nesting|^Line 1: /],
  ['connections', 'a=http://h\nb=no uri', /^Line 2: Connection b. Not a connection URI/],
  ['connections', '{\n"a": "http://h",\n"b": {"conn_type": "x", "hots": "h"}}', /^Line 3: .*no field "hots"/],
  ['connections', 'a: http://h\nb:\n  host: h', /^Line 2: .*no conn_type/],
  ['connections', 'a:\n  conn_type: x\n  password: 0123', /^Line 1: .*password must be text/],
  ['connections', 'a: {conn_type: x, port: high}', /^Line 1: .*port must be a number/],
  ['connections', 'a: {conn_type: x, extra: plain}', /^Line 1: .*only a JSON object/],
])('bad %s, case %#, are refused with the cause', async (kind, content, message) => {
  const error = await importMocks({}, { kind, content }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ImportError);
  expect(error.message).toMatch(message);
});

it('a YAML file that multiplies itself is refused', async () => {
  const levels = Array.from(
    { length: 30 },
    (_, level) => `v${level + 1}: &v${level + 1} [*v${level}, *v${level}, *v${level}]`,
  );
  const content = ['v0: &v0 a', ...levels].join('\n');
  await expect(importMocks({}, { kind: 'variables', content })).rejects.toThrow(/past the limit/);
});

describe.each(recorded('exported.jsonl'))('an export of $version', ({ version: airflow, files }) => {
  const { 'variables.json': content, ...connectionFiles } = files;

  it('gives the variables that Airflow held', async () => {
    const { variables } = await mocksOf({ kind: 'variables', content }, { airflow });
    const isOpen = (name) => name.startsWith('lost_');
    for (const [name, [held]] of Object.entries(HELD_VARIABLES).filter(([name]) => !isOpen(name))) {
      // An export does not keep the spacing or the key order of JSON.
      if (/^(\{|\[[^'])/.test(held)) expect(JSON.parse(variables[name]), name).toEqual(JSON.parse(held));
      else expect(variables[name], name).toBe(held);
    }
  });

  it('names the variables that it leaves open', async () => {
    const scenario = { airflow, template: '{{ var.value.lost_zero }} {{ var.json.one }}' };
    const open = Object.entries(JSON.parse(content)).filter(([name]) => !name.startsWith('described_'));
    const { notes } = await importMocks(scenario, {
      kind: 'variables',
      content: JSON.stringify(Object.fromEntries(open)),
    });
    const nearlyDescribed = airflow === '3.1' ? ['no_description, only_value, three_keys'] : [];
    expect(notes.map((note) => note.split(':')[0])).toEqual([
      'lost_pair',
      'lost_quotes',
      'lost_zero',
      ...nearlyDescribed,
    ]);
  });

  it.each(['connections', 'environment'])('is still variables when opened as %s', async (kind) => {
    const expected = await mocksOf({ kind: 'variables', content }, { airflow });
    expect(await mocksOf({ kind, content }, { airflow })).toEqual(expected);
  });

  it.for(Object.entries(connectionFiles))(
    '%s gives the connections that Airflow held, even pasted as variables',
    async ([, text]) => {
      expect(await mocksOf({ kind: 'variables', content: text }, { airflow })).toEqual({
        variables: {},
        connections: HELD_CONNECTIONS,
      });
    },
  );
});

it.each([
  ['variables', 'api=https://example.com\nlake=s3://lake', {}, 'variables', /import the file under Connections/],
  ['variables', '{"db": "postgres://etl:x@db"}', {}, 'variables', /import the file under Connections/],
  ['variables', 'api=https://example.com', { name: 'prod-connections.env' }, 'connections', /under connections/],
  ['variables', 'asked="https://example.com"', {}, 'connections', /under connections/],
  ['variables', 'db: mysql://db\napi: {uri: "http://h"}', {}, 'connections', /under connections/],
  ['variables', '{"job": {"conn_type": "http", "table": "t"}}', {}, 'variables', /^$/],
  ['connections', 'bucket=lake\nstage=prod\napi=https://example.com', {}, 'variables', /under variables/],
  ['connections', '{"api": "https://example.com", "retries": 3}', {}, 'variables', /under variables/],
  ['environment', 'DATABASE_URL=postgres://etl:x@db/sales', {}, 'environment', /^$/],
  ['environment', 'db: {conn_type: http}', {}, 'connections', /under connections/],
])('opened as %s, %j %j goes under %s', async (kind, content, file, expected, note) => {
  const { scenario, notes } = await importMocks({ template: '{{ conn.asked }}' }, { kind, content, ...file });
  expect(Object.keys(scenario.imported)).toEqual([expected]);
  expect(notes.join()).toMatch(note);
});

describe('a file of environment variables', () => {
  const read = (content, scenario = {}) => importMocks(scenario, { kind: 'environment', content });

  it.each([
    [
      '\ufeff# note\r\n\r\n  A = 1 \r\nB= two words # note\r\nC=a#b\nD=\nE= # note',
      { A: '1', B: 'two words', C: 'a#b', D: '', E: '' },
    ],
    [
      'A="one\\ntwo"\nB=\'one\\n$A\'\nC="one\ntwo" # note\nD= "x"',
      { A: 'one\ntwo', B: 'one\\n$A', C: 'one\ntwo', D: 'x' },
    ],
    ['set -a\nexport A="a\\n\\$B"\nexport A\nset +a\nPASSED_ON', { A: 'a\\n$B' }],
    ['A=1\nA=${A}2\nB="$A/${NO:-x}"\nC=${NO}$(date)', { A: '12', B: '12/x', C: '${NO}$(date)' }],
    [
      'A={"color": " #fff"}\nB=C:\\new\\table\n__proto__=x',
      { A: '{"color": " #fff"}', B: 'C:\\new\\table', ['__proto__']: 'x' },
    ],
    [
      'DEBUG: true\nMODE: 010\nVERSION: 1.10\nDAY: 2024-01-01',
      { DEBUG: 'true', MODE: '010', VERSION: '1.10', DAY: '2024-01-01' },
    ],
    ['{"DEBUG": false, "VERSION": 1.10}', { DEBUG: 'false', VERSION: '1.10' }],
  ])('%j is read', async (content, environment) => {
    expect((await read(content)).scenario.environment).toEqual(environment);
  });

  it("gives Airflow's own lines to the mocks that Airflow makes of them", async () => {
    const content = `AIRFLOW_VAR_BUCKET=lake
AIRFLOW_VAR_STAGE=prod
AIRFLOW_CONN_DB=postgres://db
AIRFLOW__WEBSERVER__BASE_URL=https://airflow.example.com
AIRFLOW__CORE__FERNET_KEY=example
ENV=prod`;
    const { scenario, notes } = await read(content, {
      python: 'import os\nos.getenv("AIRFLOW_VAR_STAGE")',
      settings: { 'Webserver.Base_URL': 'old' },
    });
    expect(scenario).toMatchObject({
      variables: { bucket: 'lake', stage: 'prod' },
      connections: { db: { host: 'db' } },
    });
    expect(scenario.settings).toEqual({ 'Webserver.Base_URL': 'https://airflow.example.com' });
    expect(scenario.imported.environment).toEqual(['AIRFLOW_VAR_STAGE', 'AIRFLOW__CORE__FERNET_KEY', 'ENV']);
    expect(notes).toEqual([expect.stringMatching(/^AIRFLOW__CORE__FERNET_KEY: .*Airflow settings/)]);
  });

  it.each([
    ['A=1\nsource other.env', /^Line 2: Expected name=value/],
    ['A: 1\nB: [1, 2]', /^Line 2: B holds several values/],
    ['A=1\n"B=2"', /^Line 2: "B is no name/],
    [`A=ab\n${'A=$A$A\n'.repeat(40)}`, /more than 5 MB/],
  ])('case %# is refused with the cause', (content, message) => expect(read(content)).rejects.toThrow(message));
});

it('quotes and comments are read in a connection, and noted in a variable, where Airflow keeps them', async () => {
  const content = '```sh\na="http://h"\nb=http://h # staging\n```';
  const { connections } = await mocksOf({ kind: 'connections', content });
  expect([connections.a.host, connections.b.host]).toEqual(['h', 'h']);
  expect((await importMocks({}, { kind: 'variables', content })).notes).toContainEqual(
    expect.stringMatching(/^a, b: .*quotes/),
  );
});

it('an environment variable takes the letter case that the template asks in', async () => {
  const template = "{{ var.value.Bucket }} {{ var.value.get('ENV') }} {{ conn.My_Db.host }}";
  const content = 'AIRFLOW_VAR_BUCKET=lake\nAIRFLOW_VAR_ENV=prod\nAIRFLOW_CONN_MY_DB=postgres://db';
  const { scenario } = await importMocks({ template }, { kind: 'variables', content });
  expect(await render(scenario)).toMatchObject({ text: 'lake prod db' });
});

it('connections are taken for connections wherever they are opened, in the JSON form of .env too', async () => {
  const expected = { variables: {}, connections: { db: { conn_type: 'http', host: 'h' } } };
  expect(await mocksOf({ kind: 'variables', content: '{"db": {"conn_type": "http", "host": "h"}}' })).toEqual(expected);
  expect(
    await mocksOf({ kind: 'connections', content: 'db={"conn_type": "http", "host": "h", "port": null}' }),
  ).toEqual(expected);
});

it('two thousand imported variables stay out of the link', async () => {
  const content = JSON.stringify(
    Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`name_${n}`, `value-${n}`])),
  );
  const { scenario } = await importMocks(
    { template: '{{ var.value.name_7 }}', variables: { mine: '1' } },
    { kind: 'variables', content },
  );
  expect(Object.keys(scenario.variables)).toHaveLength(2001);
  const opened = await fromLink(await toLink(scenario, 'https://example.com/'));
  expect([opened.variables, opened.imported, opened.withheld]).toEqual([
    { name_7: 'WITHHELD' },
    {},
    ['Variable name_7'],
  ]);
});
