// Walks Airflow's timetable over a year for generated schedules, and compares the stepper and the backfill list.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'vite';
import { ask, setUp } from './airflow.js';
import { seededRandom } from './random.js';
import { generateYear } from './schedules.js';

const MOST_RUNS = 9000;
/** Most schedules are kept below this, as Airflow takes a millisecond for each run. */
const USUAL_RUNS = 1500;
const SAMPLE = { path: 'tests/conformance/walks.jsonl', size: 40, mostRuns: 800 };

const { values } = parseArgs({
  options: {
    count: { type: 'string', default: '200' },
    seed: { type: 'string', default: String(Date.now()) },
    record: { type: 'boolean' },
  },
});

// The stepper and the backfill list are the page's, and no part of the built library.
const outDir = mkdtempSync(join(tmpdir(), 'walks-'));
process.on('exit', () => rmSync(outDir, { recursive: true }));
const lib = { entry: 'tests/conformance/walk.js', formats: ['es'], fileName: () => 'walk.mjs' };
const rolldownOptions = { output: { chunkFileNames: '[name]-[hash].mjs' } };
await build({ configFile: false, publicDir: false, logLevel: 'error', build: { outDir, lib, rolldownOptions } });
const { listRuns, viewsOf } = await import(`${outDir}/walk.mjs`);

async function generate() {
  const random = seededRandom(values.seed);
  const years = [];
  while (years.length < Number(values.count)) {
    const year = generateYear(random);
    const { length } = await listRuns(year.scenario, year.from, year.to).catch((error) => {
      // The cron is not valid, or has too many runs.
      if (error.name !== 'ScenarioError') throw error;
      return [];
    });
    if (length > 1 && length <= (random.chance(0.1) ? MOST_RUNS : USUAL_RUNS)) years.push(year);
  }
  return years;
}

async function walkInAirflow(years) {
  const python = readFileSync(new URL('../oracle/year_walk.py', import.meta.url), 'utf8');
  const cases = years.map(({ typed, start, to }) => ({
    scenario: { ...typed, runType: 'manual', python, template: `{{ walk(dag, '${start}', '${to}') }}` },
    versions: ['2.10', '3.1'],
  }));
  const answers = (await ask(cases)).trim().split('\n');
  return years.flatMap(({ scenario, typed, from }, index) =>
    Object.entries(JSON.parse(answers[index]).expected).map(([airflow, outcome]) => {
      const id = `${JSON.stringify(typed)} from ${from} on ${airflow}`;
      if (outcome.error) throw new Error(`${id}: ${outcome.error}: ${outcome.message}`);
      const { dates, isStuck } = JSON.parse(outcome.text);
      return { id, scenario: { ...scenario, airflow }, dates: dates.filter((date) => date >= from), isStuck };
    }),
  );
}

function record(walks) {
  const lines = walks
    .filter(({ dates }) => dates.length <= SAMPLE.mostRuns)
    .slice(0, SAMPLE.size)
    .map(({ id, scenario, dates }) => {
      const gaps = dates.slice(1).map((date, index) => (Date.parse(date) - Date.parse(dates[index])) / 60_000);
      return `${JSON.stringify({ id, scenario, first: dates[0], gaps })}\n`;
    });
  writeFileSync(SAMPLE.path, lines.join(''));
}

await setUp();
const walks = await walkInAirflow(await generate());
const compared = walks.filter(({ dates }) => dates.length > 0);
let differing = 0;
for (const { id, scenario, dates } of compared) {
  const faults = Object.entries(await viewsOf(scenario, dates)).filter(([, shown]) => `${shown}` !== `${dates}`);
  for (const [view, shown] of faults) {
    const missed = dates.filter((date) => !shown.includes(date)).slice(0, 3);
    const added = shown.filter((date) => !dates.includes(date)).slice(0, 3);
    console.log(`${id}\n  ${view} misses [${missed}] and adds [${added}]`);
  }
  if (faults.length > 0) differing++;
}
if (values.record) record(compared);

const runs = compared.reduce((sum, { dates }) => sum + dates.length, 0);
const stuck = walks.filter(({ isStuck }) => isStuck).length;
console.log(`Seed ${values.seed}: ${differing} of ${compared.length} walks differ, over ${runs} runs.`);
console.log(`Airflow's own walk gets stuck in ${stuck} of ${walks.length}, which are compared up to there.`);
process.exitCode = differing > 0 ? 1 : 0;
