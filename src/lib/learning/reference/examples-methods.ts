const PATH = "'lake/orders/part.csv'";
const LIMITS = "{'rows': 500, 'days': 7}";

/** A method that changes its list or dict gives None, so the example prints what it changed. */
const changing = (value: string, call: string) => `{% set items = ${value} %}{% do items.${call} %}{{ items }}`;

const STRINGS = {
  split: "ds.split('-')",
  rsplit: `${PATH}.rsplit('/', 1)`,
  splitlines: "'orders\\nusers'.splitlines()",
  partition: "'region=eu=1'.partition('=')",
  rpartition: `${PATH}.rpartition('.')`,
  join: "', '.join(['id', 'total'])",
  replace: "ds.replace('-', '/')",
  format: "'{}_{:03d}'.format(ds_nodash, 7)",
  lower: "'ORDERS'.lower()",
  upper: "'orders'.upper()",
  title: "'daily orders'.title()",
  capitalize: "'daily ORDERS'.capitalize()",
  strip: "'/lake/orders/'.strip('/')",
  lstrip: "ds[5:7].lstrip('0')",
  rstrip: "'s3://lake/'.rstrip('/')",
  removeprefix: "'s3://lake'.removeprefix('s3://')",
  removesuffix: "'part.csv'.removesuffix('.csv')",
  startswith: "run_id.startswith('manual')",
  endswith: `${PATH}.endswith(('.csv', '.tsv'))`,
  find: `${PATH}.find('/')`,
  count: `${PATH}.count('/')`,
  zfill: "'7'.zfill(3)",
  ljust: "'eu'.ljust(5, '.')",
  rjust: "'7'.rjust(3, '0')",
  isdigit: 'ds_nodash.isdigit()',
};

const LISTS = {
  append: changing("['orders']", "append('users')"),
  extend: changing("['orders']", "extend(['refunds', 'users'])"),
  insert: changing("['total']", "insert(0, 'id')"),
  remove: changing("['id', 'email']", "remove('email')"),
  pop: "ds.split('-').pop()",
  index: "['eu', 'us'].index('us')",
  count: "['eu', 'us', 'eu'].count('eu')",
};

const DICTS = {
  get: `${LIMITS}.get('bytes', 0)`,
  items: `{% for key, value in ${LIMITS}.items() %}--{{ key }}={{ value }} {% endfor %}`,
  keys: `${LIMITS}.keys() | list`,
  values: `${LIMITS}.values() | list`,
  update: changing(LIMITS, 'update(days=30)'),
  setdefault: changing(LIMITS, "setdefault('bytes', 0)"),
  pop: `${LIMITS}.pop('rows')`,
};

/** By Python's class, an example for each method that the reference lists. */
export const METHOD_EXAMPLES = { str: STRINGS, list: LISTS, dict: DICTS };
