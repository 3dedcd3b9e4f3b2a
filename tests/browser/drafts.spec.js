import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { fromLink, toLink } from '../../dist/index.js';
import { expect, test } from './fixtures.js';

const DAG = `from airflow.sdk import DAG
from airflow.providers.standard.operators.bash import BashOperator
with DAG("nightly", schedule="@daily"):
    BashOperator(task_id="load", bash_command="load {{ ds }}", env={"DB_PASS": "hunter"})
`;

/** A link that holds just this, whatever Share would withhold. */
const linkTo = (scenario, url) => `${url}#v1=${deflateSync(JSON.stringify(scenario)).toString('base64url')}`;
const holdsLinkTo = (page, template) =>
  expect.poll(() => fromLink(page.url()).catch(() => undefined)).toMatchObject({ template });
const namesDraft = (page) => expect(page).toHaveURL(/#draft=[\w-]+$/);

async function startDraft(playground, text) {
  await playground.button('Drafts').click();
  await playground.button('New draft').click();
  await playground.write(text);
}

async function importVariables(playground, text) {
  await playground.button('Import a file of variables').click();
  await playground.field('Or paste it').fill(text);
  await playground.button('Import the text').click();
  await expect(playground.page.getByRole('dialog')).toBeHidden();
}

test.describe('text is never altered', () => {
  test('a query comes back after a restart, though the browser quit straight after a key', async ({ restart }) => {
    let playground = await restart();
    await playground.open();
    await playground.field('Params').fill('{"password": "abc123", "max_tokens": 5');
    await playground.write("SELECT token_count::int, cost FROM u WHERE day = '{{ ds }}'");
    await playground.page.keyboard.press(';');
    playground = await restart();
    await playground.open();
    await expect(playground.field('Params')).toHaveValue('{"password": "abc123", "max_tokens": 5');
    await playground.field('Params').fill('{}');
    await playground.shows("SELECT token_count::int, cost FROM u WHERE day = '2024-01-15';");
  });

  test('a key outlasts a tab whose write to IndexedDB never starts', async ({ playground }) => {
    const closing = await playground.newTab();
    await closing.open();
    await closing.write('stored');
    await closing.hasStored('stored');
    await closing.page.evaluate(() => (IDBDatabase.prototype.transaction = undefined));
    await closing.page.keyboard.press('!');
    await closing.page.close();
    await playground.open();
    await playground.shows('stored!');
  });

  test('any text comes back from IndexedDB after a restart', async ({ restart }) => {
    const awkward = fc.constantFrom('\r\n', '\r', '\0', '\ufeff', '\ud800', 'password=abc123', 'WITHHELD', '"\\');
    const text = fc.array(fc.oneof(fc.string({ unit: 'binary' }), awkward)).map((pieces) => pieces.join(''));
    const texts = fc.sample(text, { numRuns: 200, seed: 1 });
    const files = Object.fromEntries(texts.map((content, index) => [`f${index}`, `{% raw %}${content}{% endraw %}.`]));
    const template = `{% set all %}${texts.map((_, index) => `{% include "f${index}" %}`).join('')}{% endset %}{{ all | list | tojson }}`;
    let playground = await restart();
    await playground.page.goto(linkTo({ template, files }, playground.url));
    await expect(playground.output).toContainText('"\\u0000"');
    const before = await playground.output.textContent();
    await playground.hasStored('f199');
    playground = await restart();
    await playground.open();
    await playground.shows(before);
  });

  for (const [editor, width] of Object.entries({ Monaco: 1440, 'the text area': 400 }))
    test(`${editor} leaves the other line ends of a text as they were`, async ({ page, playground }) => {
      await page.setViewportSize({ width, height: 900 });
      await page.goto(linkTo({ template: 'a\r\nb\nc' }, playground.url));
      await playground.shows('a\nb\nc');
      if (editor === 'Monaco') await playground.template.locator('.view-line').first().waitFor();
      await playground.template.click();
      await page.keyboard.press('ControlOrMeta+Home');
      await page.keyboard.type('12');
      await holdsLinkTo(page, '12a\r\nb\nc');
    });
});

test.describe('the way back to a draft', () => {
  test('a reload and a trip to Learn or Reference lead to the open draft, not the latest', async ({
    page,
    playground,
  }) => {
    await playground.open();
    await playground.write('older');
    await startDraft(playground, 'newer');
    await playground.openDraft('older');
    await playground.shows('older');
    await page.reload();
    await playground.shows('older');
    for (const name of ['Learn', 'Reference']) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.getByRole('link', { name: 'Playground', exact: true }).click();
      await playground.shows('older');
      await page.getByRole('link', { name, exact: true }).click();
      await page.waitForURL(`**/${name.toLowerCase()}/`);
      await page.goBack();
      await playground.shows('older');
    }
    await playground.listsDrafts(['newer', 'older']);
  });

  test('Back and Forward go through drafts and links, and make no copies', async ({ page, playground }) => {
    await playground.open();
    await playground.write('first');
    await startDraft(playground, 'second');
    await page.goto(linkTo({ dagFile: DAG }, playground.url));
    await namesDraft(page);
    await page.reload();
    await expect(playground.output).toHaveText('load 2024-01-15');
    for (const text of ['second', 'first']) {
      await page.goBack();
      await playground.shows(text);
    }
    await page.goForward();
    await playground.shows('second');
    await playground.listsDrafts(['nightly', 'second', 'first']);
  });

  test('bookmarks lead to their drafts after a restart, whether they hold a link or a name', async ({ restart }) => {
    let playground = await restart();
    await playground.open();
    await playground.write('linked');
    await holdsLinkTo(playground.page, 'linked');
    await playground.hasStored('fingerprint');
    const linked = playground.page.url();
    await playground.page.goto(linkTo({ dagFile: DAG }, playground.url));
    await namesDraft(playground.page);
    const named = playground.page.url();
    await startDraft(playground, 'latest');

    playground = await restart();
    await playground.page.goto(named);
    await playground.shows('load 2024-01-15');
    playground = await playground.newTab();
    await playground.page.goto(linked);
    await playground.shows('linked');
    await playground.listsDrafts(['latest', 'nightly', 'linked']);
    await expect(playground.page.getByRole('listitem').filter({ hasText: 'open now' })).toContainText('linked');
    await expect(playground.field('Value')).toHaveValue('analytics');
  });

  test("an address that names someone else's draft says so", async ({ page, playground, openAsStranger }) => {
    await page.goto(linkTo({ dagFile: DAG }, playground.url));
    await namesDraft(page);
    const stranger = await openAsStranger(page.url());
    await expect(stranger.page.getByRole('alert')).toContainText('names a draft that this browser does not have');
  });

  test('an opened link is kept once, and opens as it was sent after it has been edited', async ({ restart }) => {
    let playground = await restart();
    const link = await toLink({ template: 'theirs', airflow: '2.10' }, playground.url);
    await playground.page.goto(link);
    await playground.hasStored('fingerprint');
    playground = await restart();
    await playground.open({ template: 'theirs', airflow: '2.10' });
    await playground.listsDrafts(['theirs']);
    await expect(playground.page.getByRole('dialog')).toContainText(
      /Airflow 2\.10 · .*20\d\d.* · from a link · open now/,
    );
    await playground.button('Close').click();
    await playground.write('edited');
    await holdsLinkTo(playground.page, 'edited');
    await playground.page.goto(link);
    await playground.shows('theirs');
    await expect.poll(playground.inDatabase).toMatch(/"title":"theirs"/);
    await playground.listsDrafts(['theirs', 'edited']);
  });

  test('a link is kept even if it is left before its output shows', async ({ page, playground }) => {
    await playground.open({ template: 'first' });
    const slow = 'slow {% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}';
    await page.goto(linkTo({ template: slow }, playground.url));
    await expect(playground.template).toContainText('slow');
    await page.goto(linkTo({ template: 'last' }, playground.url));
    await playground.hasStored('slow');
  });

  test("a link's first output does not wait for IndexedDB", async ({ page, playground }) => {
    await page.addInitScript(() => {
      indexedDB.open = () => {
        window.outputWhenAsked ??= document.querySelector('[data-testid=output]')?.textContent ?? '';
        return new EventTarget();
      };
    });
    await page.goto(await toLink({ template: '{{ ds }}' }, playground.url));
    await expect.poll(() => page.evaluate(() => window.outputWhenAsked)).toBe('2024-01-15');
  });
});

test('a draft can be renamed, and keeps its name through edits and a restart', async ({ restart }) => {
  let playground = await restart();
  await playground.open();
  await playground.write('\n  first line\nsecond line');
  await playground.listsDrafts(['first line']);
  await playground.button('Rename first line').click();
  await playground.page.keyboard.type('never mind');
  await playground.page.keyboard.press('Escape');
  await playground.button('Rename first line').click();
  await playground.page.keyboard.type('<b>Orders</b>');
  await playground.page.keyboard.press('Enter');
  await playground.button('Rename <b>Orders</b>').waitFor();
  await playground.button('Close').click();
  await playground.write('changed');
  playground = await restart();
  await playground.open();
  await playground.listsDrafts(['<b>Orders</b>']);
});

test('a key in a draft of many files writes one of them, and the list reads none', async ({ page, playground }) => {
  const files = Object.fromEntries(
    Array.from({ length: 2000 }, (_, index) => [`q${index}.sql`, `-- ${index}\n`.repeat(100)]),
  );
  await page.goto(linkTo({ template: 'x', files, view: { file: 'q7.sql' } }, playground.url));
  await playground.hasStored('-- 1999');
  await page.evaluate(() => {
    window.touched = [];
    for (const method of ['put', 'get', 'getAll', 'openCursor']) {
      const original = IDBObjectStore.prototype[method];
      IDBObjectStore.prototype[method] = function (...args) {
        if (this.name === 'parts') window.touched.push(`${method} ${args[1]?.[1]}`);
        return original.apply(this, args);
      };
    }
  });
  await playground.write('edited');
  await playground.listsDrafts(['x']);
  expect(new Set(await page.evaluate(() => window.touched))).toEqual(new Set(['put file:q7.sql']));
});

test.describe('one slip destroys nothing', () => {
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
    await page.clock.setFixedTime(Date.now() + 8 * 24 * 3600 * 1000);
    await page.reload();
    await playground.listsDrafts([]);
    expect(await playground.inDatabase()).not.toContain('short-lived');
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
    await expect(playground.output).toContainText('SELECT');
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
});

test.describe('a box that exists to hold a secret', () => {
  const MOCKS = {
    template: '{{ var.value.api_key }}|{{ conn.db.password }}|{{ conn.db.extra }}|{{ conn.web.password }}',
    variables: { api_key: '', token_count: '7' },
    connections: { db: { host: 'pg' }, web: 'http://web' },
    environment: { DB_PASSWORD: '' },
  };
  const box = ({ page }, row, label) => page.getByRole('group', { name: row }).getByLabel(label, { exact: true });

  test('is kept for its tab only, unless one click keeps it', async ({ restart }) => {
    let playground = await restart();
    await playground.page.goto(linkTo(MOCKS, playground.url));
    const locks = () => playground.page.getByText('kept for this tab only');
    await box(playground, 'connection db', 'Password').waitFor();
    await expect(locks()).toHaveCount(0);
    await box(playground, 'variable api_key', 'Value').fill('hunter1');
    await box(playground, 'connection db', 'Password').fill('hunter2');
    await box(playground, 'connection db', 'Extra').fill('{ "region":"eu",  "token": "hunter3" }');
    await box(playground, 'connection web', 'URI').fill('http://me:hunter4@web?a=1');
    await box(playground, 'variable DB_PASSWORD', 'Value').fill('chosen');
    await expect(locks()).toHaveCount(5);
    await playground.button('Keep the secret of environment variable DB_PASSWORD').click();
    await expect(locks()).toHaveCount(4);
    await box(playground, 'variable DB_PASSWORD', 'Name').fill('PG_PASSWORD');
    await playground.page.reload();
    await playground.shows('hunter1|hunter2|{ "region":"eu",  "token": "hunter3" }|hunter4');
    await expect(playground.page.getByText('fill it in again')).toHaveCount(0);
    expect(await playground.onDevice()).not.toContain('hunter');

    playground = await restart();
    await playground.open();
    const notice = playground.page.getByRole('status').filter({ hasText: 'Secrets need filling in again.' });
    await expect(notice.getByRole('button')).toHaveText([
      'variable api_key',
      'connection db (password)',
      'connection db (token)',
      'connection web (password)',
      'Leave them empty',
    ]);
    await expect(playground.page.getByText('fill it in again')).toHaveCount(4);
    await expect(box(playground, 'connection db', 'Extra')).toHaveValue('{ "region":"eu",  "token": "" }');
    await expect(box(playground, 'connection web', 'URI')).toHaveValue('http://me:@web?a=1');
    await expect(box(playground, 'variable token_count', 'Value')).toHaveValue('7');
    await expect(box(playground, 'variable PG_PASSWORD', 'Value')).toHaveValue('chosen');
    await playground.button('connection db (password)').click();
    await expect(box(playground, 'connection db', 'Password')).toBeFocused();
    await playground.page.keyboard.type('again');
    await expect(playground.page.getByText('fill it in again')).toHaveCount(3);
    await playground.button('Leave them empty').click();
    await expect(notice).toBeHidden();
  });

  test('leaves the device when it is locked again', async ({ playground }) => {
    await playground.open({ template: '{{ var.value.api_key }}', variables: { api_key: '' } });
    await playground.field('Value').fill('hunter');
    await playground.button('Keep the secret of variable api_key').click();
    await playground.hasStored('hunter');
    await playground.button('Lock the secret of variable api_key').click();
    await expect.poll(playground.onDevice).not.toContain('hunter');
  });
});
