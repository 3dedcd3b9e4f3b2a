// Times the built library and the built page. Each figure is a median, and no two renders have the same template.
import { chromium } from '@playwright/test';
import { diagnose, render, toLink } from '../../dist/index.js';
import { launchOptions } from '../../scripts/chromium.js';
import { serveSite } from '../browser/serve.js';
import { INPUTS } from './inputs.js';

const ROUNDS = 41;

async function median(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await measure(round));
  return Number(times.sort((a, b) => a - b)[ROUNDS >> 1].toPrecision(2));
}

const timeLibrary = (call, scenario) =>
  median(async (round) => {
    const start = performance.now();
    const result = await call({ ...scenario, template: round + scenario.template });
    if (call === render && !result.text) throw new Error(JSON.stringify(result));
    return performance.now() - start;
  });

/** From the key going down to the output's text changing. */
function awaitKeystroke() {
  window.keystroke = new Promise((resolve) => {
    let start;
    addEventListener('keydown', (event) => (start = event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => (observer.disconnect(), resolve(performance.now() - start)));
    observer.observe(document.querySelector('[data-testid=output]'), {
      subtree: true,
      characterData: true,
      childList: true,
    });
  });
}

async function timePage(browser, url, scenario) {
  const page = await browser.newPage();
  await page.goto(await toLink(scenario, url));
  await page.locator('.monaco:not(.waiting) .view-line').first().click();
  await page.keyboard.press('ControlOrMeta+Home');
  const time = await median(async () => {
    await page.waitForTimeout(100);
    await page.evaluate(awaitKeystroke);
    await page.keyboard.press('x');
    return page.evaluate(() => window.keystroke);
  });
  await page.close();
  return time;
}

async function timeBackfill(browser, url, scenario) {
  const page = await browser.newPage();
  await page.goto(await toLink(scenario, url));
  await page.getByLabel('Backfill to').fill('2027-05-18');
  const start = performance.now();
  await page.getByLabel('Backfill from').fill('2000-01-01');
  await page.waitForFunction(() => document.body.textContent.includes('10,000 runs'));
  return Math.round(performance.now() - start);
}

const [site, browser] = await Promise.all([serveSite(), chromium.launch(launchOptions())]);
const table = {};
for (const [name, scenario] of Object.entries(INPUTS)) {
  table[name] = {
    'render (ms)': await timeLibrary(render, scenario),
    'diagnose (ms)': await timeLibrary(diagnose, scenario),
    'key to output (ms)': await timePage(browser, site.url, scenario),
  };
}
console.table(table);
console.log(
  `10,000 runs of the 50-line script: ${await timeBackfill(browser, site.url, INPUTS['a 50-line script'])} ms`,
);
await browser.close();
site.close();
