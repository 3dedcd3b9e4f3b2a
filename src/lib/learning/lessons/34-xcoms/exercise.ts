import type { Exercise } from '../../exercise';

const returned = (path: string) => ({ taskId: 'extract', value: `{"path": "${path}", "bytes": 2048}` });
const rows = (value: string) => ({ taskId: 'extract', key: 'rows', value });

export default {
  start: {
    template: "load --file {{ ti.xcom_pull(task_ids='extract') }} --rows ROWS",
    xcoms: [returned('/data/a.csv'), rows('120')],
  },
  solution: {
    template: `load --file {{ ti.xcom_pull(task_ids='extract')['path'] }} --rows {{ ti.xcom_pull(task_ids='extract', key='rows') or 0 }}`,
  },
  opens: 'Mock data',
  checks: [
    { label: 'Both XComs are there', expected: 'load --file /data/a.csv --rows 120' },
    {
      label: 'Another file',
      inputs: { xcoms: [returned('/data/b.csv'), rows('7')] },
      expected: 'load --file /data/b.csv --rows 7',
    },
    {
      label: 'No count was pushed',
      inputs: { xcoms: [returned('/data/empty.csv')] },
      expected: 'load --file /data/empty.csv --rows 0',
    },
  ],
} satisfies Exercise;
