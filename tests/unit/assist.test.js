import { describe, expect, it } from 'vitest';
import { compareVersions } from '../../src/lib/assist/comparison';
import { complete, insertionAt, signatureAt } from '../../src/lib/assist/completion';
import { hoverAt } from '../../src/lib/assist/hover';
import { listContext } from '../../src/lib/assist/names';
import { backfillDates, backfillRows, timeline } from '../../src/lib/assist/runs';
import { whenLoaded } from '../../src/lib/python/on-demand';
import { completeScenario } from '../../src/lib/scenario/schema';
import { answer } from '../../src/lib/ui/worker/answer';
import { recordedOutcomes } from '../conformance/recorded.js';
import { dagOf } from './hint-cases.js';

const MOCKS = {
  params: '{"table": "orders", "rows": [{"id": 1}], "items": 2}',
  variables: { stage: 'prod', 'my-job': '{"steps": 3}' },
  connections: { db: { host: 'pg' } },
  xcoms: [{ taskId: 'extract', key: 'rows', value: '1' }],
  files: { 'lib.sql': '{% macro quote(text, mark="x") %}{% endmacro %}' },
};

const run = (task, fields, ...args) =>
  whenLoaded(() => task(completeScenario({ ...MOCKS, ...fields }), { now: 0n, seed: 1 }, ...args));

/** `‸` marks the caret. */
const atCaret = (task, text, fields, field = 'template') =>
  run(task, { [field]: text.replace('‸', ''), ...fields }, { file: null, offset: text.indexOf('‸') });

describe('completion', () => {
  it.each([
    ['{{ d‸', { name: 'ds', detail: "'2024-01-15'", replaces: 1 }],
    ['{{ nope }} {% if %}\r\n{{ logical_date.add(days=1).‸ }}', { name: 'day', detail: '16' }],
    ['{{ macros.ds‸', { name: 'ds_add', detail: 'ds_add(ds, days)' }],
    ['{{ dag.‸', { name: 'fileloc', detail: 'not simulated here' }],
    ['{{ params.‸', { name: 'table', insert: '.table', replaces: 1 }],
    ['{{ params.‸', { name: 'items', insert: "['items']" }],
    ['{{ var.json.‸', { name: 'my-job', insert: "['my-job']", detail: "{'steps': 3}" }],
    ['{{ var.json["my-job"].‸', { name: 'steps', detail: '3' }],
    ['{{ conn.db.‸', { name: 'host', detail: "'pg'" }],
    ['{{ ds | rep‸', { name: 'replace', detail: 'replace(old, new, count=None)' }],
    ['{{ ds is not ‸', { name: 'divisibleby' }],
    ['{% ‸', { name: 'endfor' }],
    ['{% if false %}{% for row in params.rows %}{{ row.‸', { name: 'id', detail: '1' }],
    ['{% set n = 1 + 1 %}{{ {"a": 1}}} {{ ‸', { name: 'n', detail: '2' }],
    ['{% from "lib.sql" import quote %}{{ q‸', { name: 'quote', detail: 'quote(text, mark=…)' }],
    ['{{ logical_date.add(‸', { name: 'days=' }],
    ['{{ var.value.get("st‸") }}', { name: 'stage', replaces: 2 }],
    ["{{ conn['‸", { name: 'db' }],
    ['{{ ti.xcom_pull(task_ids=["a", "‸', { name: 'extract' }],
    ['{{ ti.xcom_pull("extract", key="‸', { name: 'rows' }],
    ['{{ logical_date.start_of("‸', { name: 'month', detail: '2024-01-01 00:00:00+00:00' }],
    ['{{ logical_date.first_of("‸', { name: 'quarter' }],
    ['{% include "‸', { name: 'lib.sql' }],
    ['{{ [] | map("‸', { name: 'upper' }],
  ])('after %j offers %j', async (text, item) =>
    expect(await atCaret(complete, text)).toContainEqual(expect.objectContaining(item)),
  );

  it.each(['plain d‸', '{{ ds }} ‸', '{# {{ d‸', '{% raw %}{{ d‸', '{{ "text‸', '{{ 1.‸', '{% for ‸', '{{ nope.‸'])(
    'offers nothing after %j',
    async (text) => expect(await atCaret(complete, text)).toEqual([]),
  );

  it('follows the version, and the real type', async () => {
    const names = async (text, airflow) => (await atCaret(complete, text, { airflow })).map(({ name }) => name);
    expect(await names('{{ ‸', '2.10')).toContain('next_ds');
    expect(await names('{{ ‸', '3.1')).not.toContain('next_ds');
    expect(await names('{{ dag_run.logical_date.‸', '3.1')).not.toContain('add');
  });

  it('works in a string of a dict whose JSON is half typed', async () => {
    expect(await atCaret(complete, '{"a": "x", "b": "{{ params[\\"t‸', {}, 'templateJson')).toContainEqual(
      expect.objectContaining({ name: 'table' }),
    );
  });

  it('and hover survive any cut of any recorded template', async () => {
    for (const [index, { scenario }] of ['syntax', 'reports'].flatMap(recordedOutcomes).entries()) {
      if (typeof scenario.template !== 'string') continue;
      const caret = { file: null, offset: (index * 7) % (scenario.template.length + 1) };
      expect(await run(complete, scenario, caret)).toBeInstanceOf(Array);
      await run(hoverAt, scenario, caret);
    }
  });
});

it.each([
  ['{{ macros.ds_format(ds, [1, 2][0], ‸', 'output_format'],
  ['{{ ds | replace("a,", ‸', 'new'],
  ['{{ logical_date.add(hours=‸', 'hours=0'],
])('signature help after %j is at %s', async (text, parameter) => {
  const { parameters, active } = await atCaret(signatureAt, text);
  expect(parameters[active]).toBe(parameter);
});

it.each([
  ['{{ macros.ds_add(d‸s, 1) }}', { title: 'ds', type: 'str', value: "'2024-01-15'", place: { start: 17, end: 19 } }],
  ['{{ macros.ds_‸add(ds, 1) }}', { title: 'ds_add(ds, days)', value: "'2024-01-16'" }],
  ['{{ logical_date.da‸y + 1 }}', { type: 'int', value: '15' }],
  ['{{ logical_date.day ‸+ 1 }}', { value: '16' }],
  ['{{ ds | len‸gth }}', { value: '10', doc: [expect.any(String)] }],
  ['{% for n in [4, 5] %}{{ ‸n }}{% endfor %}', { value: '4', doc: ['The first of 2 values.'] }],
  ['{% if false %}{{ params.ta‸ble }}{% endif %}', { value: "'orders'", doc: ['This run does not reach it.'] }],
])('hover on %j', async (text, hover) => expect(await atCaret(hoverAt, text)).toMatchObject(hover));

it('the context has the XComs, each under the call that reads it', async () => {
  const entries = (await run(listContext, {})).filter(({ name }) => name.includes('xcom'));
  expect(entries).toMatchObject([
    { kind: 'function' },
    { name: "ti.xcom_pull(task_ids='extract', key='rows')", detail: '1' },
  ]);
});

it.each([
  ['x = "a ‸"', "{{ params['a'] }}"],
  ["x = 'a {{ ‸ }}'", "params[\\'a\\']"],
  ['x = f"a ‸"', "{{{{ params['a'] }}}}"],
  ['run(command=‸)', '"{{ params[\'a\'] }}"'],
  ['‸import os', undefined],
  ['x = 1 # ‸', undefined],
])('in the Python %j, the context inserts %j', async (text, inserted) => {
  const caret = { file: 'macros.py', offset: text.indexOf('‸') };
  expect(await run(insertionAt, { python: text.replace('‸', '') }, caret, "params['a']")).toBe(inserted);
});

it('the masked view masks hover and the context too', async () => {
  const fields = { variables: { api_key: 'sesame' }, view: { masked: true } };
  expect(
    JSON.stringify([await atCaret(hoverAt, '{{ var.value.api_‸key }}', fields), await run(listContext, fields)]),
  ).not.toContain('sesame');
  expect(JSON.stringify(await run(listContext, { ...fields, view: {} }))).toContain('sesame');
});

it.each([
  [
    { template: '15 {% for n in [1, 2] %}{{ n }}{% endfor %} {{ ds[8:] }}' },
    ['1={{ n }}', '2={{ n }}', '15={{ ds[8:] }}'],
  ],
  [{ templateJson: '{"15": "a\\n{{ ds[8:] }}", "b": "{{ 1 }}"}', native: true }, ['15={{ ds[8:] }}', '1={{ 1 }}']],
])('each substituted part of %j knows its source', async (fields, pairs) => {
  const { outcome, substitutions } = await run(answer, fields);
  const source = fields.template ?? fields.templateJson;
  expect(
    [...substitutions.values()][0][0].map(
      ({ start, end, place }) => `${outcome.text.slice(start, end)}=${source.slice(place.start, place.end)}`,
    ),
  ).toEqual(pairs);
});

it("each field of a DAG's task, and each leaf of its tree, knows its substituted parts", async () => {
  const dagFile = `import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator
with DAG("d", schedule="@daily", start_date=datetime.datetime(2023, 1, 1)):
    BashOperator(task_id="t", bash_command="{{ds}}", env={"TYPED": "2024-01-15", "A": "{{ ds }}", "B": "a\\n{{ ds_nodash }}"})
`;
  const { fields, trees, substitutions } = await run(answer, { dagFile });
  const pairsIn = (name) => {
    const texts = [fields.find((field) => field.name === name).outcome, ...(trees.get(name)?.plain.first ?? [])];
    const parts = substitutions.get(name);
    return texts.map(({ text }, index) =>
      parts[index].map(({ start, end, place }) => `${text.slice(start, end)}=${dagFile.slice(place.start, place.end)}`),
    );
  };
  expect(pairsIn('bash_command')).toEqual([['2024-01-15={{ds}}']]);
  expect(pairsIn('env')).toEqual([
    ["'2024-01-15'={{ ds }}", '20240115={{ ds_nodash }}'],
    [],
    ['2024-01-15={{ ds }}'],
    ['20240115={{ ds_nodash }}'],
  ]);
});

describe('runs', () => {
  const BERLIN = {
    airflow: '2.10',
    schedule: '30 0 * * *',
    timezone: 'Europe/Berlin',
    logicalDate: '2024-03-29T23:30Z',
  };

  it('the timeline has the interval, the start and the clock change', async () => {
    const { slots, ...markers } = await run(timeline, BERLIN);
    expect(markers).toEqual({ logicalDateAt: 2, startsAt: 3, interval: [2, 3] });
    expect(slots[3]).toEqual({
      logicalDate: '2024-03-30T23:30:00Z',
      label: 'Sun 31 Mar 00:30',
      length: '23 h',
      clockChange: 'forward',
    });
    expect(await run(timeline, { ...BERLIN, airflow: '3.1' })).toMatchObject({
      logicalDateAt: 2,
      startsAt: 2,
      interval: undefined,
      arePoints: true,
    });
    expect(await run(timeline, { ...BERLIN, runType: 'manual', logicalDate: '2024-03-29T11:30Z' })).toMatchObject({
      logicalDateAt: 2.5,
      interval: [1, 2],
    });
    expect(await run(timeline, { schedule: null })).toBeUndefined();
  });

  it('a backfill takes in the whole of its last day, and up to 10,000 runs', async () => {
    expect(await run(backfillDates, { schedule: '@hourly' }, '2024-01-01', '2 Jan 2024')).toHaveLength(48);
    expect(await run(backfillDates, { schedule: { days: 2 } }, '2024-01-10', '2024-01-14')).toEqual([
      '2024-01-11T00:00:00Z',
      '2024-01-13T00:00:00Z',
    ]);
    expect(await run(backfillDates, { schedule: '* * * * *' }, '2024-01-01', '2024-01-07 22:39')).toHaveLength(10_000);
    await expect(run(backfillDates, { schedule: '* * * * *' }, '2024-01-01', '2024-01-07 22:40')).rejects.toThrow(
      'more than 10,000 runs',
    );
    await expect(run(backfillDates, {}, '2024-02-01', '2024-01-01')).rejects.toThrow('before the start');
  });

  it.each([
    // March has 744 hours, less the one that Berlin skips.
    ['2024-03-01 Europe/Berlin', '2024-03-31 Europe/Berlin', 743],
    ['2024-10-27 Europe/Berlin', '27 October 2024 Europe/Berlin', 25],
    // Santiago's last hour comes twice on this day, and its next day has no midnight on that one.
    ['2024-04-06 America/Santiago', '2024-04-06 America/Santiago', 25],
    ['2024-09-07 America/Santiago', '2024-09-07 America/Santiago', 24],
    ['2024-01-01 UTC+2', '2024-01-01 UTC+2', 24],
    ['2024-01-01', '2024-01-02 00:00', 25],
    ['2024-01-01', '1704153600', 25],
  ])('an hourly backfill from %s to %s has %i runs', async (from, to, count) => {
    expect(await run(backfillDates, { schedule: '@hourly' }, from, to)).toHaveLength(count);
  });

  it('a backfill marks what changes, and flags the runs that fail', async () => {
    const dates = ['2024-01-14T00:00:00Z', '2024-01-15T00:00:00Z'];
    const rows = await run(
      backfillRows,
      { template: 'day {{ ds }} {{ 0 // (logical_date.day - 15) }}' },
      dates,
      '2024-01-13',
    );
    expect(rows[0].parts.filter(({ isChanged }) => isChanged)).toEqual([{ text: '2024-01-14', isChanged: true }]);
    expect(rows.map(({ failure }) => failure)).toEqual([undefined, expect.stringMatching(/^ZeroDivisionError/)]);
  });
});

it.each([
  [{ airflow: '3.1' }, ['2024-01-14', '2024-01-14', '2024-01-15']],
  [{ airflow: '2.10' }, ['2024-01-15', '2024-01-15', '2024-01-16']],
  [{ airflow: '2.10', schedule: { days: 3 }, native: true }, ['2024-01-15', '2024-01-15', '2024-01-18']],
  [{ view: { compare: 'date' } }, ['2024-01-15', '2024-01-15', '2024-01-15']],
  [{ runType: 'manual' }, ['2024-01-15', '2024-01-15', '2024-01-15']],
])('versions compared with %j give ds as %j', async (fields, days) => {
  const { columns, reasons } = await run(compareVersions, {
    template: '{{ ds }}',
    ...fields,
    view: { compareAll: true, ...fields.view },
  });
  expect(columns.map(({ parts }) => parts[0].text)).toEqual(days);
  expect(reasons.length > 0).toBe(days[0] !== days[2]);
});

describe('Compare', () => {
  const compare = (fields) => run(compareVersions, { ...fields, view: { compareAll: true, ...fields.view } });

  it('shows the latest two versions, and an older one if it is chosen', async () => {
    const shown = async (airflow) => (await run(compareVersions, { airflow })).columns.map((column) => column.airflow);
    expect([await shown('3.1'), await shown('1.10')]).toEqual([
      ['2.10', '3.1'],
      ['1.10', '2.10', '3.1'],
    ]);
  });

  it('gives no run to a version that cannot load the file, and says only that', async () => {
    const dagFile = dagOf('schedule_interval="@weekly"', '{{ ds }}');
    const { columns, reasons, leader } = await run(compareVersions, { dagFile });
    expect(columns.map(({ startsAt }) => startsAt)).toEqual(['2024-01-28T00:00:00Z', null]);
    expect([leader, reasons]).toEqual(['2.10', [expect.stringMatching(/^On 3.1: .*load/)]]);
  });

  it.each([
    ['{{ params.table }} {{ logical_date }}', { conf: '{"other": 1}' }, /conf/, false],
    ['{{ params.table ~ ds }}', { conf: '{"other": 1}' }, /conf/, false],
    ['{{ params.table }}', { conf: '{"table": "x"}' }, /conf does not override/, true],
    ['{{ ti.xcom_pull(["extract"], key="rows") }}', {}, /interval/, false],
    ['{{ ti.xcom_pull(["extract"], key="rows") }}', {}, /`tuple` on 1.10/, true],
    ['{{ dag_run.start_date.isoformat() }} {{ ds }}', { native: true }, /native/, false],
    ['{{ 1 }}', { native: true }, /native/, true],
    ['{{ execution_date.day_of_week }}', {}, /weekdays from Sunday/, true],
    ['{{ ds }} {{ macros.ds_format(ds, "%Y-%m-%d", "%d") }}', {}, /pendulum/, false],
  ])('for %s with %j states %s: %s', async (template, fields, cause, isStated) => {
    const { reasons } = await compare({ template, ...fields });
    expect([reasons.length > 0, reasons.some((reason) => cause.test(reason))]).toEqual([true, isStated]);
  });

  it('says what a real DAG needs where a setting of the page makes the versions agree', async () => {
    const { isSame, needs } = await compare({ template: '{{ ds }}', timetable: 'interval' });
    expect([isSame, needs]).toEqual([true, [expect.stringContaining('CronDataIntervalTimetable')]]);
  });
});

it('versions that differ only past what Compare shows are not called the same', async () => {
  expect(await run(compareVersions, { template: '{{ "x" * 60000 }}{{ ds }}' })).toMatchObject({ isSame: false });
});
