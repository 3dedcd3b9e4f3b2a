// Times the built library and the built page. Each figure is a median, and no two renders have the same template.
import { chromium } from '@playwright/test';
import { render, toLink } from '../../dist/index.js';
import { launchOptions } from '../../scripts/chromium.js';
import { serveSite } from '../browser/serve.js';
import { INPUTS } from './inputs.js';

const ROUNDS = 41;

async function median(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await measure(round));
  return Number(times.sort((a, b) => a - b)[ROUNDS >> 1].toPrecision(2));
}

const timeLibrary = (scenario) =>
  median(async (round) => {
    const start = performance.now();
    const outcome = await render({ ...scenario, template: round + scenario.template });
    if (!outcome.text) throw new Error(JSON.stringify(outcome));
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

const [site, browser] = await Promise.all([serveSite(), chromium.launch(launchOptions())]);
const table = {};
for (const [name, scenario] of Object.entries(INPUTS)) {
  table[name] = {
    'render (ms)': await timeLibrary(scenario),
    'key to output (ms)': await timePage(browser, site.url, scenario),
  };
}
console.table(table);
await browser.close();
site.close();
