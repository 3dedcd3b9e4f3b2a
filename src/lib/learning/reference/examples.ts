import { BEFORE_2, isIn } from '../../airflow/versions/releases';
import type { AirflowVersion, Scenario } from '../../scenario/scenario';
import type { Definition } from './definitions';
import { JINJA_EXAMPLES } from './examples-jinja';
import { METHOD_EXAMPLES } from './examples-methods';
import { MOCKS, RUN } from './mocks';

/** An expression, or a whole template if it has a tag; with the mocks that it reads. `$` stands for the entry's name. */
export type Example = string | [string, Scenario];

const each = (names: string, example: Example) => Object.fromEntries(names.split(/\s+/).map((name) => [name, example]));
const under = (path: string, examples: Record<string, Example>) =>
  Object.fromEntries(Object.entries(examples).map(([name, example]) => [`${path}.${name}`, example]));

const CONTEXT: Record<string, Example> = {
  ...each(
    `prev_execution_date_success prev_start_date_success prev_end_date_success prev_data_interval_start_success
    prev_data_interval_end_success`,
    ['$', MOCKS.previousSuccess],
  ),
  ...each('ti task_instance task', '$.task_id'),
  triggering_dataset_events: ["$['s3://lake/orders'][-1].extra.rows", MOCKS.assetEvents],
  triggering_asset_events: ["$.for_asset(uri='s3://lake/orders')[-1].extra.rows", MOCKS.assetEvents],
  ...each('inlet_events outlet_events', '$ is defined'),
  dag: '$.dag_id',
  dag_run: ['$.conf', MOCKS.conf],
  params: ['$.table', MOCKS.params],
  tables: ['$', { params: '{"tables": ["orders", "refunds"]}' }],
  var: ['{{ var.value.bucket }} {{ var.json.limits.rows }}', MOCKS.variables],
  conn: ['$.warehouse.host', MOCKS.connections],
  conf: "$.get('core', 'default_timezone')",
  macros: '$.ds_add(ds, 1)',
};

const OBJECTS: Record<string, Example> = {
  'var.value.get': ["$('region', 'eu')", MOCKS.variables],
  'var.json.get': ["$('limits', {}).rows", MOCKS.variables],
  'conn.get': ["$('warehouse').host", MOCKS.connections],
  ...under('conn.warehouse', {
    ...each('conn_id conn_type host port schema login password extra', ['$', MOCKS.connections]),
    extra_dejson: ['$.sslmode', MOCKS.connections],
    get_uri: ['$()', MOCKS.connections],
  }),
  'ti.xcom_pull': ["$(task_ids='extract').rows", MOCKS.xcoms],
  'ti.xcom_push': "{% do $('day', ds) %}{{ ti.xcom_pull(ti.task_id, key='day') }}",
  'dag_run.conf': ["$.get('region', 'all')", MOCKS.conf],
  'ti.try_number': ['$', MOCKS.retry],
  'dag_run.run_type': ["$ == 'backfill'", MOCKS.backfill],
  'dag_run.run_after': ['$', MOCKS.triggered],
  'dag.timezone': ['$.name', { timezone: 'Europe/Berlin' }],
};

const PLAIN_DATE = 'macros.datetime(2024, 3, 29, 6, 30)';
const STEPS = 'macros.dateutil.relativedelta';

const MACROS = under('macros', {
  ds_add: '$(ds, -7)',
  ds_format: "$(ds, '%Y-%m-%d', '%d/%m/%Y')",
  ds_format_locale: "$(ds, '%Y-%m-%d', 'EEEE d MMMM', 'fr_FR')",
  datetime_diff_for_humans: '$(ti.start_date - macros.timedelta(days=14), ti.start_date)',
  datetime: '$(2024, 3, 29, 6, 30)',
  timedelta: `${PLAIN_DATE} - $(hours=12)`,
  dateutil: "$.parser.parse('29 March 2024')",
  hive: ["$.max_partition('sales.orders')", MOCKS.partitions],
  json: "$.dumps({'day': ds})",
  yaml: "$.safe_load('rows: 500').rows",
  time: "$.strftime('%Y', macros.time.gmtime(0))",
  uuid: '$.uuid5(macros.uuid.NAMESPACE_URL, ds)',
  'hive.max_partition': ["$('sales.orders')", MOCKS.partitions],
  'hive.closest_ds_partition': ["$('sales.orders', ds)", MOCKS.partitions],
  ...under('datetime', {
    combine: `$(${PLAIN_DATE}.date(), macros.datetime.max.time())`,
    fromisocalendar: '$(2024, 13, 1)',
    fromisoformat: '$(ts)',
    fromordinal: '$(738974)',
    ...each('fromtimestamp utcfromtimestamp', '$(1711693800)'),
    strftime: `$(${PLAIN_DATE}, '%d %b')`,
    strptime: "$('29/03/2024', '%d/%m/%Y')",
  }),
  'json.dumps': "$({'day': ds, 'full': true})",
  'json.loads': '$(\'{"rows": 500}\').rows',
  ...each('yaml.dump yaml.safe_dump', "$({'tables': ['orders', 'refunds']})"),
  ...each('yaml.safe_load yaml.full_load', "$('[orders, refunds]')"),
  'yaml.safe_load_all': "$('a\\n---\\nb') | list",
  ...under('time', {
    asctime: '$(macros.time.gmtime(1711693800))',
    ctime: '$(1711693800)',
    ...each('gmtime localtime', '$(1711693800).tm_yday'),
    mktime: "$(macros.time.strptime(ds, '%Y-%m-%d'))",
    strftime: "$('%H:%M', macros.time.gmtime(1711693800))",
    strptime: "$(ds, '%Y-%m-%d').tm_wday",
  }),
  'uuid.UUID': "$('0123456789abcdef0123456789abcdef')",
  ...each('uuid.uuid3 uuid.uuid5', '$(macros.uuid.NAMESPACE_URL, run_id)'),
  ...under('dateutil', {
    parser: "$.parse('March 29, 2024 6:30 pm')",
    'parser.parse': "$('01/03/2024', dayfirst=true)",
    'parser.isoparse': '$(ts)',
    relativedelta: `${PLAIN_DATE} + $.relativedelta(months=1)`,
    'relativedelta.relativedelta': `${PLAIN_DATE} + $(months=-1, day=1)`,
    ...under('relativedelta', each('MO TU WE TH FR SA SU', `${PLAIN_DATE} + ${STEPS}.relativedelta(weekday=$)`)),
    tz: "macros.dateutil.parser.parse(ts).astimezone($.gettz('Asia/Tokyo'))",
    'tz.gettz': "macros.datetime(2024, 7, 1, tzinfo=$('Europe/Berlin'))",
    'tz.tzoffset': "macros.datetime(2024, 7, 1, tzinfo=$('IST', 19800))",
  }),
});

const IN_BERLIN = "logical_date.add(days=7).in_timezone('Europe/Berlin')";
const inBerlin = (calls: string) =>
  Object.fromEntries(calls.split(/\s+/).map((call) => [call.replace('()', ''), `${IN_BERLIN}.${call}`]));

const DATES = under('logical_date', {
  add: '$(months=1, days=2)',
  subtract: '$(weeks=1)',
  at: '$(18, 0, 0)',
  on: '$(2024, 12, 24)',
  ...each('set replace', '$(day=1, hour=0)'),
  ...each('start_of end_of', "$('month')"),
  ...each('first_of last_of', "$('quarter')"),
  nth_of: "$('month', 2, logical_date.day_of_week)",
  ...each('in_timezone in_tz', "$('Asia/Tokyo')"),
  astimezone: ['$(dag.timezone).hour', { timezone: 'Asia/Tokyo' }],
  format: "$('YYYY-MM-DD HH:mm')",
  strftime: "$('%Y/%m/%d %H:%M')",
  diff: "$(logical_date.start_of('year')).in_days()",
  diff_for_humans: '$(logical_date.add(weeks=2))',
  average: '$(logical_date.add(days=1))',
  ...each('closest farthest', "$(logical_date.start_of('month'), logical_date.end_of('month'))"),
  between: "$(logical_date.start_of('month'), logical_date.end_of('month'))",
  ...each('is_anniversary is_birthday', '$(logical_date.subtract(years=3))'),
  is_same_day: '$(logical_date.add(hours=20))',
  ...each('timetuple utctimetuple', '$().tm_yday'),
  ...each('timezone tz tzinfo', '$.name'),
  ...inBerlin('dst() is_dst() get_offset() offset offset_hours utcoffset() tzname() timezone_name'),
});

/** Where pendulum 1 is used differently. */
const ON_AIRFLOW_1: Record<string, Example> = under('logical_date', {
  format: "$('%Y-%m-%d %H:%M')",
  ...inBerlin('is_dst'),
});

const EXAMPLES: Record<string, Record<string, Example>> = {
  context: CONTEXT,
  object: OBJECTS,
  macro: MACROS,
  date: DATES,
  string: under('str', METHOD_EXAMPLES.str),
  list: under('list', METHOD_EXAMPLES.list),
  dict: under('dict', METHOD_EXAMPLES.dict),
  ...JINJA_EXAMPLES,
};

/** Every `section name` that the tables have, for the test that none has outlived its entry. */
export const EXAMPLE_KEYS = Object.entries(EXAMPLES).flatMap(([section, table]) =>
  Object.keys(table).map((name) => `${section} ${name}`),
);

/** Where the tables have nothing, the name alone is the example. That fails for one that needs more, and so does a test. */
export function exampleOf({ section, name, spelling, parameters }: Definition, airflow: AirflowVersion): Scenario {
  const example =
    (isIn(BEFORE_2, airflow) ? ON_AIRFLOW_1[name] : undefined) ?? EXAMPLES[section][name] ?? (parameters ? '$()' : '$');
  const [text, mocks] = typeof example === 'string' ? [example] : example;
  const [owner, standIn] = [name, spelling].map((path) => path.split('.')[0]);
  const code = text.replaceAll('$', name).replaceAll(owner, standIn);
  return { template: /\{[{%] /.test(code) ? code : `{{ ${code} }}`, ...RUN, ...mocks };
}
