import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render } from '../../src/lib/index';
import { recordedOutcomes } from '../conformance/recorded.js';

describe('any text ends in an outcome, never in a JavaScript error', () => {
  const hasOutcome = async (template) => {
    const outcome = await render({ template });
    expect(['text', 'error', 'unsupported'].filter((key) => key in outcome)).toHaveLength(1);
    if (outcome.place) expect(outcome.place.end).toBeLessThanOrEqual(template.length);
  };
  const check = (texts) => fc.assert(fc.asyncProperty(texts, hasOutcome), { seed: 1, numRuns: 4000 });
  const token = fc.constantFrom(
    ...`{{ }} {% %} {# #} {{- -%} {%+ ( ) [ ] { } , : . | ~ = == < + - * ** / // % ' " \\ 1 1.5e 0x 'a' ds x if else elif endif
      for in endfor not is and or set endset macro endmacro call block endblock raw endraw with filter include import as`.split(
      /\s+/,
    ),
    ' ',
    '\r\n',
    '😀',
    '\ud800',
  );

  it('random characters', () => check(fc.string({ unit: 'binary' }).map((text) => `{{ ${text} }}`)));

  it('random tokens', () =>
    check(fc.tuple(fc.constantFrom('{{', '{%'), fc.array(token)).map((parts) => parts.flat().join(' '))));

  it('recorded templates with a part replaced', () => {
    const templates = ['syntax', 'filters', 'values', 'dates']
      .flatMap(recordedOutcomes)
      .map(({ scenario }) => scenario.template)
      .filter((template) => typeof template === 'string');
    const edits = fc.tuple(fc.constantFrom(...templates), fc.nat(), fc.nat(6), token);
    return check(
      edits.map(([text, at, length, inserted]) => {
        const start = at % (text.length + 1);
        return text.slice(0, start) + inserted + text.slice(start + length);
      }),
    );
  });
});

describe('a runaway ends in a message', () => {
  it.each([
    '{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}',
    '{% for a in range(99999) %}{{ ds * 99999 }}{% endfor %}',
    '{% macro m(n) %}{{ m(n + 1) }}{% endmacro %}{{ m(0) }}',
    '{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(60) }}',
    '{{ ds * 10 ** 9 }}',
    '{{ [0] * 10 ** 9 }}',
    '{{ 9 ** (9 ** 9) }}',
    '{{ ds.center(10 ** 9) }}',
    '{{ "%1000000000d" % 1 }}',
    '{% set n = namespace(v=ds) %}{% for i in range(99) %}{% set n.v = n.v ~ n.v %}{% endfor %}',
    '{% set n = namespace(v=[1]) %}{% for i in range(99) %}{% set n.v = [n.v, n.v] %}{% endfor %}{{ n.v }}',
    '{% set items = [1] %}{% for i in items %}{% do items.append(i) %}{% endfor %}',
    '{% set big = range(99999)|list %}{% for i in big %}{% do big|sort %}{% endfor %}',
    '{% set big = ds * 99999 %}{% for i in range(99999) %}{% do "x" in big %}{% endfor %}',
  ])('%s', async (template) =>
    expect(await render({ template })).toMatchObject({ unsupported: expect.stringMatching(/past the limit/) }),
  );

  it.each([
    ['deep brackets', `{{ ${'['.repeat(1e5)} }}`],
    ['a long chain', `{{ 1${' + 1'.repeat(1e5)} }}`],
    ['too much text', 'x'.repeat(5e6 + 1)],
  ])('%s', async (_, template) => expect(await render({ template })).not.toHaveProperty('text'));

  it('and the next render is whole', async () => {
    await render({ template: '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}' });
    expect(await render({ template: '{{ ds }}' })).toMatchObject({ text: '2024-01-15' });
  });
});

it("JavaScript's own properties are out of reach", async () => {
  for (const value of [
    'ds',
    '[1]',
    'params',
    'macros',
    'macros.ds_add',
    'dag',
    'range',
    'logical_date',
    'namespace()',
    '(1)',
  ])
    for (const name of ['constructor', '__proto__', 'prototype', 'toString', 'length', 'hasOwnProperty', 'call'])
      expect(
        await render({
          template: `{{ ${value}.${name} is defined }} {{ ${value}['${name}'] is defined }} {{ ${name} is defined }}`,
        }),
        `${value}.${name}`,
      ).toMatchObject({ text: 'False False False' });
});

it.each([
  ['a {{ ds }}\r\n{{ missing }}', {}, 'missing'],
  ['😀 {{ 1 + params.absent }}', {}, 'params.absent'],
  ['{{ ds | nope }}', {}, 'nope'],
  ['run.sh', { 'run.sh': 'echo\n{{ var.value.absent }}' }, 'var.value.absent'],
])('the error in %j has its place', async (template, files, culprit) => {
  const { place } = await render({ template, files });
  expect((files[place.file] ?? template).slice(place.start, place.end)).toContain(culprit);
  expect(place.end - place.start).toBeLessThanOrEqual(culprit.length + 5);
});
