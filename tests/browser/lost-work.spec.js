import { deflateSync } from 'node:zlib';
import { fromLink, toLink } from '../../dist/index.js';
import { expect, Playground, test } from './fixtures.js';

const inAddressBar = (page) => fromLink(page.url()).catch(() => undefined);

/** Fills a storage area as another site on the origin might, to the last character. */
function fill(area) {
  for (let [size, count] = [2 ** 22, 0]; size >= 1;) {
    try {
      window[area].setItem(`other:${count++}`, 'x'.repeat(size));
    } catch {
      size >>= 1;
    }
  }
}

/** Sets how much IndexedDB may hold, or lifts the limit. */
async function quotaOf({ page, url }) {
  const session = await page.context().newCDPSession(page);
  return (quotaSize) => session.send('Storage.overrideQuotaForOrigin', { origin: new URL(url).origin, quotaSize });
}

test('with storage blocked, the address bar and the open page keep the work, and leaving asks first', async ({
  page,
  playground,
}) => {
  await playground.blockStorage();
  await playground.open();
  await playground.write('my work');
  await expect(page.getByText('No draft is being kept.')).toBeVisible();
  await expect.poll(() => inAddressBar(page)).toMatchObject({ template: 'my work' });

  await page.goto(await toLink({ template: 'theirs' }, playground.url));
  await playground.shows('theirs');
  await playground.openDraft('my work');
  await playground.shows('my work');
  await expect.poll(() => inAddressBar(page)).toMatchObject({ template: 'my work' });

  const asked = [];
  page.on('dialog', (dialog) => (asked.push(dialog.type()), dialog.accept()));
  await page.reload();
  await playground.shows('my work');
  expect(asked).toEqual(['beforeunload']);
});

test('with only IndexedDB blocked, drafts outlast restarts, and move there once it works', async ({ restart }) => {
  let playground = await restart();
  await playground.blockStorage(['indexedDB']);
  await playground.open();
  await playground.write('first');
  playground = await restart();
  await playground.blockStorage(['indexedDB']);
  await playground.open();
  await playground.shows('first');
  await playground.field('Value').fill('second');
  playground = await restart();
  await playground.open();
  await playground.shows('first');
  await expect(playground.field('Value')).toHaveValue('second');
  await playground.listsDrafts(['first']);
  await playground.hasStored('second');
  expect(await playground.page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

test('with storage full, the page keeps the work, and saves it once there is room', async ({ restart }) => {
  let playground = await restart();
  const setQuota = await quotaOf(playground);
  await setQuota(1);
  await playground.open();
  await playground.page.evaluate(fill, 'localStorage');
  await playground.write('my work');
  const warning = playground.page.getByText('storage is full or blocked');
  await expect(warning).toBeVisible();
  await playground.button('Drafts').click();
  await playground.button('New draft').click();
  await playground.openDraft('my work');
  await playground.shows('my work');

  await setQuota();
  await playground.write('more work');
  await playground.hasStored('more work');
  await expect(warning).toBeHidden();
  playground = await restart();
  await playground.open();
  await playground.listsDrafts(['more work']);
});

test("with the tab's storage full, a reload opens the newest work", async ({ page, playground }) => {
  await playground.open({ template: 'theirs', python: 'x = 1' });
  await playground.write('old');
  await page.evaluate(fill, 'sessionStorage');
  await playground.write('newer work');
  await page.reload();
  await playground.shows('newer work');
});

test('two tabs that edit one draft both keep their work', async ({ page, playground }) => {
  await playground.open();
  await playground.write('shared start');
  await playground.hasStored('shared start');
  const other = await playground.newTab();
  await other.open();
  await other.write('second tab');
  await other.field('Value').fill('changed there');
  await other.hasStored('changed there');
  await playground.write('first tab');
  await expect(page.getByText('Another tab changed this draft')).toBeVisible();
  await playground.write('first tab again');
  await playground.listsDrafts(['first tab again', 'second tab']);
  await Promise.all([page.reload(), other.page.reload()]);
  await playground.shows('first tab again');
  await expect(playground.field('Value')).toHaveValue('analytics');
  await other.shows('second tab');
});

test('a tab that closes on a draft which another has changed leaves a copy', async ({ page, playground }) => {
  await playground.open();
  await playground.write('shared start');
  await playground.hasStored('shared start');
  const other = await playground.newTab();
  await other.open();
  await playground.write('first tab');
  await playground.hasStored('first tab');
  await other.write('closed {{ var.value.warehouse }}');
  await other.page.close();
  await page.reload();
  await playground.listsDrafts([/^closed/, 'first tab']);
  await playground.openDraft('closed');
  await playground.shows('closed analytics');
});

test("another tab's edit of a draft keeps the secrets that only this tab has", async ({ page, playground }) => {
  await playground.open({ template: '{{ conn.db.password }}', connections: { db: { host: 'pg' } } });
  await playground.field('Password').fill('hunter');
  await playground.hasStored('connections/password/db');
  const other = await playground.newTab();
  await other.open();
  await other.write('{{ conn.db.password }} {{ conn.db.host }}');
  await other.field('Host').fill('elsewhere');
  await other.hasStored('elsewhere');
  await page.reload();
  await playground.shows('hunter elsewhere');
});

test.describe('when the page itself fails', () => {
  test.use({ serviceWorkers: 'block' });

  test('a worker that dies costs no edit', async ({ page, site }) => {
    const playground = new Playground(page, site);
    await playground.open();
    await page.route('**/workers/**', (route) => route.abort());
    for (const worker of page.workers()) await worker.evaluate(() => reportError(new Error('died'))).catch(() => {});
    await playground.write('{{ 6 * 7 }}');
    await expect(page.getByText('the engine stopped').first()).toBeVisible();
    await playground.hasStored('6 * 7');
    await page.unroute('**/workers/**');
    await playground.write('{{ 6 * 8 }}');
    await playground.shows('48');
    await expect.poll(() => inAddressBar(page)).toMatchObject({ template: '{{ 6 * 8 }}' });
  });

  test('chunks that cannot be loaded cost no edit and leak no secret', async ({ page, site }) => {
    const playground = new Playground(page, site);
    // Nothing loads on demand until the first output is painted.
    await page.addInitScript(() => {
      const frames = [];
      const { requestAnimationFrame } = window;
      window.requestAnimationFrame = (paint) => frames.push(paint);
      window.paint = () => frames.forEach((window.requestAnimationFrame = requestAnimationFrame).bind(window));
    });
    await page.goto(await toLink({ template: 'before api_key', variables: { api_key: '' } }, site));
    await playground.shows('before api_key');
    // The variables' editor arrives. The other mocks' editors, the dialogs and what withholds secrets do not.
    await page.route(
      (url) => url.pathname.includes('/immutable/chunks/'),
      async (route) => {
        const response = await route.fetch();
        const isLost = /Read and not set|Why they differ|forAddressBar/.test(await response.text());
        await (isLost ? route.abort() : route.fulfill({ response }));
      },
    );
    await page.evaluate(() => window.paint());
    await expect(page.getByText('Some of this could not be loaded.')).toBeVisible();
    await playground.write('after {{ var.value.api_key }}');
    await playground.field('Value').fill('hunter');
    await playground.hasStored('variables/value/api_key');
    expect((await playground.onDevice()) + page.url()).not.toContain('hunter');

    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await page.reload();
    await playground.shows('after hunter');
  });
});

test.describe('a link past a limit', () => {
  const linkHolding = (site, json) => `${site}#v1=${deflateSync(json).toString('base64url')}`;

  test('of the render opens for editing', async ({ page, playground }) => {
    await playground.open({
      template: '{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}',
    });
    await expect(page.getByText('past the limit').first()).toBeVisible();
    await playground.write('{{ ds }}');
    await playground.shows('2024-01-15');
  });

  test('of nesting opens for editing, however wide it is', async ({ page, playground }) => {
    await page.goto(
      linkHolding(playground.url, `{"template": ${'['.repeat(400)}${'0,'.repeat(2e4)}0${']'.repeat(400)}}`),
    );
    await expect(page.getByText('levels of nesting').first()).toBeVisible();
    await playground.hasEditor();
    await playground.write('["{{ ds }}"]');
    await playground.shows("['2024-01-15']");
  });

  test('of size is refused, and the drafts stay', async ({ page, playground }) => {
    await playground.open();
    await playground.write('my work');
    await page.goto(linkHolding(playground.url, Buffer.alloc(2e8, ' ')));
    await expect(page.getByText('at most 10 MB')).toBeVisible();
    await playground.button('Go to the playground').click();
    await playground.shows('my work');
  });
});

test('a reload shows the work though a transaction that never ends blocks IndexedDB', async ({ page, playground }) => {
  await playground.open();
  await playground.write('stored');
  await playground.hasStored('stored');
  const other = await page.context().newPage();
  await other.goto(`${playground.url}reference/`);
  await other.evaluate(async () => {
    const opening = indexedDB.open('airflow-template-playground');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction('summaries', 'readwrite').objectStore('summaries');
    const ask = () => (store.count().onsuccess = () => window.isReleased || ask());
    ask();
  });
  await playground.write('typed since');
  await expect.poll(async () => (await inAddressBar(page))?.template).toBe('typed since');
  await page.reload();
  await expect(playground.output).toHaveText('typed since', { timeout: 30_000 });
  await other.evaluate(() => (window.isReleased = true));
  await page.reload();
  await playground.hasStored('typed since');
});
