import { once } from 'node:events';
import { createDeflate, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  fromLink,
  ImportError,
  importMocks,
  LinkError,
  render,
  ScenarioError,
  toLink,
  toReport,
  toReproduction,
} from '../../src/lib/index';
import { AIRFLOW_VERSIONS, defaultScenario } from '../../src/lib/scenario/scenario';
import { IMPORT_FILES } from '../differential/import-files.js';
import { share } from './secrets/share.js';

// `npm run fuzz:inputs` gives each property FUZZ_SECONDS and a new seed.
const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const RUNS = SECONDS ? { numRuns: 1e9, interruptAfterTimeLimit: SECONDS * 1000 } : { numRuns: 500, seed: 1 };
const BASE = 'https://example.com/';
const JS_NAMES = [
  '__proto__',
  'constructor',
  'prototype',
  'toString',
  'valueOf',
  'toJSON',
  'length',
  'hasOwnProperty',
  'then',
];

const oneOf = (words) => fc.constantFrom(...words.split(/\s+/), ' ', '\n');
const soupOf = (token) =>
  fc
    .array(fc.oneof({ arbitrary: token, weight: 12 }, fc.string({ unit: 'binary', maxLength: 2 })), { maxLength: 30 })
    .map((parts) => parts.join(''));
const punctuation = fc.oneof(
  oneOf(
    String.raw`{ } [ ] ( ) , : = " ' """ \ # & % %2 - ? ! * | > << &a *a !!set --- ; $ @ :// {{ }} {% 0 1e999 -1 0x_ 0b_ 2024-13-01 \u \ud800 null`,
  ),
  fc.constantFrom(...JS_NAMES, '\r', '\t', '\0', '\ud800', '\ufeff'),
);
const edited = (texts) =>
  fc.tuple(texts, fc.array(fc.tuple(fc.nat(), fc.nat(8), punctuation), { maxLength: 4 })).map(([text, edits]) =>
    edits.reduce((result, [at, length, inserted]) => {
      const start = at % (result.length + 1);
      return result.slice(0, start) + inserted + result.slice(start + length);
    }, text),
  );
const airflow = fc.constantFrom(...AIRFLOW_VERSIONS);
const code = soupOf(
  fc.oneof(punctuation, oneOf(`password token= f" rb' def return get( .format --pwd or + a://u:p4ssw0rd!@h`)),
);
const name = fc.oneof(fc.constantFrom(...JS_NAMES, 'a', 'token'), code);
const record = (value) => fc.array(fc.tuple(name, value), { maxLength: 3 }).map(Object.fromEntries);
const json = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    name,
    fc.double(),
    fc.constant(null),
    fc.array(tie('json'), { maxLength: 3 }),
    record(tie('json')),
  ),
})).json;

const allowing =
  (...classes) =>
  (error) => {
    if (!classes.some((allowed) => error instanceof allowed)) throw error;
  };

function fuzz(title, inputs, check) {
  it(title, { timeout: 60_000 + SECONDS * 2000 }, async () => {
    const builtIn = Object.getOwnPropertyNames(Object.prototype);
    let count = 0;
    await fc.assert(
      fc.asyncProperty(inputs, async (input) => void (count++, await check(input))),
      RUNS,
    );
    expect(Object.getOwnPropertyNames(Object.prototype)).toEqual(builtIn);
    if (SECONDS) console.log(`${title}: ${count} inputs`);
  });
}

describe('no JavaScript error escapes from', () => {
  const fields = fc.record(
    {
      airflow,
      template: json,
      params: fc.oneof(json.map(JSON.stringify), code),
      variables: record(code),
      connections: record(fc.oneof(code, fc.record({ host: code, extra: code }, { noNullPrototype: true }))),
      files: record(code),
      settings: record(code),
      jinjaOptions: record(json),
      partitions: record(code),
      operator: fc.oneof(name, fc.constantFrom('PythonOperator', 'SparkSubmitOperator')),
      field: name,
      otherFields: record(json.map(JSON.stringify)),
      python: code,
      dagFile: code,
    },
    { requiredKeys: [], noNullPrototype: true },
  );
  // A few fields at a time, so that most scenarios get past the first problem.
  const some = fc
    .tuple(fields, fc.nat())
    .map(([all, bits]) =>
      Object.fromEntries(Object.entries(all).filter((_, index) => (bits >> (index * 2)) % 4 === 0)),
    );
  const anyField = fc
    .tuple(fc.constantFrom(...Object.keys(defaultScenario()), ...JS_NAMES), json)
    .map((pair) => Object.fromEntries([pair]));
  const scenarios = fc.oneof(some, some, anyField);
  const plain = (scenario) =>
    Object.entries(scenario)
      .map(([field, value]) => `${field}=${typeof value === 'string' ? value : JSON.stringify(value)}`)
      .join('&');
  const packed = (text) => `v1=${deflateSync(text).toString('base64url')}`;
  const texts = scenarios.map(JSON.stringify);

  fuzz(
    'a link, or sharing what it holds',
    fc.oneof(edited(scenarios.map(plain)), texts.map(packed), edited(texts).map(packed), edited(texts.map(packed))),
    async (fragment) => {
      const scenario = await fromLink(`${BASE}#${fragment}`).catch(allowing(LinkError));
      if (!scenario) return;
      await fromLink(await toLink(scenario, BASE));
      await toReport(scenario, BASE);
      await toReproduction(scenario).catch(allowing(ScenarioError));
    },
  );

  const file = fc.record({
    kind: fc.constantFrom('variables', 'connections'),
    name: fc.constantFrom(undefined, 'a.json', 'a.yaml', 'a.env'),
    content: fc.oneof(
      { arbitrary: edited(fc.constantFrom(...IMPORT_FILES.map(({ content }) => content))), weight: 4 },
      code,
      json.map(JSON.stringify),
    ),
  });
  fuzz('an import, and what it stores can be rendered', fc.tuple(airflow, file), async ([airflow, file]) => {
    const imported = await importMocks({ airflow, template: 'x' }, file).catch(allowing(ImportError));
    if (imported) expect(await render(imported.scenario)).toMatchObject({ text: 'x' });
  });

  const renders = (scenario) =>
    render({ template: '{{ ts }} {{ run_id }}', ...scenario }).catch(allowing(ScenarioError));
  const dates = fc.oneof(
    soupOf(
      oneOf(
        '2024 1900 9000 0000 03 29 31 00 99 - / . , : T Z + UTC pm March Fri 1st of Europe/Berlin a/b manual__ 1711755000',
      ),
    ),
    edited(
      fc.constantFrom(
        '2024-03-31T02:30:00.5+01:00',
        '29 March 2024 11:30 pm Europe/Berlin',
        '9000-12-31 23:59',
        '1900-01-01',
      ),
    ),
  );
  fuzz(
    'a typed date or zone',
    fc.tuple(airflow, fc.constantFrom('logicalDate', 'previousSuccess', 'clock', 'timezone'), dates),
    ([airflow, field, text]) => renders({ airflow, [field]: text }),
  );

  const cronField = fc
    .array(oneOf('* 0 1 5 31 60 99999999999999999999 - / , # L l W ? H R MON FRI jan constructor'), {
      minLength: 1,
      maxLength: 4,
    })
    .map((parts) => parts.join(''));
  const schedules = fc.oneof(
    fc
      .array(fc.oneof({ arbitrary: fc.constant('*'), weight: 2 }, cronField), { minLength: 5, maxLength: 7 })
      .map((parts) => parts.join(' ')),
    soupOf(oneOf('hours= weeks= microseconds= 1 0 9999999999 . - ,')).map((text) => `timedelta(${text})`),
    edited(fc.constantFrom('@daily', '*/5 1-3 L * MON#2', 'timedelta(days=1, hours=6)', 'None')),
  );
  fuzz(
    'a typed schedule',
    fc.tuple(airflow, schedules, fc.constantFrom('scheduled', 'manual')),
    ([airflow, schedule, runType]) => renders({ airflow, schedule, runType }),
  );

  fuzz('the secret finder, which always withholds a password', fc.tuple(code, code), ([text, other]) => {
    const scenario = share(
      {
        ...{ template: text, params: text, otherFields: { a: text }, files: { a: text, 'a.py': text } },
        python: `password = ${JSON.stringify(`${other.replace(/[{$%/~.:`<]/g, '')}hunter`)}\n${text}`,
        variables: { password: `x${other.replaceAll(':', '')}hunter` },
        connections: { password: text, token: { password: `${other}hunter` } },
      },
      [],
      { unusedMocks: true },
    );
    expect(JSON.stringify(scenario)).not.toContain('hunter');
  });
});

it.each(JS_NAMES)('%s is an ordinary name in an import and a link', async (name) => {
  const template = `{{ var.value.get('${name}') }} {{ conn.get('${name}').host }}`;
  const content = `AIRFLOW_VAR_${name.toUpperCase()}=a\nAIRFLOW_CONN_${name.toUpperCase()}=http://b`;
  const { scenario } = await importMocks({ template }, { kind: 'variables', content });
  const link = await toLink(scenario, BASE, { include: [`Variable ${name}`, `Connection ${name}: host`] });
  expect(await render(await fromLink(link))).toMatchObject({ text: 'a b' });
  expect(await render({ template: `{{ var.value.get('${name}', 'none') }}` })).toMatchObject({ text: 'none' });
  for (const fragment of [
    `${name}={}`,
    `view={"${name}":{}}`,
    `imported={"${name}":[]}`,
    `connections={"a":{"${name}":{}}}`,
    `schedule={"${name}":1}`,
  ])
    await expect(fromLink(`${BASE}#template=x&${fragment}`), fragment).rejects.toThrow(LinkError);
});

it('a link that inflates to a gigabyte is refused without being inflated', async () => {
  const deflate = createDeflate({ level: 1 });
  const parts = [];
  deflate.on('data', (part) => parts.push(part));
  const megabyte = Buffer.alloc(1e6, ' ');
  for (let count = 0; count < 1000; count++) deflate.write(megabyte);
  await once(deflate.end(), 'end');
  const before = process.resourceUsage().maxRSS;
  await expect(fromLink(`${BASE}#v1=${Buffer.concat(parts).toString('base64url')}`)).rejects.toThrow(/at most 10 MB/);
  expect(process.resourceUsage().maxRSS - before).toBeLessThan(400_000);
});

it('a link nested too deep for JavaScript is refused', async () => {
  const deep = `${'['.repeat(1e5)}${']'.repeat(1e5)}`;
  for (const json of [`{"template":${deep}}`, `{"jinjaOptions":{"a":${deep}}}`])
    await expect(fromLink(`${BASE}#v1=${deflateSync(json).toString('base64url')}`)).rejects.toThrow(/500 deep/);
  await expect(toLink({ template: JSON.parse(deep) }, BASE)).rejects.toThrow(LinkError);
});

it.each([
  ['one long secret', `token="${'a'.repeat(9e6)}"`, 'token="WITHHELD"'],
  ['a million secrets', 'token=hunter\n'.repeat(5e5), 'WITHHELD'],
  ['a million escapes', `token="${'\\a'.repeat(4e6)}"`, expect.stringMatching(/^(token=")?WITHHELD"?$/)],
])('a file with %s still makes a link, without them', async (_, text, withheld) => {
  const { files } = await fromLink(await toLink({ template: 'x', files: { a: text } }, BASE));
  expect(files.a).toEqual(withheld);
});
