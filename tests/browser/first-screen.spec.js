import { expect, test } from './fixtures.js';

const widthOf = async (locator) => Math.round((await locator.boundingBox()).width);
const heightOf = async (locator) => Math.round((await locator.boundingBox()).height);
const pane = (page, name) => page.getByRole('region', { name, exact: true });
const splitter = (page, name) => page.getByRole('separator', { name });

test('the example is a command with no hints, whose runs are points', async ({ page, playground }) => {
  await playground.open();
  await expect(page.getByRole('heading', { level: 1 })).toHaveAccessibleName('Airflow Template Playground');
  await expect(playground.output).toContainText('--from 2024-01-08 \\ --until 2024-01-15');
  await expect(page.getByTestId('timeline').locator('.point')).toHaveCount(6);
  await expect(page.getByTestId('runs').getByRole('button')).toHaveCount(6);
  await expect(page.locator('main')).not.toContainText('empty');
  await expect(page.getByRole('list', { name: 'Hints' })).toBeHidden();
  await playground.choose('2.10');
  await expect(page.getByTestId('timeline')).toContainText('data interval');
  await expect(page.getByTestId('timeline').locator('.point')).toHaveCount(0);
});

test('Hive partitions show once a template asks for one', async ({ page, playground }) => {
  await playground.open();
  await page.getByText('Environment', { exact: true }).waitFor();
  await expect(page.getByText('Hive partitions')).toHaveCount(0);
  await playground.write("{{ macros.hive.max_partition('orders') }}");
  await expect(playground.output).toHaveText(
    'Not simulated here: the Hive table default.orders; add it under Hive partitions.',
  );
  await expect(page.locator('[data-section="Hive partitions"]')).toBeVisible();
});

test('Runs folds without a schedule, and blames the schedule for nothing else', async ({ page, playground }) => {
  await playground.open({ template: '{{ ds }}', schedule: null });
  await expect(pane(page, 'Runs')).toContainText('Other runs need a schedule that repeats.');
  expect(await heightOf(pane(page, 'Runs'))).toBeLessThan(50);
  await playground.field('Schedule').fill('@daily');
  await expect(page.getByTestId('timeline')).toBeVisible();

  await playground.open({ template: '{{ ds }}', python: '1 / 0' });
  await expect(pane(page, 'Runs')).toContainText('See the output for what to mend.');
});

test('a version that is not here is answered with the nearest', async ({ page, site }) => {
  for (const path of ['', 'embed/']) {
    await page.goto(`${site}${path}#template={{ ds }}&airflow=2.11`);
    await expect(page.getByRole('alert')).toContainText('There is no Airflow 2.11 here. The nearest is 2.10.');
  }
});

test('on a phone, the buttons that step through runs are just above the output', async ({ page, playground }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(playground.url);
  await playground.button('Next run').click();
  await expect(playground.output).toContainText('--until 2024-01-16');
  const [button, output] = await Promise.all([
    playground.button('Next run').boundingBox(),
    playground.output.boundingBox(),
  ]);
  expect(output.y - button.y).toBeGreaterThan(0);
  expect(output.y - button.y).toBeLessThan(160);
});

test.describe('the panes', () => {
  test('are resized by dragging, keep their sizes through a reload, and are reset by a double click', async ({
    page,
    playground,
  }) => {
    await playground.open();
    const before = await widthOf(pane(page, 'Source'));
    const { x, y } = await splitter(page, 'Width of the source').boundingBox();
    await page.mouse.move(x + 4, y + 200);
    await page.mouse.down();
    await page.mouse.move(x + 124, y + 200, { steps: 3 });
    await page.mouse.up();
    expect(await widthOf(pane(page, 'Source'))).toBe(before + 120);
    await expect.poll(playground.onDevice).toContain('source-width');
    await page.reload();
    expect(await widthOf(pane(page, 'Source'))).toBe(before + 120);
    await splitter(page, 'Width of the source').dblclick();
    expect(await widthOf(pane(page, 'Source'))).toBe(before);
  });

  test('are resized by the keyboard, and never to nothing', async ({ page, playground }) => {
    await playground.open();
    await page.getByTestId('timeline').waitFor();
    const before = await heightOf(pane(page, 'Runs'));
    const lower = splitter(page, 'Height of the lower panel');
    await lower.press('ArrowUp');
    expect(await heightOf(pane(page, 'Runs'))).toBe(before + 16);
    await lower.press('End');
    expect(await heightOf(pane(page, 'Output'))).toBe(220);
    await lower.press('Home');
    await expect(lower).toHaveAttribute('aria-valuenow', '5');
    await expect(playground.button('Context')).toBeInViewport({ ratio: 0.9 });
    await lower.press('Enter');
    expect(await heightOf(pane(page, 'Runs'))).toBe(before);

    for (const name of ['Width of the source', 'Width of the side panel']) await splitter(page, name).press('End');
    await page.setViewportSize({ width: 960, height: 700 });
    await expect(pane(page, 'Output')).toBeInViewport({ ratio: 1 });
    expect(await widthOf(pane(page, 'Output'))).toBe(320);
  });
});
