import { describe, expect, it } from 'vitest';
import { diagnose, render } from '../../src/lib/index';
import { findHints } from '../../src/lib/assist/hints';
import { whenLoaded } from '../../src/lib/python/on-demand';
import { completeScenario } from '../../src/lib/scenario/schema';
import { dagOf } from './hint-cases.js';
import { AREAS, recordedOutcomes } from '../conformance/recorded.js';

const ON_1 = { airflow: '1.10' };

it.each([
  ['{{ my_macro(ds) }}', /plugin or the DAG/],
  ['{{ ds | my_filter }}', /plugin or the DAG/],
  ['{{ macros.acme.week(ds) }}', /plugin's macros/],
  ['{{ conf.get("core", "parallelism") }}', /`conf` is gone in Airflow 3.1/],
  ['{{ ti.xcom_pull("extract") }}', /gives None/],
])('%s is explained, with no fix to offer', async (template, message) => {
  const [hint, ...others] = await diagnose({ template });
  expect([hint.message, hint.fixed, others]).toEqual([expect.stringMatching(message), undefined, []]);
});

it('the hint that explains the error comes first, and the rest in the order of the text', async () => {
  const hints = await diagnose({ template: '{{ macros.datetime.now() }} {ds} {{ len(ds) }} {{ next_ds }}' });
  expect(hints.map(({ kind }) => kind)).toEqual(['unknown-name', 'single-braces', 'other-version', 'now']);
});

it('names every removed name at once, though Airflow stops at the first', async () => {
  const hints = await diagnose({ template: '{{ execution_date }} {{ next_ds }} {{ prev_ds }} {{ test_mode }}' });
  expect(hints.map(({ message }) => message.split('`')[1])).toEqual([
    'execution_date',
    'next_ds',
    'prev_ds',
    'test_mode',
  ]);
});

it.each([
  ['{{ shelf | default("a") }} {{ shelf if shelf is defined }}'],
  ['{{ logical_date if logical_date is defined else execution_date }}'],
  ['{% if shelf %}{{ shelf }}{% endif %}', ON_1],
  [
    '{% set dss = 1 %}{% macro m(len) %}{{ len }}{{ kwargs }}{% endmacro %}{% for a, b in [] %}{{ loop.index }}{% endfor %}{{ dss }}',
  ],
  ['{{ "{{ ds }}" }} {% raw %}{ds} {{.ID}} ${#x}{% endraw %} {# {ds} #} ${ds} awk \'{print $1}\' {task}'],
  ['{{ params.format }}', { params: '{"format": "{{.ID}}"}' }],
  ['{{ params.a-params.b }} {{ params.items() | list | length }}', { params: '{"a": 2, "b": 1, "items": 0}' }],
  ['{{ dag_run.conf.get("size", params.size) }}', { params: '{"size": 25}' }],
  ['{{ ti.xcom_pull("absent") or "none" }} {{ prev_start_date_success or ds }}'],
  ['{% if prev_start_date_success %}{{ prev_start_date_success | ds }}{% endif %}'],
  ["echo '{{ dag_run.conf.m }}' {{ dag_run.conf.n | int }}", { conf: '{"m": "a b", "n": "1"}' }],
  ['SELECT * FROM {{ dag_run.conf.table }}', { conf: '{"table": "a"}' }],
  ['{{ ds }}', { timezone: 'America/New_York' }],
  ['{{ params.n }}', { native: true, params: '{"n": 1}' }],
  ['{{ logical_date.format("YYYY [%]") }} {{ logical_date.strftime("%Y") }}'],
])('%s is correct, and gets no hint', async (template, fields) =>
  expect(await diagnose({ template, ...fields })).toEqual([]),
);

it('a timetable with an interval is not told that it has none', async () => {
  const dagFile = dagOf(
    'schedule=CronTriggerTimetable("@daily", timezone="UTC", interval=timedelta(days=1))',
    '{{ data_interval_end }}',
  );
  expect(await diagnose({ dagFile })).toEqual([]);
});

it.each([
  [4096, {}, false],
  [4097, {}, true],
  [4097, ON_1, false],
  [4097, { settings: { 'core.max_templated_field_length': '5000' } }, false],
])('a field of %i characters with %j is cut in the Rendered Template view: %s', async (length, fields, isCut) => {
  const hints = await diagnose({ template: `{{ "😀" * ${length} }}`, ...fields });
  expect(hints.map(({ kind }) => kind)).toEqual(isCut ? ['long-field'] : []);
});

describe('what is missing can be added', () => {
  const pull = '{{ ti.xcom_pull("count", key="rows").total }}';
  it.each([
    [{ template: '{{ params.table }}' }, 'params', '{"table": "‸"}'],
    [
      { template: '{{ params["a-b"].c }}', params: "{\n  'n': 1.0,\n}" },
      'params',
      '{\n  "a-b": {"c": "‸"},\n  \'n\': 1.0,\n}',
    ],
    [{ template: '{% for t in dag_run.conf.tables %}{{ t }}{% endfor %}', conf: '' }, 'conf', '{"tables": ["‸"]}'],
    [
      { template: '{{ params.db.host }}', params: "{'a': {}, 'db': {'port': 1}}" },
      'params',
      `'db': {"host": "‸", 'port'`,
    ],
    [{ template: pull }, 'xcoms', '{"total": "‸"}'],
    [{ dagFile: dagOf('schedule=None', '{{ params.table }}') }, 'dagFile', 'params={"table": "‸"}'],
    [{ dagFile: dagOf('params={"n": 1}', '{{ params.table }}') }, 'dagFile', 'params={"table": "‸", "n": 1}'],
  ])('%j', async (scenario, field, shown) => {
    const [{ setup }] = await whenLoaded(() => findHints(completeScenario(scenario), { now: 0n, seed: 1 }));
    const text = field === 'xcoms' ? setup.changes.xcoms.at(-1).value : setup.changes[field];
    const typing = (typed) => text.slice(0, setup.caret.offset) + typed + text.slice(setup.caret.offset);
    expect(typing('‸')).toContain(shown);
    const filled = field === 'xcoms' ? [{ ...setup.changes.xcoms.at(-1), value: typing('x') }] : typing('x');
    expect(await render({ ...scenario, [field]: filled })).toMatchObject({ text: 'x' });
  });
});

describe.each(AREAS)('on the cases of %s', (area) => {
  it('every fix is a valid scenario that differs from the first', async () => {
    for (const { id, scenario } of recordedOutcomes(area)) {
      for (const { fixed } of (await diagnose(scenario)).filter((hint) => hint.fixed)) {
        expect(fixed, id).not.toEqual(scenario);
        const [before, after] = [await render(scenario), await render(fixed)];
        if (before.error !== 'TemplateSyntaxError') expect(after.error, id).not.toBe('TemplateSyntaxError');
      }
    }
  });
});
