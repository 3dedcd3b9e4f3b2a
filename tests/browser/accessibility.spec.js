import AxeBuilder from '@axe-core/playwright';
import { toLink } from '../../dist/index.js';
import { expect, Playground, test } from './fixtures.js';

const BUSY = {
  airflow: '2.10',
  template: 'echo {{ yesterday_ds }} {{ params.a }} {{ var.value.v }} {{ conn.db.password }} {{ ti.xcom_pull("t") }}',
  timezone: 'Europe/Berlin',
  params: '{"a": [1]}',
  variables: { v: 'text' },
  connections: { db: { conn_type: 'postgres', password: 'made-up-pw' }, api: 'https://example.com' },
  xcoms: [{ taskId: 't', value: '1' }],
  partitions: { 'default.t': [{ ds: '2024-01-01' }] },
  files: { 'script.sh': 'echo {{ ds }}' },
};
const FAILING = { template: '{{ var.value.missing }} {{ len(ds) }}' };

const ready = (page) => page.getByRole('button', { name: 'Context' }).waitFor();

/** Each takes the page through its states, and calls `audit` in each. */
const TOURS = {
  async 'the playground'({ page, url, button, choose, field }, audit) {
    await page.goto(await toLink(BUSY, url));
    await page.getByRole('list', { name: 'Hints' }).waitFor();
    await page.evaluate(() => document.querySelectorAll('details').forEach((section) => (section.open = true)));
    await audit('with everything open');
    await button('Context').click();
    await button('script.sh').click();
    await button('Whitespace').click();
    await field('Time zone').fill('Nowhere');
    await page.getByText('Stale output.').waitFor();
    await audit('with a file, the context and a bad field');
    await page.goto(await toLink(FAILING, url));
    await page.getByRole('list', { name: 'Hints' }).waitFor();
    await audit('with an error');
    await choose('Compare');
    await page.getByRole('group', { name: 'Airflow 3.1' }).waitFor();
    await audit('comparing');
  },

  async 'Python and DAG files'({ page, url, button }, audit) {
    await page.goto(await toLink({ template: 'echo "$DAY"' }, url));
    await button('+ env').click();
    await page.getByRole('region', { name: 'Output' }).getByText('2024-01-15').first().waitFor();
    await audit('two fields');
    await button('Use a DAG file').click();
    await button('Show an example').click();
    await page.getByRole('region', { name: 'Output' }).getByText('BashOperator').first().waitFor();
    await audit('a DAG file');
  },

  async 'a folder'({ page, url, button }, audit) {
    const source = `from airflow import DAG
from airflow.operators.bash import BashOperator
from pendulum import datetime
with DAG("orders", start_date=datetime(2024, 1, 1), schedule="@daily"):
    BashOperator(task_id="load", bash_command="load {{ ds }}")
    BashOperator(task_id="broken", bash_command="load {{ dss }}")`;
    await page.goto(await toLink({ airflow: '2.10', dagPath: 'dags/a.py', files: { 'dags/a.py': source } }, url));
    await page.getByRole('list', { name: 'Problems' }).getByText('Mistake').waitFor();
    await audit('its tasks and problems');
    await button('Files').click();
    await page.getByRole('button', { name: /^Upgrade/ }).click();
    await button('Keep dates').waitFor();
    await button('Open').click();
    await audit('its files and upgrade');
  },

  async 'the dialogs'({ page, url, button, field }, audit) {
    await page.goto(await toLink(BUSY, url));
    await ready(page);
    await field('Params').fill('{"a": 2}');
    for (const name of ['Examples', 'Drafts', 'Share']) {
      await button(name).click();
      await page.getByRole('dialog', { name }).waitFor();
      await page.evaluate(() => document.querySelectorAll('dialog details').forEach((part) => (part.open = true)));
      await audit(name);
      await page.keyboard.press('Escape');
      await expect(button(name)).toBeFocused();
    }
  },

  async 'the lessons'({ page, url, button }, audit) {
    await page.goto(`${url}learn/`);
    await audit('the overview');
    await page.getByRole('link', { name: 'Backfills and reruns' }).click();
    await page.getByText('Wanted').waitFor();
    await page.getByRole('list', { name: 'Hints' }).waitFor();
    await button('Hint').click();
    await audit('a failing answer');
    await button('Show solution').click();
    await button('Use this solution').click();
    await page.getByRole('link', { name: 'Next lesson' }).waitFor();
    await button('Run').click();
    await audit('a solved lesson');
    await page.getByRole('button', { name: /^Lesson \d+ of/ }).click();
    await audit('the list of lessons');
  },

  async 'the reference'({ page, url }, audit) {
    await page.goto(`${url}reference/`);
    expect(await sidewaysScroll(page)).toBe(0);
    // Entries are all drawn alike, and axe is slow over hundreds of them. This finds some of each kind.
    await page.getByRole('searchbox').fill('time');
    await expect(page.locator('#filter-xmlattr')).toBeHidden();
    await audit('a search');
  },

  async 'the embed'({ page, url }, audit) {
    for (const [query, scenario] of [
      ['controls=all', BUSY],
      ['readonly', FAILING],
    ]) {
      await page.goto(await toLink(scenario, `${url}embed/?${query}`));
      await page.locator('[aria-label=Output][aria-busy=false]').waitFor();
      await audit(query);
    }
  },
};

const sidewaysScroll = (page) =>
  page.evaluate(() =>
    Math.max(
      ...[document.documentElement, ...document.querySelectorAll('dialog')].map(
        (box) => box.scrollWidth - box.clientWidth,
      ),
    ),
  );

/** The panes whose content runs over into the next. */
const overflowingPanes = (page) =>
  page.locator('section.pane').evaluateAll((panes) =>
    panes
      .filter((pane) => getComputedStyle(pane).overflowY === 'visible')
      .filter((pane) =>
        [...pane.children].some(
          (part) =>
            part.offsetHeight > 1 && part.getBoundingClientRect().bottom > pane.getBoundingClientRect().bottom + 1,
        ),
      )
      .map((pane) => pane.ariaLabel),
  );

const SCREENS = {
  'wide, light': { colorScheme: 'light' },
  'wide, dark': { colorScheme: 'dark' },
  '360 px, dark': { colorScheme: 'dark', viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
  '200% zoom, light': { colorScheme: 'light', viewport: { width: 960, height: 470 }, deviceScaleFactor: 2 },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test.describe(screen, () => {
    test.use(options);
    for (const [name, tour] of Object.entries(TOURS)) {
      test(`${name}: no axe violations, sideways scrolling or overlap`, async ({ page, site }) => {
        test.slow();
        await tour(new Playground(page, site), async (state) => {
          const { violations } = await new AxeBuilder({ page }).analyze();
          const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
          expect.soft(found, state).toEqual([]);
          expect.soft(await sidewaysScroll(page), state).toBe(0);
          expect.soft(await overflowingPanes(page), state).toEqual([]);
        });
      });
    }
  });
}
