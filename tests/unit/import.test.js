import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { variablesFile } from '../../src/lib/exchange/export';
import { fromLink, ImportError, importMocks, render, toLink } from '../../src/lib/index';
import { IMPORT_FILES } from '../differential/import-files.js';

const RECORDED = readFileSync(new URL('../samples/imported.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

async function mocksOf(file, scenario = {}) {
  const { variables, connections } = (await importMocks(scenario, file)).scenario;
  return { variables, connections };
}

describe.each(RECORDED)('$file on $version', ({ file: name, version: airflow, ...stored }) => {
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

it("a list that 3.1's import refuses is kept whole, with a note", async () => {
  const { file, variables } = RECORDED.find(({ file }) => file === 'list.json');
  const { scenario, notes } = await importMocks(
    { airflow: '3.1' },
    IMPORT_FILES.find(({ name }) => name === file),
  );
  expect(scenario.variables).toEqual(variables);
  expect(notes).toEqual([expect.stringMatching(/^regions, nothing: .*refuses/)]);
});

it('quotes and comments are read in a connection, and noted in a variable, where Airflow keeps them', async () => {
  const content = '```sh\na="http://h"\nb=http://h # staging\n```';
  const { connections } = await mocksOf({ kind: 'connections', content });
  expect([connections.a.host, connections.b.host]).toEqual(['h', 'h']);
  expect((await importMocks({}, { kind: 'variables', content })).notes).toEqual([
    expect.stringMatching(/^a, b: .*quotes/),
  ]);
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
