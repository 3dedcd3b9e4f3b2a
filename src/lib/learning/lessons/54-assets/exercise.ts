import type { Exercise } from '../../exercise';

const event = (asset: string, path: string) => ({
  asset,
  extra: `{"path": "${path}"}`,
  sourceDagId: 'export',
  sourceTaskId: 'write',
});

export default {
  start: {
    template: 'load --day {{ ds }} FILES',
    runType: 'asset',
    triggeredAt: '2024-01-15T09:30:00Z',
    assetEvents: [event('orders', 'a.csv')],
  },
  solution: {
    template: `load --day {{ dag_run.run_after | ds }}
{%- for event in triggering_asset_events.for_asset(name='orders') %} {{ event.extra.path }}{% endfor %}`,
  },
  opens: 'Mock data',
  checks: [
    { label: 'One event', expected: 'load --day 2024-01-15 a.csv' },
    {
      label: 'Two events, on another day',
      inputs: {
        triggeredAt: '2024-03-02T18:00:00Z',
        assetEvents: [event('orders', 'b.csv'), event('orders', 'c.csv')],
      },
      expected: 'load --day 2024-03-02 b.csv c.csv',
    },
    {
      label: 'Another asset was updated too',
      inputs: { assetEvents: [event('users', 'u.csv'), event('orders', 'd.csv')] },
      expected: 'load --day 2024-01-15 d.csv',
    },
  ],
} satisfies Exercise;
