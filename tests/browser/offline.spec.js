import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { toLink } from '../../dist/index.js';
import { test as base, expect, Playground } from './fixtures.js';
import { serveSite } from './serve.js';

/** It needs code and a table that the first page does not load. */
const RARE = {
  template: '{{ macros.yaml.dump(logical_date.in_timezone("Asia/Tokyo").hour) | first }}',
  shown: '9',
};

const test = base.extend({
  /** A server for this test alone, which it may stop or deploy to. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async server({}, use) {
    const server = await serveSite();
    await use(server);
    server.close();
  },
});

/** Opens the playground, waits until the site is kept, and empties the HTTP cache, which would hide a missing file. */
async function visit(browser, url) {
  const playground = new Playground(await browser.newPage(), url);
  await playground.open();
  await playground.page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  await (await browser.newCDPSession(playground.page)).send('Network.clearBrowserCache');
  return playground;
}

/** A page's policy names its inline scripts by their hashes, in order. */
function withScriptAllowed(html) {
  const scripts = Array.from(html.matchAll(/<script>(.*?)<\/script>/gs), ([, script]) => script);
  const hashOf = (script = '') => createHash('sha256').update(script, 'latin1').digest('base64');
  return html.replace(/sha256-[^']+/g, () => `sha256-${hashOf(scripts.shift())}`);
}

/** The built site as a later build would be: a higher version, and a new name for every hashed file. */
function writeLaterBuild(folder) {
  const files = readdirSync('build', { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const hashed = new Set(files.filter(({ parentPath }) => parentPath.includes('immutable')).map(({ name }) => name));
  const { version } = JSON.parse(readFileSync('build/_app/version.json', 'utf8'));
  // The minifier may write it in hexadecimal.
  const raise = (text) =>
    text.replace(new RegExp(`${version}|0x${Number(version).toString(16)}`, 'g'), Number(version) + 1);
  const rename = (text) => text.replace(/\/([\w.-]+)/g, (found, name) => (hashed.has(name) ? `/new-${name}` : found));
  for (const { parentPath, name } of files) {
    const path = join(folder, rename(relative('build', join(parentPath, name))));
    const text = raise(rename(readFileSync(join(parentPath, name), 'latin1')));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, name.endsWith('.html') ? withScriptAllowed(text) : text, 'latin1');
  }
  return folder;
}

test('after one visit, a new browser starts with no network', async ({ launchProfile, server }) => {
  const online = await launchProfile();
  await visit(online, server.url);
  await online.close();
  server.close();

  const page = await (await launchProfile()).newPage();
  const failed = [];
  // Leaving a page aborts what it was still loading.
  page.on('requestfailed', (request) => request.failure().errorText.includes('ABORTED') || failed.push(request.url()));
  const playground = new Playground(page, server.url);
  await playground.open({ template: RARE.template });
  await playground.shows(RARE.shown);
  await playground.write('{{ ds_nodsh }}');
  await expect(page.getByRole('list', { name: 'Hints' })).toContainText('ds_nodash');

  await page.getByRole('link', { name: 'Learn' }).click();
  await page.getByRole('link', { name: 'Start' }).click();
  await playground.button('Show solution').click();
  await playground.button('Use this solution').click();
  await expect(page.getByRole('region', { name: 'Checks' })).toContainText('Solved');
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await page.waitForURL('**/learn/data-interval/');
  await page.reload();
  await expect(page.getByRole('region', { name: 'Checks' })).toContainText('0 of 3 pass');
  await page.getByRole('link', { name: 'Reference' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Reference');
  expect(failed).toEqual([]);

  await page.goto(await toLink({ template: '{{ ds }}' }, `${server.url}embed?readonly`));
  await playground.shows('2024-01-15');
});

test('the page says when it is ready for offline use, and not before', async ({ launchProfile, server }) => {
  test.slow();
  const page = await (await launchProfile()).newPage();
  const news = page.getByText('Ready for offline use.');
  const status = page.getByText('works without a network');
  const withheld = server.withhold('/reference/');
  await page.goto(`${server.url}learn/`);
  const release = await withheld;
  await expect(news.or(status)).toBeHidden();
  release();
  await expect(news).toBeVisible();
  await expect(status).toBeVisible();

  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await expect(status).toBeVisible({ timeout: 60_000 });

  server.close();
  await page.getByRole('link', { name: 'Reference' }).click();
  await expect(page).toHaveTitle(/^Reference/);
  await expect(status).toBeAttached();
  expect(await news.count()).toBe(0);
  await page.goto(`${server.url}learn/no/such/lesson`);
  await expect(page.getByRole('link', { name: 'Learn' })).toHaveAttribute('href', `${server.url}learn/`);
});

test('a new deployment is offered to an open tab, which loses nothing', async ({ launchProfile, server }, testInfo) => {
  test.slow();
  const browser = await launchProfile();
  const playground = await visit(browser, server.url);
  const { page } = playground;
  const notice = page.getByText('A new version is ready.');
  const expectNoNotice = () => page.waitForTimeout(2000).then(() => expect(notice).toBeHidden());
  const isNew = () => page.evaluate(() => !!document.querySelector('link[href*="/new-"]'));
  await expectNoNotice();

  server.deploy(writeLaterBuild(testInfo.outputPath('site')));
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  // It comes once every file has been downloaded again.
  await expect(notice).toBeVisible({ timeout: 90_000 });
  // The server no longer has this tab's chunks.
  await playground.write(RARE.template);
  await playground.shows(RARE.shown);
  expect(await isNew()).toBe(false);

  await playground.field('Params').fill('{"password": "hunter-two"}');
  await Promise.all([page.waitForEvent('load'), playground.button('Reload').click()]);
  await playground.shows(RARE.shown);
  await expect(playground.field('Params')).toHaveValue('{"password": "hunter-two"}');
  expect(await isNew()).toBe(true);
  await expectNoNotice();

  server.close();
  await page.reload();
  await playground.shows(RARE.shown);
  expect(await isNew()).toBe(true);

  await page.evaluate(() => caches.open('of another site'));
  await page.close();
  await browser.close();
  const later = new Playground(await (await launchProfile()).newPage(), server.url);
  await later.open();
  await expect(later.page.locator('link[href*="/new-"]').first()).toBeAttached();
  await expect
    .poll(() => later.page.evaluate(() => caches.keys()))
    .toEqual([expect.stringContaining(server.url), 'of another site']);
});

test('nothing is downloaded for offline use before the first output', async ({ launchProfile, site }) => {
  const browser = await launchProfile();
  const page = await browser.newPage();
  const registrations = () => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length);
  await page.clock.install();
  // The page asks for the engine twice, to preload it and to start it, and either would bring the output.
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/engine.worker-*', (route) => released.then(() => route.continue()));
  await page.goto(site);
  await expect(page.getByRole('link', { name: 'Learn' })).toBeVisible();
  await page.clock.runFor(10_000);
  await page.waitForTimeout(1000);
  expect(await registrations()).toBe(0);
  release();
  await expect.poll(registrations).toBe(1);
});

test('a page opens by the name of its index.html', async ({ page, playground }) => {
  await page.goto(`${playground.url}index.html#template={{ ds }}`);
  await playground.shows('2024-01-15');
  await page.goto(`${playground.url}embed/index.html#template={{ ds_nodash }}`);
  await playground.shows('20240115');
});
