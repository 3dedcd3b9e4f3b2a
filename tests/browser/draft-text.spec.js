// A draft keeps every character of its text.
import fc from 'fast-check';
import { linkTo, holdsLinkTo } from './drafts.js';
import { expect, test } from './fixtures.js';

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
