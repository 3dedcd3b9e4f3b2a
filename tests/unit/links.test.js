import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromLink, LinkError, render, toLink } from '../../src/lib/index';
import { fromFragment, toFragment } from '../../src/lib/scenario/link';
import { defaultScenario } from '../../src/lib/scenario/scenario';

const BASE = 'https://example.com/playground/';
const linkHolding = (json) => `${BASE}#v1=${deflateSync(json).toString('base64url')}`;
const reopened = async (scenario, options) => fromLink(await toLink(scenario, BASE, options));

describe('a link', () => {
  it('round-trips any text in any field', async () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\ud800', '\r\n', '\ufeff', '__proto__', '%'));
    const record = (value) => fc.array(fc.tuple(text, value), { maxLength: 3 }).map(Object.fromEntries);
    const scenarios = fc.record(
      {
        airflow: fc.constantFrom('1.10', '2.10', '3.1'),
        template: fc.oneof(text, fc.array(text), record(fc.oneof(text, fc.boolean(), fc.integer()))),
        native: fc.boolean(),
        logicalDate: fc.option(text),
        schedule: fc.oneof(fc.option(text), fc.record({ hours: fc.nat() }, { noNullPrototype: true })),
        timezone: text,
        params: text,
        conf: text,
        variables: record(text),
        connections: record(fc.oneof(text, fc.record({ host: text, port: fc.nat() }, { noNullPrototype: true }))),
        xcoms: fc.array(fc.record({ taskId: text, value: text }, { noNullPrototype: true })),
        files: record(text),
        seed: fc.integer(),
      },
      { requiredKeys: [] },
    );
    const property = fc.asyncProperty(scenarios, async (fields) => {
      const scenario = { ...defaultScenario(), ...fields };
      expect(await fromFragment(await toFragment(scenario))).toEqual(scenario);
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });

  it('of format 1 opens as it did when it was written', async () => {
    const scenario = await fromLink(
      `${BASE}#v1=eJwtjUEKgzAQRa8S_qqFELSLFnIWN1MzrUJiZEbTRcjdi63L_3i8X0GzvGL-wOPm-g4WG6c10sbwqNUENa2ZWs1KQkndcs5C4grFnZ1u9OaTJholqxNaQk6Xq2kNFjpOHPbI8BVT3kXh783iHzxeBiwDvOldd-iFZKZnZD38Xxweq-SAZqHMAf7RvluZPSU`,
    );
    expect(scenario).toMatchObject({ airflow: '2.10', schedule: { hours: 6 }, seed: 7, timezone: 'UTC' });
    // The last value is SplitMix64's first output for seed 7, as a fraction.
    expect((await render(scenario)).text).toBe(`2024-01-15 1.0 prod ${Number(0x63cbe1e459320dd7n >> 11n) / 2 ** 53}`);
  });

  it('keeps the address and query of its base', async () => {
    expect(await toLink({ template: 'x' }, `${BASE}?a=1#old`)).toMatch(
      /^https:\/\/example\.com\/playground\/\?a=1#v1=[\w-]+$/,
    );
  });

  it('pins the clock and the seed when the render reads them', async () => {
    const template = '{{ macros.datetime.now().isoformat() }} {{ macros.random() }} {{ macros.uuid.uuid4() }}';
    const scenario = await reopened({ template });
    expect(scenario).toMatchObject({ clock: expect.any(String), seed: expect.any(Number) });
    expect(await render(scenario)).toEqual(await render(scenario));
    expect(await reopened({ template: '{{ ds }}' })).toMatchObject({ clock: null, seed: null });
  });

  it('keeps the mocks that are read or named, and no others', async () => {
    const scenario = await reopened({
      template: '{{ var.value.get("re" ~ "ad") }}{% if false %}{{ conn.named.host }}{% endif %}',
      variables: { read: '1', unused: '2' },
      connections: { named: { host: 'a' }, other: { host: 'b' } },
    });
    expect([scenario.variables, scenario.connections]).toEqual([{ read: '1' }, { named: { host: 'a' } }]);
  });

  it('keeps a field that cannot be read', async () => {
    expect(await reopened({ template: 'x', params: '{"a":', schedule: '61 *' })).toMatchObject({
      params: '{"a":',
      schedule: '61 *',
    });
  });
});

describe('a plain link', () => {
  it.each([
    ['template={{ ds }}&airflow=2.10', { template: '{{ ds }}', airflow: '2.10' }],
    ['template=%7B%7B%201+1%20%7D%7D&native=True', { template: '{{ 1+1 }}', native: true }],
    ['template={% if x %}a=b{% endif %}', { template: '{% if x %}a=b{% endif %}' }],
    ['template=x&schedule={"hours":6}&variables={"a":"b"}', { schedule: { hours: 6 }, variables: { a: 'b' } }],
    ['template=x&schedule=null&params={"n":1.0}', { schedule: null, params: '{"n":1.0}' }],
  ])('reads #%s', async (fragment, fields) => expect(await fromLink(`${BASE}#${fragment}`)).toMatchObject(fields));
});

describe('a bad link', () => {
  it('is refused wherever it is cut', async () => {
    const link = await toLink({ template: 'SELECT {{ ds }} FROM {{ params.table }}', params: '{"table": "t"}' }, BASE);
    for (let length = BASE.length; length < link.length; length++)
      await expect(fromLink(link.slice(0, length))).rejects.toThrow(LinkError);
  });

  it.each([
    ['a newer format', `${BASE}#v2=abc`, /format v2/],
    ['an unknown field', `${BASE}#tempalte=x`, /"tempalte"/],
    ['an unknown version', `${BASE}#template=x&airflow=9`, /airflow/],
    ['a cut escape', `${BASE}#template=%E2%9C`, /cut short or damaged/],
    ["a cut field's name", `${BASE}#template=x&airfl`, /may be cut short/],
    ['a cut just before =', `${BASE}#template=x&airflow`, /may be cut short/],
    ['a cut version', `${BASE}#template=x&airflow=2.`, /may be cut short/],
    ['cut JSON', `${BASE}#template=x&variables={"a":`, /variables is not valid JSON/],
    ['a field of the wrong type', linkHolding('{"variables": {"a": 1}}'), /variables\.a/],
    ['no object', linkHolding('[]'), /cannot be read/],
    ['more than the limit', linkHolding(JSON.stringify({ template: ' '.repeat(11e6) })), /at most 10 MB/],
  ])('with %s names the cause', (_, link, message) => expect(fromLink(link)).rejects.toThrow(message));
});
