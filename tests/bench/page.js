// The built site in Chromium.
import { chromium } from '@playwright/test';
import { toLink } from '../../dist/index.js';
import { launchOptions } from '../../scripts/chromium.js';
import { serveSite } from '../browser/serve.js';
import { timeFirstOutput } from './first-output.js';
import { dagFile, script } from './inputs.js';
import { median, percentile } from './measure.js';

const KEYS = 100;

/** Milliseconds from the next key going down: to the editor's own frame, to the output's change, and to its paint. */
function awaitKeystroke() {
  const afterPaint = () =>
    new Promise((resolve) => requestAnimationFrame(() => scheduler.postTask(resolve, { priority: 'user-blocking' })));
  window.keystroke = new Promise((resolve) => {
    let start, echo;
    const since = () => performance.now() - start;
    addEventListener('keydown', ({ timeStamp }) => ((start = timeStamp), (echo = afterPaint().then(since))), {
      capture: true,
      once: true,
    });
    const observer = new MutationObserver(async () => {
      observer.disconnect();
      const changed = since();
      await afterPaint();
      resolve({ changed, painted: since(), echo: await echo });
    });
    observer.observe(document.querySelector('[data-testid=output]'), {
      subtree: true,
      characterData: true,
      childList: true,
    });
  });
}

async function openAtSecondLine(page, link) {
  await page.goto(link);
  await page
    .locator(link.includes('/embed/') ? 'textarea' : '.monaco:not(.waiting) .view-line')
    .first()
    .click({ position: { x: 5, y: 5 } });
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Home');
  await page.waitForTimeout(1500);
}

async function timeTyping(page, link) {
  await openAtSecondLine(page, link);
  const times = [];
  for (let key = 0; key < KEYS; key++) {
    // Words of five letters, with a pause after each in which the hints and the runs are worked out.
    await page.waitForTimeout(key % 5 ? 110 : 400);
    await page.evaluate(awaitKeystroke);
    await page.keyboard.press(key % 5 ? 'x' : 'Space');
    times.push(await page.evaluate(() => window.keystroke));
  }
  const of = (name) => times.map((one) => one[name]);
  const both = (name) => `${median(of(name))} / ${percentile(of(name), 0.95)}`;
  return { 'key shown': both('echo'), 'output changed': both('changed'), 'output painted': both('painted') };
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

async function timeBackfill(page, url) {
  await page.goto(
    await toLink({ ...script(10), airflow: '2.10', schedule: '@hourly', timezone: 'Europe/Berlin' }, url),
  );
  await page.getByText('6 runs').waitFor();
  await page.getByLabel('Backfill from').fill('2025-01-01');
  await page.getByText('The end is before the start').waitFor();
  const start = performance.now();
  await page.getByLabel('Backfill to').fill('2025-12-31');
  const until = (text) =>
    page
      .waitForFunction((text) => document.body.textContent.includes(text), text)
      .then(() => Math.round(performance.now() - start));
  return `first rows after ${await until('2025-01-01 03:00')} ms, all after ${await until('8,760 runs')} ms`;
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
        '100 kB': await on(timeTyping, script(1140)),
        'a 1,000-line DAG file': await on(timeTyping, { dagFile: dagFile(1000) }),
      });
    },
    completion: async () =>
      console.log(
        `Completion: ${await on(timeCompletion, script(200))} ms in 200 lines, ${await on(timeCompletion, script(2000))} in 2,000`,
      ),
    backfill: async () => console.log(`A year of hourly runs: ${await on(timeBackfill)}`),
    memory: async () =>
      console.log(`MB of heap after 500, 1,000 and 1,500 edits: ${await on(heapWhileEditing, script(200))}`),
  };
  for (const [name, run] of Object.entries(parts)) if (name.includes(only)) await run();
  await browser.close();
  site.close();
}
