import type { Scenario } from '../../scenario/scenario';

/** The run of every example: a Friday, at a time of day that shows which part of a date went where. */
export const RUN: Scenario = { logicalDate: '2024-03-29T06:30:00Z', schedule: '30 6 * * *' };

/** For the examples that read the clock or draw by chance, so that every build shows the same. */
export const PINS: Scenario = { clock: '2024-04-02T09:00:00Z', seed: 1 };

export const MOCKS = {
  params: { params: '{"table": "orders"}' },
  conf: { runType: 'manual', conf: '{"region": "eu"}' },
  variables: { variables: { bucket: 'acme-data', limits: '{"rows": 500}' } },
  connections: {
    connections: { warehouse: 'postgres://loader:made-up-pw@db.example.com:5432/sales?sslmode=require' },
  },
  xcoms: { xcoms: [{ taskId: 'extract', value: '{"rows": 120}' }] },
  assetEvents: { runType: 'asset', assetEvents: [{ asset: 's3://lake/orders', extra: '{"rows": 120}' }] },
  partitions: { partitions: { 'sales.orders': [{ ds: '2024-03-20' }, { ds: '2024-03-27' }, { ds: '2024-03-31' }] } },
  retry: { tryNumber: 2 },
  backfill: { runType: 'backfill' },
  triggered: { runType: 'manual', triggeredAt: '2024-04-02T09:00:00Z' },
  previousSuccess: { previousSuccess: '2024-03-26T06:30:00Z' },
} satisfies Record<string, Scenario>;
