import { SQL_TASK, type Exercise } from '../../exercise';

const query = (day: string) => `SELECT * FROM finance.rates\nWHERE ds = '${day}'`;
const days = ['2024-01-05', '2024-01-11', '2024-01-12', '2024-01-15', '2024-01-16'];

export default {
  start: {
    ...SQL_TASK,
    template: query("{{ macros.hive.max_partition('finance.rates') }}"),
    logicalDate: '2024-01-14T00:00:00Z',
    partitions: { 'finance.rates': days.map((ds) => ({ ds })) },
  },
  solution: { template: query("{{ macros.hive.closest_ds_partition('finance.rates', ds) }}") },
  opens: 'Mock data',
  checks: [
    { label: 'Sunday 14 January', expected: query('2024-01-12') },
    { label: 'Monday 15 January', inputs: { logicalDate: '2024-01-15T00:00:00Z' }, expected: query('2024-01-15') },
    {
      label: 'Wednesday 10 January, whose rates never came',
      inputs: { logicalDate: '2024-01-10T00:00:00Z' },
      expected: query('2024-01-05'),
    },
  ],
} satisfies Exercise;
