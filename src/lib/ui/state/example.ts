import { defaultScenario, type FullScenario } from '../../scenario/scenario';

export const EXAMPLE: FullScenario = {
  ...defaultScenario(),
  template: `SELECT {{ params.columns | join(', ') }}
FROM {{ var.value.warehouse }}.{{ params.table }}
WHERE day = '{{ ds }}'
  AND created >= '{{ macros.ds_add(ds, -7) }}'
-- {{ run_id }}`,
  params: '{\n  "table": "orders",\n  "columns": ["id", "total"]\n}',
  variables: { warehouse: 'analytics' },
};
