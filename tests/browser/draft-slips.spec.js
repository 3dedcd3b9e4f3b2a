// One slip destroys nothing.
import { DAG, startDraft } from './drafts.js';
import { expect, test } from './fixtures.js';

async function importVariables(playground, text) {
  await playground.button('Import a file of variables').click();
  await playground.field('Or paste it').fill(text);
  await playground.button('Import the text').click();
  await expect(playground.page.getByRole('dialog')).toBeHidden();
}

test('an example followed by Undo makes no copies, and earlier steps can still be undone', async ({
  page,
  playground,
}) => {
  await playground.open();
  await playground.write('{{ var.value.get("warehouse", "gone") }}');
  await playground.button('Remove variable warehouse').click();
  for (let round = 0; round < 2; round++) {
    await playground.button('Examples').click();
    await page.getByRole('button', { name: 'An IN list' }).click();
    await expect(playground.output).toContainText('Porto');
    await playground.button('Undo').click();
    await playground.shows('gone');
  }
  await playground.button('Undo').click();
  await playground.shows('analytics');
  await playground.listsDrafts([/warehouse/]);
});

test('an example that is only looked at outlasts a reload, and is no draft', async ({ page, playground }) => {
  await playground.open();
  await playground.button('Examples').click();
  await page.getByRole('button', { name: 'An IN list' }).click();
  await expect(page).toHaveURL(/#v1=/);
  await page.reload();
  await expect(playground.output).toContainText('Porto');
  await playground.listsDrafts([]);
});

test('a double click on × deletes one draft, which Undo brings back, also after a restart', async ({ restart }) => {
  let playground = await restart();
  await playground.open();
  await playground.write('first');
  await startDraft(playground, 'second');
  await startDraft(playground, 'third');
  await playground.listsDrafts(['third', 'second', 'first']);
  await playground.button('Delete the draft second').dblclick({ delay: 80 });
  await expect(playground.page.getByRole('dialog').locator('code')).toHaveText(['third', 'first']);
  await playground.button('Undo deleting second').click();
  await playground.button('Delete the draft third').click();
  await playground.shows('second');

  playground = await restart();
  await playground.open();
  await playground.listsDrafts(['second', 'first']);
  await playground.page.getByText('Deleted drafts stay for a week').click();
  await playground.button('Undo deleting third').click();
  await playground.button('Delete the draft first').click();
  await playground.page.getByText('Deleted drafts stay for a week').click();
  await playground.button('Delete them for good').click();
  await expect.poll(playground.inDatabase).not.toContain('first');
  await expect(playground.page.getByRole('dialog').locator('code')).toHaveText(['third', 'second']);
});

test('a deleted draft is gone for good after a week', async ({ page, playground }) => {
  await playground.open();
  await playground.write('short-lived');
  await playground.listsDrafts(['short-lived']);
  await playground.button('Delete the draft short-lived').click();
  await playground.hasStored('deletedAt');
  // A reload that still has the draft's address would bring it back.
  await expect(playground.output).toContainText('export.py');
  await page.clock.setFixedTime(Date.now() + 8 * 24 * 3600 * 1000);
  await page.reload();
  await playground.listsDrafts([]);
  expect(await playground.inDatabase()).not.toContain('short-lived');
});

test('the example that follows a deleted draft gets its link and is no draft, though the worker is busy', async ({
  page,
  playground,
}) => {
  await playground.open();
  await playground.write('short-lived');
  await playground.hasStored('short-lived');
  // Playwright's own clock breaks Monaco, so the page holds back its pauses and its jobs by itself.
  await page.evaluate(() => {
    const { setTimeout } = window;
    const { postMessage } = Worker.prototype;
    const pausesEnded = new Promise((resolve) => (window.endPauses = resolve));
    const workerFreed = new Promise((resolve) => (window.freeWorker = resolve));
    window.setTimeout = (action, ms) => setTimeout(ms > 100 ? () => pausesEnded.then(action) : action, ms);
    Worker.prototype.postMessage = async function (job) {
      if (job.name !== 'answer') await workerFreed;
      postMessage.call(this, job);
    };
  });
  // This edit's save is still due when the example opens, so both ask for the example's link.
  await playground.write('gone');
  await playground.button('Drafts').click();
  await playground.button('Delete the draft gone').click();
  await expect(playground.output).toContainText('export.py');
  await page.waitForTimeout(500);
  await page.evaluate(() => window.endPauses());
  await page.waitForTimeout(500);
  await page.evaluate(() => window.freeWorker());
  await expect(page).toHaveURL(/#v1=/);
  expect(await playground.onDevice()).not.toContain('Which days');
});

test('a double click on the × of a row removes that row alone', async ({ playground }) => {
  const xcoms = ['a', 'b'].map((taskId) => ({ taskId, value: '1' }));
  const template =
    '{{ var.value.get("a", 0) }}{{ var.value.get("b", 0) }} {{ ti.xcom_pull("a") }}{{ ti.xcom_pull("b") }}';
  await playground.open({ template, airflow: '2.10', variables: { a: 'a', b: 'b' }, xcoms });
  await playground.button('Remove variable a').dblclick({ delay: 80 });
  await playground.button('Remove XCom 1').dblclick({ delay: 80 });
  await playground.shows('0b None1');
});

test('Clear my data takes more than a double click, says what it takes, and reaches other tabs', async ({
  page,
  playground,
}) => {
  await playground.open({ template: 'mine {{ var.value.api_key }}', variables: { api_key: '' } });
  await playground.field('Value').fill('hunter');
  const [lesson, away, clearing] = [await playground.newTab(), await playground.newTab(), await playground.newTab()];
  await lesson.page.goto(`${playground.url}learn/braces/`);
  await lesson.write('my answer');
  await away.open({ template: 'away', variables: { away: '' } });
  await away.field('Name').fill('api_key');
  await away.field('Value').fill('hunter');
  await away.page.goto('about:blank');

  await clearing.open();
  await clearing.button('Drafts').click();
  await clearing.button('Clear my data').dblclick({ delay: 80 });
  await expect(clearing.page.getByRole('dialog').getByRole('alert')).toContainText('lesson progress');
  await clearing.button('Cancel').click();
  await clearing.hasStored('mine');
  await clearing.clearData();

  await expect(page.getByText('cleared in another tab')).toBeVisible();
  await expect(playground.output).toContainText('python export.py');
  await expect(lesson.output).toContainText('load_orders');
  await away.open();
  for (const tab of [playground, lesson, away]) {
    const kept = (await tab.onDevice()) + (await tab.page.evaluate(() => JSON.stringify(sessionStorage)));
    expect(kept).not.toMatch(/hunter|mine|my answer|away/);
  }
});

test('Use a DAG file brings back the one that was closed, also after a restart', async ({ restart }) => {
  let playground = await restart();
  await playground.open({ template: 'template' });
  await playground
    .field('DAG and template files')
    .setInputFiles({ name: 'a.py', mimeType: 'text/plain', buffer: Buffer.from(DAG) });
  await playground.shows('load 2024-01-15');
  await playground.button('Close DAG file').dblclick({ delay: 80 });
  await playground.shows('template');
  playground = await restart();
  await playground.open();
  await playground.button('Use a DAG file').click();
  await playground.shows('load 2024-01-15');
});

test('imports are undone one by one, around what was typed since, and can be redone', async ({ playground }) => {
  const template = '{{ var.value.a }} {{ var.value.b }} {{ var.value.get("c", "-") }}';
  await playground.open({ template, variables: { a: 'a0', b: 'b0' } });
  await importVariables(playground, '{"a": "a1"}');
  await importVariables(playground, '{"a": "a2", "c": "c2"}');
  await playground.field('Value').nth(1).fill('typed');
  await playground.field('Value').nth(2).fill('also typed');
  await playground.button('Undo').dblclick({ delay: 80 });
  await playground.shows('a1 typed -');
  await playground.button('Undo').click();
  await playground.shows('a0 typed -');
  await playground.button('Redo').click();
  await playground.button('Redo').click();
  await playground.shows('a2 typed also typed');
});
