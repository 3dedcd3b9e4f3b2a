import type { Exercise } from '../../exercise';

export default {
  start: {
    template: 'report --out sales_{{ ds }}.csv',
    schedule: '0 21 * * *',
    timezone: 'America/New_York',
    logicalDate: '2024-01-16T02:00:00Z',
  },
  solution: { template: 'report --out sales_{{ logical_date.in_timezone(dag.timezone) | ds }}.csv' },
  opens: 'Run',
  checks: [
    { label: 'The 21:00 run of 15 January', expected: 'report --out sales_2024-01-15.csv' },
    {
      label: 'Triggered at 23:30 on 20 January',
      inputs: { runType: 'manual', logicalDate: '2024-01-21T04:30:00Z' },
      expected: 'report --out sales_2024-01-20.csv',
    },
    {
      label: 'Triggered at 00:30 on 10 July, in summer time',
      inputs: { runType: 'manual', logicalDate: '2024-07-10T04:30:00Z' },
      expected: 'report --out sales_2024-07-10.csv',
    },
  ],
} satisfies Exercise;
