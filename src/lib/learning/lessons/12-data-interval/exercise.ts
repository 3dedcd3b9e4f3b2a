import { SQL_TASK, type Exercise } from '../../exercise';

const query = (from: string, to: string) => `SELECT * FROM orders\nWHERE created >= '${from}'\n  AND created < '${to}'`;

export default {
  start: { ...SQL_TASK, template: query('{{ ds }}', '{{ ds }}'), timetable: 'interval' },
  solution: { template: query('{{ data_interval_start | ts }}', '{{ data_interval_end | ts }}') },
  opens: 'Runs',
  checks: [
    { label: 'On a daily schedule', expected: query('2024-01-15T00:00:00+00:00', '2024-01-16T00:00:00+00:00') },
    {
      label: 'On an hourly schedule',
      inputs: { schedule: '@hourly', logicalDate: '2024-01-15T09:00:00Z' },
      expected: query('2024-01-15T09:00:00+00:00', '2024-01-15T10:00:00+00:00'),
    },
    {
      label: 'On a monthly schedule',
      inputs: { schedule: '@monthly', logicalDate: '2024-02-01T00:00:00Z' },
      expected: query('2024-02-01T00:00:00+00:00', '2024-03-01T00:00:00+00:00'),
    },
  ],
} satisfies Exercise;
