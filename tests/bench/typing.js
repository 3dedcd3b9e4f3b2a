import { median, percentile } from './measure.js';

/** Milliseconds from the next key going down: to the editor's own frame, to the output's change, and to its paint. */
function awaitKeystroke() {
  const afterPaint = () =>
    new Promise((resolve) => requestAnimationFrame(() => scheduler.postTask(resolve, { priority: 'user-blocking' })));
  window.keystroke = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('A key did not change the output.')), 30_000);
    let start, echo;
    const since = () => performance.now() - start;
    addEventListener('keydown', ({ timeStamp }) => ((start = timeStamp), (echo = afterPaint().then(since))), {
      capture: true,
      once: true,
    });
    const output = () => document.querySelector('[data-testid=output]')?.textContent;
    const before = output();
    const observer = new MutationObserver(async () => {
      if (output() === before) return;
      observer.disconnect();
      const changed = since();
      await afterPaint();
      resolve({ changed, painted: since(), echo: await echo });
    });
    observer.observe(document.body, { subtree: true, characterData: true, childList: true });
  });
}

export async function openAtSecondLine(page, link) {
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

/** Types at the caret, and gives each time's median and, as `slow`, its 95th percentile. */
export async function timeKeys(page, count = 100) {
  const times = [];
  for (let key = 0; key < count; key++) {
    // Words of five letters, with a pause after each in which the hints and the runs are worked out.
    await page.waitForTimeout(key % 5 ? 110 : 400);
    await page.evaluate(awaitKeystroke);
    await page.keyboard.press(key % 5 ? 'x' : 'Space');
    times.push(await page.evaluate(() => window.keystroke));
  }
  const of = (name) => times.map((one) => one[name]);
  const both = (name) => ({ median: median(of(name)), slow: percentile(of(name), 0.95) });
  return { echo: both('echo'), changed: both('changed'), painted: both('painted') };
}
