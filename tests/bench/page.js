// The built site in Chromium.
import { chromium } from '@playwright/test';
import { toLink } from '../../dist/index.js';
import { launchOptions } from '../../scripts/chromium.js';
import { serveSite } from '../browser/serve.js';
import { timeFirstOutput } from './first-output.js';
import { dagFile, script } from './inputs.js';
import { median } from './measure.js';
import { FEATURES } from './page-features.js';
import { heapMegabytes, timeFolder } from './page-folder.js';
import { against, timeFrom } from './stopwatch.js';
import { openAtSecondLine, timeKeys } from './typing.js';

async function timeTyping(page, link) {
  await openAtSecondLine(page, link);
  return timeKeys(page);
}

function typingRow(limit, { echo, changed, painted }) {
  const both = ({ median, slow }) => `${median} / ${slow}`;
  const times = { 'key shown': both(echo), 'output changed': both(changed), 'output painted': both(painted) };
  return { ...times, limit, met: painted.slow <= limit };
}

async function timeCompletion(page, link) {
  await openAtSecondLine(page, link);
  const times = [];
  for (let round = 0; round < 11; round++) {
    await page.keyboard.insertText('{{ logical_date');
    await page.waitForTimeout(600);
    const start = performance.now();
    await page.keyboard.press('.');
    // Monaco marks the list `visible` only 100 ms after it shows it.
    await page.waitForFunction(() =>
      [...document.querySelectorAll('.suggest-widget .monaco-list-row')].some(
        (row) => row.checkVisibility() && row.textContent.includes('day_of_week'),
      ),
    );
    times.push(performance.now() - start);
    await page.keyboard.insertText('day }}');
    await page.keyboard.press('Escape');
  }
  return median(times);
}

/** The first backfill of a page that has just opened, so its code has not yet been run hot. */
async function timeBackfill(page, link) {
  await page.goto(link);
  await page.getByText('6 runs').waitFor();
  await page.getByLabel('Backfill from').fill('2025-01-01');
  await page.getByText('The end is before the start').waitFor();
  await page.waitForTimeout(1500);
  const type = () => page.getByLabel('Backfill to').fill('2025-12-31');
  return timeFrom(page, 'input', type, ['[data-testid=runs] button:nth-child(4) mark'], ['.progress', '8,760 runs']);
}

/** The page's heap in MB after each 500 edits, once its garbage has been collected. */
async function heapWhileEditing(page, link) {
  await openAtSecondLine(page, link);
  const sizes = [];
  for (let edit = 1; edit <= 1500; edit++) {
    await page.keyboard.press(edit % 2 ? 'x' : 'Backspace');
    if (edit % 25 === 0) await page.waitForTimeout(350);
    if (edit % 500) continue;
    sizes.push(await heapMegabytes(page));
  }
  return sizes;
}

export async function timePage(only = '') {
  const [site, browser] = await Promise.all([serveSite(), chromium.launch(launchOptions())]);
  const linkTo = (scenario, path = '') => toLink(scenario, site.url + path);
  async function onNewPage(measure) {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      serviceWorkers: 'block',
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    return measure(await context.newPage()).finally(() => context.close());
  }
  const on = (measure, scenario, path) => onNewPage(async (page) => measure(page, await linkTo(scenario, path)));
  const parts = {
    first: timeFirstOutput,
    async typing() {
      console.log('Milliseconds from a key, the median and the 95th percentile. The limit is for the last figure:');
      console.table({
        '200 lines': typingRow(33, await on(timeTyping, script(200))),
        '200 lines, embedded': typingRow(33, await on(timeTyping, script(200), 'embed/')),
      });
    },
    async large() {
      console.log('The same in large texts:');
      console.table({
        '100 kB': typingRow(100, await on(timeTyping, script(1140))),
        'a 1,000-line DAG file': typingRow(100, await on(timeTyping, { dagFile: dagFile(1000) })),
      });
    },
    async completion() {
      console.log('Milliseconds until completion shows:');
      console.table({
        '200 lines': against(100, await on(timeCompletion, script(200))),
        '2,000 lines': against(100, await on(timeCompletion, script(2000))),
      });
    },
    async backfill() {
      const hourly = { ...script(10), airflow: '2.10', schedule: '@hourly', timezone: 'Europe/Berlin' };
      const rounds = [];
      for (let round = 0; round < 5; round++) rounds.push(await on(timeBackfill, hourly));
      const [first, all] = [0, 1].map((index) => median(rounds.map((times) => times[index])));
      console.log('Milliseconds for a year of hourly runs:');
      console.table({ 'listed, with the rows in sight': against(300, first), 'every run rendered': against(300, all) });
    },
    async folder() {
      console.log('A folder of DAG files with 10 tasks each, from the end of the dialog that picks it:');
      for (const count of [200, 2000]) console.table(await onNewPage((page) => timeFolder(page, site.url, count)));
    },
    async features() {
      const table = {};
      for (const [name, measure] of Object.entries(FEATURES)) {
        const [small] = await onNewPage((page) => measure(page, linkTo, 1));
        const [large] = await onNewPage((page) => measure(page, linkTo, 10));
        const met = small <= 1000 && large <= 10_000;
        table[name] = { ms: small, limit: 1000, 'ten times the size': large, 'its limit': 10_000, met };
      }
      console.table(table);
    },
    async memory() {
      const [early, , late] = await on(heapWhileEditing, script(200));
      console.log("MB of the page's heap:");
      console.table({ 'after 500 edits': against(100, early), 'after 1,500': against(early + 5, late) });
    },
  };
  for (const [name, run] of Object.entries(parts)) if (name.includes(only)) await run();
  await browser.close();
  site.close();
}
