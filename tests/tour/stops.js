// What the tour does, in order, in one profile.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { Key } from 'selenium-webdriver';
import { fromLink, toLink } from '../../dist/index.js';
import { serve, serveSite } from '../browser/serve.js';
import { eventually } from './visitor.js';

const DAG = `from datetime import datetime
from airflow import DAG
from airflow.operators.bash import BashOperator
with DAG("orders", start_date=datetime(2023, 1, 1), schedule_interval="@daily"):
    BashOperator(task_id="load", bash_command="load.sh")
    BashOperator(task_id="old_name", bash_command="echo {{ execution_date.year }}")
`;

async function openScenario(visitor, scenario) {
  await visitor.open(await toLink(scenario, visitor.site));
  await visitor.editor();
}

export const STOPS = {
  async 'the first screen'(visitor) {
    await visitor.open('');
    await visitor.says(/2024-01-1\d/, '[data-testid=output]');
    await visitor.editor();
    await visitor.hasSoundLayout();
  },

  async 'typing, completion and a fix'(visitor) {
    await visitor.write('{{  }}');
    await visitor.type(...Array(3).fill(Key.LEFT), 'ds_nod');
    await visitor.says(/ds_nodash/, '.suggest-widget.visible');
    await visitor.type(Key.TAB);
    await visitor.shows('20240115');
    await openScenario(visitor, { template: '{{ ds_nodsh }}' });
    await visitor.says(/ds_nodash/, '[aria-label=Hints]');
    await (await visitor.find('[aria-label=Hints] button.button')).click();
    await visitor.shows('20240115');
  },

  async 'a draft after a reload'(visitor) {
    for (const text of ['first try', 'second try', 'my draft']) {
      await visitor.write(text);
      await visitor.shows(text);
      await visitor.browser.navigate().refresh();
      await visitor.shows(text);
    }
    await visitor.open('');
    await visitor.click('Drafts');
    await visitor.says(/my draft/, 'dialog[open]');
    await visitor.hasSoundLayout();
  },

  async "Share's copy, without a secret"(visitor) {
    const template = '{{ ds }} {{ params.password }}';
    await visitor.open(`#template=${template}&params={"password": "hunter-two"}`);
    await visitor.editor();
    await visitor.shows('2024-01-15 hunter-two');
    // The dialog's code comes with this panel. Before that, WebKit leaves the copying to a second click.
    await visitor.says(/6 runs/);
    await visitor.click('Share');
    await visitor.says(/Link copied/);
    await visitor.hasSoundLayout();
    const link = await visitor.pasted();
    const shared = await fromLink(link);
    assert.equal(shared.template, template);
    assert.doesNotMatch(shared.params, /hunter-two/);
    await visitor.click('Bug report');
    await visitor.click('Copy as Markdown');
    await eventually(async () => assert.match(await visitor.pasted(), /```.*2024-01-15/s));
    await visitor.open(link);
    await visitor.says(/^2024-01-15 /, '[data-testid=output]');
  },

  async 'a long output, selected and copied'(visitor) {
    const template = Array.from({ length: 45 }, (_, n) => (n % 10 < 8 ? `SELECT ${n}` : '')).join('\n');
    await openScenario(visitor, { template });
    await visitor.says(/SELECT/, '[data-testid=output] .keyword');
    const output = await visitor.find('[data-testid=output]');
    await output.click();
    await visitor.browser.executeScript((element) => getSelection().selectAllChildren(element), output);
    await visitor.browser.actions().keyDown(Key.CONTROL).sendKeys('c').keyUp(Key.CONTROL).perform();
    assert.equal(await visitor.pasted(), template);
  },

  async 'Compare, in the dark theme'(visitor) {
    await openScenario(visitor, { template: '{{ execution_date }}' });
    await visitor.click('Switch to dark');
    await visitor.click('Compare');
    await visitor.says(/2024-01-14 00:00:00\+00:00.*'execution_date' is undefined/s);
    assert.equal(await (await visitor.find('html')).getCssValue('color-scheme'), 'dark');
    await visitor.hasSoundLayout();
  },

  async 'a zip of DAGs, and its upgrade'(visitor, scratch) {
    const zip = join(scratch, 'shop.zip');
    writeFileSync(zip, zipSync({ 'dags/orders.py': strToU8(DAG), 'dags/load.sh': strToU8('load {{ ds }}') }));
    await openScenario(visitor, { template: 'mine' });
    await (await visitor.find('input[aria-label="Zip of DAGs"]')).sendKeys(zip);
    await visitor.says(/1 DAG, 2 tasks/, '[data-testid=folder-status]');
    await visitor.shows('load 2024-01-15');
    await visitor.click('Upgrade to 3.1');
    await visitor.says(/Breaks.*old_name/s, '[aria-label=Upgrade]');
    await visitor.hasSoundLayout();
  },

  async 'a lesson'(visitor) {
    await visitor.open('learn/');
    await visitor.hasSoundLayout();
    await visitor.click('Start');
    await visitor.says(/1 of 3 pass/);
    await visitor.write('load_orders --day {{ ds }}');
    await visitor.says(/Solved/);
    await visitor.hasSoundLayout();
  },

  async 'the reference'(visitor) {
    await visitor.open('reference/');
    await (await visitor.find('[type=search]')).sendKeys('parse json');
    await visitor.says(/^\s*macros\.json\.loads/, 'article h3');
    await visitor.hasSoundLayout();
    await visitor.click('Try it');
    await visitor.shows('500');
  },

  async "an embed on another site's page"(visitor) {
    const page = `<!doctype html><script src="${visitor.site}embed.js"></script>
      <airflow-template logical-date="2024-03-10">{{ ds }}</airflow-template>`;
    const host = await serve((_, response) => response.writeHead(200, { 'Content-Type': 'text/html' }).end(page));
    await visitor.open(`http://localhost:${host.port}/`).finally(host.close);
    const frameIn = (element) => element.shadowRoot.querySelector('iframe');
    await visitor.browser
      .switchTo()
      .frame(await visitor.browser.executeScript(frameIn, await visitor.find('airflow-template')));
    await visitor.shows('2024-03-10');
    await visitor.hasSoundLayout();
  },

  async 'a mistyped address'(visitor) {
    await visitor.open('lern/braces/#template={{ ds_nodash }}');
    await visitor.says(/There is no page at this address/);
    await visitor.click('Playground');
    await visitor.shows('20240115');
  },

  async 'the site with its server stopped'(visitor) {
    const server = await serveSite();
    await visitor.open(`${server.url}learn/`);
    await visitor.says(/works without a network/).finally(server.close);
    const template = '{{ macros.yaml.dump(logical_date.in_tz("Asia/Tokyo").hour) | first }}';
    await visitor.open(await toLink({ template }, server.url));
    await visitor.editor();
    await visitor.shows('9');
  },
};
