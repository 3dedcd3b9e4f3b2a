// How long a link takes to show its output over a slow network, on a first visit.
import { chromium } from '@playwright/test';
import { toLink } from '../../dist/index.js';
import { launchOptions } from '../../scripts/chromium.js';
import { dagFile } from './inputs.js';
import { BYTES_PER_MS, ROUND_TRIP_MS, slowHost } from './slow-host.js';

const ROUNDS = 7;

const zoned = { template: '{{ logical_date.in_timezone("Europe/Berlin").format("HH:mm") }}' };

/** Each with its scenario, its page, and its limits in milliseconds and kB. */
const LINKS = {
  link: [zoned, '', 600, 200],
  embed: [zoned, 'embed/', 600, 200],
  'link that reads ti': [{ template: '{{ ti.task_id }} {{ dag_run.run_id }}' }, '', 600, 200],
  'link with macros.py': [{ template: '{{ a }}', python: 'user_defined_macros = {"a": 1}' }, '', 900],
  'link with a DAG file': [{ dagFile: dagFile(30) }, '', 900],
};

/** From the request for the HTML, so that opening the connection is left out, to the frame that has the output. */
function awaitOutput() {
  window.firstOutput = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('[data-testid=output]')?.textContent.trim()) return;
      observer.disconnect();
      const [{ requestStart }] = performance.getEntriesByType('navigation');
      const done = () => resolve({ ms: performance.now() - requestStart, shownAt: Date.now() });
      requestAnimationFrame(() => scheduler.postTask(done, { priority: 'user-blocking' }));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

async function visit(browser, host, link) {
  const context = await browser.newContext({ serviceWorkers: 'block' });
  const page = await context.newPage();
  await page.addInitScript(awaitOutput);
  // A new tab is busy for a moment.
  await page.waitForTimeout(400);
  host.sent.length = 0;
  await page.goto(link, { waitUntil: 'commit' });
  const { ms, shownAt } = await page.evaluate(() => window.firstOutput);
  await context.close();
  return { ms, bytes: host.sent.reduce((total, { bytes, at }) => total + (at < shownAt ? bytes : 0), 0) };
}

export async function timeFirstOutput() {
  const host = await slowHost('build');
  const options = launchOptions();
  const browser = await chromium.launch({ ...options, args: [...(options.args ?? []), host.browserFlag] });
  const table = {};
  for (const [name, [scenario, path, limit, sizeLimit]] of Object.entries(LINKS)) {
    const link = await toLink(scenario, host.url + path);
    const visits = [];
    for (let round = 0; round < ROUNDS; round++) visits.push(await visit(browser, host, link));
    visits.sort((a, b) => a.ms - b.ms);
    const { ms, bytes } = visits[ROUNDS >> 1];
    table[name] = {
      'median ms': Math.round(ms),
      'best ms': Math.round(visits[0].ms),
      limit,
      met: ms <= limit,
      kB: Math.round(bytes / 100) / 10,
      ...(sizeLimit && { 'kB limit': sizeLimit }),
      'two trips and the bytes, ms': Math.round(2 * ROUND_TRIP_MS + bytes / BYTES_PER_MS),
    };
  }
  console.log(`First output over ${ROUND_TRIP_MS} ms round trips at ${(BYTES_PER_MS * 8) / 1000} Mbit/s:`);
  console.table(table);
  await browser.close();
  await host.close();
}
