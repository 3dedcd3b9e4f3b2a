import { readFileSync } from 'node:fs';

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url), 'utf8');
const connections = (name, content) => ({ kind: 'connections', name, content, versions: ['2.10', '3.1'] });
const variables = (name, content, versions = ['1.10', '2.10', '3.1']) => ({
  kind: 'variables',
  name,
  content,
  versions,
});

/** Variables to store in each version and export again: the text, and a description where the version has them. */
export const HELD_VARIABLES = {
  text: ['lake'],
  empty: [''],
  lines: ['a\r\nb é😀\n'],
  zip: ['01234'],
  python: ["['eu']"],
  count: ['500'],
  big: ['12345678901234567890123'],
  off: ['false'],
  none: ['null'],
  one: ['["eu"]'],
  two: ['["eu", "us"]'],
  nothing: ['[]'],
  nested: ['[[1, 2]]'],
  timeout: ['{"value": 5, "unit": "min"}'],
  only_value: ['{"value": "a"}'],
  three_keys: ['{"description": "d", "unit": "min", "value": 5}'],
  no_description: ['{"description": null, "value": 5}'],
  described_off: ['false', 'A switch'],
  described_zero: ['0', 'A count'],
  described_empty: ['', 'A text'],
  described_none: ['null', 'Nothing'],
  described_list: ['["eu"]', 'Regions'],
  described_pair: ['{"description": "inner", "value": 1}', 'Outer'],
  // An export cannot tell these from other values.
  lost_quotes: ['"5"'],
  lost_zero: ['1.10'],
  lost_pair: ['{"description": "d", "value": 1}'],
};

/** Connections to store and export again. A URI cannot tell an empty schema from none, so each has one. */
export const HELD_CONNECTIONS = {
  api: { conn_type: 'http', host: 'https://API.example.com', schema: 'v1', extra: '{"retries": 3}' },
  db: {
    conn_type: 'postgres',
    host: 'Sales-DB',
    login: 'etl',
    password: 'p@ss',
    port: 5432,
    schema: 'Sales',
    extra: '{"timeout": "30", "ssl": "true"}',
  },
};

/** Files to import, with the versions whose commands read their format. A `.sh` file is read by a shell instead. */
export const IMPORT_FILES = [
  variables('variables.json', sample('variables.json')),
  variables(
    'values.json',
    String.raw`{"float": 1.0, "exponent": 1e3, "big": 12345678901234567890123, "none": null, "yes": true, "empty": "",
      "quoted": "\"a\"", "lines": "a\r\nb\n", "emoji": {"2": "😀", "1": [], "0": {}}, "nan": NaN, "twice": 1, "twice": 2,
      "constructor": "a", "__proto__": {"b": 1}, "with space": "c"}`,
  ),
  variables('variables.yaml', 'a: yes\nb: 010\nc: "1.0"\nd: &d {x: 1.50}\ne: *d\nf: |\n  two\n  lines\ng: ~\n', [
    '3.1',
  ]),
  variables('variables.env', '# note\n\na=1\nb="quoted" # kept\nc={"x": 1}\nd=a=b \n', ['3.1']),
  ...['json', 'yaml', 'env'].map((ending) => connections(`connections.${ending}`, sample(`connections.${ending}`))),
  connections(
    'uris.yaml',
    `typed: postgresql://u:p%2Fw@HOST.example.com:5432/a%20b?retries=3&on=true&list=%5B1%5D&text=a+b&empty=
dashed: google-cloud-platform://?__extra__=%7B%22a%22%3A+%7B%22b%22%3A+1.0%7D%7D
scheme: http://https://api.example.com:8443
bare: sqlite://
path: fs://%2Ftmp%2Fdata\n`,
  ),
  connections(
    'forms.yaml',
    `as_uri: mysql://u@h
in_list: [ftp://h:21]
uri_key: {uri: 'http://h?a=1', description: From a URI}
dict_extra: {conn_type: http, port: '80', login: 123, extra: {a: [1, 2.0], é: no}}
dejson: {conn_id: dejson, conn_type: my-type, extra_dejson: {b: null}, host: ''}
bad id: {conn_type: http}\n`,
  ),
  variables(
    'environment.sh',
    String.raw`# For a shell
export AIRFLOW_VAR_PLAIN=lake
AIRFLOW_VAR_SINGLE='{"a": "it'\''s", "b": "\n"}'
AIRFLOW_VAR_DOUBLE="say \"hi\" \$5 \\ \n"
AIRFLOW_VAR_LINES='one
two' # a comment
AIRFLOW_VAR_HASH=a#b # a comment
AIRFLOW_VAR_EMPTY=
AIRFLOW_UID=50000
AIRFLOW_CONN_URI='postgres://etl:p%40ss@db:5432/sales?sslmode=require&retries=3'
AIRFLOW_CONN_JSON='{"conn_type": "postgresql", "port": "5432", "host": "db", "extra": {"a": 1.0}}'
`,
    ['2.10', '3.1'],
  ),
];
