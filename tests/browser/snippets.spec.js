import AxeBuilder from '@axe-core/playwright';
import { marked } from 'marked';
import { fromLink } from '../../dist/index.js';
import { expect } from './fixtures.js';
import { DAG_FILE, inFrame, test } from './host.js';

const MARKUP = `</code></pre></airflow-template>"'><img src=x> &amp; *a* \`\`\`\` 100%25 é😀`;

const SCENARIOS = {
  'text full of markup': {
    template: `\n  ${MARKUP}\r\n\n \n    {{ params.a }} {{ var.value.v }}\n\n`,
    params: JSON.stringify({ a: MARKUP }, null, 2).replace('\n', '\n\n'),
    variables: { v: MARKUP },
    schedule: { hours: 6 },
    view: { whitespace: true },
  },
  'a list, with Python and no date': {
    templateJson: '[1.0, "{{ twice(2) }}"]',
    python: 'def twice(n):\n\n    return 2 * n\n\n\nuser_defined_macros = {"twice": twice}\n',
    native: true,
    logicalDate: null,
    schedule: null,
    runType: 'manual',
  },
  'a DAG file': { airflow: '2.10', dagFile: DAG_FILE },
  'a task of a folder': { airflow: '2.10', dagPath: 'dags/a.py', files: { 'dags/a.py': DAG_FILE } },
};

async function openSnippets(playground, scenario) {
  await playground.open(scenario);
  await playground.button('Share').click();
  const link = playground.page.getByRole('textbox', { name: 'Link' });
  await expect(link).toHaveValue(/#v1=/);
  const shared = await fromLink(await link.inputValue());
  await playground.choose('Embed');
  return shared;
}

async function snippetOf(playground, kind) {
  await playground.choose(kind);
  await expect(playground.field('Snippet')).not.toHaveValue('');
  return playground.field('Snippet').inputValue();
}

for (const [name, scenario] of Object.entries(SCENARIOS)) {
  test(`each snippet carries ${name} whole through Markdown`, async ({ context, playground, publish }) => {
    const shared = await openSnippets(playground, scenario);
    const output = await playground.output.textContent();
    const host = await context.newPage();
    for (const kind of ['Element', 'iframe', 'Markdown']) {
      await host.goto(publish(marked.parse(await snippetOf(playground, kind))));
      const embed = inFrame(host.locator('iframe'));
      if (kind !== 'Markdown') await embed.shows(output);
      const link = (kind === 'Markdown' ? host : embed.page).locator('a').last();
      expect(await fromLink(await link.getAttribute('href'))).toEqual(shared);
      await expect(host.locator('img')).toHaveCount(0);
    }
  });
}

test('the options chosen in Share reach the embed', async ({ context, playground, publish }) => {
  await openSnippets(playground, { template: '{{ ds }}' });
  expect((await new AxeBuilder({ page: playground.page }).include('dialog').analyze()).violations).toEqual([]);
  await playground.choose('Dark');
  for (const name of ['Read-only', 'Schedule']) await playground.page.getByRole('checkbox', { name }).check();
  const host = await context.newPage();
  for (const kind of ['Element', 'iframe']) {
    await host.goto(publish(await snippetOf(playground, kind)));
    const embed = inFrame(host.locator('iframe'));
    await expect(embed.field('Template')).not.toBeEditable();
    await expect(embed.page.getByRole('textbox')).toHaveCount(2);
    await expect(embed.field('Schedule')).toHaveValue('@daily');
    await expect(embed.page.locator('html')).toHaveCSS('color-scheme', 'dark');
  }
});

for (const [name, scenario, controls] of [
  ['a loop that writes many lines', { template: '{% for n in range(12) %}{{ n }}\n{% endfor %}' }, []],
  ['a long template', { template: 'echo {{ ds }}\n'.repeat(60) }, ['Schedule', 'Time zone', 'Timeline']],
  ['an error with hints', { template: '{{ ds_nodsh }} {ds}' }, ['Hints', 'Output tools']],
  ['a DAG file', { airflow: '2.10', dagFile: DAG_FILE }, ['Timeline']],
  ['Compare', { template: '{{ ds }}', view: { compare: 'start' } }, []],
]) {
  test(`the iframe is as tall as ${name} needs, at any width`, async ({ context, playground, publish }) => {
    await openSnippets(playground, scenario);
    for (const name of controls) await playground.page.getByRole('checkbox', { name }).check();
    const host = await context.newPage();
    for (const width of [340, 500, 700, 1200]) {
      await expect(async () => {
        await host.goto(publish(`<div style="width: ${width}px">${await snippetOf(playground, 'iframe')}</div>`));
        const embed = inFrame(host.locator('iframe'));
        await embed.output.waitFor();
        if (controls.includes('Hints')) await embed.page.getByRole('list', { name: 'Hints' }).waitFor();
        const spare = await embed.page.locator('.embed').evaluate((root) => {
          root.style.minHeight = 0;
          return innerHeight - root.offsetHeight;
        });
        expect(spare, `at ${width} px`).toBeGreaterThanOrEqual(0);
        expect(spare, `at ${width} px`).toBeLessThan(width === 340 ? 160 : 100);
      }).toPass();
    }
  });
}
