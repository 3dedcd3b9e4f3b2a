import { expect, test } from './fixtures.js';

const DAG = `import os
from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator
with DAG("nightly", schedule="@daily"):
    BashOperator(task_id="load", bash_command=os.getenv("ENV", "dev") + " " + os.getenv("REGION", "eu"))
`;

test('the environment is folded away until it is used, and is edited as variables are', async ({
  page,
  playground,
}) => {
  await playground.open({ template: '{{ ds }}' });
  await expect(playground.button('+ Add environment variable')).toBeHidden();
  const section = await playground.section('Environment');
  await playground.button('+ Add environment variable').click();
  await page.keyboard.type('STAGE');
  await section.getByLabel('Value').fill('prod');
  await page.reload();
  await expect(page.getByRole('group', { name: 'environment variable STAGE' }).getByLabel('Value')).toHaveValue('prod');
  await expect(section.locator('summary')).toContainText('not read');
});

test('a name that was read and is not set shows, and one click sets it', async ({ page, playground }) => {
  await playground.open({ dagFile: DAG });
  await playground.shows('dev eu');
  const summary = page.locator('[data-section=Environment] summary');
  await expect(summary).toContainText('2 read, 2 not set');
  await expect(page.getByText('ENV was read and is not set.')).toBeVisible();
  await playground.button('Set ENV').click();
  await page.keyboard.type('prod');
  await playground.shows('prod eu');
  await expect(summary).toContainText('2 read, 1 not set');
  await expect(page.getByRole('group', { name: 'environment variable ENV' })).toHaveAttribute('data-read', 'true');
});
