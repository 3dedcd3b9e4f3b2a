const rows = (count) =>
  JSON.stringify({ rows: Array.from({ length: count }, (_, n) => ({ name: `table_${n}`, size: (n * 7919) % 1000 })) });

const STATEMENT = `{% if params.full %}TRUNCATE {{ params.table }};{% endif %}
INSERT INTO {{ params.table | upper }} SELECT * FROM raw WHERE day = '{{ macros.ds_add(ds, -1) }}'; -- {{ run_id }}
`;
const LOOP = `{% for row in params.rows | sort(attribute='size') if row.size > 10 %}
{{ loop.index }} {{ row.name | replace('_', '-') }} {{ '%05d' % row.size }}{% endfor %}`;

export const INPUTS = {
  'one expression': { template: '{{ ds }}' },
  'a 50-line script': { template: STATEMENT.repeat(25), params: '{"table": "orders", "full": true}' },
  'a 2,000-line script': { template: STATEMENT.repeat(1000), params: '{"table": "orders", "full": true}' },
  'a loop over 5,000 rows': { template: LOOP, params: rows(5000) },
  'dates across a clock change': {
    template:
      "{% for n in range(48) %}{{ data_interval_start.in_tz('Europe/Berlin').add(hours=n).format('ddd HH:mm Z') }}\n{% endfor %}",
    schedule: '30 2 * * MON-FRI',
    timezone: 'Europe/Berlin',
    logicalDate: '2024-03-29',
  },
};
