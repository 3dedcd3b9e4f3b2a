import { RELEASES, SINCE_2, SINCE_3, versionsIn } from '../airflow/versions/releases';
import { AIRFLOW_VERSIONS, type AirflowVersion, type Scenario } from '../scenario/scenario';

export interface Recipe {
  id: string;
  title: string;
  /** Code stands between backticks. */
  note: string;
  /** Where it works as it is written, the oldest first. */
  versions: readonly AirflowVersion[];
  scenario: Scenario;
  /** Whether it needs a data interval with a length, which is not every version's default. */
  needsIntervals?: boolean;
}

const DATES: Recipe[] = [
  {
    id: 'yesterday',
    title: 'Yesterday, or some days ago',
    note: '`ds_add` moves a date by whole days. It also replaces `yesterday_ds`, which Airflow 3 dropped.',
    versions: AIRFLOW_VERSIONS,
    scenario: { template: 'yesterday: {{ macros.ds_add(ds, -1) }}\nlast week: {{ macros.ds_add(ds, -7) }}' },
  },
  {
    id: 'previous-month',
    title: 'First and last day of the previous month',
    note: 'The day before the first of this month is right for months of any length.',
    versions: versionsIn(SINCE_2),
    scenario: {
      template: `{% set last = logical_date.start_of('month').subtract(days=1) -%}
first: {{ last.start_of('month') | ds }}
last:  {{ last | ds }}`,
    },
  },
  {
    id: 'local-date',
    title: 'The local date and time',
    note: "`ds` is in UTC whatever the DAG's time zone, so it can be a day off.",
    versions: versionsIn(SINCE_2),
    scenario: {
      template: `{% set local = logical_date.in_timezone(dag.timezone) -%}
local date: {{ local | ds }}
local time: {{ local.strftime('%H:%M %Z') }}`,
      timezone: 'Asia/Tokyo',
    },
  },
  {
    id: 'format',
    title: 'A date in another format',
    note: '`ds_format` rewrites text with % codes such as `%d` and `%B`.',
    versions: AIRFLOW_VERSIONS,
    scenario: {
      template: `{{ macros.ds_format(ds, '%Y-%m-%d', '%d/%m/%Y') }}
{{ macros.ds_format(ds, '%Y-%m-%d', '%A, %B %-d') }}
{{ macros.ds_format(ds, '%Y-%m-%d', '%Y%m') }}`,
    },
  },
  {
    id: 'week',
    title: 'Monday of the week, and the week number',
    note: '`%G` is the year that an ISO week belongs to. Around New Year it differs from `%Y`.',
    versions: versionsIn(SINCE_2),
    scenario: {
      template: `monday: {{ logical_date.start_of('week') | ds }}
week:   {{ logical_date.strftime('%G-W%V') }}`,
    },
  },
  {
    id: 'quarter',
    title: 'Start and end of the quarter',
    note: '`first_of` and `last_of` know quarters; `start_of` does not.',
    versions: versionsIn(SINCE_2),
    scenario: {
      template: `Q{{ logical_date.quarter }} {{ logical_date.year }}
from {{ logical_date.first_of('quarter') | ds }}
to   {{ logical_date.last_of('quarter') | ds }}`,
    },
  },
  {
    id: 'business-day',
    title: 'The previous business day',
    note: 'Monday and Sunday go back to Friday. It knows no public holidays.',
    versions: versionsIn(SINCE_2),
    scenario: {
      template: `{% set days = {1: 3, 7: 2}.get(logical_date.isoweekday(), 1) -%}
{{ logical_date.subtract(days=days) | ds }}`,
      logicalDate: '2024-03-18T00:00:00Z',
    },
  },
  {
    id: 'epoch',
    title: 'A Unix timestamp',
    note: 'Seconds or milliseconds since 1970, as many APIs want them.',
    versions: versionsIn(SINCE_2),
    scenario: {
      template: 'seconds: {{ logical_date.int_timestamp }}\nmillis:  {{ logical_date.int_timestamp * 1000 }}',
    },
  },
  {
    id: 'no-logical-date',
    title: 'A date for a run that has none',
    note: 'In Airflow 3 a triggered run may have no logical date, and then no `ds`.',
    versions: versionsIn(SINCE_3),
    scenario: {
      template: '{{ (dag_run.logical_date or dag_run.run_after) | ds }}',
      logicalDate: null,
      runType: 'manual',
    },
  },
];

const SQL: Recipe[] = [
  {
    id: 'incremental-window',
    title: 'An incremental SQL window',
    note: '`>=` and `<` put each row in exactly one run. On Airflow 3 this needs an interval timetable.',
    versions: versionsIn(SINCE_2),
    needsIntervals: true,
    scenario: {
      template: `SELECT * FROM orders
WHERE updated_at >= '{{ data_interval_start | ts }}'
  AND updated_at <  '{{ data_interval_end | ts }}'`,
      schedule: '@hourly',
    },
  },
  {
    id: 'since-last-success',
    title: 'Everything since the last successful run',
    note: 'The first run has no earlier one, so `or` gives it a date to start from.',
    versions: versionsIn(SINCE_2),
    scenario: {
      template: `{% set since = prev_data_interval_end_success or macros.datetime(2020, 1, 1) -%}
SELECT * FROM orders
WHERE updated_at >= '{{ since | ts }}'
  AND updated_at <  '{{ data_interval_end | ts }}'`,
      previousSuccess: '2024-03-11T00:00:00Z',
    },
  },
  {
    id: 'in-list',
    title: 'An IN list',
    note: 'Quotes each item, and gives `NULL` for an empty list. For values that others supply, use query parameters.',
    versions: AIRFLOW_VERSIONS,
    scenario: {
      template: `SELECT * FROM shops
WHERE city IN (
  {%- for city in params.cities -%}
    '{{ city | replace("'", "''") }}'{{ ', ' if not loop.last }}
  {%- else -%}
    NULL
  {%- endfor -%}
)`,
      params: '{"cities": ["Lyon", "L\'Aquila", "Porto"]}',
    },
  },
  {
    id: 'optional-filter',
    title: 'An optional WHERE clause',
    note: 'The line is left out when the param is null.',
    versions: AIRFLOW_VERSIONS,
    scenario: {
      template: `SELECT * FROM orders
WHERE day = '{{ ds }}'
{%- if params.shop_id is not none %}
  AND shop_id = {{ params.shop_id | int }}
{%- endif %}`,
      params: '{"shop_id": 42}',
    },
  },
  {
    id: 'union',
    title: 'A UNION over the last few days',
    note: '`loop.last` keeps the separator off the end.',
    versions: AIRFLOW_VERSIONS,
    scenario: {
      template: `{% for back in range(params.days) -%}
SELECT * FROM events_{{ macros.ds_add(ds, -back) | replace('-', '') }}
{%- if not loop.last %}
UNION ALL
{% endif %}
{%- endfor %}`,
      params: '{"days": 3}',
    },
  },
  {
    id: 'hive-path',
    title: 'A Hive-style partition path',
    note: '`strftime` pads the month, day and hour with zeros, which `logical_date.month` does not.',
    versions: versionsIn(SINCE_2),
    scenario: {
      template: `s3://{{ var.value.bucket }}/events/{{ logical_date.strftime('year=%Y/month=%m/day=%d/hour=%H') }}/`,
      logicalDate: '2024-03-05T07:00:00Z',
      schedule: '@hourly',
      variables: { bucket: 'acme-data' },
    },
  },
];

const INPUTS: Recipe[] = [
  {
    id: 'conf-default',
    title: 'A default for missing run conf',
    note: 'A scheduled run has no conf. This takes a date from a manual trigger, and otherwise uses `ds`.',
    versions: AIRFLOW_VERSIONS,
    scenario: { template: "{{ (dag_run.conf or {}).get('day', ds) }}" },
  },
  {
    id: 'variable-default',
    title: 'A variable that may not exist',
    note: 'Use `get`. The `default` filter comes too late, because reading a missing variable fails.',
    versions: AIRFLOW_VERSIONS,
    scenario: { template: "{{ var.value.get('environment', 'dev') }}" },
  },
  {
    id: 'json-variable',
    title: 'A setting from a JSON variable',
    note: '`var.json` reads the variable as JSON, and brackets pick a key by a value.',
    versions: AIRFLOW_VERSIONS,
    scenario: {
      template: '{{ var.json.buckets[var.value.environment] }}',
      variables: { environment: 'prod', buckets: '{"dev": "acme-scratch", "prod": "acme-data"}' },
    },
  },
  {
    id: 'connection',
    title: "A connection's host and extra",
    note: '`extra_dejson` is the Extra field, read as JSON.',
    versions: versionsIn(SINCE_2),
    scenario: {
      template: `{% set db = conn.warehouse -%}
jdbc:postgresql://{{ db.host }}:{{ db.port or 5432 }}/{{ db.schema }}?sslmode={{ db.extra_dejson.sslmode }}`,
      connections: { warehouse: 'postgres://db.example.com/sales?sslmode=require' },
    },
  },
  {
    id: 'xcom',
    title: "A value from another task's XCom",
    note: 'Without `key`, a pull gives what the task returned.',
    versions: AIRFLOW_VERSIONS,
    scenario: {
      template: `file: {{ ti.xcom_pull(task_ids='extract')['path'] }}
rows: {{ ti.xcom_pull(task_ids='extract', key='row_count') }}`,
      xcoms: [
        { taskId: 'extract', value: '{"path": "/data/orders.csv"}' },
        { taskId: 'extract', key: 'row_count', value: '120' },
      ],
    },
  },
  {
    id: 'json-body',
    title: 'A JSON request body',
    note: "`tojson` writes real JSON. Without it you get Python's single quotes, `True` and `None`.",
    versions: AIRFLOW_VERSIONS,
    scenario: {
      template: "{{ {'day': ds, 'tables': params.tables, 'dry_run': params.dry_run} | tojson }}",
      params: '{"tables": ["orders", "refunds"], "dry_run": false}',
    },
  },
  {
    id: 'native-list',
    title: 'A real list instead of text',
    note: 'With `render_template_as_native_obj=True` on the DAG, a field keeps its Python type.',
    versions: versionsIn(SINCE_2),
    scenario: {
      template: "{{ ti.xcom_pull(task_ids='list_files') }}",
      native: true,
      xcoms: [{ taskId: 'list_files', value: '["a.csv", "b.csv"]' }],
    },
  },
  {
    id: 'literal-braces',
    title: 'Braces that Jinja should leave alone',
    note: 'Docker, Helm and dbt use `{{ }}` too. A `raw` block passes them through.',
    versions: AIRFLOW_VERSIONS,
    scenario: { template: "docker ps --filter label=day={{ ds }} --format '{% raw %}{{.Names}}{% endraw %}'" },
  },
];

export const RECIPE_GROUPS = [
  { title: 'Dates', recipes: DATES },
  { title: 'SQL and paths', recipes: SQL },
  { title: 'Inputs and output', recipes: INPUTS },
];

/** In the preferred version if it works there, and otherwise in the newest where it does. */
export function scenarioOf({ scenario, versions, needsIntervals }: Recipe, preferred: AirflowVersion): Scenario {
  const airflow = versions.includes(preferred) ? preferred : versions.at(-1)!;
  const switches = needsIntervals && RELEASES[airflow].defaultTimetable !== 'interval';
  return { logicalDate: '2024-03-15T00:00:00Z', ...scenario, ...(switches && { timetable: 'interval' }), airflow };
}
