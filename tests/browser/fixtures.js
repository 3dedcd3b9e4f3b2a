import { mkdirSync, writeFileSync } from 'node:fs';
import { chromium, test as base, expect } from '@playwright/test';
import { toLink } from '../../dist/index.js';
import { firstLoad } from './first-load.js';
import { serveSite } from './serve.js';

/** The page, in the words of someone using it. */
export class Playground {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.output = page.getByTestId('output');
    this.type = page.getByTestId('type');
    this.template = page.getByTestId('template');
  }

  async open(scenario) {
    await this.page.goto(scenario ? await toLink(scenario, this.url) : this.url);
    await this.hasEditor();
  }

  hasEditor = () => this.template.locator('.monaco:not(.waiting) .view-line').first().waitFor();

  async write(text) {
    await this.template.click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  field = (label) => this.page.getByLabel(label, { exact: true });
  button = (name) => this.page.getByRole('button', { name, exact: true });
  choose = (name) => this.page.getByRole('radio', { name, exact: true }).check();
  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
  shows = (text) => expect.poll(() => this.output.textContent()).toBe(text);

  /** Opens a scenario that needs a time zone's table, and counts the gzipped bytes that load before its output. */
  async bytesBeforeOutput(path = '') {
    const template = '{{ ds }} {{ logical_date.in_timezone("Europe/Berlin").format("HH:mm") }}';
    const { urls, bytes } = await firstLoad(this.page, await toLink({ template }, this.url + path));
    expect(await this.output.textContent()).toBe('2024-01-15 01:00');
    expect(urls.some((url) => url.includes('workers/chunks'))).toBe(true);
    return bytes;
  }

  async blockStorage(areas = ['localStorage', 'sessionStorage', 'indexedDB']) {
    await this.page.addInitScript((areas) => {
      for (const area of areas)
        Object.defineProperty(window, area, {
          get() {
            throw new DOMException('Access is denied.', 'SecurityError');
          },
        });
    }, areas);
  }

  /** All that IndexedDB holds of the drafts, as text. */
  inDatabase = () =>
    this.page.evaluate(async () => {
      const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const [found] = await indexedDB.databases();
      if (!found) return '';
      const database = await answer(indexedDB.open(found.name));
      const readAll = (store) => answer(database.transaction(store).objectStore(store).getAll());
      const stores = await Promise.all([...database.objectStoreNames].map(readAll));
      database.close();
      return JSON.stringify(stores);
    });

  /** All that outlasts the tab, as text. */
  onDevice = async () => (await this.page.evaluate(() => JSON.stringify(localStorage))) + (await this.inDatabase());

  hasStored = (text) => expect.poll(this.inDatabase).toContain(text);

  /** Opens Drafts, and expects these names in it. */
  async listsDrafts(names) {
    await this.button('Drafts').click();
    const list = this.page.getByRole('list', { name: 'Drafts' });
    await expect(list).toHaveAttribute('aria-busy', 'false');
    await expect(list.locator('code')).toHaveText(names);
  }

  async openDraft(name) {
    if (!(await this.page.getByRole('dialog').isVisible())) await this.button('Drafts').click();
    await this.page.getByRole('dialog').locator('code').getByText(name).click();
  }

  async clearData() {
    if (!(await this.page.getByRole('dialog').isVisible())) await this.button('Drafts').click();
    await this.button('Clear my data').click();
    await this.button('Delete drafts and progress').click();
    await expect(this.page.getByRole('dialog')).toBeHidden();
  }

  async newTab() {
    return new Playground(await this.page.context().newPage(), this.url);
  }

  async section(title) {
    const section = this.page.locator(`[data-section="${title}"]`);
    if ((await section.getAttribute('open')) === null) await section.locator('summary').first().click();
    return section;
  }

  async share() {
    await this.button('Share').click();
    await expect(this.page.getByText('Link copied')).toBeVisible();
    const link = await this.clipboard();
    await this.button('Close').click();
    return link;
  }
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site.url);
      site.close();
    },
    { scope: 'worker' },
  ],

  /** Every test also fails on an uncaught error, a breach of the policy, or a request for anything but the site's files. */
  async playground({ page, site }, use) {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => {
      const isOwnFile = request.method() === 'GET' && request.url().startsWith(site) && !request.url().includes('?');
      if (!isOwnFile && !request.url().startsWith('data:')) faults.push(request.url());
    });
    await use(new Playground(page, site));
    expect(faults).toEqual([]);
  },

  /** Starts a browser on a profile that lasts for the test, with any of Chromium's own preferences. */
  async launchProfile({ launchOptions }, use, testInfo) {
    const folder = testInfo.outputPath('profile');
    const browsers = [];
    await use(async (preferences, options) => {
      mkdirSync(`${folder}/Default`, { recursive: true });
      if (preferences) writeFileSync(`${folder}/Default/Preferences`, JSON.stringify(preferences));
      browsers.push(
        await chromium.launchPersistentContext(folder, { ...launchOptions, serviceWorkers: 'allow', ...options }),
      );
      return browsers.at(-1);
    });
    await Promise.all(browsers.map((browser) => browser.close()));
  },

  /** Quits the browser if it is running, and starts it again on the same profile with one empty tab. */
  async restart({ launchProfile, site }, use) {
    let browser;
    const faults = [];
    await use(async () => {
      await browser?.close();
      browser = await launchProfile(undefined, { serviceWorkers: 'block' });
      browser.on('weberror', (fault) => faults.push(fault.error().message));
      return new Playground(await browser.newPage(), site);
    });
    expect(faults).toEqual([]);
  },

  /** Opens a link as someone else would: in a profile that has never seen the site. */
  async openAsStranger({ browser, site }, use) {
    const profiles = [];
    await use(async (link) => {
      profiles.push(await browser.newContext({ timezoneId: 'Pacific/Auckland' }));
      const page = await profiles.at(-1).newPage();
      await page.goto(link);
      return new Playground(page, site);
    });
    await Promise.all(profiles.map((profile) => profile.close()));
  },
});

export { expect };
