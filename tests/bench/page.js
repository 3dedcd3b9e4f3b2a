// The built site in Chromium.
import { chromium } from '@playwright/test';
import { toLink } from '../../dist/index.js';
import { launchOptions } from '../../scripts/chromium.js';
import { serveSite } from '../browser/serve.js';
import { timeFirstOutput } from './first-output.js';
import { dagFile, script } from './inputs.js';
import { median } from './measure.js';
import { timeFolder } from './page-folder.js';
import { openAtSecondLine, timeKeys } from './typing.js';

async function timeTyping(page, link) {
  await openAtSecondLine(page, link);
  return timeKeys(page);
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

/** Milliseconds from the next input event until the page has each text. */
function awaitTexts(texts) {
  let start;
  addEventListener('input', ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
  const until = (text) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector('.below').textContent.includes(text)) return;
        observer.disconnect();
        resolve(performance.now() - start);
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
  window.textsShown = Promise.all(texts.map(until));
}

/** The first backfill of a page that has just opened, so its code has not yet been run hot. */
async function timeBackfill(page, link) {
  await page.goto(link);
  await page.getByText('6 runs').waitFor();
  await page.getByLabel('Backfill from').fill('2025-01-01');
  await page.getByText('The end is before the start').waitFor();
  await page.waitForTimeout(1500);
  await page.evaluate(awaitTexts, ['2025-01-01 03:00', '8,760 runs']);
  await page.getByLabel('Backfill to').fill('2025-12-31');
  return page.evaluate(() => window.textsShown);
}

/** The page's heap in MB after each 500 edits, once its garbage has been collected. */
async function heapWhileEditing(page, link) {
  await openAtSecondLine(page, link);
  const [devtools, sizes] = [await page.context().newCDPSession(page), []];
  for (let edit = 1; edit <= 1500; edit++) {
    await page.keyboard.press(edit % 2 ? 'x' : 'Backspace');
    if (edit % 25 === 0) await page.waitForTimeout(350);
    if (edit % 500) continue;
    await devtools.send('HeapProfiler.collectGarbage');
    sizes.push(((await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6).toFixed(1));
  }
  return sizes.join(', ');
}

export async function timePage(only = '') {
  const [site, browser] = await Promise.all([serveSite(), chromium.launch(launchOptions())]);
  async function on(measure, scenario, path = '') {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
    const result = await measure(
      await context.newPage(),
      scenario ? await toLink(scenario, site.url + path) : site.url,
    );
    await context.close();
    return result;
  }
  const parts = {
    first: timeFirstOutput,
    async typing() {
      console.log('Milliseconds from a key, the median and the 95th percentile:');
      console.table({
        '200 lines': await on(timeTyping, script(200)),
        '200 lines, embedded': await on(timeTyping, script(200), 'embed/'),
      });
    },
    async large() {
      console.log('The same in large texts:');
      console.table({
        '100 kB': await on(timeTyping, script(1140)),
        'a 1,000-line DAG file': await on(timeTyping, { dagFile: dagFile(1000) }),
      });
    },
    completion: async () =>
      console.log(
        `Completion: ${await on(timeCompletion, script(200))} ms in 200 lines, ${await on(timeCompletion, script(2000))} in 2,000`,
      ),
    async backfill() {
      const hourly = { ...script(10), airflow: '2.10', schedule: '@hourly', timezone: 'Europe/Berlin' };
      const rounds = [];
      for (let round = 0; round < 7; round++) rounds.push(await on(timeBackfill, hourly));
      const [first, all] = [0, 1].map((index) => median(rounds.map((times) => times[index])));
      console.log(`A year of hourly runs: first rows after ${first} ms, all after ${all} ms`);
    },
    async folder() {
      console.log('Milliseconds from choosing a folder, and from a key (the median and the 95th percentile):');
      console.table({
        '200 files': await on((page, url) => timeFolder(page, url, 200)),
        '2,000 files': await on((page, url) => timeFolder(page, url, 2000)),
      });
    },
    memory: async () =>
      console.log(`MB of heap after 500, 1,000 and 1,500 edits: ${await on(heapWhileEditing, script(200))}`),
  };
  for (const [name, run] of Object.entries(parts)) if (name.includes(only)) await run();
  await browser.close();
  site.close();
}
