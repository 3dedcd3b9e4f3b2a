import { expect, test } from './fixtures.js';

const BERLIN = {
  airflow: '2.10',
  schedule: '30 0 * * *',
  timezone: 'Europe/Berlin',
  logicalDate: '2024-03-29T23:30:00Z',
};
const word = (page, text) => page.locator('.view-line span span').getByText(text, { exact: true });
const suggestion = (page, text) => page.locator('.suggest-widget .monaco-list-row', { hasText: text });

test('completion offers live values, in a half-typed template and inside a string', async ({ page, playground }) => {
  await playground.open({ template: 'x', params: '{"table": "orders"}' });
  await playground.write('');
  await page.keyboard.type('{{ params.');
  await expect(suggestion(page, 'table').first()).toContainText("'orders'");
  await page.keyboard.type('ta');
  await page.keyboard.press('Tab');
  await page.keyboard.type(' | upp');
  await suggestion(page, 'upper').click();
  await page.keyboard.type(" ~ params.get('");
  await suggestion(page, 'table').click();
  await page.keyboard.type("') }}");
  await playground.shows('ORDERSorders');
});

test('Enter takes a suggestion only if it was picked or begun', async ({ page, playground }) => {
  const typeThenEnter = async (text, offered, ...keys) => {
    await page.keyboard.type(text);
    await expect(suggestion(page, offered).first()).toBeVisible();
    for (const key of [...keys, 'Enter']) await page.keyboard.press(key);
  };
  await playground.open({ template: 'x', params: '{"a": 1, "b": 2}' });
  await playground.write('');
  await typeThenEnter('{{ macros.ds_add(ds, ', 'conn');
  await typeThenEnter('1) }} {{ True', 'task_reschedule_count');
  await typeThenEnter('}} {{ ds_nod', 'ds_nodash');
  await typeThenEnter('}} {{ params.', 'A key', 'ArrowDown');
  await page.keyboard.type('}}');
  await playground.shows('2024-01-16 True 20240115 2');
});

test('a missing param, conf key or XCom is added with the caret in its value', async ({ page, playground }) => {
  await playground.open({ template: '{{ params.table }} {{ dag_run.conf.day }} {{ ti.xcom_pull("count") }}' });
  for (const [name, typed] of [
    ['Add param table', 'orders'],
    ['Add conf key day', 'Monday'],
    ['Add XCom of count', 'many'],
  ]) {
    await playground.button(name).click();
    await expect(page.locator('.sidebar textarea:focus, [data-section] textarea:focus')).toBeVisible();
    await page.keyboard.type(typed);
  }
  await playground.shows('orders Monday many');
});

test('a fix that chooses a timetable leaves a notice, also in Compare and after a reload', async ({
  page,
  playground,
}) => {
  const line = page.getByText('schedule=CronDataIntervalTimetable("0 0 * * *", timezone="UTC")');
  await playground.open({ template: '{{ next_ds }}' });
  await playground.button('Replace it, with that timetable').click();
  await playground.shows('2024-01-16');
  await expect(page.getByText('which is only chosen here')).toBeVisible();
  await expect(playground.button('Dismiss this kind of note')).toBeHidden();
  await page.reload();
  await expect(line).toBeVisible();
  await playground.choose('Compare');
  await expect(page.getByRole('list', { name: 'Why they differ' })).toContainText('which is only chosen here');
});

test('signature help follows the argument, and Ctrl+/ writes a Jinja comment', async ({ page, playground }) => {
  await playground.open({ template: 'x' });
  await playground.write('');
  await page.keyboard.type('{{ macros.ds_add(ds, ');
  await expect(page.locator('.parameter-hints-widget .parameter.active')).toHaveText('days');
  await page.keyboard.type('1) }}');
  await playground.shows('2024-01-16');
  await page.keyboard.press('ControlOrMeta+/');
  await playground.shows('');
  await expect(playground.template).toContainText(/\{#.\{\{.*\}\}.#\}/);
});

test('hover gives value, type and doc, as text; source and output light each other', async ({ page, playground }) => {
  const value = '``` <b>![a](b)</b>';
  await playground.open({
    template: '{{ logical_date }}\n\n\n\n\n\n\n\n{{ params.note }}',
    params: JSON.stringify({ note: value }),
  });
  await word(page, 'logical_date').hover();
  await expect(page.locator('.monaco-hover:not(.hidden)')).toContainText(
    /pendulum\.DateTime.*2024-01-15.00:00:00.*identifies.the.run/s,
  );
  await expect(playground.output.locator('.pointed')).toHaveText('2024-01-15 00:00:00+00:00');
  await playground.output.locator('mark').last().hover();
  await expect(playground.output.locator('.pointed')).toHaveText(value);
  const [lit, source] = [
    await playground.template.locator('.pointed').boundingBox(),
    await word(page, 'params.note').boundingBox(),
  ];
  expect(Math.abs(lit.y - source.y)).toBeLessThan(8);
  await word(page, 'params.note').hover();
  await expect(page.locator('.monaco-hover:not(.hidden)')).toContainText('<b>![a](b)</b>');
});

test('the context lists values, can be searched, and inserts a name; read mocks are marked', async ({
  page,
  playground,
}) => {
  await playground.open({ template: 'stage other=', variables: { stage: 'prod', other: 'x' } });
  await playground.template.click();
  await playground.button('Context').click();
  await playground.field('Search the context').fill('PROD');
  await page.getByRole('button', { name: /^var\.value\.stage 'prod'/ }).click();
  await playground.shows('stage other=prod');
  await expect(page.locator('[data-read=true]')).toHaveAttribute('aria-label', 'variable stage');
});

test('a fix takes one click and can be undone, and a note can be dismissed', async ({ page, playground }) => {
  const hints = page.getByRole('list', { name: 'Hints' });
  await playground.open({ template: '{{ ds }} {{ execution_date.day }} {{ tomorrow_ds }}', timezone: 'Asia/Tokyo' });
  await expect(hints.getByRole('listitem')).toContainText([
    'execution_date is gone',
    'tomorrow_ds is gone',
    'ds is the date in UTC',
  ]);
  await expect(page.locator('.squiggly-warning')).toHaveCount(2);
  await playground.button('Replace all 2').first().click();
  await playground.shows('2024-01-15 15 2024-01-16');
  await expect(hints.getByRole('listitem')).toHaveCount(1);
  await playground.button('Dismiss this kind of note').click();
  await expect(hints).toBeHidden();
  await playground.button('Undo').click();
  await expect(playground.output).toContainText('UndefinedError');
  await expect(hints.getByRole('listitem')).toHaveCount(2);
});

test('the timeline shows a clock change, and a click or an arrow key chooses a run', async ({ page, playground }) => {
  await playground.open({ template: '{{ ts }}', ...BERLIN });
  await page.getByTestId('timeline').getByText('23 h: clocks go forward').click();
  await playground.shows('2024-03-30T23:30:00+00:00');
  await expect(page.getByTestId('timeline')).toContainText('data interval, 23 h');
  await page.keyboard.press('ArrowRight');
  await playground.shows('2024-03-31T22:30:00+00:00');
  await page.keyboard.press('ArrowLeft');
  await playground.shows('2024-03-30T23:30:00+00:00');
});

test('a backfill of 10,000 runs marks changes and flags failures', async ({ page, playground }) => {
  await playground.open({ template: 'day {{ ds }} {{ 0 // (logical_date.day_of_year - 366) }}' });
  await playground.field('Backfill to').fill('18 May 2027');
  await playground.field('Backfill from').fill('2000-01-01');
  await expect(page.getByText('10,000 runs')).toBeVisible();
  await expect(page.getByText('7 failing')).toBeVisible();
  const rows = page.getByTestId('runs');
  await rows.evaluate((list) => list.parentElement.scrollTo(0, list.offsetHeight));
  await rows.locator('mark', { hasText: '2027-05-18' }).click();
  await playground.shows('day 2027-05-18 0');
  await playground.field('Backfill to').fill('19 May 2027');
  await expect(page.getByText('more than 10,000 runs')).toBeVisible();
});

test('a slow backfill shows progress, leaves typing free, and can be cancelled', async ({ page, playground }) => {
  const template = '{% for n in range(99999) %}{% endfor %}';
  await playground.open({ template, view: { backfillFrom: '2000-01-01', backfillTo: '2025-01-01' } });
  await expect(page.getByRole('progressbar')).toBeVisible();
  await playground.write(`${template}typed`);
  await playground.shows('typed');
  await expect(page.getByTestId('runs')).toContainText('typed');
  await playground.button('Cancel').click();
  await expect(page.getByText(/Stopped after [\d,]+ of 9,133 runs/)).toBeVisible();
});

test('Compare lines versions up by start or by logical date, and the link keeps the view', async ({
  page,
  playground,
  openAsStranger,
}) => {
  const outputs = (shown) => shown.getByRole('region', { name: 'Comparison' }).locator('pre');
  await playground.open({ template: 'day {{ ds }}', airflow: '2.10' });
  await playground.choose('Compare');
  await expect(outputs(page).locator('mark')).toHaveText(['2024-01-15', '2024-01-16']);
  await page.getByLabel('Also 1.10').check();
  await expect(outputs(page).locator('mark')).toHaveText(['2024-01-15', '2024-01-15', '2024-01-16']);
  await expect(page.getByRole('list', { name: 'Why they differ' })).toContainText('move forward by one interval');
  await playground.choose('Logical date');
  await expect(page.getByText('They give the same.')).toBeVisible();
  await playground.write('{{ next_ds }}');
  await expect(page.getByRole('list', { name: 'Why they differ' })).toContainText('On 3.1: next_ds is gone');
  const stranger = await openAsStranger(await playground.share());
  await expect(outputs(stranger.page)).toHaveText(['2024-01-16', '2024-01-16', /UndefinedError/]);
  await expect(stranger.page.getByRole('radio', { name: 'Logical date' })).toBeChecked();
});

test('a field can be said to be rendered by your own release, and the link keeps that', async ({
  page,
  playground,
  openAsStranger,
}) => {
  await playground.open({ template: '{{ ds }}', operator: 'SSHOperator', field: 'ssh_conn_id' });
  await expect(page.getByRole('list', { name: 'Hints' })).toContainText(/in version [\d.]+ of the ssh provider/);
  await playground.button('My version renders it').click();
  await playground.shows('2024-01-15');
  const stranger = await openAsStranger(await playground.share());
  await stranger.shows('2024-01-15');
  await stranger.page.getByLabel('Mine renders').uncheck();
  await stranger.shows('{{ ds }}');
});
