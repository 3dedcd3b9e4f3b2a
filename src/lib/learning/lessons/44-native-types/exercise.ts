import type { Exercise } from '../../exercise';

const found = (value: string) => [{ taskId: 'find_orders', value }];

export default {
  start: {
    operator: 'PythonOperator',
    field: 'op_args',
    templateExt: [],
    template: "{{ ti.xcom_pull(task_ids='find_orders') }}",
    xcoms: found('[31, 7, 12]'),
  },
  solution: { template: "{{ ti.xcom_pull(task_ids='find_orders') | sort }}", native: true },
  opens: 'Mock data',
  read: ({ type, text }) => `${text} of type ${type}`,
  checks: [
    { label: 'Three orders', expected: '[7, 12, 31] of type list' },
    { label: 'Two orders', inputs: { xcoms: found('[100, 99]') }, expected: '[99, 100] of type list' },
    { label: 'No orders', inputs: { xcoms: found('[]') }, expected: '[] of type list' },
  ],
} satisfies Exercise;
