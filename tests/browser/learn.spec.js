import { expect, test } from './fixtures.js';

const KEY = 'airflow-template-playground:lesson:';

const checksOf = (page) => page.getByRole('region', { name: 'Checks' });
const tallyOf = (page) => checksOf(page).getByRole('status').first();

async function openLesson({ page, url, hasEditor }, slug) {
  await page.goto(`${url}learn/${slug}/`);
  await hasEditor();
}

test('a newcomer solves the first lesson, goes on, and finds it solved later', async ({
  context,
  page,
  playground,
}) => {
  await playground.open();
  await page.getByRole('link', { name: 'Learn' }).click();
  await expect(page).toHaveTitle('Learn · Airflow Template Playground');
  await page.getByRole('link', { name: 'Start' }).click();
  await expect(page).toHaveTitle(/^Your first template/);
  await expect(tallyOf(page)).toHaveText('1 of 3 pass');
  await expect(checksOf(page).getByRole('definition')).toHaveText([/2024-01-16/, /2024-01-15/]);

  await playground.template.locator('.view-line').first().waitFor();
  await playground.write('load_orders --day {{ nope }}');
  await expect(checksOf(page)).toContainText("UndefinedError: 'nope' is undefined");
  await playground.write('load_orders --day {{ logical_date | ds }}');
  await expect(tallyOf(page)).toHaveText('Solved');
  await page.getByRole('link', { name: 'Next lesson' }).click();
  await expect(page).toHaveURL(/learn\/data-interval\/$/);
  await expect(tallyOf(page)).toHaveText('0 of 3 pass');

  const later = await context.newPage();
  await later.goto(`${playground.url}learn/`);
  await expect(later.getByRole('link', { name: 'Continue: Logical date and data interval' })).toBeVisible();
  await later.getByRole('link', { name: 'Your first template (solved)' }).click();
  await expect(later.getByTestId('template')).toContainText('logical_date');
});

test('every lesson starts unsolved, and its own solution solves it', async ({ page, playground }) => {
  test.slow();
  await page.goto(`${playground.url}learn/`);
  const titles = await page.getByRole('navigation', { name: 'Lessons' }).getByRole('link').allTextContents();
  await page.getByRole('link', { name: 'Start' }).click();
  for (const [index, title] of titles.entries()) {
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title.replace(/^\s*\d+/, '').trim());
    await expect(tallyOf(page)).toHaveText(/^\s*\d of \d pass/);
    await playground.button('Show solution').click();
    await playground.button('Use this solution').click();
    await expect(tallyOf(page)).toHaveText('Solved');
    if (index < titles.length - 1) await page.getByRole('link', { name: 'Next lesson' }).click();
  }
  await page.getByRole('link', { name: 'Learn', exact: true }).click();
  await expect(page.getByText(`All ${titles.length} solved`)).toBeVisible();
});

test('the lessons on fields, env and Python are solved by hand', async ({ page, playground }) => {
  await openLesson(playground, 'template-fields');
  await playground.field('Field').selectOption('op_kwargs');
  await expect(tallyOf(page)).toHaveText('Solved');

  await openLesson(playground, 'env');
  await playground.write('echo "$MESSAGE"');
  await playground.button('env').click();
  await playground.write('{"MESSAGE": "{{ dag_run.conf.message }}"}');
  await expect(tallyOf(page)).toHaveText('Solved');

  await openLesson(playground, 'own-macros');
  await playground.button('macros.py').click();
  await playground.template.click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(`user_defined_filters["sql_text"] = lambda s: "'%s'" % s.replace("'", "''")`);
  await expect(tallyOf(page)).toHaveText('Solved');
});

test('help, a check’s run and starting over lose nothing that was typed', async ({ page, playground }) => {
  await openLesson(playground, 'braces');
  await playground.write('mine {{ ds }}');
  await playground.button('Hint').click();
  await expect(page.getByText('put two braces on each side')).toBeVisible();
  await playground.button('Show solution').click();
  await page.getByRole('button', { name: 'A run in the next year' }).click();
  await playground.shows('mine 2025-07-04');
  for (const name of ['Use this solution', 'Start over']) {
    await playground.button(name).click();
    await playground.shows('load_orders --day 2024-01-15');
    await playground.button('Undo').click();
    await playground.shows('mine 2025-07-04');
  }
  await page.reload();
  await playground.shows('mine 2025-07-04');
});

const solvedIn = (page) => page.getByRole('link', { name: '(solved)' });

async function expectSolved({ page, button }, titles) {
  await page.getByRole('button', { name: /^Lesson \d+ of/ }).click();
  await expect(solvedIn(page)).toHaveText(titles);
  await button('Close').click();
}

test('an answer comes back after Start over and the solution, even in a later visit', async ({ page, playground }) => {
  await openLesson(playground, 'braces');
  await playground.write('mine {{ ds }}');
  await playground.button('Start over').click();
  await playground.button('Show solution').click();
  await playground.button('Use this solution').click();
  await expect(tallyOf(page)).toHaveText('Solved');
  await page.reload();
  await playground.button('Bring back my earlier answer').click();
  await playground.shows('mine 2024-01-15');
  await expect(playground.button('Bring back my earlier answer')).toBeHidden();
  await expectSolved(playground, []);
});

test("undoing the solution takes back its tick, but not one of the learner's own", async ({ page, playground }) => {
  async function useSolutionAndUndo() {
    await playground.button('Use this solution').click();
    await expect(tallyOf(page)).toHaveText('Solved');
    await playground.button('Undo').click();
    await expect(tallyOf(page)).toHaveText(/of 3 pass/);
  }
  await openLesson(playground, 'braces');
  await playground.button('Show solution').click();
  await useSolutionAndUndo();
  await expectSolved(playground, []);
  await playground.write('load_orders --day {{ds}}');
  await expect(tallyOf(page)).toHaveText('Solved');
  await playground.write('spoilt');
  await expect(tallyOf(page)).toHaveText('0 of 3 pass');
  await useSolutionAndUndo();
  await expectSolved(playground, [/Your first template/]);
});

test('a right answer is ticked though the lesson is left at once', async ({ page, playground }) => {
  /** Both happen in one task, so that no check can run between them. */
  async function solveAndLeave(link) {
    await playground.button('Show solution').click();
    const way = await page.getByRole('link', { name: link, exact: true }).elementHandle();
    await playground.button('Use this solution').evaluate((button, way) => [button.click(), way.click()], way);
  }
  await openLesson(playground, 'braces');
  await solveAndLeave('Next');
  await expect(tallyOf(page)).toHaveText('0 of 3 pass');
  await expectSolved(playground, [/Your first template/]);
  await solveAndLeave('Learn');
  await expect(solvedIn(page)).toHaveCount(2);
});

test('checks name their version, and mark a blank line that fails them', async ({ page, playground }) => {
  await openLesson(playground, 'loops');
  await expect(checksOf(page).getByRole('heading')).toHaveText('Checks on Airflow 3.1');
  await expect(checksOf(page).locator('mark').first()).toHaveText('(blank line)');
  await playground.button('Run').click();
  await playground.choose('Airflow 2.10');
  await expect(checksOf(page)).toContainText('The output is from Airflow 2.10');
  await openLesson(playground, 'airflow-3');
  await expect(checksOf(page).getByRole('heading')).toHaveText('Checks on Airflow 2.10 and 3.1');
});

test("a hint's button leads towards the answer", async ({ page, playground }) => {
  await openLesson(playground, 'filters');
  await playground.button('Join with commas').click();
  await playground.shows('SELECT id, total, shop\nFROM Daily Orders');
  await openLesson(playground, 'script-files');
  await playground.button('Name only the file').click();
  await expect(tallyOf(page)).toHaveText('1 of 2 pass');
});

test('a lesson leaves the draft alone, keeps secrets in its tab, and goes with Clear my data', async ({
  page,
  playground,
}) => {
  await playground.open();
  await playground.write('my own work');
  await page.getByRole('link', { name: 'Learn' }).click();
  await page.getByRole('link', { name: 'Connections and masking' }).click();
  await playground.field('Password').fill('real-secret');
  await expect(playground.output).toContainText('real-secret');
  await page.reload();
  await expect(playground.output).toContainText('real-secret');
  const stored = () => page.evaluate(() => JSON.stringify({ ...localStorage }));
  expect(await stored()).toContain(KEY);
  expect(await stored()).not.toContain('real-secret');

  await page.getByRole('link', { name: 'Playground' }).click();
  await playground.shows('my own work');
  await playground.listsDrafts(['my own work']);
  await playground.clearData();
  expect(await page.evaluate(() => Object.keys({ ...localStorage, ...sessionStorage }).join())).not.toContain(KEY);
});

test('progress of version 1 opens, and what cannot be read is passed over', async ({ page, playground }) => {
  const stored = {
    braces: '{"version":1,"solved":true,"changes":{"template":"kept {{ ds }}"}}',
    'data-interval': '{"version":1,"solved":false,"changes":{"timezone":7}}',
    'time-zones': '{"ver',
  };
  await page.addInitScript(
    ([key, stored]) => Object.entries(stored).forEach(([slug, text]) => localStorage.setItem(key + slug, text)),
    [KEY, stored],
  );
  await openLesson(playground, 'braces');
  await playground.shows('kept 2024-01-15');
  await page.getByRole('button', { name: /^Lesson 1 of/ }).click();
  await expect(page.getByRole('link', { name: '(solved)' })).toHaveText([/Your first template/]);
  await page.getByRole('link', { name: 'Logical date and data interval' }).click();
  await expect(playground.output).toContainText('SELECT * FROM orders');
  await page.getByRole('link', { name: 'Next', exact: true }).click();
  await playground.shows('report --out sales_2024-01-16.csv');
});

test('with storage blocked, a lesson says so and keeps its work while the page is open', async ({
  page,
  playground,
}) => {
  await playground.blockStorage();
  await openLesson(playground, 'braces');
  await playground.write('mine');
  await expect(checksOf(page)).toContainText('storage is full or blocked');
  await page.getByRole('link', { name: 'Next', exact: true }).click();
  await page.getByRole('link', { name: 'Previous', exact: true }).click();
  await playground.shows('mine');
});

test("a lesson's link to the reference works, however the lesson was reached", async ({ page, playground }) => {
  await page.goto(`${playground.url}learn/`);
  await page.getByRole('link', { name: 'Filters', exact: true }).click();
  await page.getByRole('link', { name: 'dozens more' }).click();
  await expect(page.getByRole('heading', { name: 'Filters', level: 2 })).toBeInViewport();
});

test('an example opens as a new draft, in the version in use, and the work before it stays', async ({
  page,
  playground,
}) => {
  await playground.open();
  await playground.choose('2.10');
  await playground.write('my own work');
  await playground.button('Examples').click();
  await page.getByRole('searchbox', { name: 'Search the examples' }).fill('Previous Month');
  await page.getByRole('button', { name: 'First and last day' }).click();
  await playground.shows('first: 2024-02-01\nlast:  2024-02-29');
  await expect(page.getByRole('radio', { name: '2.10' })).toBeChecked();
  await expect(playground.button('Examples')).toBeFocused();
  await playground.write('an edited example');
  await playground.button('Drafts').click();
  await expect(page.getByRole('dialog').locator('code')).toHaveText(['an edited example', 'my own work']);
});

test('Undo brings back a link that an example replaced', async ({ page, playground }) => {
  await playground.open({ template: 'theirs {{ params.a }}', params: '{"a": 1}' });
  await playground.button('Examples').click();
  await page.getByRole('button', { name: 'An IN list' }).click();
  await expect(playground.output).toContainText("('Lyon', 'L''Aquila', 'Porto')");
  await playground.button('Undo').click();
  await playground.shows('theirs 1');
});

test('an answer outlasts a restart exactly as typed, and its secret has to be filled in again', async ({ restart }) => {
  let playground = await restart();
  await playground.page.goto(`${playground.url}learn/`);
  await playground.page.getByRole('link', { name: 'Connections and masking' }).click();
  await playground.field('Host').fill('pg');
  const lesson = playground.page.url();
  // The lesson's own password is nobody's secret.
  await expect(playground.page.getByText('kept for this tab only')).toBeHidden();
  await playground.field('Password').fill('real-secret');
  await expect(playground.page.getByText('kept for this tab only')).toBeVisible();
  await playground.write("SELECT token_count::int, password = 'abc123' FROM u");
  playground = await restart();
  await playground.page.goto(lesson);
  await playground.shows("SELECT token_count::int, password = 'abc123' FROM u");
  await expect(playground.field('Password')).toHaveValue('');
  await expect(checksOf(playground.page)).toContainText('Secrets need filling in again.');
});

test("an older tab takes over a newer tab's answer, and does not write over it", async ({ page, playground }) => {
  await openLesson(playground, 'braces');
  await playground.write('older');
  const newer = await playground.newTab();
  await openLesson(newer, 'braces');
  await newer.write('newer {{ ds }}');
  await playground.shows('newer 2024-01-15');
  await playground.field('Logical date').fill('2025-07-04');
  await newer.shows('newer 2025-07-04');
  await page.reload();
  await playground.shows('newer 2025-07-04');
});
