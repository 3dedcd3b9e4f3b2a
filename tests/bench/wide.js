// The library's other paths, each at one size and at ten times that.
import { diagnose, importMocks, render, toLink } from '../../dist/index.js';
import { dagFile, rows, script } from './inputs.js';
import { time } from './measure.js';

const rendered = async (scenario) => {
  const outcome = await render(scenario);
  if (!outcome.text) throw new Error(JSON.stringify(outcome));
};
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
  'lines of template': [
    2000,
    (size) => (round) => rendered({ ...script(size), template: round + script(size).template }),
  ],
  'lines with diagnose': [
    200,
    (size) => (round) => diagnose({ ...script(size), template: round + script(size).template }),
  ],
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
  'lines in a link': [
    200,
    (size) => (round) => toLink({ ...script(size), template: round + script(size).template }, 'https://example.com/'),
  ],
};

export async function timeWidePaths() {
  const table = {};
  for (const [name, [size, ready]] of Object.entries(PATHS)) {
    // The large goes first, and so warms the code up for both.
    const [large, small] = [await time(ready(size * 10)), await time(ready(size))];
    table[`${size} ${name}`] = { ms: small, 'ms at ten times the size': large };
  }
  console.table(table);
}
