import { expect, test } from './fixtures.js';

const MAX_STOPS = 150;

/** What has the focus, and whether someone looking at the screen could tell. */
const focusOf = (page) =>
  page.evaluate(() => {
    const focused = document.activeElement;
    if (focused === document.body) return undefined;
    const { top, bottom, left, right } = focused.getBoundingClientRect();
    const isEditor = !!focused.closest('[data-testid=template]');
    const hasRing = [focused, focused.parentElement].some((one) => getComputedStyle(one).outlineStyle !== 'none');
    return {
      name: focused.outerHTML.slice(0, 120),
      isMonaco: !!focused.closest('.monaco-editor'),
      // In an editor, the caret shows it.
      isSeen: (isEditor || hasRing) && bottom > 0 && top < innerHeight && right > 0 && left < innerWidth,
    };
  });

/** Presses Tab, and in Monaco first the keys that it says lead out. */
async function tab(page, from) {
  if (from?.isMonaco) {
    await expect(page.getByText('Ctrl+M')).toBeVisible();
    await page.keyboard.press('Control+m');
  }
  await page.keyboard.press('Tab');
  return focusOf(page);
}

async function tabTo(page, target) {
  for (let stops = 0, focus = await focusOf(page); stops < MAX_STOPS; stops++) {
    if (await target.evaluate((element) => element.contains(document.activeElement))) return;
    focus = await tab(page, focus);
  }
  throw new Error(`Tab does not reach ${target}`);
}

async function pressOn(page, target) {
  await tabTo(page, target);
  await page.keyboard.press('Enter');
}

const PAGES = {
  'the playground': ['', '.view-line'],
  'the list of lessons': ['learn/', 'h1'],
  'a lesson': ['learn/variables/', '.view-line'],
  'the embed': ['embed/?controls=all', '[data-testid=output]'],
};

for (const [name, [path, drawn]] of Object.entries(PAGES)) {
  test(`Tab goes through ${name} and out of it, always in sight`, async ({ page, site }) => {
    await page.goto(site + path);
    await page.locator(drawn).first().waitFor();
    const stops = [];
    for (let focus; stops.length < MAX_STOPS && (focus = await tab(page, focus));) stops.push(focus);
    expect(stops.length).toBeGreaterThan(5);
    expect(stops.length).toBeLessThan(MAX_STOPS);
    expect(stops.filter(({ isSeen }) => !isSeen)).toEqual([]);
  });
}

test('a lesson is solved by keyboard alone, and the result is announced', async ({ page, playground }) => {
  await page.goto(`${playground.url}learn/`);
  await pressOn(page, page.getByRole('link', { name: 'Start' }));
  await playground.template.locator('.view-line').first().waitFor();
  await tabTo(page, playground.template);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText('load_orders --day {{ ds }} now');
  await expect(page.getByRole('status').filter({ hasText: 'load_orders --day 2024-01-15 now' })).toBeAttached();
  await page.keyboard.press('ControlOrMeta+Backspace');
  await expect(page.getByRole('status').filter({ hasText: 'Solved' })).toBeVisible();
  await pressOn(page, page.getByRole('link', { name: 'Next lesson' }));
  await expect(page).toHaveTitle(/^Logical date and data interval/);
});

test('an example is opened by keyboard alone', async ({ page, playground }) => {
  await playground.open();
  await pressOn(page, playground.button('Examples'));
  await expect(page.getByRole('searchbox', { name: 'Search the examples' })).toBeFocused();
  await page.keyboard.type('unix');
  await pressOn(page, page.getByRole('button', { name: 'A Unix timestamp' }));
  await expect(playground.output).toContainText('1710460800');
});

test('the reference is searched and tried by keyboard alone', async ({ page, playground }) => {
  await page.goto(`${playground.url}reference/`);
  await tabTo(page, page.getByRole('searchbox'));
  await page.keyboard.type('ds_add');
  await expect(page.locator('#filter-xmlattr')).toBeHidden();
  await pressOn(page, page.getByRole('link', { name: 'Try it' }).first());
  await playground.shows('2024-03-22');
});
