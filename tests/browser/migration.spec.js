import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.js';

/** What the site of commit 12eed6c left in a browser, with the address and `sessionStorage` of one of its tabs. */
const RELEASED = JSON.parse(readFileSync(new URL('../samples/storage-format-1.json', import.meta.url)));

const WHOLE = "SELECT token_count::int, 'analytics' FROM u WHERE day = '2024-01-15'";
const LINK = '{{ var.value.openai_key }} edited link';

async function putBack({ page, url }, ...areas) {
  await page.route(`${url}blank`, (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel=icon href=data:,>' }),
  );
  await page.goto(`${url}blank`);
  for (const area of areas)
    await page.evaluate(([name, items]) => void Object.assign(window[name], items), [area, RELEASED[area]]);
}

test('drafts of format 1 open after a restart, with all that they held', async ({ restart }) => {
  let playground = await restart();
  await putBack(playground, 'localStorage');
  await playground.open();
  await playground.shows("SELECT token_count:WITHHELD 'WITHHELD' FROM u WHERE day = '2024-01-15'");
  await expect(playground.page.getByText('Placeholders stand in for secrets.')).toBeVisible();
  expect(await playground.page.evaluate(() => Object.keys(localStorage).join())).not.toContain('playground:draft:');

  playground = await restart();
  await playground.open();
  await playground.listsDrafts([/^SELECT/, LINK]);
  await expect(playground.page.getByRole('dialog')).toContainText(/Airflow 1\.10 · .*2027.* · from a link/);
  await playground.openDraft(LINK);
  await playground.shows('made-up-1 edited link');
  await playground.write('{% include "q.sql" %}');
  await playground.shows('SELECT 1');
});

for (const order of ['first', 'after another tab'])
  test(`a tab's whole copy mends its draft when it is loaded ${order}`, async ({ restart }) => {
    let playground = await restart();
    await putBack(playground, 'localStorage', 'sessionStorage');
    if (order !== 'first') await (await playground.newTab()).open();
    await playground.page.goto(playground.url + RELEASED.fragment);
    await playground.shows(WHOLE);
    await expect(playground.page.getByText('kept for this tab only')).toBeVisible();

    playground = await restart();
    await playground.open();
    await playground.shows(WHOLE.replace('analytics', ''));
    await playground.listsDrafts(['only looked at', /^SELECT token_count::int/, LINK]);
    await playground.openDraft(LINK);
    await playground.shows('made-up-1 edited link');
  });

test('drafts of format 1 open, and stay where they are, while IndexedDB is blocked', async ({ page, playground }) => {
  await playground.blockStorage(['indexedDB']);
  await putBack(playground, 'localStorage');
  await playground.open();
  await playground.openDraft(LINK);
  await playground.shows('made-up-1 edited link');
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(RELEASED.localStorage);
});

test("lesson progress of format 1 opens, mended by the tab's whole copy", async ({ restart }) => {
  let playground = await restart();
  await putBack(playground, 'localStorage', 'sessionStorage');
  await playground.page.goto(`${playground.url}learn/time-zones/`);
  await playground.shows('newer answer');
  await playground.button('Undo').click();
  await playground.shows('older answer');

  playground = await restart();
  await playground.page.goto(`${playground.url}learn/`);
  await expect(playground.page.getByRole('link', { name: '(solved)' })).toHaveText([/Your first template/]);
  await playground.page.getByRole('link', { name: 'Logical date and data interval' }).first().click();
  await expect(playground.output).toHaveText(/^SELECT token_count::int FROM u WHERE day = '[\d-]+'$/);
});
