// `render` beside other Jinja engines, on templates that all of them render to the same text.
import { Template } from '@huggingface/jinja';
import { Environment } from 'minijinja-js';
import nunjucks from 'nunjucks';
import { render } from '../../dist/index.js';
import { rows } from './inputs.js';
import { median } from './measure.js';

const QUERY = `-- Load {{ params.table }} for {{ ds }}
INSERT INTO {{ params.schema }}.{{ params.table }}_daily ({{ params.columns | join(', ') }})
SELECT
{% for column in params.columns %}  source.{{ column | lower }} AS {{ column }}{% if not loop.last %},{% endif %}
{% endfor %}FROM {{ params.schema }}.{{ params.table | upper }} AS source
JOIN {{ params.schema }}.customers AS customer ON customer.id = source.customer_id
LEFT JOIN {{ params.schema }}.refunds AS refund ON refund.order_id = source.id
WHERE source.created_at >= '{{ ds }}'
  AND source.partition_key = '{{ ds_nodash }}'
  AND refund.order_id IS NULL
{% if params.limit > 0 and params.region != 'all' %}  AND customer.region = '{{ params.region }}'
{% else %}  AND customer.region IS NOT NULL
{% endif %}  AND source.status NOT IN ('cancelled', 'test', 'duplicate')
GROUP BY source.id, source.customer_id, source.total, source.currency, source.created_at
ORDER BY source.created_at DESC, source.id
LIMIT {{ params.limit * 10 }}; -- {{ run_id }} at {{ ts }}
`;
const LOOP = `{% for row in params.rows %}INSERT INTO {{ params.table }} VALUES ({{ loop.index }}, '{{ row.name | upper }}', {{ row.size }}, {% if row.size > 500 %}'large'{% else %}'small'{% endif %});
{% endfor %}end`;

const params = {
  table: 'orders',
  schema: 'sales',
  region: 'eu',
  limit: 50,
  columns: ['id', 'customer_id', 'total', 'currency', 'created_at'],
};
const DATES = {
  ds: '2024-01-15',
  ds_nodash: '20240115',
  ts: '2024-01-15T00:00:00+00:00',
  run_id: 'scheduled__2024-01-15T00:00:00+00:00',
};

/** Each has its template, its data for each round, and how many calls make one timing. */
const CASES = {
  'one line': ["SELECT * FROM {{ params.table }} WHERE day = '{{ ds }}'", () => params, 200],
  'a 1 kB query': [`${QUERY}end`, () => params, 50],
  'a 100 kB file': [`${QUERY.repeat(100)}end`, () => params, 5],
  'a loop over 5,000 rows': [LOOP, () => ({ table: 'orders', rows: rows(5000) }), 5],
  'the same, with new rows each time': [LOOP, (round) => ({ table: 'orders', rows: rows(5000, round + 100) }), 1],
};

const [miniJinja, stock] = [new Environment(), new nunjucks.Environment(null, { autoescape: false })];

/** Each readies the data in the form that its engine takes, which is not timed. */
const ENGINES = {
  render(data) {
    const text = JSON.stringify(data);
    return async (template) => (await render({ template, params: text })).text;
  },
  'minijinja-js': (data) => (template) => miniJinja.renderStr(template, { ...DATES, params: data }),
  '@huggingface/jinja': (data) => (template) => new Template(template).render({ ...DATES, params: data }),
  nunjucks: (data) => (template) => stock.renderString(template, { ...DATES, params: data }),
};

/** @huggingface/jinja always trims the line end after a tag. */
const withoutSpaces = (text) => text.replace(/\s/g, '');

export async function comparePeers() {
  const table = {};
  let edits = 0;
  for (const [name, [template, dataFor, calls]] of Object.entries(CASES)) {
    const texts = await Promise.all(Object.values(ENGINES).map((ready) => ready(dataFor(0))(template)));
    if (new Set(texts.map(withoutSpaces)).size > 1) throw new Error(`The engines disagree on ${name}.`);
    const times = Object.fromEntries(Object.keys(ENGINES).map((engine) => [engine, []]));
    // The engines take turns, so that a busy moment slows them alike. The first rounds only warm them up.
    for (let round = -10; round < 31; round++) {
      for (const [engine, ready] of Object.entries(ENGINES)) {
        const run = ready(dataFor(round));
        const start = performance.now();
        for (let call = 0; call < calls; call++) await run(`${edits++} ${template}`);
        if (round >= 0) times[engine].push((performance.now() - start) / calls);
      }
    }
    const { render: own, ...peers } = Object.fromEntries(
      Object.entries(times).map(([engine, all]) => [engine, median(all)]),
    );
    table[name] = {
      render: own,
      ...peers,
      'times the fastest': Number((Math.min(...Object.values(peers)) / own).toFixed(2)),
    };
  }
  console.table(table);
  const ratios = Object.values(table)
    .slice(1, 4)
    .map((row) => row['times the fastest']);
  console.log(
    `Geometric mean for the query, the file and the loop: ${Math.cbrt(ratios.reduce((a, b) => a * b)).toFixed(2)} times the fastest`,
  );
}
