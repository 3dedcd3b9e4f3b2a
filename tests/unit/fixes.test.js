import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { diagnose, render } from '../../src/lib/index';
import { dagOf, HINTS, meantOn } from './hint-cases.js';

/** The day that a fix is made on, and then a leap day, a clock change, a Saturday and the ends of a year. */
const DAYS = ['2024-01-15', '2024-02-29', '2024-03-31', '2024-10-26', '2024-12-31', '2025-01-01'];

const on = (day, scenario) => ({ ...scenario, [scenario.logicalDate === null ? 'triggeredAt' : 'logicalDate']: day });
const textOf = async (scenario) => (await render(scenario)).text;
const fixOf = async (scenario) => (await diagnose(scenario))[0].fixed;

it.each(HINTS)('%s: %j is mended for every run', async (name, template, meant, fields) => {
  const hints = await diagnose({ template, ...fields });
  expect([...new Set(hints.map(({ level, kind }) => `${level} ${kind}`))]).toEqual([name]);
  const { fixed, kind } = hints[0];
  expect((await diagnose(fixed)).filter((hint) => hint.kind === kind)).toEqual([]);
  // A month after the 31st is pendulum's own affair.
  for (const day of meant.includes('<+1m') ? DAYS.filter((one) => !one.endsWith('31')) : DAYS)
    expect(await render(on(day, fixed)), day).toMatchObject({ text: meantOn(day, meant) });
});

it('the cases above have every kind of hint that has a fix', () => {
  const table = readFileSync('docs/explanations.md', 'utf8').split('| `kind`')[1].split('\n\n')[0];
  const kinds = table.split('\n').flatMap((row) => row.split('|')[1]?.match(/(?<=`)[a-z-]+(?=`)/g) ?? []);
  const withoutFix = [
    'not-a-template-field',
    'braces-in-object',
    'not-rendered',
    'mapped-range',
    'notifier-not-called',
    'template-name-in-python',
    'long-field',
    'dag-setting',
  ];
  expect(new Set([...HINTS.map(([name]) => name.split(' ')[1]), ...withoutFix])).toEqual(new Set(kinds));
});

it('a fallback for a run without a date leaves the dates of other runs as they were', async () => {
  const scenario = { template: '{{ ds }} {{ dag_run.logical_date | ds }}', timetable: 'interval' };
  const fixed = await fixOf({ ...scenario, logicalDate: null });
  expect(await textOf({ ...fixed, logicalDate: '2024-03-01' })).toBe('2024-03-01 2024-03-01');
});

it("the local date is that of the timetable's zone, where the DAG has another", async () => {
  const dagFile = dagOf('schedule=CronTriggerTimetable("@daily", timezone="Asia/Tokyo")', '{{ ds }}');
  expect(await textOf(await fixOf({ dagFile }))).toBe('2024-01-16');
});

describe('the previous and the next run', () => {
  const WEEKS = Array.from({ length: 53 }, (_, week) => new Date(Date.UTC(2024, 0, 15 + 7 * week)).toISOString());
  const CLOCK_CHANGES = ['2024-03-30T22:00Z', '2024-03-31T01:00Z', '2024-10-26T22:00Z', '2024-10-27T01:00Z'];

  async function expectSameAllYear(old, fixed) {
    for (const logicalDate of [...DAYS, ...WEEKS, ...CLOCK_CHANGES]) {
      const { text } = await render({ ...old, airflow: '2.10', logicalDate });
      expect(await render({ ...fixed, logicalDate }), logicalDate).toEqual({ type: 'str', text });
    }
  }

  it.each([
    ['prev_ds', '@daily', 'UTC', 'logical_date.subtract(days=1) | ds'],
    ['prev_ds', '0 6 * * *', 'Europe/Berlin', 'logical_date.subtract(days=1) | ds'],
    ['prev_ds', '30 1 * * *', 'Europe/Berlin', 'in_timezone'],
    ['prev_execution_date', '0 6 * * *', 'Europe/Berlin', 'in_timezone'],
    ['prev_ds_nodash', '@monthly', 'UTC', 'months=1'],
    ['prev_ds', '@monthly', 'Asia/Tokyo', 'in_timezone'],
    ['prev_ds', '@quarterly', 'UTC', 'months=3'],
    ['prev_ds', '@weekly', 'UTC', 'days=7'],
    ['prev_execution_date', '*/5 * * * *', 'UTC', 'minutes=5'],
    ['prev_execution_date', { hours: 36 }, 'UTC', 'hours=36'],
    ['prev_ds', null, 'UTC', 'logical_date | ds'],
    ['next_ds', '0 0 * * 1-5', 'Europe/Berlin', 'data_interval_end | ds'],
  ])('%s on %j in %s is replaced', async (name, schedule, timezone, code) => {
    const old = { template: `{{ ${name} }}`, schedule, timezone };
    const fixed = await fixOf(old);
    expect(fixed.template).toContain(code);
    await expectSameAllYear(old, fixed);
  });

  it.each([
    ['0 0 * * 1-5', 'UTC'],
    ['0 0 */2 * *', 'UTC'],
    ['0 0 L * *', 'UTC'],
    ['0 9,17 * * *', 'UTC'],
    ['* * * * 1-6', 'UTC'],
    ['*/10 * * 1-11 *', 'UTC'],
    ['0 */6 * * *', 'Europe/Berlin'],
    ['@once', 'UTC'],
  ])('prev_ds on %s in %s is only explained', async (schedule, timezone) => {
    for (const airflow of ['2.10', '3.1']) {
      const [{ message, fixed }] = await diagnose({ template: '{{ prev_ds }}', schedule, timezone, airflow });
      expect([message, fixed]).toEqual([expect.stringMatching(/no one step|no expression/), undefined]);
    }
  });

  const RANGE = '{{ execution_date | ds }} {{ next_ds }}';
  const DECORATED = `import pendulum
from airflow.decorators import dag
from airflow.operators.bash import BashOperator

@dag(
    schedule="0 6 * * *",  # each morning
    start_date=pendulum.datetime(2023, 1, 1, tz="America/New_York"),
)
def d():
    BashOperator(task_id="t", bash_command="${RANGE}")

d()
`;

  it.each([
    ['a cron', dagOf('schedule="30 0 * * 1-5"', RANGE, { zone: 'Europe/Berlin' })],
    ['a constant', dagOf('schedule=WHEN', RANGE, { before: 'WHEN = "@daily"' })],
    ['a timedelta', dagOf('schedule=timedelta(days=2), catchup=True', RANGE)],
    ['@dag, with CRLF', DECORATED.replaceAll('\n', '\r\n')],
  ])('in a DAG file with %s, the timetable is written into the file', async (_, dagFile) => {
    const fixed = await fixOf({ dagFile });
    expect(fixed).toEqual({ dagFile: expect.stringContaining('DataIntervalTimetable(') });
    expect((await diagnose(fixed)).filter(({ kind }) => kind !== 'local-date')).toEqual([]);
    await expectSameAllYear({ dagFile }, fixed);
  });

  it('next_ds has no fix where the timetable cannot be written', async () => {
    const dagFile = dagOf('schedule=None if TESTING else "@daily"', '{{ next_ds }}', { before: 'TESTING = False' });
    const [{ message, fixed }] = await diagnose({ dagFile });
    expect([message, fixed]).toEqual([expect.stringContaining('CronDataIntervalTimetable("0 0 * * *"'), undefined]);
  });

  it('a trigger timetable that the file chose is kept for next_ds, and swapped only for the interval', async () => {
    const schedule = 'schedule=CronTriggerTimetable("@daily", timezone="UTC")';
    const dagFile = dagOf(schedule, '{{ next_ds }}');
    await expectSameAllYear({ dagFile }, await fixOf({ dagFile }));
    expect(await textOf(await fixOf({ dagFile: dagOf(schedule, '{{ data_interval_end | ds }}') }))).toBe('2024-01-16');
  });

  it('a lone template keeps a notice of the line that its DAG needs, and that line works', async () => {
    const fixed = await fixOf({ template: '{{ next_ds }}', schedule: '0 6 * * *', timezone: 'Asia/Tokyo' });
    const [notice] = (await diagnose(fixed)).filter(({ kind }) => kind === 'dag-setting');
    const [line, module] = notice.message.match(/(?<=`)(schedule=|airflow\.)[^`]+/g);
    const dagFile = dagOf(line, fixed.template, { before: `from ${module} import CronDataIntervalTimetable` });
    expect(await textOf({ dagFile })).toBe(await textOf(fixed));
    const settings = { 'scheduler.create_cron_data_intervals': 'True' };
    expect((await diagnose({ ...fixed, settings })).map(({ kind }) => kind)).not.toContain('dag-setting');
  });
});

describe('a fix in a DAG file', () => {
  it.each([
    ['airflow', '"@daily"'],
    ['airflow', 'timedelta(days=1)'],
    ['airflow.sdk', '"@daily"'],
  ])("keeps Airflow 2's intervals for a DAG from %s with schedule_interval=%s", async (module, schedule) => {
    const text = `from datetime import datetime, timedelta
from ${module} import DAG
from airflow.operators.bash import BashOperator
with DAG("d", start_date=datetime(2023, 1, 1), schedule_interval=${schedule}):
    BashOperator(task_id="t", bash_command="{{ data_interval_start | ds }} {{ data_interval_end | ds }}")
`;
    const [{ fixed }] = await diagnose({ files: { 'dags/d.py': text }, dagPath: 'dags/d.py' });
    expect((await render(fixed)).text).toBe('2024-01-15 2024-01-16');
  });

  const SHOUT = 'def shout(text):\n    return text + "!"\n';
  const inFolder = (dagFile, files) => ({ dagPath: 'dags/team/d.py', files: { 'dags/team/d.py': dagFile, ...files } });

  it.each([
    ['passes a macro of macros.py', { dagFile: dagOf('schedule="@daily"', '{{ shout(ds) }}'), python: SHOUT }, '<ds>!'],
    [
      'passes a filter of its own',
      { dagFile: dagOf('schedule="@daily", user_defined_filters={"a": len}', '{{ ds | shout }}', { before: SHOUT }) },
      '<ds>!',
    ],
    ['searches another folder', inFolder(dagOf('schedule="@daily"', 'go.sh'), { 'include/go.sh': '{{ ds }}' }), '<ds>'],
    [
      'names a file from its own folder',
      inFolder(dagOf('schedule="@daily"', 'go.sh'), { 'dags/team/bin/go.sh': '{{ ds }}' }),
      '<ds>',
    ],
  ])('%s', async (_, scenario, meant) => {
    const fixed = await fixOf(scenario);
    for (const day of DAYS) expect(await render(on(day, fixed))).toEqual({ type: 'str', text: meantOn(day, meant) });
  });
});
