import { describe, expect, it } from 'vitest';
import { diagnose, render } from '../../src/lib/index';
import { AREAS, recordedOutcomes } from '../conformance/recorded.js';

const XCOMS = [
  { taskId: 'count', key: 'rows', value: '312' },
  { taskId: 'extract', value: '"a.csv"' },
  { taskId: 'load', value: '7' },
];
const SHOP = { 'shop-limits': '{"daily": 40}', shop: '{"limits": {"daily": 9}}', stage: 'prod' };
const ON_2 = { airflow: '2.10' };
const ON_1 = { airflow: '1.10' };
const UNDATED = { logicalDate: null };
const TOKYO = { timezone: 'Asia/Tokyo' };

/** The level and kind, the template, what its author meant it to give, and the rest of the scenario. */
const HINTS = [
  ['mistake unknown-name', '{{ ds_nodahs }}', '20240115'],
  ['mistake unknown-name', 'a\r\n{{ DS }}\r\n{{ DS }}', 'a\n2024-01-15\n2024-01-15'],
  ['mistake unknown-name', '/{{ dss }}/', '/2024-01-15/', ON_1],
  ['mistake unknown-name', '{{ ds_add(ds, 1) }}', '2024-01-16'],
  ['mistake unknown-name', '{{ datetime.timedelta(1) }}', '1 day, 0:00:00'],
  ['mistake unknown-name', '{{ len(ds ~ "x") * 2 }}', '22'],
  ['mistake unknown-name', '{{ max(1, 5) }}', '5'],
  ['mistake unknown-name', '{{ table }}', 'orders', { params: '{"table": "orders"}' }],
  ['mistake unknown-name', 'run.sh', '2024-01-15', { files: { 'run.sh': '{% include "b" %}', b: '{{ dss }}' } }],
  ['mistake unknown-name', { a: ['{{ dss }}'] }, "{'a': ['2024-01-15']}"],
  ['mistake unknown-name', '', "{'n': 1.0, 'a': '2024-01-15'}", { templateJson: "{'n': 1.0, 'a': '{{ dss }}'}" }],
  ['note unknown-name', '{% if false %}{{ dss }}{% endif %}', ''],
  ['mistake unknown-filter', '{{ (var.value.shop | fromjson).limits.daily }}', '9', { variables: SHOP }],
  ['mistake unknown-filter', '{{ "a" | uper }}', 'A'],
  ['mistake unknown-filter', '{{ ds | ds_add(2) }}', '2024-01-17'],
  ['mistake unknown-filter', '{{ ds | split("-") | first }}', '2024'],
  ['mistake unknown-attribute', '{{ macros.ds_ad(ds, 1) }}', '2024-01-16'],
  ['mistake unknown-attribute', '{{ params.tabel }}', 'orders', { params: '{"table": "orders"}' }],
  ['mistake unknown-attribute', '{{ var.stage }}', 'prod', { variables: SHOP }],
  ['mistake unknown-attribute', '{{ var.value.shop.limits.daily }}', '9', { variables: SHOP }],
  ['mistake unknown-attribute', '{{ dag_run.conf.get("mode", "delta") }}', 'delta', ON_1],
  ['mistake unknown-attribute', "run{{ dag_run.conf['flags'] }}", 'run'],
  ['mistake unknown-mock', '{{ var.value.stag }}', 'prod', { variables: SHOP }],
  ['mistake module-called', '{{ (logical_date + macros.dateutil.relativedelta(months=1)) | ds }}', '2024-02-15'],
  [
    'mistake other-version',
    '{{ prev_ds }} {{ next_ds[5:] }} {{ yesterday_ds_nodash }}',
    '2024-01-01 03-01 20240131',
    { schedule: '@monthly', logicalDate: '2024-02-01' },
  ],
  ['mistake other-version', '{{ dag_run.execution_date.day }} {{ execution_date.day }}', '15 15'],
  ['mistake other-version', '{{ logical_date | ds }} {{ data_interval_end.day }}', '2024-01-15 16', ON_1],
  ['note deprecated', '{{ next_ds_nodash }} {{ tomorrow_ds }}', '20240116 2024-01-16', ON_2],
  ['mistake settings-for-conf', '{{ conf["day"] }}', '3', { conf: '{"day": 3}' }],
  ['mistake no-logical-date', '{{ ds }} {{ logical_date.year }}', '2024-01-15 2024', UNDATED],
  ['mistake no-logical-date', '{{ ds if ds else "undated" }}', 'undated', UNDATED],
  ['mistake nested-braces', '{{ macros.ds_add({{ ds }}, 1) }}', '2024-01-16'],
  ['mistake nested-braces', '{% if {{ ds }} > "2024" %}yes{% endif %}', 'yes'],
  ['mistake nested-braces', '{{ var.value.get("none", "out/{{ ds }}") }}', 'out/2024-01-15'],
  [
    'mistake single-braces',
    'load {ds} { params.n } ${ds} {other}',
    'load 2024-01-15 1 ${ds} {other}',
    { params: '{"n": 1}' },
  ],
  ['mistake braces-in-value', '{{ params.path }}', '/in/2024-01-15', { params: '{"path": "/in/{{ ds }}"}' }],
  ['mistake bash-length', 'echo ${#files[@]} ${#x} {{ ds }}', 'echo ${#files[@]} ${#x} 2024-01-15'],
  [
    'mistake go-template',
    'docker ps --format "{{.ID}} {{ json .Names }}" {{ ds }}',
    'docker ps --format "{{.ID}} {{ json .Names }}" 2024-01-15',
  ],
  ['mistake percent-brace', "WHERE a LIKE '{%id%}' AND d = '{{ ds }}'", "WHERE a LIKE '{%id%}' AND d = '2024-01-15'"],
  ['mistake taken-for-file', 'bash /opt/{{ ds }}/run.sh', 'bash /opt/2024-01-15/run.sh '],
  ['mistake taken-for-file', 'run.sh', 'ok', { files: { 'scripts/run.sh': 'ok' } }],
  ['mistake template-in-file-name', '{{ params.job }}.sh', 'ok', { params: '{"job": "a"}', files: { 'a.sh': 'ok' } }],
  ['mistake missing-file', '{% include "qurey.sql" %}', 'ok', { files: { 'query.sql': 'ok' } }],
  ['mistake hyphen-in-name', '{{ var.json.shop-limits.daily }}', '40', { variables: SHOP }],
  ['mistake dotted-path', '{{ var.json.get("shop.limits.daily", 0) }}', '9', { variables: SHOP }],
  ['mistake default-too-late', '{{ var.value.region | default("eu") }}', 'eu'],
  ['mistake default-too-late', '{{ var.value.region is defined }}', 'False'],
  ['mistake variable-not-json', '{{ var.json.a.b }}', '1', { variables: { a: "{'b': 1}" } }],
  ['mistake hidden-by-method', '{{ params.items | join }}', 'ab', { params: '{"items": ["a", "b"]}' }],
  ['mistake param-not-in-conf', '{{ dag_run.conf.get("size") }}', '25', { params: '{"size": 25}' }],
  ['mistake xcom-none', '{{ ti.xcom_pull("extrakt") }}', 'a.csv', { xcoms: XCOMS }],
  ['mistake xcom-none', '{{ ti.xcom_pull("count") }}', '312', { xcoms: XCOMS }],
  ['mistake xcom-none', '{{ ti.xcom_pull("count", "rows") }}', '312', { xcoms: XCOMS, ...ON_2 }],
  ['mistake xcom-lazy', '{{ ti.xcom_pull(["extract", "load"]) }}', "['a.csv', 7]", { xcoms: XCOMS, ...ON_2 }],
  ['mistake xcom-without-task', '{{ ti.xcom_pull(key="rows") }}', '312', { xcoms: XCOMS }],
  ['mistake first-run', '{{ prev_start_date_success | ds }}', '2024-01-15'],
  ['mistake first-run', '{{ prev_start_date_success | default("never") }}', 'never', ON_2],
  ['mistake first-run', '{{ "first" if prev_start_date_success is none else "later" }}', 'first'],
  ['mistake native-type', ['{{ ds_nodash }}'], "['20240115']", { native: true }],
  ['mistake native-type', ['{{ params.v }}'], "['3.10']", { native: true, params: '{"v": "3.10"}' }],
  ['mistake python-text', '{"ids": {{ params.ids }}}', '{"ids": ["a", null]}', { params: '{"ids": ["a", null]}' }],
  ['note python-text', ['{{ params.ids }}'], '[[1]]', { params: '{"ids": [1]}' }],
  ['note local-date', '{{ ds }}', '2024-01-16', TOKYO],
  ['note local-date', '{{ ds_nodash }}', '20240116', { ...TOKYO, ...ON_1 }],
  ['note empty-interval', '{{ data_interval_start | ds }} {{ data_interval_end | ds }}', '2024-01-15 2024-01-16'],
  ['mistake format-codes', '{{ logical_date.format("%Y/%m") }}', '2024/01'],
  ['mistake format-codes', '{{ execution_date.format("YYYY/MM") }}', '2024/01', ON_1],
  ['mistake plain-datetime', '{{ dag_run.logical_date.add(days=1).day }}', '16'],
  ['mistake plain-datetime', '{{ macros.datetime(2024, 1, 31).add(months=1).day }}', '29'],
  ['mistake text-not-date', '{{ ds.strftime("%Y") }}', '2024'],
  ['mistake unknown-name', '{{ excution_date.day }}', '15'],
  ['mistake unknown-attribute', '{{ macros.datetime.timedelta(1).days }}', '1'],
  ['mistake nested-braces', '{{ var.value.{{ params.k }} }}', 'prod', { params: '{"k": "stage"}', variables: SHOP }],
  ['mistake nested-braces', '{{ ti.xcom_pull("{{ params.t }}") }}', '7', { params: '{"t": "load"}', xcoms: XCOMS }],
  [
    'mistake braces-in-value',
    '{% for p in params.l %}{{ p }}{% endfor %}',
    'a2024-01-15',
    { params: '{"l": ["a", "{{ ds }}"]}' },
  ],
  ['mistake go-template', '{{range .Mounts}}{{.Source}}{{end}}', '{{range .Mounts}}{{.Source}}{{end}}'],
  ['mistake taken-for-file', 'query.sql', '', { templateExt: ['.sql'] }],
  ['mistake xcom-none', '{{ ti.xcom_pull("load") }}', '1', { xcoms: [{ taskId: 'group.load', value: '1' }] }],
  ['mistake no-logical-date', '{{ dag_run.logical_date | ds }}', '2024-01-15', UNDATED],
  ['mistake native-type', ['{{ params.v }}'], "['1,2']", { native: true, params: '{"v": "1,2"}' }],
  ['note local-date', '{{ logical_date.strftime("%d") }}', '16', TOKYO],
  ['note unquoted-conf', 'cat {{ (dag_run.conf.f) or "x" }}', "cat 'a'", { conf: '{"f": "a"}' }],
  ['note now', '{{ macros.datetime.now().year }}', '2024'],
  ['mistake unquoted-conf', 'echo {{ dag_run.conf["m"] }}', "echo 'it'\\''s; ls'", { conf: '{"m": "it\'s; ls"}' }],
];

it.each(HINTS)('%s: %j', async (name, template, meant, fields) => {
  const hints = await diagnose({ template, ...fields });
  expect([...new Set(hints.map(({ level, kind }) => `${level} ${kind}`))]).toEqual([name]);
  expect(await render(hints[0].fixed)).toMatchObject({ text: meant });
  expect((await diagnose(hints[0].fixed)).filter(({ kind }) => kind === hints[0].kind)).toEqual([]);
});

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
