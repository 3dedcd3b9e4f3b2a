import type { Exercise } from '../../exercise';

export default {
  start: {
    template: "load --day {{ dag_run.conf['day'] }} --limit {{ dag_run.conf['limit'] }}",
    runType: 'manual',
    params: '{"limit": 100}',
    conf: '{"day": "2023-12-24", "limit": 5}',
  },
  solution: { template: "load --day {{ dag_run.conf.get('day', ds) }} --limit {{ params.limit }}" },
  opens: 'Mock data',
  // A hint rightly says to quote the run conf, and the shell takes those quotes away.
  read: ({ text }) => text.replace(/(['"])([\w-]+)\1/g, '$2'),
  checks: [
    { label: 'Triggered with a day and a limit', expected: 'load --day 2023-12-24 --limit 5' },
    {
      label: 'A scheduled run',
      inputs: { runType: 'scheduled', conf: '{}' },
      expected: 'load --day 2024-01-15 --limit 100',
    },
    {
      label: 'A later run, after the default has changed',
      inputs: { runType: 'scheduled', conf: '{}', params: '{"limit": 250}', logicalDate: '2024-02-01T00:00:00Z' },
      expected: 'load --day 2024-02-01 --limit 250',
    },
  ],
} satisfies Exercise;
