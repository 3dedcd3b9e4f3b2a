// Imports files with Airflow's own commands, and records what it stores for tests/unit/import.test.js.
import { writeFileSync } from 'node:fs';
import { inParallel, inShell, setUp } from './airflow.js';
import { IMPORT_FILES } from './import-files.js';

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

async function stored({ kind, name, content }, version) {
  const script = [
    'set -ae',
    version === '1.10' ? 'airflow upgradedb' : 'airflow db migrate',
    name.endsWith('.sh') ? `. ./${name}` : `airflow ${kind} ${version === '1.10' ? '--import' : 'import'} ${name}`,
    `python - <<'END'${PRINT_MOCKS}\nEND`,
  ];
  const { stdout, stderr } = await inShell(version, script.join('\n'), { [name]: content });
  const printed = /^MOCKS (.*)/m.exec(stdout);
  if (!printed) throw new Error(`${name} on ${version}:\n${stdout.slice(-1000)}\n${stderr.slice(-2000)}`);
  return JSON.parse(printed[1]);
}

await setUp();
const jobs = IMPORT_FILES.flatMap((file) => file.versions.map((version) => ({ file, version })));
await inParallel(jobs, async (job) => (job.mocks = await stored(job.file, job.version)));
const lines = jobs.map(({ file, version, mocks }) => `${JSON.stringify({ file: file.name, version, ...mocks })}\n`);
writeFileSync(new URL('../samples/imported.jsonl', import.meta.url), lines.join(''));
console.log(`Recorded ${jobs.length} imports.`);
