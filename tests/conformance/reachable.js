import { readFileSync } from 'node:fs';

/** For each recorded class, an expression that gives one of its values. */
const SAMPLES = {
  NoneType: 'none',
  bool: 'true',
  int: '(7)',
  float: '(1.5)',
  str: 'ds',
  bytes: 'ds.encode()',
  list: '[1, 2]',
  tuple: '(1, 2)',
  dict: '{"k": 1}',
  set: '({1: 0}.keys() - [])',
  range: 'range(3)',
  dict_keys: '{"k": 1}.keys()',
  dict_values: '{"k": 1}.values()',
  dict_items: '{"k": 1}.items()',
  generator: '(ds|select)',
  reversed: '((1, ds)|reverse)',
  list_reverseiterator: '([1, ds]|reverse)',
  builtin_function_or_method: 'ds.upper',
  function: 'macros.ds_add',
  method: 'ti.xcom_pull',
  datetime: 'macros.datetime(2024, 2, 29, 13, 5)',
  date: 'macros.datetime(2024, 2, 29).date()',
  time: 'macros.datetime(2024, 2, 29, 13, 5).time()',
  timedelta: 'macros.timedelta(hours=30)',
  timezone: 'macros.datetime.strptime("+0100", "%z").tzinfo',
  IsoCalendarDate: 'macros.datetime(2024, 2, 29).isocalendar()',
  struct_time: 'macros.time.gmtime(0)',
  UUID: 'macros.uuid.NAMESPACE_DNS',
  relativedelta: 'macros.dateutil.relativedelta.relativedelta(days=9)',
  weekday: 'macros.dateutil.relativedelta.MO',
  tzutc: 'macros.dateutil.tz.UTC',
  tzlocal: 'macros.dateutil.tz.tzlocal()',
  tzoffset: 'macros.dateutil.tz.tzoffset(none, 60)',
  tzfile: 'macros.dateutil.tz.gettz("Europe/Paris")',
  'pendulum.DateTime': 'dag.start_date',
  'pendulum.Date': 'dag.start_date.date()',
  'pendulum.Time': 'dag.start_date.time()',
  'pendulum.Interval': '(dag.start_date.add(days=40, hours=3) - dag.start_date)',
  'pendulum.Duration': '((dag.start_date.add(days=4, hours=3) - dag.start_date) * 2)',
  'pendulum.Timezone': 'dag.start_date.in_tz("Europe/Paris").timezone',
  'pendulum.TimezoneInfo': 'dag.start_date.in_tz("Europe/Paris").tzinfo',
  'pendulum.FixedTimezone': 'dag.start_date.in_tz(1).timezone',
  'pendulum.WeekDay': 'dag.start_date.day_of_week',
  Markup: '(ds|e)',
  Namespace: 'namespace()',
  Cycler: 'cycler(1, 2)',
  Joiner: 'joiner()',
  LoopContext: 'loop',
  Macro: 'macro',
  TemplateModule: 'library',
  TemplateReference: 'self',
  BlockReference: 'self.part',
  _GroupTuple: '([[1]]|groupby(0)|first)',
  'class datetime': 'macros.datetime',
  'class timedelta': 'macros.timedelta',
  'class dict': 'dict',
  'class object': 'cycler',
  'module macros': 'macros',
  'module hive': 'macros.hive',
  'module time': 'macros.time',
  'module uuid': 'macros.uuid',
  'module json': 'macros.json',
  'module yaml': 'macros.yaml',
  'module dateutil': 'macros.dateutil',
  'module dateutil.tz': 'macros.dateutil.tz',
  'module dateutil.parser': 'macros.dateutil.parser',
  'module dateutil.relativedelta': 'macros.dateutil.relativedelta',
  DAG: 'dag',
  Operator: 'task',
  TaskInstance: 'ti',
  DagRun: 'dag_run',
  Settings: 'conf',
  Connection: 'conn.db',
  ConnectionAccessor: 'conn',
  VariableAccessor: 'var.value',
  JsonAccessor: 'var.json',
  ParamsDict: 'dag.params',
  KeysView: 'dag.params.keys()',
  LazyXCom: 'ti.xcom_pull(["up"])',
  OutletEvents: 'outlet_events',
  InletEvents: 'inlet_events',
  AssetEvents: 'triggering_asset_events',
  defaultdict: 'triggering_dataset_events',
  TriggerRule: 'task.trigger_rule',
  DagRunType: 'dag_run.run_type',
  DagRunState: 'dag_run.state',
  TaskInstanceState: 'ti.state',
  ArgNotSet: 'var.value.get("none")',
  CronDataIntervalTimetable: 'dag.timetable',
};

/** Recorded classes that some version has no way to reach. */
const OUT_OF_REACH = {
  '1.10': ['KeysView', 'defaultdict', 'module json'],
  '2.10': ['TaskInstanceState'],
  3.1: ['Settings', 'defaultdict', 'LazyXCom'],
};

/** One entry for each real attribute of each class that a template can reach in a version. */
export function* realAttributes(airflow) {
  const read = (name) =>
    JSON.parse(readFileSync(new URL(`../../src/lib/airflow/recorded/${name}-${airflow}.json`, import.meta.url)));
  const classes = { ...read('classes'), ...read('objects').classes };
  for (const [key, sample] of Object.entries(SAMPLES)) {
    if (!classes[key] || OUT_OF_REACH[airflow].includes(key)) continue;
    for (const name of classes[key].attributes.split(' ')) yield { key, name, expression: `${sample}.${name}` };
  }
}

/** A scenario that prints an expression where every sample is in scope. */
export function scenarioPrinting(expression, airflow) {
  const prelude = '{% import "library" as library %}{% macro macro(a) %}{% endmacro %}{% block part %}{% endblock %}';
  return {
    template: `${prelude}{% for _ in [1] %}{{ ${expression} }}{% endfor %}`,
    files: { library: '' },
    connections: { db: 'postgres://etl:example@host:5432/sales' },
    params: '{"p": 1}',
    ...(airflow !== '1.10' && { timetable: 'interval' }),
  };
}
