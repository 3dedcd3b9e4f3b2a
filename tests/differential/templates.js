import { EXPRESSIONS, FRAGMENTS } from './grammar.js';
import { instant, zone } from './schedules.js';

const DATA = {
  params: `{"table": "orders", "limit": 100, "ratio": 0.25, "full": false, "big": 123456789012345678901234567890,
    "text": "The nightly load of the orders table finished -- with three late-arriving partitions, see www.example.com (or ops@example.com).",
    "sql": "SELECT id\\n  FROM orders\\n\\nWHERE note = 'a: b' # why", "city": "São Paulo ✅", "html": "<b>Tom &amp; \\"Jerry's\\"</b>",
    "path": "s3://lake/day=2024-01-15/a b.csv?x=1", "columns": ["id", "Name", "amount"], "sizes": [120, 5, 33, 5, 980],
    "config": {"db": {"host": "pg", "port": 5432}, "retries": 3, "Rate": 2.0, "mode": null},
    "tree": [{"name": "raw", "children": [{"name": "a", "children": []}]}, {"name": "mart", "children": []}],
    "rows": [{"name": "orders", "team": "sales", "n": 1200, "on": true, "tag": "x"}, {"name": "Clicks", "team": "Web", "n": 7, "on": false},
      {"name": "refunds", "team": "Sales", "n": 7, "on": true}]}`,
  conf: '{"day": "2024-03-01", "ids": [1, 2]}',
  variables: { stage: 'prod', job: '{"steps": ["a", "b"], "on": true}' },
  files: {
    'part.sql': "{{ x|default('no x') }} {{ ds|default('no ds') }}\n",
    'lib.sql':
      "{% set limit = 5 %}{% macro quote(v) %}'{{ v }}'{% endmacro %}{% macro show() %}{{ y|default('no y') }}{% endmacro %}",
    'base.sql': "BEGIN {% block main %}{{ x|default('base') }}{% endblock %} END",
  },
};

const VALUE_KINDS = [
  'str',
  'int',
  'float',
  'bool',
  'ints',
  'strs',
  'list',
  'dict',
  'pendulum',
  'naive',
  'date',
  'plainDelta',
];
/** How often a value of the wrong type takes a place, so that errors are compared too. */
const MISTAKES = 0.03;

function expand(random, kind, depth) {
  if (kind in FRAGMENTS) return random.pick(FRAGMENTS[kind]);
  // None in place of a pendulum date means now, which no two renders agree on.
  if (VALUE_KINDS.includes(kind) && random.chance(MISTAKES))
    return random.pick([kind === 'pendulum' ? '0' : 'none', 'missing', expand(random, random.pick(VALUE_KINDS), 0)]);
  const productions = EXPRESSIONS[kind];
  const leaves = productions.filter((production) => !production.includes('«'));
  const production = random.pick(depth <= 0 && leaves.length > 0 ? leaves : productions);
  // A production that only picks another kind costs no depth.
  return production.replace(/«(\w+)»/g, (hole, inner) =>
    expand(random, inner, hole === production ? depth : depth - 1),
  );
}

/** Only the mocks that a template mentions, so that a recorded case stays small. */
function dataFor(template) {
  const mentions = { params: 'params', conf: 'dag_run.conf', variables: 'var.', files: '.sql' };
  return Object.fromEntries(Object.entries(DATA).filter(([field]) => template.includes(mentions[field])));
}

export function generateTemplate(random) {
  const kind = random.pick(['any', 'any', 'str', 'str', 'time', 'time', 'time', 'page', 'page']);
  const source = expand(random, kind, random.between(1, 3));
  const template = kind === 'page' ? source : `{{ ${source} }}`;
  const scenario = { template, ...dataFor(template) };
  if (/logical_date|data_interval|dag_run\.start|\bts\b/.test(template)) {
    const timezone = zone(random);
    Object.assign(scenario, {
      timezone,
      logicalDate: instant(random, timezone),
      runType: 'manual',
      timetable: 'interval',
    });
  }
  if (random.chance(0.12)) scenario.native = true;
  if (kind === 'page' && random.chance(0.4)) {
    scenario.jinjaOptions = Object.fromEntries(
      ['trim_blocks', 'lstrip_blocks', 'keep_trailing_newline', 'autoescape'].map((name) => [name, random.chance(0.4)]),
    );
  }
  return { scenario, versions: [random.chance(0.2) ? '2.10' : '3.1'] };
}

/** The same templates in Airflow 1.10's words. */
export function generateOldTemplate(random) {
  const { scenario } = generateTemplate(random);
  const names = {
    'dag_run.logical_date': 'dag_run.execution_date',
    logical_date: 'execution_date',
    data_interval_start: 'dag.start_date',
    data_interval_end: 'next_execution_date',
  };
  const template = scenario.template.replace(/(?:dag_run\.)?logical_date|data_interval_\w+/g, (name) => names[name]);
  return { scenario: { ...scenario, template, native: undefined, timetable: undefined }, versions: ['1.10'] };
}
