// The library's other paths, each at one size and at ten times that.
import { execFileSync } from 'node:child_process';
import {
  check,
  diagnose,
  fromLink,
  importMocks,
  render,
  toLink,
  toReport,
  toReproduction,
  upgrade,
} from '../../dist/index.js';
import { dagFile, mappedDag, rows, script, teamFolder } from './inputs.js';
import { time } from './measure.js';

const rendered = async (scenario) => {
  const outcome = await render(scenario);
  if (!outcome.text) throw new Error(JSON.stringify(outcome));
};
const SITE = 'https://example.com/';
const scriptOf = (lines, round) => ({ ...script(lines), template: round + script(lines).template });
const variables = (count) => JSON.stringify(Object.fromEntries(rows(count).map(({ name, size }) => [name, `${size}`])));

/** Each has its size, and readies an action that is given the round, so that no two rounds have the same input. */
const PATHS = {
  'zone conversions': [
    500,
    (size) => (round) =>
      rendered({
        template: `${round}{% for n in range(${size}) %}{{ logical_date.add(hours=n * 7).in_tz('America/Santiago').format('ddd HH:mm Z') }}{% endfor %}`,
      }),
  ],
  'runs of 0 0 29 2 *': [
    50,
    (size) => (round) =>
      rendered({
        airflow: '2.10',
        schedule: '0 0 29 2 *',
        template: `{% for n in range(${size}) %}{{ dag.following_schedule(logical_date.add(years=n + ${round})) }}{% endfor %}`,
      }),
  ],
  'rows of params, read afresh': [
    5000,
    (size) => {
      const text = JSON.stringify(rows(size));
      return (round) =>
        rendered({ template: '{{ params.rows | length }}', params: `{"round": ${round}, "rows": ${text}}` });
    },
  ],
  'lines of template': [2000, (size) => (round) => rendered(scriptOf(size, round))],
  'lines with diagnose': [200, (size) => (round) => diagnose(scriptOf(size, round))],
  'lines of DAG file': [
    1000,
    (size) => {
      const text = dagFile(size);
      return (round) => rendered({ dagFile: `# ${round}\n${text}` });
    },
  ],
  'imported variables': [
    2000,
    (size) => {
      const content = variables(size);
      return () => importMocks({ template: '' }, { kind: 'variables', content });
    },
  ],
  'lines in a link, there and back': [
    200,
    (size) => async (round) => fromLink(await toLink(scriptOf(size, round), SITE)),
  ],
  'lines in a bug report': [200, (size) => (round) => toReport(scriptOf(size, round), SITE)],
  'lines in a DAG to download': [200, (size) => (round) => toReproduction(scriptOf(size, round))],
  'instances of a mapped task, with check': [
    100,
    (size) => (round) => check({ dagFile: `# ${round}\n${mappedDag(size)}` }),
  ],
  "files of a team's folder, with check": [
    20,
    (size) => (round) => check({ files: teamFolder(size, round), airflow: '2.10' }),
  ],
  "files of a team's folder, with upgrade": [20, (size) => (round) => upgrade({ files: teamFolder(size, round) })],
};

async function timePath(name) {
  const [size, ready] = PATHS[name];
  // The large goes first, and so warms the code up for both.
  const [large, small] = [await time(ready(size * 10), 5), await time(ready(size))];
  return {
    ms: small,
    'ms at ten times the size': large,
    'MB at most': Math.round(process.resourceUsage().maxRSS / 1024),
  };
}

/** Each in a process of its own, for its memory. */
export function timeWidePaths() {
  const inProcess = (name) => JSON.parse(execFileSync(process.execPath, [import.meta.filename, name]));
  console.table(
    Object.fromEntries(Object.entries(PATHS).map(([name, [size]]) => [`${size} ${name}`, inProcess(name)])),
  );
}

if (process.argv[1] === import.meta.filename) console.log(JSON.stringify(await timePath(process.argv[2])));
