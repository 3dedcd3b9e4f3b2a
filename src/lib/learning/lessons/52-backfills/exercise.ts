import { SQL_TASK, type Exercise } from '../../exercise';

const reload = (day: string) => `DELETE FROM totals WHERE day = '${day}';
INSERT INTO totals
SELECT day, sum(total) FROM orders
WHERE day = '${day}' GROUP BY day;`;
const withDay = (expression: string) => `{% set day = ${expression} -%}\n${reload('{{ day }}')}`;

export default {
  start: {
    ...SQL_TASK,
    template: withDay('(macros.datetime.now() - macros.timedelta(days=1)) | ds'),
    clock: '2024-01-15T00:00:05Z',
  },
  solution: { template: withDay('macros.ds_add(ds, -1)') },
  opens: 'Runs',
  checks: [
    { label: 'The run of 15 January, on time', expected: reload('2024-01-14') },
    {
      label: 'The same run, repeated three days later',
      inputs: { clock: '2024-01-18T10:30:00Z' },
      expected: reload('2024-01-14'),
    },
    {
      label: 'A backfill of 1 December',
      inputs: { logicalDate: '2023-12-01T00:00:00Z' },
      expected: reload('2023-11-30'),
    },
  ],
} satisfies Exercise;
