// Imports and exports files with Airflow's own commands, and records what it stores and writes for tests/unit/import.test.js.
import { writeFileSync } from 'node:fs';
import { inParallel, inShell, setUp } from './airflow.js';
import { HELD_CONNECTIONS, HELD_VARIABLES, IMPORT_FILES } from './import-files.js';

const PRINT_MOCKS = `
import json, os
from airflow.models import Connection, Variable
from airflow.secrets.environment_variables import EnvironmentVariablesBackend
from airflow import settings
backend, session = EnvironmentVariablesBackend(), settings.Session()
def named(prefix): return [name[len(prefix):].lower() for name in sorted(os.environ) if name.startswith(prefix)]
variables = {variable.key: variable.val for variable in session.query(Variable)}
variables.update({name: backend.get_variable(name) for name in named("AIRFLOW_VAR_")})
connections = list(session.query(Connection)) + [backend.get_connection(name) for name in named("AIRFLOW_CONN_")]
fields = "conn_type description host schema login password port extra".split()
print("MOCKS", json.dumps({
    "variables": variables,
    "connections": {c.conn_id: {f: getattr(c, f) for f in fields if getattr(c, f) is not None} for c in connections},
}, sort_keys=True))`;

const createDatabase = (version) => (version === '1.10' ? 'airflow upgradedb' : 'airflow db migrate');

async function stored({ kind, name, content }, version) {
  const script = [
    'set -ae',
    createDatabase(version),
    name.endsWith('.sh') ? `. ./${name}` : `airflow ${kind} ${version === '1.10' ? '--import' : 'import'} ${name}`,
    `python - <<'END'${PRINT_MOCKS}\nEND`,
  ];
  const { stdout, stderr } = await inShell(version, script.join('\n'), { [name]: content });
  const printed = /^MOCKS (.*)/m.exec(stdout);
  if (!printed) throw new Error(`${name} on ${version}:\n${stdout.slice(-1000)}\n${stderr.slice(-2000)}`);
  return JSON.parse(printed[1]);
}

const STORE_MOCKS = `
import json
from airflow import settings
from airflow.models import Connection, Variable
session = settings.Session()
variables, connections = json.load(open("held.json", encoding="utf-8"))
for key, (text, *description) in variables.items():
    variable = Variable(key=key, val=text)
    variable.description = description[0] if description else None
    session.add(variable)
for conn_id, fields in connections.items():
    session.add(Connection(conn_id=conn_id, **fields))
session.commit()`;

/** Each file that the version's export commands write, by its name. */
async function exported(version) {
  const commands =
    version === '1.10'
      ? { 'variables.json': 'variables --export' }
      : {
          'variables.json': 'variables export',
          'connections.json': 'connections export',
          'connections.yaml': 'connections export',
          'uri.env': 'connections export',
          'json.env': 'connections export --serialization-format json',
        };
  const script = [
    'set -e',
    createDatabase(version),
    `python - <<'END'${STORE_MOCKS}\nEND`,
    ...Object.entries(commands).map(([name, command]) => `airflow ${command} ${name}`),
    `python - <<'END'\nimport json\nprint("FILES", json.dumps({name: open(name).read() for name in ${JSON.stringify(Object.keys(commands))}}))\nEND`,
  ];
  const { stdout, stderr } = await inShell(version, script.join('\n'), {
    'held.json': JSON.stringify([HELD_VARIABLES, HELD_CONNECTIONS]),
  });
  const printed = /^FILES (.*)/m.exec(stdout);
  if (!printed) throw new Error(`Exports on ${version}:\n${stderr.slice(-2000)}`);
  return JSON.parse(printed[1]);
}

await setUp();
const exports = ['1.10', '2.10', '3.1'].map((version) => ({ version }));
await inParallel(exports, async (item) => (item.files = await exported(item.version)));
writeFileSync(
  new URL('../samples/exported.jsonl', import.meta.url),
  exports.map((item) => `${JSON.stringify(item)}\n`).join(''),
);
const jobs = IMPORT_FILES.flatMap((file) => file.versions.map((version) => ({ file, version })));
await inParallel(jobs, async (job) => (job.mocks = await stored(job.file, job.version)));
const lines = jobs.map(({ file, version, mocks }) => `${JSON.stringify({ file: file.name, version, ...mocks })}\n`);
writeFileSync(new URL('../samples/imported.jsonl', import.meta.url), lines.join(''));
console.log(`Recorded ${jobs.length} imports, and the exports of ${exports.length} versions.`);
