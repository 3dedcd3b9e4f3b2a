// Puts Jinja in each argument of each recorded operator in turn, and compares the task's fields with Airflow's.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { render } from '../../dist/index.js';
import { readCases } from '../conformance/recorded.js';
import { ask, HOME, setUp } from './airflow.js';
import { verdictOn } from './verdict.js';

const { values: options } = parseArgs({
  options: {
    versions: { type: 'string', default: '1.10,2.10,3.1' },
    only: { type: 'string', default: '' }, // a pattern for the operators' paths
    again: { type: 'boolean', default: false }, // use Airflow's answers from the last run
    declined: { type: 'boolean', default: false }, // also print what is assumed or not simulated
    sample: { type: 'string' }, // a file for some of the exact outcomes, as cases
  },
});
const SAMPLE_EVERY = 251;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The recorded operators that the oracle's environment has too. */
function operatorsOf(airflow) {
  const { modules } = JSON.parse(readFileSync(here(`../../src/lib/airflow/recorded/operators/index-${airflow}.json`)));
  const packages = join(HOME, airflow, 'lib', airflow === '1.10' ? 'python3.6' : 'python3.12', 'site-packages');
  return Object.entries(modules)
    .filter(([module]) => existsSync(join(packages, `${module.replaceAll('.', '/')}.py`)))
    .flatMap(([module, names]) => names.split(' ').map((name) => `${module}.${name}`))
    .filter((path) => new RegExp(options.only).test(path));
}

async function tasksOf(airflow) {
  const file = join(HOME, 'operator-tasks', `${airflow}.jsonl`);
  if (!options.again) {
    mkdirSync(join(file, '..'), { recursive: true });
    const python = `import sys\nsys.path.append(${JSON.stringify(here('.'))})\nfrom operator_tasks import write_tasks
user_defined_macros = {"write_tasks": write_tasks}`;
    const template = `{{ write_tasks(${JSON.stringify(operatorsOf(airflow).join(' '))}, ${JSON.stringify(`${file}.part`)}) }}`;
    const [{ expected }] = readCases(await ask([{ scenario: { python, template }, versions: [airflow] }]));
    if (expected.error) throw new Error(`${expected.error}: ${expected.message}`);
    renameSync(`${file}.part`, file);
  }
  const lines = readFileSync(file, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line)).filter(({ dagFile }) => new RegExp(options.only).test(dagFile));
}

await setUp();
const table = {};
const sample = [];
for (const airflow of options.versions.split(',')) {
  const tasks = await tasksOf(airflow);
  const counts = { operators: new Set(tasks.map(({ operator }) => operator)).size, tasks: tasks.length, same: 0 };
  for (const { operator, argument, dagFile, fields } of tasks)
    for (const [field, expected] of Object.entries(fields)) {
      const scenario = { dagFile, field };
      const outcome = await render({ ...scenario, airflow });
      // The tasks are rendered without Airflow's masker.
      const verdict = outcome.assumed ? 'assumed' : verdictOn({ ...outcome, masked: undefined }, expected);
      const id = `${operator}-${argument}-${field}`;
      counts[verdict] = (counts[verdict] ?? 0) + 1;
      if (
        verdict === 'same' &&
        !outcome.masked &&
        (field === argument || expected.error) &&
        counts.same % SAMPLE_EVERY < 8
      )
        sample.push({ id: `${id}-${sample.length}`, scenario, expected: { [airflow]: expected } });
      if (/different|other message/.test(verdict) || (options.declined && verdict !== 'same'))
        console.log(airflow, verdict, id, JSON.stringify({ expected, outcome: { ...outcome, place: undefined } }));
    }
  table[airflow] = counts;
}
console.table(table);
if (options.sample) writeFileSync(options.sample, sample.map((item) => `${JSON.stringify(item)}\n`).join(''));
process.exitCode = Object.values(table).some(({ different }) => different) ? 1 : 0;
