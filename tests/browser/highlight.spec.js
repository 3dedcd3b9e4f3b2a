import { toLink } from '../../dist/index.js';
import { expect, test } from './fixtures.js';

const SQL = {
  template: "{# Don't. #}\nSELECT id FROM t WHERE at = '{{ macros.ds_add('2024-01-08', 7) }}' ORDER BY id",
};
const KEYWORDS = ['SELECT', 'FROM', 'WHERE', 'at', 'ORDER', 'BY'];

/** A text area's colours are drawn by CSS, from an attribute. */
const drawn = (spans) => spans.evaluateAll((all) => all.map(({ dataset }) => dataset.text));

test('SQL is coloured around the tags in the editor, the output and Compare', async ({ page, playground }) => {
  await playground.open(SQL);
  await expect(playground.template.locator('.keyword')).toHaveText(KEYWORDS);
  await expect(playground.output.locator('.keyword')).toHaveText(KEYWORDS);
  await expect(playground.output.locator('mark')).toHaveText('2024-01-15');
  await playground.shows("\nSELECT id FROM t WHERE at = '2024-01-15' ORDER BY id");
  const [keyword, plain] = await Promise.all(
    [playground.output.locator('.keyword').first(), playground.output].map((one) =>
      one.evaluate((element) => getComputedStyle(element).color),
    ),
  );
  expect(keyword).not.toBe(plain);
  await playground.choose('Compare');
  await expect(page.getByRole('group', { name: 'Airflow 2.10' }).locator('.keyword')).toHaveText(KEYWORDS);
});

test('the colours follow the text from shell to SQL, and a file has those of its ending', async ({ playground }) => {
  await playground.open({ template: 'export DAY={{ ds }}; if true; then :; fi', files: { 'a.sql': 'x JOIN y' } });
  await expect(playground.template.locator('.keyword')).toHaveText(['if', 'then', 'fi']);
  await playground.write('delete from {{ ds }}');
  await expect(playground.template.locator('.keyword')).toHaveText(['delete', 'from']);
  await playground.button('a.sql').click();
  await expect(playground.template.locator('.keyword')).toHaveText(['JOIN']);
});

test("an embed's text area is coloured by a copy that lies exactly under it", async ({ page, playground, site }) => {
  await page.setViewportSize({ width: 340, height: 600 });
  await page.goto(await toLink(SQL, `${site}embed/`));
  await expect.poll(() => drawn(playground.template.locator('.keyword'))).toEqual(KEYWORDS);
  expect(await drawn(playground.template.locator('.tag'))).toEqual(["{{ macros.ds_add('2024-01-08', 7) }}"]);
  await expect(playground.output.locator('.keyword')).toHaveText(KEYWORDS);

  const typed = `\tSELECT '${'long '.repeat(30)}{{ ds\n\n`;
  await playground.field('Template').fill(typed);
  const copy = playground.template.locator('div:has(+ textarea)');
  await expect.poll(async () => (await drawn(copy.locator('span'))).join('')).toBe(typed);
  expect(await copy.boundingBox()).toEqual(await playground.field('Template').boundingBox());
});

const LONG = Array.from({ length: 150 }, (_, n) => (n % 10 < 8 ? `SELECT ${n}` : '')).join('\n') + '\nUPDATE t';

test('a long output is coloured where it is scrolled to, and is selected as it is', async ({ page, playground }) => {
  await playground.open({ template: '{{ params.sql }}', params: JSON.stringify({ sql: LONG }) });
  await playground.shows(LONG);
  const keywords = playground.output.locator('.keyword');
  await expect(keywords.first()).toHaveText('SELECT');
  await expect(keywords.getByText('UPDATE')).toHaveCount(0);
  const selection = () => page.evaluate(() => String(getSelection()));
  await playground.output.getByText('SELECT 70').scrollIntoViewIfNeeded();
  await playground.output.locator('.number').getByText('70').selectText();
  await playground.output.getByText('UPDATE').scrollIntoViewIfNeeded();
  await expect(keywords.last()).toHaveText('UPDATE');
  expect(await selection()).toBe('70');
  await playground.output.selectText();
  expect(await selection()).toBe(LONG);
});

test('output that is selected by hand is copied character for character', async ({ page, playground }) => {
  const text = '\n  SELECT 1\xa0000\n\n';
  await playground.open({ template: '{{ params.sql }}', params: JSON.stringify({ sql: text }) });
  for (const version of ['2.10', 'Compare']) {
    await page.evaluate(() => navigator.clipboard.writeText(''));
    await playground.choose(version);
    await playground.shows(text);
    await playground.output.click();
    await playground.output.selectText();
    await page.keyboard.press('ControlOrMeta+c');
    expect(await playground.clipboard()).toBe(text);
  }
});

test("the colours under an embed's long text stay on their lines", async ({ page, playground, site }) => {
  await page.goto(await toLink({ template: LONG }, `${site}embed/`));
  await expect(playground.template.locator('.keyword').first()).toBeVisible();
  const last = playground.template.locator('[data-text*=UPDATE]');
  await last.scrollIntoViewIfNeeded();
  await expect(last).toHaveClass(/keyword/);
  const [top, bottom] = await Promise.all(
    [playground.template.locator('[data-text="0"]'), last].map((one) => one.boundingBox()),
  );
  const lineHeight = await last.evaluate((element) => parseFloat(getComputedStyle(element).lineHeight));
  expect(bottom.y - top.y).toBe(150 * lineHeight);
});

test("a DAG's fields and trees tint what each tag wrote, and lead back to the tag", async ({ page, playground }) => {
  const dagFile = `from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator
with DAG("d", params={"table": "orders"}):
    BashOperator(task_id="t", bash_command="load {{ params.table }}", env={"A": "orders", "B": "a\\n{{ 6 * 7 }}"})
`;
  await playground.open({ dagFile });
  await expect(playground.output.locator('mark')).toHaveText(['orders']);
  const marks = page.getByRole('group', { name: 'Field env' }).getByRole('listitem').locator('mark');
  await expect(marks).toHaveText(['42']);
  await playground.hasEditor();
  await marks.hover();
  await expect(playground.template.locator('.pointed').first()).toBeVisible();
});
