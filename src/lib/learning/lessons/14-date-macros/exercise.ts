import type { Exercise } from '../../exercise';

export default {
  start: { template: 'export --from {{ ds }} --to {{ ds }}' },
  solution: {
    template:
      "export --from {{ logical_date.subtract(days=7).strftime('%d/%m/%Y') }} --to {{ logical_date.strftime('%d/%m/%Y') }}",
  },
  opens: 'Run',
  checks: [
    { label: 'In the middle of a month', expected: 'export --from 08/01/2024 --to 15/01/2024' },
    {
      label: 'Just after a leap day',
      inputs: { logicalDate: '2024-03-02T00:00:00Z' },
      expected: 'export --from 24/02/2024 --to 02/03/2024',
    },
    {
      label: 'Just after New Year',
      inputs: { logicalDate: '2025-01-03T00:00:00Z' },
      expected: 'export --from 27/12/2024 --to 03/01/2025',
    },
  ],
} satisfies Exercise;
