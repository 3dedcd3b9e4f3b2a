import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './fixtures.js';
import { expectSoundLayout, SIZES } from './layout.js';

const SLUGS = readdirSync(join(import.meta.dirname, '../../src/lib/learning/lessons'))
  .filter((name) => /^\d/.test(name))
  .map((name) => name.replace(/^\d+-/, ''));

const RULES = { whole: '[aria-label=Hints], [aria-label=Checks]', sideways: '[aria-label^="Runs;"]' };

/** A deprecated name, a misspelt one and the clock: up to three hints. */
const MISTAKES = '{{ macros.datetime.now() }} {{ execution_date }} {{ ds_nodsh }}';

// Each inspection ends at this size, which spares a resize.
test.use({ viewport: SIZES.at(-1) });

test('nothing overlaps or is cut in any lesson', async ({ page, playground }) => {
  test.setTimeout(360_000);
  const tally = page.getByRole('region', { name: 'Checks' }).getByRole('status').first();
  const hints = page.getByRole('list', { name: 'Hints' }).getByRole('listitem');
  const inspect = (state) => expectSoundLayout(page, { state, ...RULES });

  await page.goto(`${playground.url}learn/${SLUGS[0]}/`);
  await playground.hasEditor();
  for (const slug of SLUGS) {
    await page.waitForURL(`**/${slug}/`);
    await expect(tally).toHaveText(/\d of \d pass/);
    await inspect(`${slug}, as it opens`);

    if (slug === 'template-fields') await playground.field('Field').selectOption('op_kwargs');
    const source = { 'template-fields': `{"a": "${MISTAKES}"}`, mapping: dagWith(MISTAKES) };
    await playground.write(source[slug] ?? MISTAKES);
    await playground.button('Hint').click();
    await playground.button('Show solution').click();
    await expect(hints.filter({ hasText: 'ds_nodsh' }).first()).toBeAttached();
    await inspect(`${slug}, with hints and the solution`);
    if (slug !== SLUGS.at(-1)) await page.getByRole('link', { name: 'Next', exact: true }).click();
  }
});

function dagWith(command) {
  return `from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG
BashOperator(task_id="load", bash_command="${command}", dag=DAG("loads", schedule="@daily"))`;
}

test('nothing overlaps or is cut in the lists of lessons', async ({ page, playground }) => {
  await page.goto(`${playground.url}learn/`);
  await expectSoundLayout(page, { state: 'the overview' });
  await page.getByRole('link', { name: 'Start' }).click();
  await page.getByRole('button', { name: /^Lesson 1 of/ }).click();
  await expectSoundLayout(page, { state: 'the dialog' });
});

test('nothing overlaps or is cut in the reference', async ({ page, playground }) => {
  await page.goto(`${playground.url}reference/`);
  await expectSoundLayout(page, { state: 'every entry' });
  await page.getByRole('searchbox').fill('bigquery operator');
  await page.getByText('Template fields:').first().waitFor();
  await expectSoundLayout(page, { state: 'operators' });
});
