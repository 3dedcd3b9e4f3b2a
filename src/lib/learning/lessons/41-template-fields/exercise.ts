import type { Exercise } from '../../exercise';

export default {
  start: {
    operator: 'PythonOperator',
    field: 'params',
    templateJson: '{"day": "{{ ds }}"}',
    variables: { folder: '/data/{{ ds }}' },
  },
  solution: { field: 'op_kwargs' },
  opens: 'Run',
  read: ({ text }, { field }) => `${field}=${text}`,
  checks: [
    { label: 'The run of 15 January', expected: "op_kwargs={'day': '2024-01-15'}" },
    {
      label: 'The run of 1 March',
      inputs: { logicalDate: '2024-03-01T00:00:00Z' },
      expected: "op_kwargs={'day': '2024-03-01'}",
    },
  ],
} satisfies Exercise;
