// Times from inside the page, so that driving the browser is left out.

const PATIENCE_MS = 120_000;

function watch([event, signs, patience]) {
  let start;
  addEventListener(event, ({ timeStamp }) => (start = timeStamp), { capture: true });
  const until = ([selector, text = '']) =>
    new Promise((resolve, reject) => {
      const observer = new MutationObserver(() => {
        const isShown = [...document.querySelectorAll(selector)].some(({ textContent }) => textContent.match(text));
        if (start === undefined || !isShown) return;
        observer.disconnect();
        resolve(Math.round(performance.now() - start));
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      setTimeout(() => reject(new Error(`${selector} never showed ${text}`)), patience);
    });
  window.signsShown = Promise.all(signs.map(until));
}

/** Milliseconds from the last such event of an action until the page has each sign: a selector, and text in it. */
export async function timeFrom(page, event, act, ...signs) {
  await page.evaluate(watch, [event, signs, PATIENCE_MS]);
  await act();
  return page.evaluate(() => window.signsShown);
}

/** Opens a page, and lets it finish what it loads after its output. */
export async function openSettled(page, link) {
  await page.goto(link);
  await page.locator(link.includes('/embed/') ? '[data-testid=output]' : '.monaco:not(.waiting)').waitFor();
  await page.waitForTimeout(1500);
}

/** A row of a table. */
export const against = (limit, measured) => ({ measured, limit, met: measured <= limit });
