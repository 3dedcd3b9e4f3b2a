import { expect, test } from './fixtures.js';

const entry = (page, anchor) => page.locator(`[id="${anchor}"]`);
const names = (page) => page.getByRole('heading', { level: 3 }).getByRole('link');

async function search({ page, url }, query) {
  await page.goto(`${url}reference/`);
  await page.getByRole('searchbox').fill(query);
  await expect(entry(page, 'filter-xmlattr')).toBeHidden();
}

test.describe('without JavaScript', () => {
  test.use({ javaScriptEnabled: false });

  test('the reference and the lessons can be read, each under its own title', async ({ page, site }) => {
    await page.goto(`${site}reference/#macro-ds_add`);
    await expect(page).toHaveTitle('Reference · Airflow Template Playground');
    await expect(page.locator('title, meta[name=description]')).toHaveCount(2);
    await expect(entry(page, 'macro-ds_add')).toBeInViewport();
    await expect(entry(page, 'macro-ds_add').getByRole('heading')).toHaveText('macros.ds_add(ds, days)');
    await expect(entry(page, 'macro-ds_add').locator('samp')).toHaveText('2024-03-22');
    await expect(page.getByText('not affiliated with')).toBeVisible();
    await page.getByRole('link', { name: 'Learn', exact: true }).click();
    await page.getByRole('link', { name: 'XComs' }).click();
    await expect(page).toHaveTitle('XComs · Airflow Template Playground');
    await expect(page.getByText('Tasks run apart')).toBeVisible();
  });
});

test('a search puts the name itself first, and Try it opens its example', async ({ page, playground }) => {
  await search(playground, '{{ XCom_Pull }}');
  await expect(names(page).first()).toHaveText('ti.xcom_pull');
  await page.getByRole('link', { name: 'Try it' }).first().click();
  await playground.shows('120');
  await page.goBack();
  await expect(page).toHaveTitle(/^Reference/);
});

test('matches make one list across the sections, and each names its own', async ({ page, playground }) => {
  await search(playground, 'lowercase');
  await expect(names(page)).toHaveText(['lower', 'str.lower', 'lower']);
  await expect(page.getByRole('article')).toContainText(['Filters ·', 'String methods ·', 'Tests ·']);
  await page.getByRole('searchbox').fill("{{ ds.split('-') | first }}");
  await expect(names(page)).toHaveText(['str.split', 'first', 'ds']);
  await page.getByRole('link', { name: 'Try it' }).first().click();
  await playground.shows("['2024', '03', '29']");
});

test('a version hides what it lacks, and a search for that says what replaces it', async ({ page, playground }) => {
  await search(playground, 'next_ds');
  await playground.choose('3.1');
  await expect(entry(page, 'context-next_ds')).toContainText('Not in 3.1. Write data_interval_end | ds');
  await page.getByRole('searchbox').fill('');
  await expect(entry(page, 'context-next_ds')).toBeHidden();
  await expect(entry(page, 'context-data_interval_end').locator('samp')).toHaveText(['2024-03-29 06:30:00+00:00']);
});

test('an address shows its entry, even one that the search has left out', async ({ page, playground }) => {
  await search(playground, 'no such thing');
  await expect(page.getByText('Nothing matches “no such thing”.')).toBeVisible();
  await page.goto(`${playground.url}reference/#date-in_timezone`);
  await expect(entry(page, 'date-in_timezone')).toBeInViewport();
});

test("an operator's fields are found by a search, and are fetched only then", async ({ page, playground }) => {
  const fetched = [];
  page.on('response', (response) => fetched.push(response.text().catch(() => '')));
  await page.goto(`${playground.url}reference/`, { waitUntil: 'networkidle' });
  expect((await Promise.all(fetched)).join()).not.toContain('S3KeySensor');
  await page.getByRole('searchbox').fill('s3 key sensor');
  await expect(names(page).first()).toHaveText('S3KeySensor');
  const latest = page.getByRole('group', { name: 'S3KeySensor in Airflow 3.1' });
  await expect(latest).toContainText(/bucket_key.*version [\d.]+ of the amazon provider/s);
  await latest.getByRole('link', { name: 'Try it' }).click();
  await playground.shows('s3://lake/2024-01-15/done');
  await expect(playground.field('Operator')).toHaveValue('S3KeySensor');
});

test("an operator's address shows it, with what takes its place", async ({ page, playground }) => {
  await page.goto(`${playground.url}reference/#operator-PostgresOperator`);
  await expect(entry(page, 'operator-PostgresOperator')).toContainText(/Not in 3\.1.*SQLExecuteQueryOperator.*\.sql/s);
});
