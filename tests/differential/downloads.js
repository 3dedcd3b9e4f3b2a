// Checks that a downloaded DAG file gives the playground's output in real Airflow: in the oracle or, with --commands,
// by running the downloaded commands against Airflow's own command line.
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { fromLink, render, toLink, toReproduction } from '../../dist/index.js';
import { AREAS, readCases, recordedOutcomes } from '../conformance/recorded.js';
import { ask, inParallel, inShell, setUp } from './airflow.js';
import { AWKWARD_TEXTS, scenarioHolding } from './awkward.js';
import { NOT_REPRODUCED, REPRODUCED } from './commands.js';
import { seededRandom } from './random.js';
import { NEEDING_FOLDERS, TASKS } from './tasks.js';

const VERSIONS = ['1.10', '2.10', '3.1'];
/** All that the oracle is told besides the DAG file. */
const RUN_FIELDS =
  'logicalDate runType triggeredAt runId tryNumber previousSuccess conf variables connections xcoms partitions files taskId field';

const { values } = parseArgs({
  options: {
    count: { type: 'string', default: '150' },
    seed: { type: 'string', default: String(Date.now()) },
    commands: { type: 'boolean', default: false },
    only: { type: 'string', default: '' },
  },
});

/** The awkward texts and odd tasks, then recorded scenarios of each area in turn, each time of one that sets a field drawn by lot. */
function* candidates(random) {
  for (const [index, text] of AWKWARD_TEXTS.entries())
    for (const airflow of VERSIONS)
      yield { id: `awkward/${index} on ${airflow}`, scenario: { ...scenarioHolding(text), airflow } };
  for (const [name, scenario] of Object.entries({ ...TASKS, ...(values.commands && NEEDING_FOLDERS) }))
    for (const airflow of VERSIONS) yield { id: `tasks/${name} on ${airflow}`, scenario: { ...scenario, airflow } };
  if (values.commands) {
    for (const [name, scenario] of Object.entries(REPRODUCED)) yield { id: `commands/${name}`, scenario };
    for (const [name, [scenario]] of Object.entries(NOT_REPRODUCED)) yield { id: `differing/${name}`, scenario };
  }
  const areas = AREAS.map(recordedOutcomes);
  for (let turn = 0; turn < Number(values.count) * 500; turn++) {
    const area = areas[turn % areas.length];
    const field = random.pick([...new Set(area.flatMap(({ scenario }) => Object.keys(scenario)))]);
    yield random.pick(area.filter(({ scenario }) => field in scenario));
  }
}

async function choose() {
  const chosen = new Map();
  for (const { id, scenario } of candidates(seededRandom(values.seed))) {
    if (chosen.size >= Number(values.count)) break;
    if (chosen.has(id) || !new RegExp(values.only).test(id) || (values.commands && scenario.partitions)) continue;
    const shared = await fromLink(await toLink(scenario, 'https://example.com/'));
    const outcome = await render(shared).catch(() => ({ unsupported: 'an invalid scenario' }));
    if (outcome.unsupported || shared.clock || shared.seed !== null) continue;
    const download = await toReproduction(scenario).catch((error) =>
      outcome.error ? undefined : Promise.reject(error),
    );
    if (download) chosen.set(id, { id, shared, outcome, download });
  }
  return [...chosen.values()];
}

const different = [];
const announced = [];
function report({ id, outcome, download }, real) {
  // Indentation is not compared, so the note on it excuses nothing.
  const excuses = (note) => /may not give this|stops the script/.test(note) && !note.includes('indentation');
  if (values.commands && download.notes.some(excuses)) return announced.push(id);
  different.push(id);
  console.log(
    `different: ${id}\n  Airflow ${JSON.stringify(real).slice(-600)}\n  here    ${JSON.stringify(outcome).slice(0, 600)}`,
  );
}

async function checkInOracle(items) {
  const cases = items.map(({ id, shared, download }) => ({
    id,
    versions: [shared.airflow],
    scenario: {
      ...Object.fromEntries(RUN_FIELDS.split(' ').map((field) => [field, shared[field]])),
      dagFile: download.dagFile,
      ...(shared.dagFile && { timetable: shared.timetable }),
    },
  }));
  const result = ({ type, text, error }) => ({ type, text, error });
  for (const [index, { expected }] of readCases(await ask(cases)).entries())
    if (!isDeepStrictEqual(result(expected), result(items[index].outcome))) report(items[index], expected);
}

async function checkCommands(item) {
  const { shared, outcome, download } = item;
  const { stdout, stderr, code } = await inShell(shared.airflow, download.commands, {
    [download.dagFileName]: download.dagFile,
  });
  if (outcome.error)
    return (
      (code !== 0 && (stdout + stderr).includes(outcome.error)) || report(item, (code ? stderr : stdout).slice(-600))
    );
  const printed = new RegExp(`# property: ${shared.field}\\n *# -+\\n([^]*?)(?:\\n *# -{20}|$)`).exec(stdout)?.[1];
  if (download.notes.some((note) => note.includes('prints only template fields')))
    return (code === 0 && printed === undefined) || report(item, printed ?? stderr);
  // The command prints `str` of the value, and before 3.0 it takes indentation off.
  const unindented = (text) => text?.replace(/^[ \t]+/gm, '').trim();
  const isComparable = /^(str|list|dict|tuple|int|float|bool|NoneType)$/.test(outcome.type);
  if (printed === undefined || (isComparable && unindented(printed) !== unindented(outcome.text)))
    report(item, printed ?? stderr);
}

await setUp();
const items = await choose();
await (values.commands ? inParallel(items, checkCommands) : checkInOracle(items));

console.log(
  `\n${items.length} scenarios, seed ${values.seed}; ${items.filter(({ outcome }) => outcome.error).length} of them raise`,
);
const areas = items.map(({ id }) => id.split(/\/|-\d/)[0]);
console.log([...new Set(areas)].map((area) => `${area} ${areas.filter((other) => other === area).length}`).join(', '));
for (const version of VERSIONS) {
  const ids = items.filter(({ shared }) => shared.airflow === version).map(({ id }) => id);
  const count = (list) => ids.filter((id) => list.includes(id)).length;
  const same = ids.length - count(different) - count(announced);
  console.log(`${version}: ${same} of ${ids.length} the same, and ${count(announced)} differ as the dialog says`);
}
if (different.length > 0) process.exitCode = 1;
