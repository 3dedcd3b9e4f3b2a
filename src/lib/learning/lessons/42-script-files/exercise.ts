import type { Exercise } from '../../exercise';

const script = (day: string) => `set -e\nrm -r /data/exports/${day}`;

export default {
  start: { template: 'bash clean.sh', files: { 'clean.sh': script('2023-12-16') } },
  solution: { template: 'clean.sh', files: { 'clean.sh': script('{{ macros.ds_add(ds, -30) }}') } },
  opens: 'Run',
  checks: [
    { label: 'The run of 15 January', expected: script('2023-12-16') },
    { label: 'The run of 1 March', inputs: { logicalDate: '2024-03-01T00:00:00Z' }, expected: script('2024-01-31') },
  ],
} satisfies Exercise;
