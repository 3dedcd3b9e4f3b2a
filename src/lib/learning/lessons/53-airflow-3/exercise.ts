import { latestIn, ONLY_2 } from '../../../airflow/versions/releases';
import type { Exercise } from '../../exercise';

export default {
  start: { template: "sync --from {{ execution_date.strftime('%Y-%m-%d') }} --to {{ next_ds }}" },
  solution: {
    template: 'sync --from {{ logical_date | ds }} --to {{ data_interval_end | ds }}',
    timetable: 'interval',
  },
  opens: 'Run',
  checks: [
    {
      label: `Airflow ${latestIn(ONLY_2)}, daily`,
      inputs: { airflow: latestIn(ONLY_2) },
      expected: 'sync --from 2024-01-15 --to 2024-01-16',
    },
    { label: 'Airflow 3.1, daily', expected: 'sync --from 2024-01-15 --to 2024-01-16' },
    {
      label: 'Airflow 3.1, weekly',
      inputs: { schedule: '@weekly', logicalDate: '2024-01-21T00:00:00Z' },
      expected: 'sync --from 2024-01-21 --to 2024-01-28',
    },
  ],
} satisfies Exercise;
