// For each lesson, in order: other answers that must pass, and likely mistakes that must not.
// Each is a template, or the fields in which it differs from the lesson's solution.
const window = (from, to) => `SELECT * FROM orders WHERE created >= '{{ ${from} }}' AND created < '{{ ${to} }}'`;
const report = (date) => `report --out sales_{{ ${date} }}.csv`;
const exportFrom = (date) => `export --from {{ ${date} }} --to {{ macros.ds_format(ds, '%Y-%m-%d', '%d/%m/%Y') }}`;
const load = (day, limit) => `load --day {{ ${day} }} --limit {{ ${limit} }}`;
const login = (port) =>
  `host={{ conn.warehouse.host }} port={{ ${port} }} user={{ conn.get('warehouse').login }} password={{ conn.warehouse.password }}`;
const loadFile = (rows) => `load --file {{ ti.xcom_pull('extract').path }} --rows {{ ${rows} }}`;
const rates = (day) => `SELECT * FROM finance.rates WHERE ds = '{{ ${day} }}'`;
const reload = (day) => `DELETE FROM totals WHERE day = '{{ ${day} }}';
  INSERT INTO totals SELECT day, sum(total) FROM orders WHERE day = '{{ ${day} }}' GROUP BY day;`;

const withFilter = (code) => ({
  python: `user_defined_macros = {"fiscal_year": lambda date: date.subtract(months=3).year}
user_defined_filters = {"sql_text": ${code}}`,
});

const loads = (mapping) => ({
  dagFile: `from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG, task
with DAG("loads", schedule="@daily"):
    @task
    def tables(): pass
    BashOperator.partial(task_id="load").${mapping}`,
});
const loadEvents = (events) =>
  `load --day {{ dag_run.run_after.date() }} {{ ${events} | map(attribute='extra.path') | join(' ') }}`;

export const OTHER_ANSWERS = {
  braces: {
    right: ['load_orders  --day {{logical_date|ds}}\r\n'],
    wrong: ['load_orders --day {ds}', 'load_orders --day {{ ds_nodash }}'],
  },
  'data-interval': {
    right: [window('ts', 'data_interval_end.isoformat()')],
    wrong: [window('ts', 'logical_date.add(days=1) | ts')],
  },
  'time-zones': {
    right: [report("logical_date.in_tz('America/New_York').format('YYYY-MM-DD')")],
    wrong: [
      report('macros.ds_add(ds, -1)'),
      report('logical_date.subtract(hours=5) | ds'),
      report('logical_date.subtract(hours=4) | ds'),
    ],
  },
  'date-macros': {
    right: [exportFrom("macros.ds_format(macros.ds_add(ds, -7), '%Y-%m-%d', '%d/%m/%Y')")],
    wrong: [exportFrom("'%02d' % (logical_date.day - 7) ~ logical_date.strftime('/%m/%Y')")],
  },
  filters: {
    right: ["SELECT {{ ', '.join(params.columns) }} FROM {{ params.table.lower().split() | join('_') }}"],
    wrong: ["SELECT {{ params.columns | join(', ') }} FROM daily_orders"],
  },
  loops: {
    right: [
      '{% for r in params.regions %}{% if not loop.first %}\nUNION ALL\n{% endif %}SELECT * FROM sales_{{ r }}{% endfor %}',
      {
        template:
          '{% for r in params.regions %}\nSELECT * FROM sales_{{ r }}\n{% if not loop.last %}\nUNION ALL\n{% endif %}\n{% endfor %}',
        jinjaOptions: { trim_blocks: true },
      },
    ],
    wrong: [
      '{% for r in params.regions %}\nSELECT * FROM sales_{{ r }}\n{% if not loop.last %}\nUNION ALL\n{% endif %}\n{% endfor %}',
    ],
  },
  params: {
    right: [
      load('params.day | default(ds)', "dag_run.conf.get('limit', params.limit)"),
      `load --day '{{ dag_run.conf.get("day", ds) }}' --limit "{{ params.limit }}"`,
    ],
    wrong: [load("dag_run.conf.get('day', ds)", "dag_run.conf.get('limit', 100)")],
  },
  variables: {
    right: [
      "aws s3 ls s3://{{ var.value['bucket'] }}/{{ var.json.export['folder'] }}/{{ ds }}.{{ var.value.get('format', '') or 'csv' }}",
    ],
    wrong: [
      "aws s3 ls s3://{{ var.value.bucket }}/{{ var.json.export.folder }}/{{ ds }}.{{ var.value.format | default('csv') }}",
    ],
  },
  connections: {
    right: [login('conn.warehouse.port | default(5432, true)')],
    wrong: [login('conn.warehouse.port | default(5432)'), login('5432')],
  },
  xcoms: {
    right: [loadFile("ti.xcom_pull(task_ids='extract', key='rows') | int")],
    wrong: [loadFile("ti.xcom_pull(task_ids='extract', key='rows')")],
  },
  'template-fields': {
    right: [{ templateJson: "{'day': '{{ logical_date | ds }}'}" }],
    wrong: [{ field: 'templates_dict' }, { operator: 'BashOperator' }],
  },
  'script-files': {
    right: [{ files: { 'clean.sh': 'set -e\nrm -r /data/exports/{{ logical_date.subtract(days=30) | ds }}\n' } }],
    wrong: [
      'clean.sh ',
      { files: { 'clean.sh': 'set -e\nrm -r /data/exports/{{ logical_date.subtract(months=1) | ds }}' } },
    ],
  },
  env: {
    right: [{ template: 'echo "${MESSAGE}"', otherFields: { env: '{"MESSAGE": "{{ params.message }}"}' } }],
    wrong: ['echo $MESSAGE', 'echo "{{ dag_run.conf.message }}"', { otherFields: {} }],
  },
  'native-types': {
    right: ["{{ ti.xcom_pull('find_orders') | sort | list }}"],
    wrong: [{ native: false }, "{{ ti.xcom_pull('find_orders') }}"],
  },
  'own-macros': {
    right: [withFilter(`lambda text: "'{}'".format("''".join(text.split("'")))`)],
    wrong: [withFilter(`lambda text: f"'{text}'"`), withFilter('repr')],
  },
  mapping: {
    right: [loads('expand_kwargs(tables().map(lambda name: {"bash_command": "load %s --day {{ ds }}" % name}))')],
    wrong: [
      loads('expand(bash_command=["load orders --day {{ ds }}", "load users --day {{ ds }}", "load"])'),
      loads('expand(bash_command=tables().map(lambda name: f"load {name} --day 2024-01-15"))'),
    ],
  },
  partitions: {
    right: [rates("macros.hive.closest_ds_partition('rates', logical_date | ds, schema='finance')")],
    wrong: [rates('ds'), rates("macros.hive.closest_ds_partition('finance.rates', ds, before=None)")],
  },
  backfills: {
    right: [reload('logical_date.subtract(days=1) | ds')],
    wrong: [reload('logical_date.now().subtract(days=1) | ds'), reload('ds')],
  },
  'airflow-3': {
    right: [
      'sync --from {{ ds }} --to {{ data_interval_end.date() }}',
      { timetable: null, settings: { 'scheduler.create_cron_data_intervals': 'True' } },
      { timetable: null, settings: { AIRFLOW__SCHEDULER__CREATE_CRON_DATA_INTERVALS: 'true' } },
    ],
    wrong: [{ timetable: null }, 'sync --from {{ ds }} --to {{ macros.ds_add(ds, 1) }}'],
  },
  assets: {
    right: [loadEvents("triggering_asset_events.for_asset(name='orders')")],
    wrong: [loadEvents("triggering_asset_events['orders']"), loadEvents('triggering_asset_events.values() | first')],
  },
};

/** The fixes that hints offer on a lesson's start, on any check's run. Each was read for whether it leads to the answer. */
export const FIXES_AT_START = {
  'time-zones': ['Use the local date'],
  filters: ['Join with commas'],
  params: ['Quote it', 'Make it optional', 'Use params.limit'],
  'script-files': ['Name only the file'],
  'native-types': ['Render natively'],
  backfills: ['Use logical_date'],
  'airflow-3': ['Replace all 2'],
  assets: ['Fall back on run_after'],
};
