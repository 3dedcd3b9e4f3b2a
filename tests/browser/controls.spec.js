import { render } from '../../dist/index.js';
import { expect, test } from './fixtures.js';

/**
 * Makes each change on the page, and expects what the library gives with the same change. The recorded cases hold the
 * library to Airflow. A stranger who opens the link at the end sees the same.
 */
async function walk({ playground, openAsStranger }, start, steps) {
  let scenario = start;
  let previous = await render(scenario);
  await playground.open(scenario);
  for (const [changes, act] of steps) {
    await test.step(JSON.stringify(changes), async () => {
      const outcome = await render((scenario = { ...scenario, ...changes }));
      expect(outcome.text).toBeDefined();
      expect(outcome.text).not.toBe(previous.text);
      await act();
      await playground.shows((previous = outcome).text);
    });
  }
  await (await openAsStranger(await playground.share())).shows(previous.text);
}

test('the run controls', async ({ page, playground, openAsStranger }) => {
  const { field, button, choose } = playground;
  const template =
    '{{ run_id }} {{ ts|default("no date") }} {{ data_interval_end|default("") }} {{ next_ds is defined }}';
  await walk({ playground, openAsStranger }, { template, seed: 1 }, [
    [{ airflow: '1.10' }, () => choose('1.10')],
    [{ airflow: '2.10' }, () => choose('2.10')],
    [{ logicalDate: '2024-03-29T00:00:00Z' }, () => field('Logical date').fill('29 March 2024')],
    [{ logicalDate: '2024-03-30T00:00:00Z' }, () => button('Next run').click()],
    [{ schedule: '@hourly' }, () => field('Presets').selectOption('@hourly')],
    [{ logicalDate: '2024-03-29T23:00:00Z' }, () => button('Previous run').click()],
    [{ schedule: { hours: 6 } }, () => field('Schedule').fill('timedelta(hours=6)')],
    [
      { schedule: '30 2 * * *' },
      async () => {
        await field('Schedule').fill('30 2 * * *');
        await expect(page.getByText('Every day at 02:30')).toBeVisible();
        await expect(page.getByText('Not on the schedule. Showing the next run, 2024-03-30 02:30 UTC')).toBeVisible();
      },
    ],
    [{ timezone: 'Europe/Berlin' }, () => field('Time zone').fill('europe/berlin')],
    [{ logicalDate: '2024-10-26T12:00:00Z' }, () => field('Pick a date, in UTC').fill('2024-10-26T12:00')],
    [{ runType: 'manual' }, () => choose('Manual trigger')],
    [{ runType: 'scheduled' }, () => choose('Scheduler')],
    [
      { schedule: null },
      async () => {
        await field('Presets').selectOption('None');
        await expect(page.getByRole('radio', { name: 'Manual trigger' })).toBeChecked();
      },
    ],
    [{ airflow: '3.1' }, () => choose('3.1')],
    [{ logicalDate: null, runType: 'manual' }, () => field('Triggered without a date').check()],
  ]);
});

test('a run is scheduled again once there is a schedule again', async ({ playground }) => {
  await playground.open({ template: '{{ run_id }}' });
  await playground.field('Presets').selectOption('None');
  await playground.shows('manual__2024-01-15T00:00:00+00:00');
  await playground.field('Presets').selectOption('@daily');
  await playground.shows('scheduled__2024-01-15T00:00:00+00:00');
});

test('a name that is refused or emptied goes back to what it was', async ({ page, playground }) => {
  const variables = { warehouse: 'a', stage: 'b' };
  await playground.open({ template: '{{ var.value.warehouse }} {{ var.value.stage }}', variables });
  const name = page.locator('[data-section=Variables] [role=group]').nth(1).locator('input');
  await name.selectText();
  await name.pressSequentially('warehouse');
  await expect(page.getByText('Another one already has this name, so this one stays stage.')).toBeVisible();
  await name.blur();
  await expect(name).toHaveValue('stage');
  await name.press('End');
  for (let count = 0; count < 'stage'.length; count++) await name.press('Backspace');
  await name.blur();
  await expect(name).toHaveValue('stage');
  await playground.shows('a b');
  await name.selectText();
  await name.pressSequentially('warehouse_2');
  await name.blur();
  await expect(name).toHaveValue('warehouse_2');
});

test('the folded controls', async ({ page, playground, openAsStranger }) => {
  const { field } = playground;
  const start = {
    airflow: '2.10',
    template: `{{ prev_start_date_success }} {{ data_interval_end }} {{ macros.datetime.now() }} {{ macros.random() }}
{% if true %}
{{ task_instance_key_str }} {{ params.a }} {{ conf.get('webserver', 'base_url') }} {{ ti.hostname }}{% endif %} [[ 1 ]]`,
    params: '{"a": 1}',
    conf: '{"a": 2}',
    clock: '2024-06-01',
    seed: 1,
    hostname: 'a',
  };
  const overrides = { 'core.dag_run_conf_overrides_params': 'False' };
  const within = (title, act) => async () => act(await playground.section(title));
  await walk({ playground, openAsStranger }, start, [
    [{ previousSuccess: '2024-01-10' }, within('More', () => field('Previous success').fill('10 Jan 2024'))],
    [{ timetable: 'trigger' }, () => page.getByLabel('Timetable').selectOption('trigger')],
    [{ clock: '2025-02-03T04:05:00Z' }, () => field('Clock').fill('2025-02-03 04:05')],
    [{ seed: 7 }, () => field('Random seed').fill('7')],
    [{ dagId: 'sales' }, () => field('DAG id').fill('sales')],
    [{ taskId: 'load' }, () => field('Task id').fill('load')],
    [{ jinjaOptions: { trim_blocks: true } }, within('Jinja options', () => field('trim_blocks').check())],
    [{ settings: overrides }, within('Airflow settings', () => field('dag_run_conf_overrides_params').uncheck())],
    [{ hostname: 'worker-1' }, () => field('Host name').fill('worker-1')],
    [
      { settings: { ...overrides, 'webserver.base_url': 'https://airflow.example.com' } },
      async () => {
        await playground.button('+ Add setting').click();
        await page
          .getByRole('group', { name: 'setting webserver.base_url' })
          .getByLabel('Value')
          .fill('https://airflow.example.com');
      },
    ],
  ]);
});

test('the mock editors', async ({ page, playground, openAsStranger }) => {
  const template = `{{ params }} {{ dag_run.conf }} {{ var.value.get('stage', 0) }} {{ ti.xcom_pull('extract') }}
{{ conn.get('db', {'host': 0}).host }} {{ macros.hive.max_partition('shop.orders') }}`;
  const edit = (title, addition, fields) => async () => {
    const section = await playground.section(title);
    if (addition) await playground.button(addition).click();
    for (const [label, text] of Object.entries(fields)) await section.getByLabel(label, { exact: true }).fill(text);
  };
  await walk({ playground, openAsStranger }, { template, partitions: { 'shop.orders': 'ds=2024-01-01' } }, [
    [{ params: '{"a": [null, true]}' }, edit('Params', null, { Params: "{'a': (None, True)}" })],
    [{ conf: '{"b": 1.0}' }, edit('Run conf', null, { 'Run conf': '{"b": 1.0}' })],
    [{ variables: { stage: 'prod' } }, edit('Variables', '+ Add variable', { Name: 'stage', Value: 'prod' })],
    [{ xcoms: [{ taskId: 'extract', value: '[1]' }] }, edit('XComs', '+ Add XCom', { Value: '[1]' })],
    [
      { connections: { db: { host: 'pg' } } },
      edit('Connections', '+ Add connection', { 'Connection id': 'db', Host: 'pg' }),
    ],
    [
      { partitions: { 'shop.orders': [{ ds: '2024-01-09' }] } },
      edit('Hive partitions', null, { 'Partitions, one a line': 'ds=2024-01-09\nds=2024-01-02' }),
    ],
    [{ variables: {} }, () => playground.button('Remove variable stage').click()],
    [{ variables: { stage: 'prod' } }, () => page.getByRole('button', { name: 'Undo' }).click()],
  ]);
});

test('a missing variable or connection is added from its error, and secrets can be masked', async ({
  page,
  playground,
}) => {
  await playground.open({ template: '{{ var.value.api_key }} {{ conn.db.host }}' });
  await playground.button('Add variable api_key').click();
  await page.keyboard.type('sesame');
  await playground.button('Add connection db').click();
  await playground.field('Host').fill('pg');
  await playground.shows('sesame pg');
  await playground.button('Mask secrets').click();
  await playground.shows('*** pg');
});

test('a bad field is flagged where it is, keeps its text, and makes the output stale', async ({ page, playground }) => {
  await playground.open({ template: '{{ ds }}', params: '{"a": 1}' });
  for (const [label, bad, cause] of [
    ['Logical date', '03/04/2024', /could be 3 April or 4 March/],
    ['Schedule', '61 * * * *', /61/],
    ['Time zone', 'Berlin', /Did you mean Europe\/Berlin/],
    ['Params', '{"a": ', /Not JSON/],
  ]) {
    const field = playground.field(label);
    const good = await field.inputValue();
    await field.fill(bad);
    await field.blur();
    await expect(field).toHaveAccessibleDescription(cause);
    await expect(field).toHaveValue(bad);
    await expect(page.getByText('Stale output.')).toBeVisible();
    await playground.shows('2024-01-15');
    await field.fill(good);
    await expect(page.getByText('Stale output.')).toBeHidden();
  }
});

test('a section keeps its width in a font so wide that its status wraps', async ({ page, playground }) => {
  await playground.open({ template: '{{ ds }}', seed: 1 });
  await page.addStyleTag({ content: 'summary { letter-spacing: 1.2em }' });
  const section = await playground.section('More');
  const [whole, field] = [await section.boundingBox(), await playground.field('Clock').boundingBox()];
  expect(field.width).toBe(whole.width);
});
