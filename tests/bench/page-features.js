// Each takes a page, a function that gives a scenario's link, and a scale, and gives the milliseconds that a user waits.
import { strToU8, zipSync } from 'fflate';
import { dagOfTasks, script } from './inputs.js';
import { CHECKED, LISTED, startPicking } from './page-folder.js';
import { openSettled, timeFrom } from './stopwatch.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const numbered = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)));

/** DAGs that only Airflow 2 loads. */
function zipOf(count) {
  const dag = (id) => dagOfTasks(10, id).replace('airflow.sdk', 'airflow').replace('providers.standard.', '');
  const files = numbered(count, (n) => [`dag_${n}.py`, strToU8(dag(`d${n}`).replace('schedule', 'schedule_interval'))]);
  return { name: 'dags.zip', mimeType: 'application/zip', buffer: Buffer.from(zipSync(files)) };
}

async function openZip(page, linkTo, count, ...signs) {
  await openSettled(page, await linkTo({ template: '{{ ds }}' }));
  return timeFrom(page, 'change', await startPicking(page, 'Zip…', zipOf(count)), ...signs);
}

async function compare(page, link) {
  await openSettled(page, link);
  const choose = () => page.getByRole('radio', { name: 'Compare', exact: true }).check();
  return timeFrom(page, 'click', choose, ['[aria-label="Why they differ"]']);
}

export const FEATURES = {
  async 'Share 200 lines and 20 secrets'(page, linkTo, scale) {
    const variables = numbered(20 * scale, (n) => [`db${n}_password`, `hunter-${n}`]);
    const { template, params } = script(200 * scale);
    const reads = Object.keys(variables).map((name) => `{{ var.value.${name} }}\n`);
    await openSettled(page, await linkTo({ template: template + reads.join(''), params, variables }));
    return timeFrom(page, 'click', () => button(page, 'Share').click(), ['dialog', 'Link copied']);
  },

  async 'import 2,000 variables'(page, linkTo, scale) {
    const buffer = Buffer.from(JSON.stringify(numbered(2000 * scale, (n) => [`name_${n}`, `value-${n}`])));
    await openSettled(page, await linkTo({ template: '{{ var.value.get("name_7", "unset") }}' }));
    const section = page.locator('[data-section=Variables]');
    if ((await section.getAttribute('open')) === null) await section.locator('summary').first().click();
    await button(page, 'Import a file of variables').click();
    const choosing = page.waitForEvent('filechooser');
    await button(page, 'Choose a file').click();
    const choose = async () => (await choosing).setFiles({ name: 'variables.json', mimeType: 'text/plain', buffer });
    return timeFrom(page, 'change', choose, ['[data-testid=output]', 'value-7']);
  },

  'list a zip of 100 DAGs': (page, linkTo, scale) => openZip(page, linkTo, 100 * scale, LISTED),

  async 'Upgrade of 20 DAGs, once they are checked'(page, linkTo, scale) {
    await openZip(page, linkTo, 20 * scale, CHECKED);
    const open = () => page.getByRole('button', { name: /^Upgrade to/ }).click();
    return timeFrom(page, 'click', open, ['.below .pane-bar button[aria-haspopup]:enabled', 'Copy as Markdown']);
  },

  'Compare 200 lines': async (page, linkTo, scale) => compare(page, await linkTo(script(200 * scale))),

  'the same in an embed': async (page, linkTo, scale) =>
    compare(page, await linkTo(script(200 * scale), 'embed/?controls=version,compare')),

  async 'reload a draft of 100 DAGs'(page, linkTo, scale) {
    await openZip(page, linkTo, 100 * scale, LISTED);
    await page.waitForTimeout(1500);
    await page.reload({ waitUntil: 'commit' });
    const shownAt = await page.waitForFunction(
      () => document.querySelector('[data-testid=output]') && performance.now(),
    );
    return [Math.round(await shownAt.jsonValue())];
  },

  async "check a lesson's answer of 20 lines"(page, linkTo, scale) {
    await openSettled(page, (await linkTo({}, 'learn/braces/')).split('#')[0]);
    await page.getByTestId('template').click();
    await page.keyboard.press('ControlOrMeta+a');
    const answer = `${'{% set day = macros.ds_add(ds, 1) -%}\n'.repeat(20 * scale)}load_orders --day {{ ds }}`;
    await page.evaluate((text) => navigator.clipboard.writeText(text), answer);
    const paste = () => page.keyboard.press('ControlOrMeta+v');
    return timeFrom(page, 'keydown', paste, ['[role=status]', 'Solved']);
  },
};
