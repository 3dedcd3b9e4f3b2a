import { expect, test } from './fixtures.js';

const DAG = `from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.providers.google.cloud.operators.bigquery import BigQueryInsertJobOperator

with DAG("orders", schedule="@daily", start_date=datetime(2023, 1, 1)):
    BigQueryInsertJobOperator(
        task_id="merge",
        configuration={
            "query": {
                "query": "SELECT id\\nFROM {{ var.value.project }}.orders\\nWHERE day = '{{ ds }}'",
                "useLegacySql": False,
            },
            "labels": {"owner": "{{ var.value.api_token }}"},
        },
    )
    BashOperator(task_id="send", bash_command="{{ var.value.url }} {{ conn.db.host }} {{ ti.xcom_pull('merge') }}")
`;
const SQL = "SELECT id\nFROM shop.orders\nWHERE day = '2024-01-15'";

test('a dict shows as a tree, as Python and as JSON, masked in each', async ({ page, playground }) => {
  await playground.open({ airflow: '2.10', dagFile: DAG, variables: { project: 'shop', api_token: 'hunter-two' } });
  const field = page.getByRole('group', { name: 'Field configuration' });
  const query = field.getByRole('listitem', { name: 'query.query' });
  await expect.poll(() => query.locator('pre').textContent()).toBe(SQL);
  await expect(query.locator('.keyword')).toHaveText(['SELECT', 'FROM', 'WHERE', 'day']);
  await query.getByRole('button', { name: 'Copy' }).click();
  await expect.poll(playground.clipboard).toBe(SQL);

  await playground.choose('JSON');
  expect(JSON.parse(await field.locator('pre').textContent()).query).toEqual({ query: SQL, useLegacySql: false });
  await playground.button('Mask secrets').click();
  for (const view of ['Python', 'Tree', 'JSON']) {
    await playground.choose(view);
    await expect(field).toContainText('***');
    await expect(field).not.toContainText('hunter-two');
  }
});

test('all the mocks that a task lacks are listed, and each can be set', async ({ page, playground }) => {
  await playground.open({ airflow: '2.10', dagFile: DAG, taskId: 'send', missingMocks: 'placeholder' });
  await expect(playground.output.locator('.placeholder')).toHaveText([
    '‹var.value.url›',
    '‹conn.db.host›',
    '‹xcom.merge›',
  ]);
  const missing = page.getByRole('group', { name: 'Read, and without a value yet' }).locator('code');
  await expect(missing).toHaveText(['db', 'url', 'merge']);

  await playground.button('Set variable url').click();
  await page.keyboard.type('there');
  await playground.button('Set XCom merge').click();
  await page.keyboard.type('job-1');
  await playground.shows('there ‹conn.db.host› job-1');
  await expect(missing).toHaveText(['db']);

  await playground.field('Show a placeholder for a mock without a value').uncheck();
  await expect(playground.output).toContainText('AirflowNotFoundException');
});

test('Compare and Runs cover every field of the task', async ({ page, playground }) => {
  const dagFile = DAG.replace(/bash_command=.*\)\n/, 'bash_command="run", env={"DAY": "{{ ds }}"})\n');
  await playground.open({ airflow: '2.10', dagFile, taskId: 'send', variables: { project: 'shop' } });
  await page.getByRole('tab', { name: 'Runs' }).or(playground.button('Runs')).click();
  await expect(page.getByTestId('runs')).toContainText("'2024-01-16'");
  await playground.choose('Compare');
  const shown = (version) => page.getByRole('group', { name: `Airflow ${version}` }).locator('pre');
  await expect(shown('2.10')).toHaveText("bash_command: run env: {'DAY': '2024-01-15'}");
  await expect(shown('3.1')).toHaveText("bash_command: run env: {'DAY': '2024-01-16'}");
});
