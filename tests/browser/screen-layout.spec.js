// Nothing overlaps or is cut on the playground, in its dialogs or in an embed.
import { strToU8, zipSync } from 'fflate';
import { toLink } from '../../dist/index.js';
import { expect } from './fixtures.js';
import { DAG_FILE, test } from './host.js';
import { expectSoundLayout, SIZES } from './layout.js';

/** The narrowest width of each of the page's layouts, besides the usual sizes. */
const EDGES = [640, 721, 960, 1260, 1400].map((width) => ({ width, height: 800 }));
const WIDE_FONT = '* { letter-spacing: 0.07em }';

const MISTAKES = {
  template: 'echo {{ ds_nodahs }} {ds} {{ execution_date }}',
  files: Object.fromEntries(
    ['a_long_script_name.sh', 'another_long_name.sql', 'a_third_one.sql'].map((name) => [name, '']),
  ),
};
const CLOCK_CHANGE = {
  template: '{{ ts }}',
  schedule: '30 0 * * *',
  timezone: 'Europe/Berlin',
  logicalDate: '2024-03-30T23:30Z',
};
/** A link keeps only the mocks that are read. */
const EVERY_MOCK = {
  template: `{{ var.value.a_variable_with_a_very_long_name }} {{ var.value.api_key }} {{ conn.warehouse.host }}
{{ ti.xcom_pull('extract') }} {{ macros.hive.max_partition('shop.orders') }}`,
  runType: 'manual',
  variables: { a_variable_with_a_very_long_name: 'and a value that is longer still '.repeat(3), api_key: '' },
  connections: { warehouse: { host: 'db.example.com' } },
  xcoms: [{ taskId: 'extract', value: '[1]' }],
  partitions: { 'shop.orders': 'ds=2024-01-01' },
};
const FOLDER = {
  'dags/a_dag_with_a_long_file_name_for_orders.py': DAG_FILE.replace(
    '"load {{ ds }}"',
    '"scripts/load_the_orders_of_a_day.sh"',
  ),
  'dags/scripts/load_the_orders_of_a_day.sh': 'load {{ ds }} {{ var.value.bucket }}',
  'dags/refunds.py': DAG_FILE.replace('orders', 'refunds_of_the_day_before').replace(
    'ds }}',
    'execution_date }} {{ dss }}',
  ),
};

async function expectSound(page, state, options = {}) {
  await expectSoundLayout(page, { state, sizes: [...SIZES, ...EDGES], ...options });
  const font = await page.addStyleTag({ content: WIDE_FONT });
  await expectSoundLayout(page, {
    state: `${state}, in a wide font`,
    sizes: SIZES.slice(0, 3),
    ignore: options.ignore,
  });
  await font.evaluate((style) => style.remove());
}

const hasRuns = (page) => expect(page.getByTestId('runs').getByRole('button')).not.toHaveCount(0);

test('the first screen, its Context and Compare', async ({ page, playground }) => {
  await playground.open();
  await hasRuns(page);
  await expectSound(page, 'the example');
  await playground.button('Context').click();
  await playground.page.getByTitle('Insert ds', { exact: true }).waitFor();
  await expectSound(page, 'Context');
  await playground.choose('Compare');
  await expect(page.getByRole('group', { name: /^Airflow \d/ })).toHaveText([/2\.10/, /3\.1/]);
  await expectSound(page, 'Compare');
  await page.getByRole('checkbox', { name: 'Also 1.10' }).check();
  await page.getByRole('group', { name: 'Airflow 1.10' }).waitFor();
  await expectSound(page, 'Compare with 1.10');
});

test('three hints and many files show whole', async ({ page, playground }) => {
  await playground.open(MISTAKES);
  await expect(page.getByRole('list', { name: 'Hints' }).getByRole('listitem')).toHaveCount(3);
  await expectSoundLayout(page, { state: 'three hints', whole: '[aria-label=Hints], .files' });
  await expectSound(page, 'three hints');
});

test('the timeline, at a clock change and at the first run', async ({ page, playground }) => {
  for (const changes of [{ airflow: '2.10' }, { airflow: '3.1' }, { airflow: '2.10', logicalDate: '1990-01-01' }]) {
    await playground.open({ ...CLOCK_CHANGE, ...changes });
    await hasRuns(page);
    await expectSound(page, JSON.stringify(changes));
  }
});

test('every mock and control, unfolded', async ({ page, playground }) => {
  await playground.open(EVERY_MOCK);
  await playground.field('Partitions, one a line').waitFor({ state: 'attached' });
  await page.locator('[data-section="Airflow settings"]').waitFor({ state: 'attached' });
  await page.locator('details').evaluateAll((sections) => sections.forEach((section) => (section.open = true)));
  await expectSound(page, 'every mock');
});

test('a DAG file with a failing task', async ({ page, playground }) => {
  await playground.open({ airflow: '2.10', dagFile: FOLDER['dags/refunds.py'] });
  await hasRuns(page);
  await page.getByRole('list', { name: 'Hints' }).waitFor();
  await expectSound(page, 'a DAG file');
});

test('a folder, with each of its tabs', async ({ page, playground }) => {
  await playground.open({ template: 'a' });
  const buffer = Buffer.from(
    zipSync(Object.fromEntries(Object.entries(FOLDER).map(([path, text]) => [path, strToU8(text)]))),
  );
  await playground.field('Zip of DAGs').setInputFiles({ name: 'shop.zip', mimeType: 'application/zip', buffer });
  await expect(page.getByTestId('folder-status')).toContainText('Nothing is uploaded');
  await expectSound(page, 'a folder');
  for (const names of [
    [/^Files/, /^Upgrade/],
    [/^Mocks/, /^Runs/],
  ]) {
    for (const name of names) await page.getByRole('button', { name }).click();
    await expectSound(page, `a folder's ${names}`);
  }
});

test('each dialog', async ({ page, playground }) => {
  await playground.open({ ...EVERY_MOCK, template: `mysql -phunter2hunter2 ${EVERY_MOCK.template}` });
  for (const name of ['Examples', 'Drafts', 'Import a file of variables', 'Export variables', 'Share']) {
    await playground.button(name).click();
    await page.getByRole('dialog').waitFor();
    await expectSoundLayout(page, { state: name });
    if (name !== 'Share') await playground.button('Close').click();
  }
  for (const form of ['Embed', 'Bug report', 'DAG file']) {
    await playground.choose(form);
    await expectSound(page, `Share as ${form}`);
  }
});

test('an embed with every control, from 320 px', async ({ page, site }) => {
  const sizes = [{ width: 320, height: 600 }, { width: 641, height: 600 }, ...SIZES];
  for (const scenario of [CLOCK_CHANGE, { airflow: '2.10', dagFile: DAG_FILE }]) {
    const embed = await page.context().newPage();
    await embed.goto(await toLink(scenario, `${site}embed/?controls=all`));
    await embed.getByTestId('timeline').waitFor();
    await expectSound(embed, 'an embed', { sizes });
    await embed.getByRole('radio', { name: 'Compare' }).check();
    await embed.getByRole('list', { name: 'Why they differ' }).waitFor();
    await expectSound(embed, 'an embed that compares', { sizes });
  }
});
