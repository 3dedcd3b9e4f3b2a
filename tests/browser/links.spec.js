import { fromLink, toLink } from '../../dist/index.js';
import { expect, test } from './fixtures.js';

const inAddressBar = (page) => fromLink(page.url()).catch(() => undefined);

test('the address bar follows the screen without filling the history', async ({ page, playground, openAsStranger }) => {
  await playground.open();
  const entries = await page.evaluate(() => history.length);
  for (const template of ['{{ ds }}', '{{ ds_nodash }}']) {
    await playground.write(template);
    await expect.poll(() => inAddressBar(page)).toMatchObject({ template });
  }
  await playground.button('Whitespace').click();
  await expect.poll(() => inAddressBar(page)).toMatchObject({ view: { whitespace: true } });
  expect(await page.evaluate(() => history.length)).toBe(entries);
  const stranger = await openAsStranger(page.url());
  await stranger.shows('20240115');
  await expect(stranger.button('Whitespace')).toHaveAttribute('aria-pressed', 'true');
});

test('a link pins the clock and the seed', async ({ playground, openAsStranger }) => {
  await playground.open();
  await playground.write('{{ macros.datetime.now() }} {{ macros.uuid.uuid4() }}');
  await expect(playground.output).toHaveText(/^\d{4}-.*-4[\da-f]{3}-/);
  const link = await playground.share();
  await (await openAsStranger(link)).shows(await playground.output.textContent());
});

test('a plain link opens, in a new page or in the open one', async ({ page, playground }) => {
  await page.goto(`${playground.url}#template={% if true %}{{ next_ds }}{% endif %}&airflow=2.10`);
  await playground.shows('2024-01-16');
  await page.goto(`${playground.url}#template={% if true %}{{ 1+1 }}{% endif %}`);
  await playground.shows('2');
});

test('a cut link says so, and does not open the example', async ({ page, playground }) => {
  const link = (await toLink({ template: '{{ ds }} and more' }, playground.url)).slice(0, -6);
  await page.goto(link);
  await expect(page.getByRole('alert')).toContainText('cut short or damaged');
  await playground.shows('');
  expect(page.url()).toBe(link);
  await playground.button('Go to the playground').click();
  await expect(playground.output).toContainText('python export.py');
});

test('a secret stays in its tab unless it is ticked', async ({ page, playground, openAsStranger }) => {
  await playground.open({ template: '{{ conn.db.password }}', connections: { db: { host: 'pg' } } });
  await playground.field('Password').fill('hunter-two');
  await expect.poll(() => page.url()).not.toContain('#v1=');
  await playground.hasStored('connections/password/db');
  expect(await playground.onDevice()).not.toContain('hunter-two');
  await page.reload();
  await playground.shows('hunter-two');

  const stranger = await openAsStranger(await playground.share());
  await stranger.shows('WITHHELD');
  await expect(stranger.page.getByText('Placeholders stand in for secrets.')).toBeVisible();

  await playground.button('Share').click();
  await playground.field('Connection db: password').check();
  await expect
    .poll(async () => (await fromLink(await playground.clipboard())).connections.db.password)
    .toBe('hunter-two');
});

test('a reload straight after an edit loses nothing, not even unused mocks or bad JSON', async ({
  page,
  playground,
}) => {
  await playground.open();
  await playground.write('no mocks');
  await playground.field('Params').fill('{"half');
  await page.reload();
  await expect(playground.field('Params')).toHaveValue('{"half');
  await expect(playground.field('Value')).toHaveValue('analytics');
  await expect(playground.template).toContainText(/no.mocks/);
});

test("opening and editing someone's link leaves one's own draft whole", async ({ context, page, playground }) => {
  await playground.open();
  await playground.write('my own work');
  await playground.shows('my own work');
  await page.goto(await toLink({ template: 'theirs' }, playground.url));
  await playground.shows('theirs');
  await playground.write('theirs, edited');
  await playground.button('Drafts').click();
  await expect(page.getByRole('dialog').locator('code')).toHaveText(['theirs, edited', 'my own work']);

  const later = await context.newPage();
  await later.goto(playground.url);
  await expect(later.getByTestId('output')).toHaveText('my own work');
});

test('a link shows its output before 200 kB have loaded', async ({ playground }) => {
  expect(await playground.bytesBeforeOutput()).toBeLessThan(200_000);
});
