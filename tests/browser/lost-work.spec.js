import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { fromLink, toLink } from '../../dist/index.js';
import { expect, Playground, test } from './fixtures.js';

const draftTitles = (page) => page.getByRole('dialog').locator('code');
const inAddressBar = (page) => fromLink(page.url()).catch(() => undefined);
const lasting = (page) => page.evaluate(() => JSON.stringify(localStorage));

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
  await playground.button('Drafts').click();
  await draftTitles(page).getByText('my work').click();
  await playground.shows('my work');
  await expect.poll(() => inAddressBar(page)).toMatchObject({ template: 'my work' });

  const asked = [];
  page.on('dialog', (dialog) => (asked.push(dialog.type()), dialog.accept()));
  await page.reload();
  await playground.shows('my work');
  expect(asked).toEqual(['beforeunload']);
});

test('with lasting storage full, the tab keeps the work, and saves it once there is room', async ({
  page,
  playground,
}) => {
  page.on('dialog', (dialog) => dialog.accept());
  await playground.open();
  await page.evaluate(fill, 'localStorage');
  await playground.write('my work');
  await expect(page.getByText('storage is full or blocked')).toBeVisible();
  await playground.button('Drafts').click();
  await playground.button('New draft').click();
  await playground.button('Drafts').click();
  await draftTitles(page).getByText('my work').click();
  await playground.shows('my work');
  await expect.poll(() => inAddressBar(page)).toMatchObject({ template: 'my work' });

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await playground.shows('my work');
  await expect.poll(() => lasting(page)).toContain('my work');
  await expect(page.getByText('No draft is being kept.')).toBeHidden();
});

test("with the tab's storage full, a reload opens the newest work and not an older copy", async ({
  page,
  playground,
}) => {
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(await toLink({ template: 'theirs', python: 'x = 1' }, playground.url));
  await playground.write('old');
  await expect.poll(() => page.url()).toBe(playground.url);
  await page.evaluate(fill, 'sessionStorage');
  const longer = 'newer work, too long for the room that is left. '.repeat(2);
  await playground.write(longer);
  await expect(page.getByText('storage is full or blocked')).toBeVisible();
  await page.reload();
  await expect(playground.template).toContainText(/newer.work/);
});

test('two tabs that edit one draft both keep their work', async ({ context, page, playground }) => {
  await playground.open();
  await playground.write('shared start');
  await expect.poll(() => lasting(page)).toContain('shared start');
  const other = new Playground(await context.newPage(), playground.url);
  await other.open();
  await other.write('second tab');
  await expect.poll(() => lasting(page)).toContain('second tab');
  await playground.write('first tab');
  await playground.button('Drafts').click();
  await expect(draftTitles(page)).toHaveText(['first tab', 'second tab']);
  await Promise.all([page.reload(), other.page.reload()]);
  await playground.shows('first tab');
  await other.shows('second tab');
});

test("opening another tab's edit of a draft keeps the secrets that only this tab has", async ({
  context,
  page,
  playground,
}) => {
  await playground.open({ template: '{{ conn.db.password }}', connections: { db: { host: 'pg' } } });
  await playground.field('Password').fill('hunter');
  await expect.poll(() => lasting(page)).toContain('WITHHELD');
  const other = new Playground(await context.newPage(), playground.url);
  await other.open();
  await other.write('second tab');
  await expect.poll(() => lasting(page)).toContain('second tab');
  for (const title of ['second tab', '{{ conn.db.password }}']) {
    await playground.button('Drafts').click();
    await draftTitles(page).getByText(title).click();
  }
  await playground.shows('hunter');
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
    await expect.poll(() => lasting(page)).toContain('6 * 7');
    await expect.poll(() => inAddressBar(page)).toMatchObject({ template: '{{ 6 * 7 }}' });
    await page.unroute('**/workers/**');
    await playground.write('{{ 6 * 8 }}');
    await playground.shows('48');
  });

  test('chunks that cannot be loaded cost no edit and leak no secret', async ({ page, site }) => {
    const playground = new Playground(page, site);
    const folder = new URL('../../build/_app/immutable/chunks/', import.meta.url);
    const finders = readdirSync(folder).filter((name) =>
      readFileSync(new URL(name, folder), 'utf8').includes('credentials in a URL'),
    );
    await page.route(
      (url) => finders.some((name) => url.pathname.endsWith(name)),
      (route) => route.abort(),
    );
    page.on('dialog', (dialog) => dialog.accept());
    await page.goto(await toLink({ template: 'before' }, site));
    await playground.shows('before');
    await playground.write('password=hunter');
    await expect(page.getByText('Part of the page could not be loaded.').first()).toBeVisible();
    await openImportAndSeeItFail(playground);
    expect((await lasting(page)) + page.url()).not.toContain('hunter');

    await page.unrouteAll();
    await page.reload();
    await playground.shows('password=hunter');
    await expect.poll(() => lasting(page)).toContain('password=WITHHELD');
  });
});

async function openImportAndSeeItFail(playground) {
  await playground.section('Variables');
  await playground.button('Import a file of variables').click();
  await expect(playground.page.getByText('Some of this could not be loaded.')).toBeVisible();
}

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
