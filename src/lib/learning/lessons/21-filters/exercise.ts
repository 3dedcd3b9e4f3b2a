import { SQL_TASK, type Exercise } from '../../exercise';

export default {
  start: {
    ...SQL_TASK,
    template: 'SELECT {{ params.columns }}\nFROM {{ params.table }}',
    params: '{\n  "table": "Daily Orders",\n  "columns": ["id", "total", "shop"]\n}',
  },
  solution: {
    template: "SELECT {{ params.columns | join(', ') }}\nFROM {{ params.table | lower | replace(' ', '_') }}",
  },
  opens: 'Mock data',
  checks: [
    { label: 'Three columns', expected: 'SELECT id, total, shop\nFROM daily_orders' },
    {
      label: 'One column',
      inputs: { params: '{"table": "Users", "columns": ["email"]}' },
      expected: 'SELECT email\nFROM users',
    },
    {
      label: 'A table of three words',
      inputs: { params: '{"table": "EU Late Refunds", "columns": ["id", "reason"]}' },
      expected: 'SELECT id, reason\nFROM eu_late_refunds',
    },
  ],
} satisfies Exercise;
