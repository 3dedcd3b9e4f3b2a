import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { fromLink, render } from '../../dist/index.js';
import { FACTORY } from '../unit/factory.js';
import { expect, test } from './fixtures.js';
import { expectSoundLayout } from './layout.js';

const made = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const tasks = (page) => page.getByRole('list', { name: 'DAGs and tasks' });
const row = (page, name) =>
  tasks(page)
    .getByRole('button')
    .filter({ has: page.getByText(name, { exact: true }) });

const TWO_SCRIPTS = `from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG
with DAG("shop", schedule="@daily"):
    BashOperator(task_id="orders", bash_command="orders/load.sh")
    BashOperator(task_id="refunds", bash_command="refunds/load.sh")
`;

test('the user is asked where files of one name go', async ({ page, playground }) => {
  const files = [made('shop.py', TWO_SCRIPTS), made('load.sh', 'for refunds'), made('load.sh', 'for orders')];
  const dialog = page.getByRole('dialog', { name: 'Where do these files go?' });
  const question = (text) => dialog.getByRole('group').filter({ hasText: text });
  await playground.open({ template: 'mine' });
  await playground.field('DAG and template files').setInputFiles(files);
  await playground.button('Cancel').click();
  await playground.shows('mine');

  await playground.field('DAG and template files').setInputFiles(files);
  await playground.button('Open the files').click();
  await expect(dialog.getByRole('alert')).toHaveText('Give each file a path.');
  await question('for refunds').getByRole('radio', { name: 'refunds/load.sh' }).check();
  await question('for orders').getByRole('radio', { name: 'refunds/load.sh' }).check();
  await expect(dialog.getByRole('alert')).toHaveText('Two files cannot both be refunds/load.sh.');
  await expectSoundLayout(page);
  await question('for orders').getByLabel('Path').fill('orders/load.sh');
  await page.keyboard.press('Enter');
  await playground.shows('for orders');
  await row(page, 'refunds').click();
  await playground.shows('for refunds');
});

test('a DAG file that is not UTF-8 is named as the folder opens', async ({ page, playground }) => {
  const zip = zipSync({ 'shop.py': strToU8(TWO_SCRIPTS), 'old.py': Buffer.from(`# café\n${TWO_SCRIPTS}`, 'latin1') });
  await playground.open({ template: 'mine' });
  await playground.field('Zip of DAGs').setInputFiles(made('shop.zip', zip));
  await expect(page.getByText('old.py was left out, as it is not UTF-8 text.')).toBeVisible();
});

async function openFactory(playground) {
  const files = Object.entries(FACTORY).map(([path, text]) => [`shop/${path}`, strToU8(text)]);
  await playground.open({ template: 'mine' });
  await playground.field('Zip of DAGs').setInputFiles(made('shop.zip', zipSync(Object.fromEntries(files))));
  await expect(playground.page.getByTestId('folder-status')).toContainText('Nothing is uploaded');
}

test("DAGs from YAML and JSON render, and dag-factory's are said not to be simulated", async ({ page, playground }) => {
  await openFactory(playground);
  await playground.shows('load orders 2024-01-15');
  await row(page, 'refunds').click();
  await row(page, 'fetch').click();
  await playground.shows('fetch 20240115');
  const library = tasks(page).getByRole('button', { name: /library\.py/ });
  await expect(library.getByRole('img')).toHaveAccessibleName('not simulated');
  await library.click();
  await expect(playground.output).toContainText(/Not simulated here.*dag-factory/s);
});

test('a task of a folder has a report and a download, with only the files that it read', async ({
  page,
  playground,
}) => {
  await openFactory(playground);
  await row(page, 'load').click();
  await playground.shows('load orders 2024-01-15');
  await playground.button('Share').click();
  await playground.choose('Bug report');
  await playground.button('Copy as Markdown').click();
  await expect.poll(playground.clipboard).toContain('\nload orders 2024-01-15\n');
  const report = await playground.clipboard();
  expect(report).toContain('DAG file: `dags/factory.py`');
  expect(report).toContain(FACTORY['dags/scripts/load.sh']);
  expect(report).not.toContain('dagfactory');
  expect((await render(await fromLink(/\(<(.*)>\)/.exec(report)[1]))).text).toBe('load orders 2024-01-15');

  async function downloaded(name) {
    const downloading = page.waitForEvent('download');
    await playground.button(`Download ${name}`).click();
    return readFileSync(await (await downloading).path(), 'utf8');
  }
  await playground.choose('DAG file');
  expect(await downloaded('orders_dag.py')).toBe(FACTORY['dags/factory.py']);
  const script = await downloaded('render.sh');
  expect(script).toMatch(/mv orders_dag.py dags\/factory.py.*dags\/jobs\/orders.yaml.*tasks render orders load /s);
  expect(script).not.toContain('dagfactory');
});
