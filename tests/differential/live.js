// Has Airflow's own scheduler run the DAG files of live-dags, or those given, and compares what their tasks rendered
// with the built library and with the oracle's drivers.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { render } from '../../dist/index.js';
import { readCases } from '../conformance/recorded.js';
import { ask, live, setUp } from './airflow.js';
import { verdictOn } from './verdict.js';

const FOLDER = 'tests/differential/live-dags';
const RECORDING = 'tests/conformance/live.jsonl';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { versions: { type: 'string', default: '2.10,3.1' }, record: { type: 'boolean' } },
});
const allFiles = readdirSync(FOLDER).map((name) => `${FOLDER}/${name}`);
const files = positionals.length > 0 ? positionals : allFiles;
const versions = values.versions.split(',');

const parseLines = (text) => text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
const sourcesOf = (paths) => new Set(paths.map((path) => readFileSync(path, 'utf8')));

/** Replaces the cases of the files and versions that ran, and drops those of files that have since changed. */
function record(cases) {
  const ran = sourcesOf(files);
  const current = sourcesOf(allFiles);
  const kept = parseLines(readFileSync(RECORDING, 'utf8')).filter(
    ({ scenario: { dagFile }, expected }) =>
      current.has(dagFile) && !(ran.has(dagFile) && versions.some((version) => version in expected)),
  );
  writeFileSync(RECORDING, [...kept, ...cases].map((item) => `${JSON.stringify(item)}\n`).join(''));
}

await setUp();
let recorded = '';
for (const version of versions) recorded += await live(version, files);
if (values.record) record(parseLines(recorded));

const instances = readCases(recorded);
const fromDrivers = readCases(await ask(parseLines(recorded)));
let differing = 0;
for (const [index, { id, scenario, expected }] of instances.entries()) {
  const outcomes = {
    playground: await render(scenario).catch((error) => ({ invalid: error.field, message: error.message })),
    drivers: fromDrivers[index].expected,
  };
  for (const [name, outcome] of Object.entries(outcomes)) {
    if (verdictOn(outcome, expected) === 'same') continue;
    differing++;
    console.log(`${id}\n  scheduler: ${JSON.stringify(expected)}\n  ${name}: ${JSON.stringify(outcome)}`);
  }
}
console.log(`${instances.length} fields of ${files.length} files were rendered. There are ${differing} differences.`);
process.exitCode = differing > 0 ? 1 : 0;
