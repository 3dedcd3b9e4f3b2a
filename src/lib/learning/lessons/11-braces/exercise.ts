import type { Exercise } from '../../exercise';

export default {
  start: { template: 'load_orders --day 2024-01-15' },
  solution: { template: 'load_orders --day {{ ds }}' },
  opens: 'Run',
  checks: [
    { label: 'The run of 15 January', expected: 'load_orders --day 2024-01-15' },
    {
      label: 'The next run',
      inputs: { logicalDate: '2024-01-16T00:00:00Z' },
      expected: 'load_orders --day 2024-01-16',
    },
    {
      label: 'A run in the next year',
      inputs: { logicalDate: '2025-07-04T00:00:00Z' },
      expected: 'load_orders --day 2025-07-04',
    },
  ],
} satisfies Exercise;
