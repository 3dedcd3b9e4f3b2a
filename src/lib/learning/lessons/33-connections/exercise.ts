import type { Exercise } from '../../exercise';

const warehouse = {
  conn_type: 'postgres',
  host: 'db.example.com',
  login: 'loader',
  password: 'made-up-pw',
  extra: '{"sslmode": "require"}',
};

export default {
  start: {
    template: 'host=localhost port=5432 user=me\npassword={{ conn.warehouse.password }}',
    connections: { warehouse },
  },
  solution: {
    template: `{% set db = conn.warehouse -%}
host={{ db.host }} port={{ db.port or 5432 }} user={{ db.login }}
password={{ db.password }}`,
  },
  opens: 'Mock data',
  checks: [
    {
      label: 'A connection without a port',
      expected: 'host=db.example.com port=5432 user=loader\npassword=made-up-pw',
    },
    {
      label: 'After a move to another server',
      inputs: {
        connections: {
          warehouse: { ...warehouse, host: 'eu.example.net', port: 6543, login: 'etl', password: 'another-pw' },
        },
      },
      expected: 'host=eu.example.net port=6543 user=etl\npassword=another-pw',
    },
  ],
} satisfies Exercise;
