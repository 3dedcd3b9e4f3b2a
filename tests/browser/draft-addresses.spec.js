// The ways back to a draft.
import { toLink } from '../../dist/index.js';
import { DAG, linkTo, holdsLinkTo, startDraft } from './drafts.js';
import { expect, test } from './fixtures.js';

const namesDraft = (page) => expect(page).toHaveURL(/#draft=[\w-]+$/);

test('a reload and a trip to Learn or Reference lead to the open draft, not the latest', async ({
  page,
  playground,
}) => {
  await playground.open();
  await playground.write('older');
  await startDraft(playground, 'newer');
  await playground.openDraft('older');
  await playground.shows('older');
  await page.reload();
  await playground.shows('older');
  for (const name of ['Learn', 'Reference']) {
    await page.getByRole('link', { name, exact: true }).click();
    await page.getByRole('link', { name: 'Playground', exact: true }).click();
    await playground.shows('older');
    await page.getByRole('link', { name, exact: true }).click();
    await page.waitForURL(`**/${name.toLowerCase()}/`);
    await page.goBack();
    await playground.shows('older');
  }
  await playground.listsDrafts(['newer', 'older']);
});

test('Back and Forward go through drafts and links, and make no copies', async ({ page, playground }) => {
  await playground.open();
  await playground.write('first');
  await startDraft(playground, 'second');
  await page.goto(linkTo({ dagFile: DAG }, playground.url));
  await namesDraft(page);
  await page.reload();
  await expect(playground.output).toHaveText('load 2024-01-15');
  for (const text of ['second', 'first']) {
    await page.goBack();
    await playground.shows(text);
  }
  await page.goForward();
  await playground.shows('second');
  await playground.listsDrafts(['nightly', 'second', 'first']);
});

test('bookmarks lead to their drafts after a restart, whether they hold a link or a name', async ({ restart }) => {
  let playground = await restart();
  await playground.open();
  await playground.write('linked');
  await holdsLinkTo(playground.page, 'linked');
  await playground.hasStored('fingerprint');
  const linked = playground.page.url();
  await playground.page.goto(linkTo({ dagFile: DAG }, playground.url));
  await namesDraft(playground.page);
  const named = playground.page.url();
  await startDraft(playground, 'latest');

  playground = await restart();
  await playground.page.goto(named);
  await playground.shows('load 2024-01-15');
  playground = await playground.newTab();
  await playground.page.goto(linked);
  await playground.shows('linked');
  await playground.listsDrafts(['latest', 'nightly', 'linked']);
  await expect(playground.page.getByRole('listitem').filter({ hasText: 'open now' })).toContainText('linked');
  await expect(playground.field('Value')).toHaveValue('analytics');
});

test("an address that names someone else's draft says so", async ({ page, playground, openAsStranger }) => {
  await page.goto(linkTo({ dagFile: DAG }, playground.url));
  await namesDraft(page);
  const stranger = await openAsStranger(page.url());
  await expect(stranger.page.getByRole('alert')).toContainText('names a draft that this browser does not have');
});

test('an opened link is kept once, and opens as it was sent after it has been edited', async ({ restart }) => {
  let playground = await restart();
  const link = await toLink({ template: 'theirs', airflow: '2.10' }, playground.url);
  await playground.page.goto(link);
  await playground.hasStored('fingerprint');
  playground = await restart();
  await playground.open({ template: 'theirs', airflow: '2.10' });
  await playground.listsDrafts(['theirs']);
  await expect(playground.page.getByRole('dialog')).toContainText(
    /Airflow 2\.10 · .*20\d\d.* · from a link · open now/,
  );
  await playground.button('Close').click();
  await playground.write('edited');
  await holdsLinkTo(playground.page, 'edited');
  await playground.page.goto(link);
  await playground.shows('theirs');
  await expect.poll(playground.inDatabase).toMatch(/"title":"theirs"/);
  await playground.listsDrafts(['theirs', 'edited']);
});

test('a link is kept even if it is left before its output shows', async ({ page, playground }) => {
  await playground.open({ template: 'first' });
  const slow = 'slow {% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}';
  await page.goto(linkTo({ template: slow }, playground.url));
  await expect(playground.template).toContainText('slow');
  await page.goto(linkTo({ template: 'last' }, playground.url));
  await playground.hasStored('slow');
});

test("a link's first output does not wait for IndexedDB", async ({ page, playground }) => {
  await page.addInitScript(() => {
    indexedDB.open = () => {
      window.outputWhenAsked ??= document.querySelector('[data-testid=output]')?.textContent ?? '';
      return new EventTarget();
    };
  });
  await page.goto(await toLink({ template: '{{ ds }}' }, playground.url));
  await expect.poll(() => page.evaluate(() => window.outputWhenAsked)).toBe('2024-01-15');
});

test('a draft can be renamed, and keeps its name through edits and a restart', async ({ restart }) => {
  let playground = await restart();
  await playground.open();
  await playground.write('\n  first line\nsecond line');
  await playground.listsDrafts(['first line']);
  await playground.button('Rename first line').click();
  await playground.page.keyboard.type('never mind');
  await playground.page.keyboard.press('Escape');
  await playground.button('Rename first line').click();
  await playground.page.keyboard.type('<b>Orders</b>');
  await playground.page.keyboard.press('Enter');
  await playground.button('Rename <b>Orders</b>').waitFor();
  await playground.button('Close').click();
  await playground.write('changed');
  playground = await restart();
  await playground.open();
  await playground.listsDrafts(['<b>Orders</b>']);
});

test('the address stays while the page unloads, and follows the next edit if it does not', async ({
  page,
  playground,
}) => {
  await playground.open({ template: '{{ ds }}' });
  const address = await playground.field('Logical date').evaluate((input) => {
    input.value = '2025-07-04';
    input.dispatchEvent(new Event('input', { bubbles: true }));
    dispatchEvent(new Event('beforeunload'));
    return location.href;
  });
  await playground.shows('2025-07-04');
  await playground.hasStored('2025-07-04');
  await page.waitForTimeout(2000);
  expect(page.url()).toBe(address);
  await playground.write('mine');
  await expect(page).not.toHaveURL(address);
});
