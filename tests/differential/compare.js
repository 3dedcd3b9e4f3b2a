// Generates scenarios, renders them in real Airflow and in the built library, and reports where the two differ.
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { render } from '../../dist/index.js';
import { readCases } from '../conformance/recorded.js';
import { ask, setUp } from './airflow.js';
import { seededRandom } from './random.js';
import { generateSchedule } from './schedules.js';
import { generateOldTemplate, generateTemplate } from './templates.js';
import { verdictOn } from './verdict.js';

const GENERATORS = { templates: generateTemplate, 'templates-1.10': generateOldTemplate, schedules: generateSchedule };
const BATCHES = 2;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '1000' },
    seed: { type: 'string', default: String(Date.now()) },
    show: { type: 'string', default: '20' },
  },
});
const [kind = 'templates'] = positionals;
if (!GENERATORS[kind]) throw new Error(`Choose one of: ${Object.keys(GENERATORS).join(', ')}`);

function generate() {
  const random = seededRandom(values.seed);
  const distinct = new Map();
  while (distinct.size < Number(values.count)) {
    const made = GENERATORS[kind](random);
    distinct.set(kind === 'schedules' ? JSON.stringify(made.scenario) : made.scenario.template, made);
  }
  return [...distinct.values()].map((made, index) => ({ id: `${kind}/${values.seed}-${index}`, ...made }));
}

await setUp();
const cases = generate();
const size = Math.ceil(cases.length / BATCHES);
const recorded = (
  await Promise.all(Array.from({ length: BATCHES }, (_, batch) => ask(cases.slice(batch * size, (batch + 1) * size))))
).join('');
mkdirSync('.cache', { recursive: true });
writeFileSync(`.cache/${kind}.jsonl`, recorded);

const outcomes = readCases(recorded);
const counts = { same: 0, 'same class, other message': 0, 'not simulated': 0, different: 0 };
for (const { id, scenario, expected } of outcomes) {
  const outcome = await render(scenario).catch((error) => ({ invalid: error.field ?? error.stack }));
  const verdict = verdictOn(outcome, expected);
  if (++counts[verdict] > Number(values.show) || verdict === 'same') continue;
  const subject = kind === 'schedules' ? { ...scenario, template: undefined } : scenario.template;
  const lines = [subject, expected, { ...outcome, place: undefined }].map((part) => JSON.stringify(part).slice(0, 400));
  console.log(`${verdict}: ${id}\n  ${lines[0]}\n  Airflow ${lines[1]}\n  here    ${lines[2]}`);
}

const share = (count) => `${count} (${((100 * count) / outcomes.length).toFixed(2)}%)`;
console.log(
  `\n${cases.length} ${kind}, seed ${values.seed}: ${outcomes.length} outcomes, kept in .cache/${kind}.jsonl`,
);
console.log(`rendered without error in Airflow: ${share(outcomes.filter(({ expected }) => !expected.error).length)}`);
for (const [verdict, count] of Object.entries(counts)) console.log(`${verdict}: ${share(count)}`);
if (counts.different > 0) process.exitCode = 1;
