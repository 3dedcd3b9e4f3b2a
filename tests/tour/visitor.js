import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { By, Key, until } from 'selenium-webdriver';
import { findLayoutFaults } from '../browser/layout.js';

const PATIENCE_MS = 60_000;
/** How to leave the editor, which lies in its corner while it has the focus. */
const EDITOR_NOTE = '.monaco + .hint';

/** Tries an assertion until it holds. */
export async function eventually(check, patience = PATIENCE_MS) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(200);
    }
  }
}

function noteErrors() {
  window.errors = [];
  addEventListener('error', ({ message }) => window.errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.errors.push(String(reason)));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => window.errors.push(violatedDirective));
}

/** Someone using the site, with real clicks and keys. */
export class Visitor {
  constructor(browser, site) {
    this.browser = browser;
    this.site = site;
  }

  /** It always loads afresh, though only the fragment may differ. */
  async open(address) {
    await this.browser.get('about:blank');
    await this.browser.get(new URL(address, this.site).href);
    await this.browser.executeScript(noteErrors);
  }

  errors = () => this.browser.executeScript(() => window.errors ?? []);
  find = (selector) => this.browser.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
  editor = () => this.find('[data-testid=template] .monaco:not(.waiting) .view-line');
  textOf = (selector) => this.browser.executeScript((css) => document.querySelector(css)?.textContent, selector);

  shows = (text) => eventually(async () => assert.equal(await this.textOf('[data-testid=output]'), text));
  says = (pattern, selector = 'body') =>
    eventually(async () => assert.ok(pattern.test(await this.textOf(selector)), `${selector} does not say ${pattern}`));

  /** Clicks the last button, link or label that starts with these words, which is a dialog's if one is open. */
  click(words) {
    const control = `self::button or self::a or self::label or self::summary`;
    const path = `//*[${control}][starts-with(normalize-space(), "${words}") or @aria-label="${words}"]`;
    return eventually(async () => (await this.browser.findElement(By.xpath(`(${path})[last()]`))).click());
  }

  press = (key) => this.browser.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform();
  type = (...keys) =>
    this.browser
      .actions()
      .sendKeys(...keys)
      .perform();

  async write(text) {
    await this.editor();
    await (await this.find('[data-testid=template]')).click();
    await this.press('a');
    await this.type(text);
  }

  /** What a paste gives, since a page may not read the clipboard unasked. */
  async pasted() {
    const box = await this.browser.executeScript(() =>
      (document.querySelector(':modal') ?? document.body).appendChild(document.createElement('textarea')),
    );
    await box.click();
    await this.press('v');
    return this.browser.executeScript((box) => (box.remove(), box.value), box);
  }

  hasSoundLayout = () =>
    eventually(
      async () => assert.deepEqual(await this.browser.executeScript(findLayoutFaults, { ignore: EDITOR_NOTE }), []),
      5000,
    );
}
