import { parser } from '@lezer/python';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { share } from './secrets/share.js';

const withheld = (python) => share({ python }).python;

describe('in Python, what stands between « and » is withheld and nothing else', () => {
  const marked = String.raw`
password = "«hunter»"; user = "etl"
DB_PASS: str = '«hun\'ter»'
self.api_key += r'«hun\ter\\»'
user, pwd = "etl", "«hunter»"
(token, host) = ("«hunter»", "db")
TOKEN = b"«\x68unter»"
TOKEN = U'''«hun"ter»'''
TOKEN = Rb"""«hunter»"""
TOKEN = ("«hun»" '«ter»' + "«two»")
TOKEN = "«hunter»" if PROD else "«other»"
TOKEN = "«hunt»{{«er-2»"
TOKEN = f"«hunter2»{suffix!r:>{width}}_suffix"
TOKEN = f"Bearer {fetch("«Zq7fakeVal9x»", "prod")}"
TOKEN = "«hunter2»%s" % suffix
TOKEN = "{}«hunter2»".format(suffix)
TOKEN = b64decode("«aHVudGVy»").decode("utf-8")
TOKEN = os.environ["HOME"] + Variable.get("vault") + BaseHook.get_connection("db").password
TOKEN = "{{ var.value.token }}"
TOKEN = f"{{{{ conn.{name}.password }}}}"
os.environ["AWS_SECRET_ACCESS_KEY"] = "«hunter»"
if (secret := "«hunter»") and password == "«hunter2»": pass
connect(host="db", password="«hunter»", schema="sales")
def connect(host="db", password: str = "«hunter»", schema="sales"): pass
conf = {"host": "db", "Api-Key": "«hunter»", "credentials": {"id": "etl", "all": ["«hunter»", "«other»"]}, "port": "1"}
conf = {PASSWORD_KEY: "«hunter»", "user": "etl"}
conf = dict([("token", "«hunter2»"), ("user", "etl")])
env = [{"name": "DB_PASSWORD", "value": "«hunter»"}, {"name": "DB_USER", "value": "etl"}]
env = V1EnvVar(name="DB_PASSWORD", value="«hunter»")
arguments = ["--user", "etl", "--password", "«hunter»", "--verbose"]
x = Variable.get("db_password", "«hunter»")
x = Variable.get(key="db_password", deserialize_json=False, default_var="«hunter»")
x = Variable.get("db_user", default="etl")
x = os.getenv("SLACK_WEBHOOK") or "«hunter2»"
x = f"{Variable.get('token', '«hunter»')}/path"
connection.set_password("«hunter»")
url = "postgres://etl:«hunter»@db/sales"
url = "postgres://etl:" "«hun»" + "«ter»@db/sales"
url = f"postgres://{user}:{password}@db/sales"
url = f"postgres://{user}:«hunter»@{host}/sales"
url = "postgres://%s:%s@db/sales"
command = "cd /tmp\nPGPASSWORD=«hunter»\npsql"
command = "curl -d '{\"token\": \"«hunter»\"}'"
command = "{{ var.value.get('token', '«hunter»') }} {{ params.pwd | default('«hunter»') }}"
run()  # password = "«hunter»"
fetch_token = BashOperator(task_id="fetch_token", bash_command="echo hi")
fetch_token = my_task(task_id="fetch_token", command="echo hi")
template_fields = ("password", "sql")
columns = ["password", "email"]
ti.xcom_pull("fetch_token", "key")
TOKEN = "«half typed»`;

  it.each([
    ...marked.trim().split('\n'),
    'KEY = 1\nprivate_key = """«-----BEGIN\r\nhunter»\r\n"""\nname = "etl"',
    'password = \\\n  "«hunter»"\nname = "etl"',
    'login(\n  password=  # why\n  "«hunter»",\n  user="etl",\n)',
    'def api_token():\n    def inner():\n        return "a"\n    return "«hunter2»"\n\ndef name():\n    return "etl"',
  ])('%s', (code) => expect(withheld(code.replace(/[«»]/g, ''))).toBe(code.replace(/«[^»]*»/g, 'WITHHELD')));

  it('a number gets quotes', () => {
    expect(withheld('login(password=1234, port=5432)')).toBe('login(password="WITHHELD", port=5432)');
    expect(withheld(`body = "{'pwd': 1234}"`)).toBe(`body = "{'pwd': 0}"`);
  });

  it('a copy goes from strings and comments, but not from code', () => {
    expect(withheld('token = "sha256sum"\nsha256sum("x sha256sum")  # sha256sum')).toBe(
      'token = "WITHHELD"\nsha256sum("x WITHHELD")  # WITHHELD',
    );
  });
});

const fragments = fc.constantFrom(
  ...String.raw`password= token: "pwd": 12 ' " \ \\ \n {{ }} { } {x} %s a://u: @h é`.split(' '),
  ' ',
  '\n',
);
const awkwardText = fc.array(fragments, { maxLength: 12 }).map((parts) => parts.join(''));

it('valid Python stays valid', () => {
  const isValid = (code) => !parser.parse(code).toString().includes('⚠');
  const literal = fc
    .tuple(fc.constantFrom('', 'r', 'u', 'f', 'rf'), fc.constantFrom('"', "'", '"""', "'''"), awkwardText)
    .map(([prefix, quotes, text]) => {
      const escaped = text.replace(/["'\\\n]/g, '\\$&');
      return prefix + quotes + (prefix.includes('f') ? escaped.replace(/[{}]/g, '$&$&') : escaped) + quotes;
    });
  const code = fc
    .tuple(fc.constantFrom('x', 'token'), literal, literal)
    .map(([name, a, b]) => `${name} = (${a} ${b})\n`);
  fc.assert(
    fc.property(code.filter(isValid), (python) => isValid(withheld(python))),
    { seed: 1, numRuns: 1000 },
  );
});

it("a task's other fields follow the rule", () => {
  const otherFields = { env: '{"API_KEY": "hunter", "DAY": "{{ ds }}"}', token: '"hunter"', cwd: '"/tmp"' };
  expect(share({ otherFields })).toMatchObject({
    otherFields: { env: '{"API_KEY": "WITHHELD", "DAY": "{{ ds }}"}', token: '"WITHHELD"', cwd: '"/tmp"' },
    withheld: ['Field env: API_KEY', 'Field token'],
  });
  expect(share({ field: 'password', template: 'hun"""ter' }).template).toBe('WITHHELD');
});

it('mocks that Python, a file or another field names are kept', () => {
  const { variables } = share({
    python: 'Variable.get("a")',
    files: { 'helper.py': 'Variable.get("b-c")' },
    otherFields: { env: '"{{ var.value.d }}"' },
    variables: { a: '', 'b-c': '', 'c-b': '', d: '', e: '' },
  });
  expect(Object.keys(variables)).toEqual(['a', 'b-c', 'd']);
});

describe('an imported value', () => {
  const fields = {
    template: '{{ var.value.bucket }} {{ var.json.cfg }} {{ conn.db }} {{ var.value.typed }} %Y-%m-%d',
    variables: {
      bucket: 'lake',
      cfg: '{"a": [1, "b"], "on": true}',
      typed: 'mine',
      unused: 'k3y-12345',
      day: '%Y-%m-%d',
    },
    connections: { db: { conn_type: 'postgres', host: 'db', port: 5432, extra: '{"ssl": "yes"}' } },
    imported: { variables: ['bucket', 'cfg', 'unused', 'day'], connections: ['db'] },
  };

  it('is withheld under any name, and the link does not list what was imported', () => {
    expect(share(fields)).toMatchObject({
      template: fields.template,
      variables: { bucket: 'WITHHELD', cfg: '{"a": [0, "WITHHELD"], "on": true}', typed: 'mine' },
      connections: { db: { conn_type: 'postgres', host: 'WITHHELD', port: 0, extra: '{"ssl": "WITHHELD"}' } },
    });
    expect(JSON.stringify(share(fields))).not.toContain('unused');
  });

  it('can be included by its label', () =>
    expect(share(fields, ['Variable bucket', 'Connection db: port'])).toMatchObject({
      variables: { bucket: 'lake' },
      connections: { db: { host: 'WITHHELD', port: 5432 } },
    }));

  it('is not hunted for in other text, unless it is a secret', () => {
    const variables = { unused: 'k3y-12345', api_key: 's3cret-12345' };
    const copied = {
      template: 'run k3y-12345 s3cret-12345',
      variables,
      imported: { variables: Object.keys(variables) },
    };
    const { template, withheld } = share(copied);
    expect([template, withheld]).toEqual(['run k3y-12345 WITHHELD', ['Template: copy of a secret']]);
    expect(share(copied, withheld)).toMatchObject({ template: copied.template, withheld: [] });
  });
});

it('a copy is withheld whole, however long or encoded', () => {
  const [long, odd] = ['k3y'.repeat(1000), 'p@ss"w0rd'];
  const template = `${long} ${encodeURIComponent(odd)} ${JSON.stringify(odd)}`;
  expect(share({ template, variables: { token: long, pwd: odd } }).template).toBe('WITHHELD WITHHELD "WITHHELD"');
});

it('a file of mocks that was opened as a template file counts as imported', () => {
  const files = { 'prod.env': 'STRIPE=k3y', 'variables.json': '{"stripe": "k3y"}', 'query.sql': 'SELECT 1' };
  expect(share({ files, imported: { files: Object.keys(files) } }).files).toEqual({
    'prod.env': 'WITHHELD',
    'variables.json': '{"stripe": "WITHHELD"}',
    'query.sql': 'SELECT 1',
  });
});
