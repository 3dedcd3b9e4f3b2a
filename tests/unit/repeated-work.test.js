import { afterEach, expect, it, vi } from 'vitest';
import { runPythonFiles } from '../../src/lib/airflow/load/files';
import { compareVersions } from '../../src/lib/assist/comparison';
import { backfillRows } from '../../src/lib/assist/runs';
import { run } from '../../src/lib/exchange/calls';
import { check, diagnose } from '../../src/lib/index';
import { analyse } from '../../src/lib/jinja/syntax/analysis';
import { parsePython } from '../../src/lib/python/interpreter/syntax/tree';
import { completeScenario } from '../../src/lib/scenario/schema';

vi.mock('../../src/lib/jinja/syntax/analysis', { spy: true });
vi.mock('../../src/lib/python/interpreter/syntax/tree', { spy: true });
vi.mock('../../src/lib/airflow/load/files', { spy: true });
afterEach(() => vi.clearAllMocks());

const DAYS = ['2024-01-01', '2024-01-02', '2024-01-03', '2024-01-04'];
const queryOf = (name) => `SELECT * FROM ${name} WHERE day = '{{ ds }}'`;

function folderOf(name) {
  const dag = `from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("${name}", start_date=datetime(2024, 1, 1), schedule="@daily"):
    for region in ["eu", "us", "asia"]:
        BashOperator(task_id=region, bash_command="load.sh")
`;
  return { files: { 'dags/orders.py': dag, 'dags/load.sh': queryOf(name) }, dagPath: 'dags/orders.py' };
}

const inJob = (scenario, job) => run(completeScenario(scenario), job);

it.each([
  ['a backfill', 1, (scenario) => inJob(scenario, (full, clock) => backfillRows(full, clock, DAYS.slice(1), DAYS[0]))],
  ['a comparison of two versions', 2, (scenario) => inJob(scenario, compareVersions)],
  ['diagnose', 1, diagnose],
  ['check', 1, check],
])('%s parses a template and loads a file once for each version', async (name, versions, job) => {
  // A job that meets code which has not arrived starts again.
  await job(folderOf('warm_up'));
  vi.clearAllMocks();
  const table = name.replaceAll(' ', '_');
  await job(folderOf(table));
  expect(analyse.mock.calls.filter(([, text]) => text === queryOf(table))).toHaveLength(versions);
  expect(runPythonFiles).toHaveBeenCalledTimes(versions);
});

it('check parses each of many helpers once, however many DAG files import them', async () => {
  const helpers = Array.from({ length: 120 }, (_, n) => `helper_${n}`);
  const dag = `import ${helpers.join(', ')}\n${folderOf('shared').files['dags/orders.py']}`;
  const files = Object.fromEntries(helpers.map((name) => [`dags/${name}.py`, `NAME = "${name}"`]));
  await check({ files: { ...files, 'dags/first.py': dag, 'dags/second.py': dag } });
  expect(parsePython.mock.calls.filter(([{ name }]) => name.includes('helper_'))).toHaveLength(helpers.length);
});
