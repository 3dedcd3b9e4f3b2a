// Opens every example DAG that ships with the oracle's Airflow, and compares each templated task's fields with Airflow's.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { render, renderTask } from '../../dist/index.js';
import { readCases } from '../conformance/recorded.js';
import { ask, HOME, setUp } from './airflow.js';
import { verdictOn } from './verdict.js';

const isExample = (path) => /\bairflow\/.*example_dags\/.*(?<!__init__)\.py$/.test(path);
const definesDag = (text) => /^[^#\n]*(\bDAG\(|@dag\b)/m.test(text);

function examplesOf(version) {
  const folder = join(HOME, version, 'lib');
  const found = readdirSync(folder, { recursive: true })
    .filter(isExample)
    .map((path) => ({ name: path.split('example_dags/')[1], dagFile: readFileSync(join(folder, path), 'utf8') }))
    .filter(({ dagFile }) => definesDag(dagFile));
  // Symbolic links lead to some files twice.
  return [...new Map(found.map((example) => [example.dagFile, example])).values()];
}

async function* fieldsOf(file, tasks) {
  for (const { id: taskId, dagId } of tasks.filter(({ hasTemplates }) => hasTemplates)) {
    const { fields } = await renderTask({ ...file, taskId, dagId });
    for (const [field, outcome] of Object.entries(fields))
      if (outcome.type !== 'NoneType') yield { ...file, template: '', taskId, dagId, field };
  }
}

await setUp();
const table = {};
for (const airflow of ['1.10', '2.10', '3.1']) {
  const [examples, cases] = [examplesOf(airflow), []];
  const counts = (table[airflow] = { files: examples.length, 'tasks listed': 0 });
  for (const { name, dagFile } of examples) {
    const { tasks } = await renderTask({ airflow, dagFile });
    if (tasks.length > 0) counts['tasks listed']++;
    else console.log(`no tasks: ${name}`);
    for await (const scenario of fieldsOf({ airflow, dagFile, runType: 'manual' }, tasks))
      cases.push({ name, scenario });
  }
  const recorded = readCases(
    await ask(cases.map(({ name, scenario }) => ({ id: name, scenario, versions: [airflow] }))),
  );
  for (const [index, { name, scenario }] of cases.entries()) {
    const [{ expected }, outcome] = [recorded[index], await render(scenario)];
    // The oracle has few providers, no S3 file system, and no virtualenv, without which a DAG leaves its tasks out.
    const cannotLoad = /^(ModuleNotFoundError|ImportError|_IncompatibleProtocolError|StopIteration)$/.test(
      expected.error,
    );
    const verdict = cannotLoad ? 'the oracle cannot load it' : verdictOn(outcome, expected);
    counts[verdict] = (counts[verdict] ?? 0) + 1;
    if (/different|other message/.test(verdict))
      console.log(airflow, name, scenario.taskId, scenario.field, JSON.stringify({ expected, outcome }));
  }
}
console.table(table);
