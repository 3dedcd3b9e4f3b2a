import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { fromLink, toLink } from '../../dist/index.js';
import { expect, test } from './fixtures.js';

const sample = (name) => fileURLToPath(new URL(`../samples/${name}`, import.meta.url));
const made = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const MANY = JSON.stringify(Object.fromEntries(Array.from({ length: 2000 }, (_, n) => [`name_${n}`, `value-${n}`])));

async function openImport(playground, kind) {
  await playground.section(kind[0].toUpperCase() + kind.slice(1));
  await playground.button(`Import a file of ${kind}`).click();
}

async function importFile(playground, kind, file) {
  await openImport(playground, kind);
  const choosing = playground.page.waitForEvent('filechooser');
  await playground.button('Choose a file').click();
  await (await choosing).setFiles(file);
}

async function downloaded(playground, name) {
  const downloading = playground.page.waitForEvent('download');
  await playground.button(`Download ${name}`).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe(name);
  return readFileSync(await download.path(), 'utf8');
}

test("Airflow's exports render, survive a reload, and stay out of the address bar", async ({ page, playground }) => {
  await playground.open({
    template: '{{ var.value.source_path }} {{ var.json.cfg.ratio }} {{ conn.warehouse.password }}',
  });
  await importFile(playground, 'variables', sample('variables.json'));
  await expect(page.getByRole('dialog')).toContainText(/Imported 4 variables.\s*source_path: read as a value/);
  await playground.button('Close').click();
  await importFile(playground, 'connections', sample('connections.yaml'));
  await playground.shows('/srv/données 1.0 ex@mple/password');
  await expect(page).toHaveURL(/#draft=/);
  await playground.hasStored('connections/password/warehouse');
  expect(await playground.onDevice()).not.toContain('ex@mple');
  await page.reload();
  await playground.shows('/srv/données 1.0 ex@mple/password');
});

test('pasted and dropped files import, and Undo takes them back', async ({ page, playground }) => {
  await playground.open({ template: '{{ var.value.stage }}', variables: { stage: 'mine' } });
  await openImport(playground, 'variables');
  await playground.field('Or paste it').fill("export AIRFLOW_VAR_STAGE='pasted'");
  await playground.button('Import the text').click();
  await playground.shows('pasted');
  await playground.button('Undo').click();
  await playground.shows('mine');

  await openImport(playground, 'variables');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['stage: dropped'], 'variables.yaml'));
    return transfer;
  });
  await page.getByRole('dialog').dispatchEvent('drop', { dataTransfer });
  await playground.shows('dropped');
});

test('a bad file names its line and changes nothing', async ({ page, playground }) => {
  await playground.open({ template: '{{ conn.db.host }}', connections: { db: { host: 'mine' } } });
  await importFile(playground, 'connections', made('connections.env', 'db=postgres://theirs\nother=oops'));
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('connections.env: Line 2: Connection other.');
  await playground.button('Close').click();
  await playground.shows('mine');
});

test('two thousand variables can be searched and edited, and stay out of the link', async ({ page, playground }) => {
  await playground.open({ template: '{{ var.value.name_1999 }} {{ var.value.get("renamed", "") }}' });
  await importFile(playground, 'variables', made('variables.json', MANY));
  await playground.shows('value-1999 ');
  const rows = (await playground.section('Variables')).getByRole('group');
  await expect(rows).toHaveCount(21);
  await expect(rows.last()).toHaveAccessibleName('variable name_1999');
  await playground.button('+ Add variable').click();
  await expect(rows.last().getByLabel('Name', { exact: true })).toBeFocused();

  await playground.field('Search variables').fill('E_1234');
  await expect(rows).toHaveCount(1);
  await rows.getByLabel('Name', { exact: true }).fill('renamed');
  await playground.shows('value-1999 value-1234');
  await expect(rows).toHaveCount(1);
  expect((await fromLink(await playground.share())).variables).toEqual({ name_1999: 'WITHHELD', renamed: 'WITHHELD' });

  await openImport(playground, 'variables');
  await playground.button('Remove 2,000 variables imported before').click();
  await expect.poll(() => page.url()).toContain('#v1=');
});

test('exported variables have placeholders until their secrets are ticked', async ({ playground }) => {
  await playground.open({ template: '{{ var.value.stage }}', variables: { stage: '["a"]' } });
  await importFile(playground, 'variables', made('variables.env', 'bucket=lake'));
  await playground.button('Export variables').click();
  expect(JSON.parse(await downloaded(playground, 'variables.json'))).toEqual({ stage: '["a"]', bucket: 'WITHHELD' });
  await playground.field('Variable bucket').check();
  expect(JSON.parse(await downloaded(playground, 'variables.json'))).toEqual({ stage: '["a"]', bucket: 'lake' });
});

test('a report, a snippet and a download follow the ticks in Share', async ({ page, playground }) => {
  const scenario = {
    airflow: '2.10',
    template: '{{ ds }} {{ conn.db.password | upper }}',
    connections: { db: { host: 'pg' } },
  };
  await playground.open(scenario);
  await playground.field('Password').fill('hunter');
  await playground.button('Share').click();
  await playground.choose('Bug report');
  await playground.button('Copy as Markdown').click();
  await expect.poll(playground.clipboard).toContain('\n2024-01-15 WITHHELD\n');
  await playground.choose('Embed');
  await expect(playground.field('Snippet')).toHaveValue(/"password":"WITHHELD"/);

  await playground.choose('DAG file');
  expect(await downloaded(playground, 'example_dag.py')).toContain(`bash_command='${scenario.template}'`);
  expect(await downloaded(playground, 'render.sh')).toContain('"password": "WITHHELD"');
  await playground.field('Connection db: password').check();
  expect(await downloaded(playground, 'render.sh')).toContain('"password": "hunter"');
  await playground.choose('Bug report');
  await expect(page.getByLabel('Report', { exact: true })).toHaveValue(/\n2024-01-15 HUNTER\n/);
});

test('a link with Python gives way to the name of its draft', async ({ page, playground }) => {
  const link = await toLink({ template: 'a', python: 'x = 1' }, playground.url);
  await page.goto(link);
  await expect(page).toHaveURL(/#draft=/);
});

test("the DAG file's dialog says when Airflow's command cannot give this output", async ({ page, playground }) => {
  const xcoms = ['a', 'b'].map((taskId) => ({ taskId, value: '1' }));
  await playground.open({ template: "{{ ti.xcom_pull(task_ids=['a', 'b']) }}", xcoms });
  await playground.button('Share').click();
  await playground.choose('DAG file');
  await expect(page.getByRole('list', { name: 'Before you run it' })).toContainText('from a list of tasks');
});

test('an opened DAG file stays out of the address bar, and downloads without its secrets', async ({
  page,
  playground,
}) => {
  const dagFile = `from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator
with DAG("nightly", schedule="@daily"):
    BashOperator(task_id="load", bash_command="load {{ ds }}", env={"DB_PASS": "hunter"})
`;
  await playground.open({ template: 'before' });
  await playground.field('DAG and template files').setInputFiles(made('nightly.py', dagFile));
  await playground.shows('load 2024-01-15');
  await expect(page).toHaveURL(/#draft=/);
  await playground.button('Share').click();
  await playground.choose('DAG file');
  expect(await downloaded(playground, 'nightly_dag.py')).toBe(dagFile.replace('hunter', 'WITHHELD'));
  await playground.button('Close').click();
  await playground.listsDrafts(['nightly', 'before']);
});

test('markup in a link or a file stays text', async ({ page, playground }) => {
  const markup = '<img src="data:," id="injected">';
  const fields = {
    template: `{{ var.value.get('${markup}') }}`,
    variables: { [markup]: `${markup}WITHHELD` },
    files: { [markup]: markup },
    withheld: [markup],
  };
  await page.goto(
    `${playground.url}#${Object.entries(fields)
      .map(
        ([name, value]) => `${name}=${encodeURIComponent(typeof value === 'string' ? value : JSON.stringify(value))}`,
      )
      .join('&')}`,
  );
  await playground.shows(`${markup}WITHHELD`);
  const injected = page.locator('#injected');
  await importFile(
    playground,
    'variables',
    made(markup, JSON.stringify({ [markup]: '[1]', ['__proto__']: { polluted: 1 } })),
  );
  await expect(page.getByRole('dialog')).toContainText(`${markup}: kept as written`);
  await expect(injected).toHaveCount(0);
  await playground.button('Close').click();
  await playground.button('Share').click();
  await expect(page.getByRole('dialog')).toContainText(`Variable ${markup}`);
  await expect(injected).toHaveCount(0);
  await expect(page.getByRole('group', { name: 'variable __proto__' })).toBeAttached();
  expect(await page.evaluate(() => 'polluted' in {})).toBe(false);
});

for (const colorScheme of ['light', 'dark'])
  test(`the dialogs fit a phone and have no axe violations in ${colorScheme}`, async ({ page, playground }) => {
    await playground.open({ template: '{{ var.value.name_1 }}' });
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 740 });
    async function audit() {
      expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
      expect(await page.getByRole('dialog').evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
    }
    await importFile(playground, 'variables', made('variables.json', MANY.replace('value-0', '[1, 2]')));
    await page.getByText('kept as written').waitFor();
    await audit();
    await page.keyboard.press('Escape');
    await playground.button('Export variables').click();
    await playground.field('All 2,000').waitFor();
    await audit();
    await page.keyboard.press('Escape');
    await playground.button('Share').click();
    for (const [form, label] of [
      ['Link', 'Link'],
      ['Bug report', 'Report'],
      ['DAG file', 'render.sh'],
    ]) {
      await playground.choose(form);
      await page.getByRole('textbox', { name: label, exact: true }).waitFor();
      await audit();
    }
  });
