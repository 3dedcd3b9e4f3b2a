import { expect, test } from './fixtures.js';

const DAG = `from datetime import datetime
from airflow import DAG
from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
from airflow.providers.standard.operators.bash import BashOperator
from company.secrets import vault_path

with DAG("sales", start_date=datetime(2024, 1, 1), schedule="0 6 * * *", params={"table": "orders"}):
    SQLExecuteQueryOperator(task_id="load", conn_id="db", sql="sql/load.sql")
    BashOperator(task_id="export", bash_command="export.py {{ ts }}", env={"DAY": "{{ day }}"}, cwd=vault_path("x"))
    BashOperator.partial(task_id="each").expand(bash_command=["a", "b"])
`;
const SQL = "DELETE FROM {{ params.table }} WHERE day = '{{ ds }}'";

const field = (page, name) => page.getByRole('group', { name: `Field ${name}` });
const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

test('macros.py defines macros, filters and plugins, and its errors point at their line', async ({
  playground,
  page,
}) => {
  await playground.open({
    template: '{{ monday_of(logical_date) | sql_quote }} {{ macros.dates.monday_of(logical_date) }}',
    logicalDate: '2024-03-29',
  });
  await playground.button('macros.py').click();
  await playground.button('Show an example').click();
  await playground.shows("'2024-03-25' 2024-03-25");
  await expect.poll(() => new URL(page.url()).hash).toMatch(/^#draft=/);

  await playground.write(
    'user_defined_filters = {"sql_quote": str}\n\nuser_defined_macros = {"monday_of": lambda d: 1 / 0}',
  );
  await playground.shows('ZeroDivisionError division by zero');
  await expect(playground.button('Show line 3 of macros.py')).toBeVisible();
});

test('a pasted DAG lists its tasks and shows every field, whatever the others do', async ({ playground, page }) => {
  await playground.open({ template: 'echo {{ ds }}' });
  await playground.button('Use a DAG file').waitFor();
  await page.evaluate((text) => navigator.clipboard.writeText(text), DAG);
  await playground.template.click();
  await page.keyboard.press('ControlOrMeta+v');
  await expect(page.getByRole('group', { name: 'Tasks' }).getByRole('button')).toHaveText([
    'load',
    'export',
    'each × 2',
  ]);

  await playground.button('export').click();
  await expect(field(page, 'bash_command').locator('pre')).toHaveText('export.py 2024-01-15T06:00:00+00:00');
  await expect(field(page, 'env')).toContainText("'day' is undefined");
  await expect(field(page, 'cwd')).toContainText('company.secrets.vault_path');
  await field(page, 'env').getByRole('button', { name: 'Show line 9 of dag.py' }).click();
  await page.keyboard.insertText('ds');
  await expect(field(page, 'env').locator('pre')).toHaveText("{'DAY': '2024-01-15'}");

  await playground.button('each × 2').click();
  await playground.shows('a');
  await playground.button('Close DAG file').click();
  await playground.shows('echo 2024-01-15');
});

test('a DAG opens with its files, which are filed where it names them', async ({ playground, page }) => {
  await playground.open({ template: 'echo' });
  await playground
    .field('DAG and template files')
    .setInputFiles([file('load.sql', SQL), file('sales.py', `\ufeff${DAG.replaceAll('\n', '\r\n')}`)]);
  await playground.shows("DELETE FROM orders WHERE day = '2024-01-15'");
  await expect(field(page, 'sql').locator('.keyword').first()).toHaveText('DELETE');
  await expect(playground.button('sql/load.sql')).toBeVisible();
  await page.reload();
  await playground.shows("DELETE FROM orders WHERE day = '2024-01-15'");
  expect(new URL(page.url()).hash).toMatch(/^#draft=\w+$/);
});

test('a dropped file is opened, and one that is not text changes nothing', async ({ playground, page }) => {
  await playground.open({ template: 'run.sh' });
  await playground.button('Use a DAG file').waitFor();
  async function drop(name, bytes) {
    const dataTransfer = await page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, bytes],
    );
    await playground.template.dispatchEvent('drop', { dataTransfer });
  }
  await drop('run.sh', [0xff, 0xfe, 0x65, 0]);
  await expect(page.getByText('run.sh is not UTF-8 text')).toBeVisible();
  await expect(playground.output).toContainText('TemplateNotFound');
  await drop('run.sh', [...Buffer.from('echo {{ ds }}')]);
  await playground.shows('echo 2024-01-15');
  await expect.poll(() => new URL(page.url()).hash).toMatch(/^#draft=/);
});

test('the picker sets which fields are templates and which strings name files', async ({ playground, page }) => {
  await playground.open({ template: 'q.sql', files: { 'q.sql': 'SELECT {{ ds_nodash }}' } });
  await playground.shows('q.sql');
  await playground.field('Operator').fill('sql execute');
  await page.getByRole('option', { name: /^SQLExecuteQueryOperator/ }).click();
  await playground.shows('SELECT 20240115');
  await expect(playground.field('Field')).toHaveValue('sql');

  await playground.write('{{ ds }}');
  await playground.field('Field').selectOption('Another argument…');
  await playground.field('Field').fill('autocommit');
  await playground.shows('{{ ds }}');
  await expect(page.getByRole('list', { name: 'Hints' })).toContainText('autocommit is not a template field');

  await playground.field('Operator').fill('AcmeOperator');
  await page.keyboard.press('Enter');
  await playground.shows('2024-01-15');
  await expect(page.getByText('does not know AcmeOperator')).toBeVisible();
});

test("Bash's command and env show together", async ({ playground, page }) => {
  await playground.open({ template: 'echo "$DAY" {{ ds_nodash }}' });
  await playground.button('+ env').click();
  await expect(field(page, 'env').locator('pre')).toHaveText("{'DAY': '2024-01-15'}");
  await playground.shows('echo "$DAY" 20240115');
});

test('a slow regular expression ends at the limit of steps, and the next edit renders', async ({ playground }) => {
  const python = 'import re\nuser_defined_filters = {"slow": lambda text: re.match("(a+)+$", text)}';
  await playground.open({ template: '{{ ds }}', python });
  await playground.write('{{ ("a" * 60 + "!") | slow }}');
  await expect(playground.output).toContainText('10,000,000 steps');
  await playground.write('{{ ds_nodash }}');
  await playground.shows('20240115');
});
