import { SQL_TASK, type Exercise } from '../../exercise';

export default {
  start: {
    ...SQL_TASK,
    template: '{% for region in params.regions %}\nSELECT * FROM sales_{{ region }}\nUNION ALL\n{% endfor %}',
    params: '{"regions": ["eu", "us", "asia"]}',
  },
  solution: {
    template: `{% for region in params.regions -%}
SELECT * FROM sales_{{ region }}
{% if not loop.last -%}
UNION ALL
{% endif -%}
{% endfor %}`,
  },
  opens: 'Mock data',
  isExact: true,
  checks: [
    {
      label: 'Three regions',
      expected: 'SELECT * FROM sales_eu\nUNION ALL\nSELECT * FROM sales_us\nUNION ALL\nSELECT * FROM sales_asia',
    },
    {
      label: 'Two regions',
      inputs: { params: '{"regions": ["north", "south"]}' },
      expected: 'SELECT * FROM sales_north\nUNION ALL\nSELECT * FROM sales_south',
    },
    { label: 'One region', inputs: { params: '{"regions": ["uk"]}' }, expected: 'SELECT * FROM sales_uk' },
  ],
} satisfies Exercise;
