import AxeBuilder from '@axe-core/playwright';
import { fromLink, toLink } from '../../dist/index.js';
import { expect, Playground } from './fixtures.js';
import { DAG_FILE, inFrame, test } from './host.js';

const SANDBOX = 'allow-scripts allow-same-origin allow-popups';
const SCENARIO = { template: '{{ ds }} {{ params.table }}', params: '{"table": "orders"}' };

const iframe = (link) =>
  `<iframe title="Example" sandbox="${SANDBOX}" width="700" height="420" src="${link}"></iframe>`;

async function openEmbed(page, site, query, scenario = SCENARIO) {
  await page.goto(await toLink(scenario, `${site}embed/?${query}`));
  return new Playground(page, site);
}

test('an embed shows its output before 200 kB have loaded', async ({ playground }) => {
  expect(await playground.bytesBeforeOutput('embed/')).toBeLessThan(200_000);
});

test('it works in a sandboxed frame of another site with storage blocked', async ({ launchProfile, publish, site }) => {
  const browser = await launchProfile({ profile: { default_content_setting_values: { cookies: 2 } } });
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await page.goto(publish(iframe(await toLink(SCENARIO, `${site}embed/`))));
  const embed = inFrame(page.locator('iframe'));
  await embed.shows('2024-01-15 orders');
  await expect(page.frames()[1].evaluate(() => localStorage.length)).rejects.toThrow('Access is denied');

  await embed.field('Template').fill('{{ ds_nodash }}');
  await embed.button('Next run').click();
  await embed.shows('20240116');
  const [opened] = await Promise.all([
    browser.waitForEvent('page'),
    embed.page.getByRole('link', { name: 'Open in the playground' }).click(),
  ]);
  await new Playground(opened).shows('20240116');
  expect(faults).toEqual([]);
});

test('a frame that loads leaves the focus, the scroll and the history to its host', async ({ page, publish, site }) => {
  await page.goto(publish('<input aria-label="Search"><div style="height: 900px"></div>'));
  await page.getByLabel('Search').focus();
  const stateOfHost = () => page.evaluate(() => [document.activeElement.localName, scrollY, history.length]);
  const before = await stateOfHost();
  const html = iframe(`${site}embed/index.html#template={% if 1 %}{{ ds }}{% endif %}`);
  await page.evaluate((added) => document.body.insertAdjacentHTML('beforeend', added), html);
  await inFrame(page.locator('iframe')).shows('2024-01-15');
  expect(await stateOfHost()).toEqual(before);
});

test('it leaves the draft alone, and loads neither Monaco nor a service worker', async ({ launchProfile, site }) => {
  const browser = await launchProfile();
  const page = await browser.newPage();
  const draft = JSON.stringify({ version: 1, savedAt: 1, isFromLink: false, scenario: { template: 'mine' } });
  const stored = { 'airflow-template-playground:draft:1': draft };
  await page.goto(`${site}favicon.svg`);
  await page.evaluate((items) => Object.assign(localStorage, items), stored);
  const requests = [];
  browser.on('request', (request) => requests.push(request.url()));
  await page.clock.install();

  const embed = await openEmbed(page, site, 'controls=all');
  const address = page.url();
  await embed.field('Template').fill('{{ ds_nodsh }}');
  await expect(page.getByRole('list', { name: 'Hints' })).toContainText('ds_nodash');
  // A worker that is still loading would be ended by its deadline, and its request would never finish.
  await page.waitForLoadState('networkidle');
  await page.clock.runFor(60_000);
  await page.waitForTimeout(1000);

  expect(requests.filter((url) => /monaco|editor\.worker|service-worker/.test(url))).toEqual([]);
  expect(await page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length)).toBe(0);
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
  expect(await page.evaluate(() => Object.keys(sessionStorage).join())).not.toContain('draft');
  expect(page.url()).toBe(address);
});

test('the link to the playground has the edits and no secret, and Reset undoes them', async ({ page, site }) => {
  const embed = await openEmbed(page, site, '', { template: '{{ conn.db.password }}', connections: { db: {} } });
  const linked = async () => fromLink(await page.getByRole('link').getAttribute('href'));
  await embed.shows('None');
  await embed.section('Mock data');
  await embed.field('Password').fill('hunter-two');
  await embed.shows('hunter-two');
  await expect.poll(() => linked().catch(() => {})).toMatchObject({ connections: { db: { password: 'WITHHELD' } } });
  await embed.button('Reset').click();
  await embed.shows('None');
  expect((await linked()).connections).toEqual({ db: {} });
});

test('a missing variable can be added from its error', async ({ page, site }) => {
  const embed = await openEmbed(page, site, '', { template: '{{ var.value.stage }}' });
  await embed.button('Add variable stage').click();
  await expect(page.getByRole('group', { name: 'variable stage' }).locator(':focus')).toBeVisible();
  await page.keyboard.type('prod');
  await embed.shows('prod');
});

test('a read-only embed has nothing to edit, and names the run', async ({ page, site }) => {
  const scenario = { ...SCENARIO, airflow: '2.10', schedule: '@weekly', timezone: 'Asia/Tokyo' };
  const embed = await openEmbed(page, site, 'readonly', scenario);
  await embed.shows('2024-01-20 orders');
  await expect(embed.field('Template')).not.toBeEditable();
  await expect(page.locator('input, select, summary')).toHaveCount(0);
  await expect(page.getByRole('button')).toHaveText(['Template']);
  await expect(page.getByText('Airflow 2.10.0 · 2024-01-20 15:00 UTC · @weekly · Asia/Tokyo')).toBeVisible();
});

test('it shows and edits Python, a script file and a DAG file', async ({ page, site }) => {
  const python = 'user_defined_macros = {"twice": lambda text: text * 2}';
  const embed = await openEmbed(page, site, '', { template: 'a.sh', files: { 'a.sh': '{{ twice("x") }}' }, python });
  await embed.shows('xx');
  await embed.button('macros.py').click();
  await embed.field('File macros.py').fill(python.replace('2', '3'));
  await embed.shows('xxx');

  await openEmbed(page, site, 'readonly', { airflow: '2.10', dagFile: DAG_FILE });
  await embed.shows('load 2024-01-15');
  await expect(embed.field('File dag.py')).not.toBeEditable();
  await expect(page.getByText('Airflow 2.10.0')).toHaveText('Airflow 2.10.0 · 2024-01-15 00:00 UTC');
});

test('only the listed controls show', async ({ page, site }) => {
  const embed = await openEmbed(page, site, 'controls=Schedule,+tools');
  await embed.field('Schedule').fill('@monthly');
  await embed.shows('2024-02-01 orders');
  await expect(embed.button('Copy')).toBeVisible();
  for (const label of ['Logical date', 'Time zone', 'Airflow version', 'Params'])
    await expect(embed.field(label)).toHaveCount(0);
});

test('the timeline chooses a run, and Compare shows two versions', async ({ page, site }) => {
  const embed = await openEmbed(page, site, 'controls=version,compare,timeline');
  await page.getByTestId('timeline').getByText('Wed 17 Jan').click();
  await embed.shows('2024-01-17 orders');
  await page.keyboard.press('ArrowLeft');
  await embed.shows('2024-01-16 orders');
  await embed.choose('Compare');
  await expect(page.getByRole('group', { name: 'Airflow 2.10' })).toContainText('2024-01-15 orders');
  await expect(page.getByRole('group', { name: 'Airflow 3.1' })).toContainText('2024-01-16 orders');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test('it opens on Compare if that is its only choice, and never without that control', async ({ page, site }) => {
  await openEmbed(page, site, 'controls=compare');
  await expect(page.getByRole('list', { name: 'Why they differ' })).toContainText('2024-01-14');
  const embed = await openEmbed(page, site, '', { ...SCENARIO, view: { compare: 'start' } });
  await embed.shows('2024-01-15 orders');
  await expect(page.getByRole('radio', { checked: true })).toHaveAccessibleName('3.1');
  await expect(page.getByRole('radio')).toHaveCount(3);
  await expect(page.getByTestId('timeline')).toHaveCount(0);
});

test('it offers no download, which its sandbox would block', async ({ page, site }) => {
  const embed = await openEmbed(page, site, '', { template: '{{ var.value.a }}', variables: { a: '1' } });
  await embed.section('Mock data');
  await embed.button('Import a file of variables').waitFor();
  await expect(embed.button('Export variables')).toHaveCount(0);
});

test('a bad option, field or link says what is wrong', async ({ page, site }) => {
  const embed = await openEmbed(page, site, 'controls=dates');
  await expect(page.getByRole('alert')).toContainText('"dates" is not a value of controls');
  await embed.shows('2024-01-15 orders');
  await page.goto(`${site}embed/?controls=none#template={% if 1 %}a{% endif %}&timezone=Mars`);
  await expect(page.getByText('timezone: Not a time zone.')).toBeVisible();
  await page.goto((await toLink(SCENARIO, `${site}embed/?controls=none`)).slice(0, -6));
  await expect(page.getByRole('alert')).toContainText('cut short or damaged');
});

for (const [theme, system, background] of [
  ['dark', 'light', 'rgb(20, 23, 28)'],
  ['light', 'dark', 'rgb(255, 255, 255)'],
  ['auto', 'dark', 'rgb(20, 23, 28)'],
]) {
  test(`theme=${theme} on a ${system} system fits 320 px, and axe finds nothing`, async ({ page, site }) => {
    await page.emulateMedia({ colorScheme: system });
    await page.setViewportSize({ width: 320, height: 600 });
    const embed = await openEmbed(page, site, `theme=${theme}&controls=all`);
    await embed.shows('2024-01-15 orders');
    await embed.section('Mock data');
    await expect(page.locator('html')).toHaveCSS('background-color', background);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
}
