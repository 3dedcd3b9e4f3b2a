// Templates that every Jinja engine of the comparison renders to the same text.
import { rows } from './inputs.js';

/** No two of its tags are alike, nor like those of a query with another number. */
const query = (n) => `-- Load {{ params.table_${n} }} for {{ ds | replace('-', '/${n}') }}
INSERT INTO {{ params.schema_${n} }}.{{ params.target_${n} }}_daily ({{ params.columns_${n} | join(', ') }})
SELECT
{% for c${n} in params.columns_${n} %}  source.{{ c${n} | lower }} AS {{ c${n} }}{% if c${n} != 'created_at' %},{% endif %}
{% endfor %}FROM {{ params.source_${n} }}.{{ params.table_${n} | upper }} AS source
JOIN {{ params['schema_${n}'] }}.customers AS customer ON customer.id = source.customer_id
LEFT JOIN {{ params.source_${n} | trim }}.refunds AS refund ON refund.order_id = source.id
WHERE source.created_at >= '{{ ds ~ ' 00:${n}' }}'
  AND source.partition_key = '{{ ds_nodash ~ '_${n}' }}'
  AND refund.order_id IS NULL
{% if params.limit_${n} > 0 and params.region_${n} != 'all' %}  AND customer.region = '{{ params.region_${n} }}'
{% else %}  AND customer.region IS NOT NULL
{% endif %}  AND source.status NOT IN ('cancelled', 'test', 'duplicate')
GROUP BY source.id, source.customer_id, source.total, source.currency
LIMIT {{ params.limit_${n} * 10 }}; -- {{ run_id ~ '/${n}' }} at {{ ts ~ '/${n}' }}
`;
const LOOP = `{% for row in params.rows %}INSERT INTO {{ params.table }} VALUES ({{ loop.index }}, '{{ row.name | upper }}', {{ row.size }}, {% if row.size > 500 %}'large'{% else %}'small'{% endif %});
{% endfor %}end`;

const paramsOf = (n, call) => ({
  [`table_${n}`]: `orders_${call}`,
  [`target_${n}`]: 'orders',
  [`schema_${n}`]: 'sales',
  [`source_${n}`]: 'raw',
  [`region_${n}`]: 'eu',
  [`limit_${n}`]: 50 + n,
  [`columns_${n}`]: ['id', 'customer_id', 'total', 'currency', 'created_at'],
});
export const DATES = {
  ds: '2024-01-15',
  ds_nodash: '20240115',
  ts: '2024-01-15T00:00:00+00:00',
  run_id: 'scheduled__2024-01-15T00:00:00+00:00',
};

function queries(count, calls) {
  const numbers = Array.from({ length: count }, (_, n) => n);
  const params = (call) => Object.assign({}, ...numbers.map((n) => paramsOf(n, call)));
  return { template: `${numbers.map(query).join('')}end`, params, calls };
}

/** `calls` of them make one timing. */
export const WORKLOADS = {
  'one line': {
    template: "SELECT * FROM {{ params.table }} WHERE day = '{{ ds }}'",
    params: (call) => ({ table: `orders_${call}` }),
    calls: 5000,
  },
  'a 1 kB query': queries(1, 1000),
  'a 100 kB file': queries(90, 15),
  'a loop over 4,000 rows': {
    template: LOOP,
    params: (call) => ({ table: 'orders', rows: rows(4000, call) }),
    calls: 10,
  },
};

let callsMade = 0;

/** No call has the template or the params of an earlier one. A trip through JSON leaves flat strings, as from a file. */
export const freshInputs = ({ template, params, calls }) =>
  JSON.parse(
    JSON.stringify(
      Array.from({ length: calls }, () => [`${++callsMade} ${template}`, JSON.stringify(params(callsMade))]),
    ),
  );
