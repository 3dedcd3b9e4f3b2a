import { expect, test } from './fixtures.js';

test('each type of run shows its own controls', async ({ playground }) => {
  const { field, choose, shows } = playground;
  await playground.open({ template: "{{ run_id.split('+')[0] }} {{ ds | default('no date') }} {{ ti.try_number }}" });
  await expect(field('Triggered at')).toBeHidden();
  await choose('Backfill');
  await playground.button('Next run').click();
  await shows('backfill__2024-01-16T00:00:00 2024-01-16 1');
  await choose('Manual trigger');
  await field('Triggered at').fill('1 February 2024 09:00');
  await shows('manual__2024-02-01T09:00:00 2024-01-16 1');
  await choose('Asset');
  await shows('asset_triggered__2024-02-01T09:00:00 no date 1');
  await expect(field('Schedule')).toBeHidden();
  await playground.section('More');
  await field('Try number').fill('3');
  await choose('2.10');
  await shows('dataset_triggered__2024-02-01T09:00:00 2024-02-01 3');
});

test("a run id or a task log's line gives that run", async ({ page, playground }) => {
  const { field, shows } = playground;
  await playground.open({ airflow: '2.10', template: '{{ task_instance_key_str }} {{ run_id }} {{ ti.try_number }}' });
  await field('Logical date').fill('manual__2025-11-20T09:14:03+00:00');
  await shows('example_dag__example_task__20251120 manual__2025-11-20T09:14:03+00:00 1');
  await expect(page.getByRole('radio', { name: 'Manual trigger' })).toBeChecked();
  await field('Logical date').fill(
    "AIRFLOW_CTX_DAG_ID='sales' AIRFLOW_CTX_TASK_ID='load' AIRFLOW_CTX_EXECUTION_DATE='2024-03-01T00:00:00+00:00' AIRFLOW_CTX_TRY_NUMBER='2' AIRFLOW_CTX_DAG_RUN_ID='fix_orders'",
  );
  await shows('sales__load__20240301 fix_orders 2');
  await field('Logical date').blur();
  await expect(field('Logical date')).toHaveValue('2024-03-01 00:00 UTC');
});

test('the stepper goes through a skipped hour and back', async ({ playground }) => {
  const logicalDate = '2024-03-29T01:30:00Z';
  await playground.open({ template: '{{ ds }}', schedule: '30 2 * * *', timezone: 'Europe/Berlin', logicalDate });
  for (const [button, day] of [
    ['Next', '03-30'],
    ['Next', '03-31'],
    ['Next', '04-01'],
    ['Previous', '03-31'],
    ['Previous', '03-30'],
  ]) {
    await playground.button(`${button} run`).click();
    await playground.shows(`2024-${day}`);
  }
});

test('the backfill preview takes each previous success from the row before', async ({ page, playground }) => {
  await playground.open({ template: '{{ prev_data_interval_start_success }}' });
  await playground.field("Each run's previous success is the row before").check();
  await expect(page.getByTestId('runs').getByRole('button').last()).toContainText('2024-01-17 00:00:00+00:00');
});
