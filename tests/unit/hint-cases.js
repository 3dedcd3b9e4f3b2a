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

const SHOUT = 'def shout(text):\n    return text + "!"';

/**
 * The level and kind, the template, what its author meant it to give, and the rest of the scenario. In what is meant,
 * `<ds>` is the day of the run, and `<+1d %Y%m%d>` the next day in another format.
 */
export const HINTS = [
  ['mistake unknown-name', '{{ ds_nodahs }}', '<%Y%m%d>'],
  ['mistake unknown-name', 'a\r\n{{ DS }}\r\n{{ DS }}', 'a\n<ds>\n<ds>'],
  ['mistake unknown-name', '/{{ dss }}/', '/<ds>/', ON_1],
  ['mistake unknown-name', '{{ ds_add(ds, 1) }}', '<+1d ds>'],
  ['mistake unknown-name', '{{ datetime.timedelta(1) }}', '1 day, 0:00:00'],
  ['mistake unknown-name', '{{ len(ds ~ "x") * 2 }}', '22'],
  ['mistake unknown-name', '{{ max(1, 5) }}', '5'],
  ['mistake unknown-name', '{{ table }}', 'orders', { params: '{"table": "orders"}' }],
  ['mistake unknown-name', 'run.sh', '<ds>', { files: { 'run.sh': '{% include "b" %}', b: '{{ dss }}' } }],
  ['mistake unknown-name', { a: ['{{ dss }}'] }, "{'a': ['<ds>']}"],
  ['mistake unknown-name', '', "{'n': 1.0, 'a': '<ds>'}", { templateJson: "{'n': 1.0, 'a': '{{ dss }}'}" }],
  ['note unknown-name', '{% if false %}{{ dss }}{% endif %}', ''],
  ['mistake unknown-filter', '{{ (var.value.shop | fromjson).limits.daily }}', '9', { variables: SHOP }],
  ['mistake unknown-filter', '{{ "a" | uper }}', 'A'],
  ['mistake unknown-filter', '{{ ds | ds_add(2) }}', '<+2d ds>'],
  ['mistake unknown-filter', '{{ ds | split("-") | first }}', '<%Y>'],
  ['mistake unknown-attribute', '{{ macros.ds_ad(ds, 1) }}', '<+1d ds>'],
  ['mistake unknown-attribute', '{{ params.tabel }}', 'orders', { params: '{"table": "orders"}' }],
  ['mistake unknown-attribute', '{{ var.stage }}', 'prod', { variables: SHOP }],
  ['mistake unknown-attribute', '{{ var.value.shop.limits.daily }}', '9', { variables: SHOP }],
  ['mistake unknown-attribute', '{{ dag_run.conf.get("mode", "delta") }}', 'delta', ON_1],
  ['mistake unknown-attribute', "run{{ dag_run.conf['flags'] }}", 'run'],
  ['mistake unknown-mock', '{{ var.value.stag }}', 'prod', { variables: SHOP }],
  ['mistake module-called', '{{ (logical_date + macros.dateutil.relativedelta(months=1)) | ds }}', '<+1m ds>'],
  [
    'mistake other-version',
    '{{ prev_ds }} {{ next_ds[5:] }} {{ yesterday_ds_nodash }}',
    '<-1d ds> <+1d %m-%d> <-1d %Y%m%d>',
  ],
  ['mistake other-version', '{{ dag_run.execution_date.day }} {{ execution_date.day }}', '<%-d> <%-d>'],
  ['mistake other-version', '{{ logical_date | ds }} {{ data_interval_end.day }}', '<ds> <+1d %-d>', ON_1],
  ['note deprecated', '{{ next_ds_nodash }} {{ tomorrow_ds }}', '<+1d %Y%m%d> <+1d ds>', ON_2],
  ['mistake settings-for-conf', '{{ conf["day"] }}', '3', { conf: '{"day": 3}' }],
  ['mistake no-logical-date', '{{ ds }} {{ logical_date.year }}', '<ds> <%Y>', UNDATED],
  ['mistake no-logical-date', '{{ "dated" if ds else "undated" }}', 'undated', UNDATED],
  ['mistake nested-braces', '{{ macros.ds_add({{ ds }}, 1) }}', '<+1d ds>'],
  ['mistake nested-braces', '{% if {{ ds }} > "2024" %}yes{% endif %}', 'yes'],
  ['mistake nested-braces', '{{ var.value.get("none", "out/{{ ds }}") }}', 'out/<ds>'],
  [
    'mistake single-braces',
    'load {ds} { params.n } ${ds} {other}',
    'load <ds> 1 ${ds} {other}',
    { params: '{"n": 1}' },
  ],
  ['mistake braces-in-value', '{{ params.path }}', '/in/<ds>', { params: '{"path": "/in/{{ ds }}"}' }],
  ['mistake bash-length', 'echo ${#files[@]} ${#x} {{ ds }}', 'echo ${#files[@]} ${#x} <ds>'],
  [
    'mistake go-template',
    'docker ps --format "{{.ID}} {{ json .Names }}" {{ ds }}',
    'docker ps --format "{{.ID}} {{ json .Names }}" <ds>',
  ],
  ['mistake percent-brace', "WHERE a LIKE '{%id%}' AND d = '{{ ds }}'", "WHERE a LIKE '{%id%}' AND d = '<ds>'"],
  ['mistake taken-for-file', 'bash /opt/{{ ds }}/run.sh', 'bash /opt/<ds>/run.sh '],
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
  ['mistake first-run', '{{ prev_start_date_success | ds }}', '<ds>'],
  ['mistake first-run', '{{ prev_start_date_success | default("never") }}', 'never', ON_2],
  ['mistake first-run', '{{ "first" if prev_start_date_success is none else "later" }}', 'first'],
  ['mistake native-type', ['{{ ds_nodash }}'], "['<%Y%m%d>']", { native: true }],
  ['mistake native-type', ['{{ params.v }}'], "['3.10']", { native: true, params: '{"v": "3.10"}' }],
  ['mistake python-text', '{"ids": {{ params.ids }}}', '{"ids": ["a", null]}', { params: '{"ids": ["a", null]}' }],
  ['note python-text', 'SELECT {{ params.columns }}', 'SELECT a, b', { params: '{"columns": ["a", "b"]}' }],
  ['mistake taken-for-file', 'bash ./run.sh', 'ok', { files: { 'run.sh': 'ok' } }],
  ['note python-text', ['{{ params.ids }}'], '[[1]]', { params: '{"ids": [1]}' }],
  ['note local-date', '{{ ds }}', '<+1d ds>', TOKYO],
  ['note local-date', '{{ ds_nodash }}', '<+1d %Y%m%d>', { ...TOKYO, ...ON_1 }],
  ['note empty-interval', '{{ data_interval_start | ds }} {{ data_interval_end | ds }}', '<ds> <+1d ds>'],
  ['mistake format-codes', '{{ logical_date.format("%Y/%m") }}', '<%Y/%m>'],
  ['mistake format-codes', '{{ execution_date.format("YYYY/MM") }}', '<%Y/%m>', ON_1],
  ['mistake plain-datetime', '{{ dag_run.logical_date.add(days=1).day }}', '<+1d %-d>'],
  ['mistake plain-datetime', '{{ macros.datetime(2024, 1, 31).add(months=1).day }}', '29'],
  ['mistake text-not-date', '{{ ds.strftime("%Y") }}', '<%Y>'],
  ['mistake unknown-name', '{{ excution_date.day }}', '<%-d>'],
  ['mistake unknown-attribute', '{{ macros.datetime.timedelta(1).days }}', '1'],
  ['mistake nested-braces', '{{ var.value.{{ params.k }} }}', 'prod', { params: '{"k": "stage"}', variables: SHOP }],
  ['mistake nested-braces', '{{ ti.xcom_pull("{{ params.t }}") }}', '7', { params: '{"t": "load"}', xcoms: XCOMS }],
  [
    'mistake braces-in-value',
    '{% for p in params.l %}{{ p }}{% endfor %}',
    'a<ds>',
    { params: '{"l": ["a", "{{ ds }}"]}' },
  ],
  ['mistake go-template', '{{range .Mounts}}{{.Source}}{{end}}', '{{range .Mounts}}{{.Source}}{{end}}'],
  ['mistake taken-for-file', 'query.sql', '', { templateExt: ['.sql'] }],
  ['mistake xcom-none', '{{ ti.xcom_pull("load") }}', '1', { xcoms: [{ taskId: 'group.load', value: '1' }] }],
  ['mistake no-logical-date', '{{ dag_run.logical_date | ds }}', '<ds>', UNDATED],
  ['mistake native-type', ['{{ params.v }}'], "['1,2']", { native: true, params: '{"v": "1,2"}' }],
  ['note local-date', '{{ logical_date.strftime("%d") }}', '<+1d %d>', TOKYO],
  ['note unquoted-conf', 'cat {{ (dag_run.conf.f) or "x" }}', "cat 'a'", { conf: '{"f": "a"}' }],
  ['note now', '{{ macros.datetime.now().year }}', '<%Y>'],
  ['mistake unquoted-conf', 'echo {{ dag_run.conf["m"] }}', "echo 'it'\\''s; ls'", { conf: '{"m": "it\'s; ls"}' }],
  ['mistake date-arithmetic', '{{ ds - 7 }}', '<-7d ds>'],
  ['mistake date-arithmetic', '{{ ds + params.n }}', '<+2d ds>', { params: '{"n": 2}' }],
  ['mistake date-arithmetic', '{{ ds - macros.timedelta(days=7) }}', '<-7d ds>'],
  ['mistake date-arithmetic', '{{ ds - macros.timedelta(weeks=1) }}', '<-7d ds>', ON_1],
  ['mistake date-arithmetic', '{{ ds_nodash - 1 }}', '<-1d %Y%m%d>'],
  ['mistake date-arithmetic', '{{ (logical_date - 7) | ds }}', '<-7d ds>'],
  [
    'mistake events-by-text',
    '{{ triggering_asset_events["orders"] | length }}',
    '1',
    { runType: 'asset', assetEvents: [{ asset: 'orders' }] },
  ],
  ['mistake date-not-text', '{{ macros.ds_add(logical_date, -7) }}', '<-7d ds>'],
  ['mistake date-not-text', '{{ macros.ds_add(data_interval_end, 1) }}', '<+2d ds>', ON_2],
  ['mistake date-not-text', '{{ macros.ds_add(next_execution_date, 1) }}', '<+2d ds>', ON_1],
  ['mistake xcom-default', '{{ ti.xcom_pull("absent", default="x") | upper }}', 'X'],
  [
    'note xcom-default',
    '{{ ti.xcom_pull(task_ids="zero", default=5) }}',
    '0',
    { xcoms: [{ taskId: 'zero', value: '0' }] },
  ],
  ['mistake unknown-name', '{{ shout(ds) }}', '<ds>!', { python: SHOUT }],
  ['mistake unknown-name', '{{ shout(ds) }}{{ a }}', '<ds>!1', { python: `user_defined_macros = {"a": 1}\n${SHOUT}` }],
  ['mistake unknown-filter', '{{ ds | shout }}', '<ds>!', { python: SHOUT }],
  [
    'mistake taken-for-file',
    ['/tmp/{{ ds }}.html'],
    "['/tmp/<ds>.html']",
    { operator: 'EmailOperator', field: 'files' },
  ],
];

const two = (number) => String(number).padStart(2, '0');

/** What is meant on a day, worked out without the engine. */
export const meantOn = (day, meant) =>
  meant.replace(/<(?:([-+]\d+)([dm]) )?(ds|%[^>]+)>/g, (_, amount, unit, format) => {
    const date = new Date(day);
    if (unit === 'd') date.setUTCDate(date.getUTCDate() + Number(amount));
    if (unit === 'm') date.setUTCMonth(date.getUTCMonth() + Number(amount));
    const codes = {
      Y: date.getUTCFullYear(),
      m: two(date.getUTCMonth() + 1),
      d: two(date.getUTCDate()),
      '-d': date.getUTCDate(),
    };
    return format.replace('ds', '%Y-%m-%d').replace(/%(-?\w)/g, (_, code) => codes[code]);
  });

const IMPORTS = `from datetime import timedelta
import pendulum
from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.timetables.trigger import CronTriggerTimetable
`;

/** A DAG file with these arguments for its DAG, and one task. */
export const dagOf = (dagArguments, command, { zone = 'UTC', before = '' } = {}) => `${IMPORTS}${before}
with DAG("d", start_date=pendulum.datetime(2023, 1, 1, tz="${zone}"), ${dagArguments}):
    BashOperator(task_id="t", bash_command=${JSON.stringify(command)})
`;
