import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { fromLink } from '../../dist/index.js';
import { expect, test } from './fixtures.js';

const dag = (id, tasks, more = '') => `from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator
from common.names import TABLE

with DAG("${id}", start_date=datetime(2023, 1, 1), schedule_interval="@daily"${more}):
${tasks.map(([id, command]) => `    BashOperator(task_id="${id}", bash_command=${command})`).join('\n')}
`;

const SHOP = {
  'dags/orders.py': dag('orders', [
    ['load', '"scripts/load.sh"'],
    ['name', 'TABLE'],
    ['broken', '"scripts/broken.sh"'],
  ]),
  'dags/refunds.py': dag('refunds', [
    ['fetch', '"fetch {{ execution_date.year }}"'],
    ['also_broken', '"scripts/broken.sh"'],
  ]),
  'dags/retired.py': dag('retired', [['last', '"echo {{ ds }}"']], ', end_date=datetime(2023, 6, 1)'),
  'dags/common/names.py': 'TABLE = "shop.orders"\n',
  'dags/scripts/load.sh': 'load {{ ds }} {{ var.value.bucket }}',
  'dags/scripts/broken.sh': '# Loads a day.\necho {{ dss }}',
  'notes/private.txt': 'not for sharing',
  '.git/hooks/old.py': dag('from_git', [['a', '"a"']]),
  'venv/pyvenv.cfg': '',
  'venv/lib/example.py': dag('from_venv', [['a', '"a"']]),
  'logo.png': '\0PNG',
};

const list = (page) => page.getByRole('list', { name: 'DAGs and tasks' });
const row = (page, name) =>
  list(page)
    .getByRole('button')
    .filter({ has: page.getByText(name, { exact: true }) });
const status = (page) => page.getByTestId('folder-status');
const tabs = (page) => page.getByRole('group', { name: 'Files' }).locator('.tab[title]');
const panelRows = (page, name) => page.getByRole('list', { name, exact: true }).getByRole('listitem');

function writeFolder(files) {
  const folder = test.info().outputPath('shop');
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, text);
  }
  return folder;
}

const zipOf = (files) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)]))));

const openZip = (playground, buffer) =>
  playground.field('Zip of DAGs').setInputFiles({ name: 'shop.zip', mimeType: 'application/zip', buffer });

async function openShop(playground, files = SHOP) {
  await playground.open({ template: 'echo mine' });
  await openZip(playground, zipOf(files));
  await expect(status(playground.page)).toContainText('Nothing is uploaded');
}

test('a dropped folder is listed, and one task of it is shared with only what it read', async ({
  playground,
  page,
  openAsStranger,
}) => {
  await playground.open({ template: 'echo mine' });
  await playground.button('Use a DAG file').waitFor();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [writeFolder(SHOP)], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 150, y: 800, data });

  await expect(page.getByText('Opened shop as Airflow 2.10.')).toBeVisible();
  await expect(status(page)).toHaveText('3 DAGs, 6 tasks, 7 files. Nothing is uploaded.');
  await expect(row(page, 'orders')).toContainText('1 of 3');
  await expect(row(page, 'broken').getByRole('img')).toHaveAccessibleName('failing');
  await expect(row(page, 'name').getByRole('img')).toHaveAccessibleName('fine');
  await row(page, 'name').click();
  await playground.shows('shop.orders');
  await row(page, 'load').click();
  await playground.shows('load 2024-01-15 ‹var.value.bucket›');
  await expect(tabs(page)).toHaveText(['orders.py', 'load.sh', 'names.py']);

  const link = await playground.share();
  expect(Object.keys((await fromLink(link)).files)).toEqual([
    'dags/common/names.py',
    'dags/orders.py',
    'dags/scripts/load.sh',
  ]);
  await (await openAsStranger(link)).shows('load 2024-01-15 ‹var.value.bucket›');

  await page.reload();
  await playground.shows('load 2024-01-15 ‹var.value.bucket›');
  await expect(status(page)).toContainText('3 DAGs, 6 tasks');
  await playground.listsDrafts(['shop', 'echo mine']);
});

test('the Open menu picks a folder, whose tasks can be searched', async ({ playground, page }) => {
  await playground.open({ template: 'echo mine' });
  await playground.button('Use a DAG file').waitFor();
  await playground.button('Open').click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: /^Folder…/ }).click();
  await (await chooser).setFiles(writeFolder(SHOP));
  await expect(status(page)).toContainText('3 DAGs, 6 tasks, 7 files');

  await playground.field('Find a DAG or task').fill('failing');
  await expect(list(page).locator('.name')).toHaveText(['orders', 'broken', 'refunds', 'also_broken']);
  await playground.field('Find a DAG or task').fill('LAST');
  await row(page, 'last').click();
  await playground.shows('echo 2023-06-01');
  await playground.field('Find a DAG or task').fill('orders load');
  await row(page, 'load').click();
  await playground.shows('load 2024-01-15 ‹var.value.bucket›');

  await playground.button('Show the run after').click();
  await playground.shows('load 2024-01-16 ‹var.value.bucket›');

  await playground.button('Undo').click();
  await playground.shows('echo mine');
});

test('a shared fault is one problem, and mending it checks again only what read it', async ({ playground, page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    window.jobs = [];
    Worker.prototype.postMessage = function (job) {
      window.jobs.push(job);
      postMessage.call(this, job);
    };
  });
  await openShop(playground);
  const mistakes = panelRows(page, 'Problems').filter({ hasText: 'Mistake' });
  await expect(mistakes).toHaveCount(1);
  await mistakes.getByRole('button').filter({ hasText: 'broken.sh:2' }).click();
  await expect(playground.output).toContainText("'dss' is undefined");

  await page.evaluate(() => (window.jobs = []));
  await page.keyboard.insertText('ds or ');
  await playground.shows('# Loads a day.\necho 2024-01-15');
  await expect(row(page, 'refunds').getByRole('img')).toHaveAccessibleName('fine');
  await expect(mistakes).toHaveCount(0);
  const jobs = await page.evaluate(() => window.jobs.filter(({ name }) => /^(answer|markFile)$/.test(name)));
  const checked = jobs.filter(({ name }) => name === 'markFile').map(({ scenario }) => scenario.dagPath);
  expect(checked).toEqual(['dags/orders.py', 'dags/refunds.py']);
  expect(JSON.stringify(jobs.map(({ scenario, changes }) => [scenario.files, changes]))).not.toContain('BashOperator');
});

test('edited files are marked, and download with their paths', async ({ playground, page }) => {
  await openShop(playground);
  await playground.button('Files').click();
  for (const [name, text] of [
    ['load.sh', 'reload {{ ds }}'],
    ['private.txt', 'changed'],
  ]) {
    await playground.field('Find a file').fill(name);
    await page.getByRole('list', { name: 'Files of the folder' }).getByRole('button', { name }).click();
    await playground.write(text);
  }
  await playground.shows('reload 2024-01-15');
  await playground.button('Close notes/private.txt').click();
  await expect(tabs(page)).toHaveText(['orders.py', 'load.sh', 'names.py']);

  await playground.hasStored('changed');
  await page.reload();
  await playground.button('Files').click();
  await playground.button('Download 2 edited files').click();
  const saved = page.waitForEvent('download');
  await playground.button('Download shop-edited.zip').click();
  const files = Object.entries(unzipSync(readFileSync(await (await saved).path())));
  expect(files.map(([path, bytes]) => [path, strFromU8(bytes)])).toEqual([
    ['dags/scripts/load.sh', 'reload {{ ds }}'],
    ['notes/private.txt', 'changed'],
  ]);
});

test('the upgrade shows what breaks and changes, and its fixes edit the files', async ({ playground, page }) => {
  await openShop(playground);
  await page.getByRole('button', { name: /^Upgrade to 3.1/ }).click();
  const upgrade = (task) => panelRows(page, 'Upgrade').filter({ hasText: task });
  await expect(upgrade('orders › name')).toContainText('Same');
  await expect(upgrade('orders › load').locator('mark')).toHaveText(['2024-01-15', '2024-01-16']);
  await upgrade('orders › load').getByRole('button', { name: 'Keep dates' }).click();
  await expect(upgrade('orders › load')).toContainText('Same');
  await playground.shows('load 2024-01-15 ‹var.value.bucket›');

  await expect(upgrade('refunds › fetch')).toContainText('Breaks');
  await upgrade('refunds › fetch').getByRole('button', { name: 'Fix' }).click();
  await expect(upgrade('refunds › fetch')).toContainText('Same');
  await expect(status(page)).toContainText('7 files');
});

test('the Markdown of an upgrade holds no secret, however a template writes it', async ({ playground, page }) => {
  const source = dag(
    'mail',
    [['send', '"send {{ ds }} {{ params.password | reverse }}"']],
    ', params={"password": "hunter2-Xy9"}',
  );
  await openShop(playground, { 'mail.py': source, 'common/names.py': 'TABLE = ""' });
  await page.getByRole('button', { name: /^Upgrade to 3.1/ }).click();
  await expect(panelRows(page, 'Upgrade')).toContainText('9yX-2retnuh');
  await playground.button('Copy as Markdown').click();
  await expect(page.getByRole('dialog')).toContainText('send 2024-01-16 DLEHHTIW');
  await page.getByRole('dialog').getByRole('button', { name: 'Copy', exact: true }).click();
  await expect.poll(playground.clipboard).toContain('1 changes');
  expect(await playground.clipboard()).not.toMatch(/hunter2|2retnuh/);
});

test('what is no folder of DAGs is refused, and the work stays', async ({ playground, page }) => {
  await playground.open({ template: 'echo mine' });
  await openZip(playground, Buffer.from('not a zip, whatever its name may say'));
  await expect(page.getByText('is no zip')).toBeVisible();
  await openZip(playground, zipOf({ 'a.sql': 'SELECT 1' }));
  await expect(page.getByText('shop has no DAG file')).toBeVisible();
  await playground.shows('echo mine');
});

test('of hundreds of DAGs, only those in sight are in the page', async ({ playground, page }) => {
  const files = Array.from({ length: 300 }, (_, index) => [
    `d${1000 + index}.py`,
    dag(`d${1000 + index}`, [['t', `"echo ${index}"`]]),
  ]);
  await openShop(playground, { ...Object.fromEntries(files), 'common/names.py': 'TABLE = ""' });
  await expect(status(page)).toContainText('300 DAGs, 300 tasks');
  expect(await list(page).getByRole('listitem').count()).toBeLessThan(80);
  await list(page).evaluate(({ parentElement: view }) => view.scrollTo(0, view.scrollHeight));
  await row(page, 'd1299').click();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await playground.shows('echo 299');
});

test('a pasted DAG gets a draft of its own, placeholders and the same marks', async ({ playground, page }) => {
  await playground.open({ template: 'echo mine', airflow: '2.10' });
  await playground.button('Use a DAG file').waitFor();
  const source = dag('pasted', [
    ['good', '"echo {{ var.value.bucket }}"'],
    ['bad', '"echo {{ dss }}"'],
  ]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), source.replace(/^from common.*/m, ''));
  await playground.template.click();
  await page.keyboard.press('ControlOrMeta+v');
  await playground.shows('echo ‹var.value.bucket›');
  await expect(row(page, 'good').getByRole('img')).toHaveAccessibleName('fine');
  await expect(row(page, 'bad').getByRole('img')).toHaveAccessibleName('failing');
  await playground.listsDrafts(['pasted', 'echo mine']);
});
