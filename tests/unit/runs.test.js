import { describe, expect, it } from 'vitest';
import { inspectTask } from '../../src/lib/airflow/render';
import { summarizeRun } from '../../src/lib/airflow/run/summary';
import { backfillDates, backfillRows, timeline } from '../../src/lib/assist/runs';
import { fromLink, render, toLink, toReproduction } from '../../src/lib/index';
import { whenLoaded } from '../../src/lib/python/on-demand';
import { completeScenario } from '../../src/lib/scenario/schema';
import { viewsOf } from '../conformance/walk.js';

const run = (task, fields, ...args) => whenLoaded(() => task(completeScenario(fields), { now: 0n, seed: 1 }, ...args));
const summary = (fields) => run(inspectTask, fields, summarizeRun);
const textOf = async (scenario) => (await render(scenario)).text;

const dagFile = (args, before = '', task = '') => `from datetime import datetime, timedelta
from airflow import DAG
from airflow.operators.bash import BashOperator
from airflow.timetables.base import DagRunInfo, Timetable
from airflow.timetables.trigger import CronTriggerTimetable
${before}
with DAG("d", ${args}):
    BashOperator(task_id="t", ${task}bash_command="{{ ts }}")
`;

describe('a run id as the date', () => {
  const template = '{{ run_id }} {{ ts | default("no date") }} {{ dag_run.start_date | ts }}';
  const T = '2025-11-20T09:14:03+00:00';
  const DAY = '2025-11-20T00:00:00+00:00';
  const NEXT_DAY = '2025-11-21T00:00:00+00:00';

  it.each([
    [`manual__${T}`, {}, `${T} ${T}`],
    [`manual__${T}`, { airflow: '2.10' }, `${T} ${T}`],
    [`manual__${T}_Ab3dEf7h`, {}, `no date ${T}`],
    [`asset_triggered__${T}_Ab3dEf7h`, {}, `no date ${T}`],
    [`dataset_triggered__${T}`, { airflow: '2.10' }, `${T} ${T}`],
    [`scheduled__${DAY}`, { timetable: 'interval' }, `${DAY} ${NEXT_DAY}`],
    [`backfill__${DAY}`, { airflow: '2.10' }, `${DAY} ${NEXT_DAY}`],
    [`backfill__${NEXT_DAY}`, { timetable: 'interval' }, `${DAY} ${NEXT_DAY}`],
  ])('%s gives the run of that id with %j', async (logicalDate, fields, dates) => {
    expect(await textOf({ template, logicalDate, ...fields })).toBe(`${logicalDate} ${dates}`);
  });

  it.each([` 'manual__${T}' `, `MANUAL__${T}`, encodeURIComponent(`manual__${T}`)])('reads %s', async (logicalDate) => {
    expect(await textOf({ template: '{{ run_id }}', logicalDate })).toBe(`manual__${T}`);
  });

  it("reads 1.10's backfill id", async () => {
    expect(await textOf({ airflow: '1.10', template: '{{ run_id }}', logicalDate: `backfill_${DAY}` })).toBe(
      `backfill_${DAY}`,
    );
  });
});

describe("a task log's lines as the date", () => {
  const template = '{{ dag.dag_id }}.{{ task.task_id }} {{ ts | default("no date") }} {{ run_id }} {{ ti.try_number }}';
  const line = (values) =>
    Object.entries({ DAG_OWNER: 'data team', DAG_ID: 'sales', TASK_ID: 'load', ...values })
      .map(([name, value]) => `AIRFLOW_CTX_${name}='${value}'`)
      .join(' ');
  const DATE = '2024-03-01T00:00:00+00:00';

  it.each([
    ['2.10', { EXECUTION_DATE: DATE }, `scheduled__${DATE}`, DATE],
    ['2.10', { EXECUTION_DATE: DATE }, 'fix_orders', DATE],
    ['2.10', { EXECUTION_DATE: DATE }, 'manual__2024-05-05T10:00:00+00:00', DATE],
    ['3.1', { LOGICAL_DATE: DATE }, 'manual__2024-05-05T10:00:00.120000+00:00', DATE],
    ['3.1', {}, 'manual__2024-05-05T10:00:00+00:00', 'no date'],
    ['3.1', {}, 'asset_triggered__2024-05-05T10:00:00+00:00_Ab3dEf7h', 'no date'],
  ])('on %s with %j and %s', async (airflow, dates, id, date) => {
    const logicalDate = `[2024-05-05, 10:00:01 UTC] INFO - Exporting env vars: ${line({ ...dates, TRY_NUMBER: 3, DAG_RUN_ID: id })}`;
    expect(await textOf({ airflow, template, logicalDate })).toBe(`sales.load ${date} ${id} 3`);
  });

  it.each(['\n', '\r\n', ' ', ''])("reads 1.10's lines, joined by %j", async (separator) => {
    const lines = ['DAG_ID=sales', 'TASK_ID=load', `EXECUTION_DATE=${DATE}`, `DAG_RUN_ID=backfill_${DATE}`];
    const logicalDate = lines.map((text) => `AIRFLOW_CTX_${text}`).join(separator);
    expect(await textOf({ airflow: '1.10', template, logicalDate })).toBe(`sales.load ${DATE} backfill_${DATE} 1`);
  });
});

describe('runs that Airflow does not make', () => {
  const LOOKING_BACK = dagFile(
    'schedule=CronTriggerTimetable("0 6 * * *", timezone="UTC", interval=timedelta(days=1)), start_date=datetime(2024, 1, 10), end_date=datetime(2024, 1, 13), catchup=True',
  );

  // The live scheduler ran this task on the runs of 10 and 11 January.
  it('one that is dated before end_date and would start after it', async () => {
    const scenario = { dagFile: LOOKING_BACK, logicalDate: '2024-01-12T06:00:00Z' };
    expect((await render(scenario)).unsupported).toMatch(/end_date.*2024-01-11T06:00/);
    expect(await summary(scenario)).toMatchObject({ type: null, previousRun: '2024-01-11T06:00:00Z', nextRun: null });
    expect(await run(backfillDates, scenario, '2023-01-01', '2025-01-01')).toEqual([
      '2024-01-10T06:00:00Z',
      '2024-01-11T06:00:00Z',
    ]);
  });

  it('one before the task starts', async () => {
    const file = dagFile('schedule="@daily", start_date=datetime(2024, 1, 1)', '', 'start_date=datetime(2024, 2, 1), ');
    expect(await summary({ dagFile: file })).toMatchObject({ logicalDate: '2024-02-01T00:00:00Z', previousRun: null });
    expect(await summary({ dagFile: file, runType: 'manual' })).toMatchObject({ lacksTask: true });
  });

  it('one by assets, where there are none', async () => {
    expect((await render({ dagFile: LOOKING_BACK, runType: 'asset' })).unsupported).toContain('none schedules');
    expect((await render({ airflow: '1.10', template: '', runType: 'asset' })).unsupported).toContain('does not have');
  });

  it("one on which the user's timetable fails", async () => {
    const broken = 'class Broken(Timetable):\n    def next_dagrun_info(self, **kwargs):\n        return 1 / 0';
    const { unsupported } = await render({
      dagFile: dagFile('schedule=Broken(), start_date=datetime(2024, 1, 1)', broken),
    });
    expect(unsupported).toContain('Broken.next_dagrun_info raises ZeroDivisionError');
  });
});

describe('the views of a schedule', () => {
  // From Airflow's own walk. Its long step across the clock change passes over the first hour of 1 April.
  it('agree after a step that misses some points of the cron', async () => {
    const dates = ['2024-03-01T22:40:00Z', '2024-03-31T23:00:00Z', '2024-03-31T23:20:00Z'];
    const views = await viewsOf({ schedule: '*/20 * 1 * *', timezone: 'Europe/Berlin' }, dates);
    expect(views).toEqual({ backfill: dates, forwards: dates, backwards: dates });
  });

  it('reach a date far from the start within the budget', async () => {
    const file = dagFile('schedule=timedelta(seconds=7), start_date=datetime(1970, 1, 1), catchup=True');
    const { logicalDate } = await summary({ dagFile: file, logicalDate: '8000-01-01T00:00:01Z' });
    expect(Date.parse(logicalDate) % 7000).toBe(0);
    expect(Date.parse(logicalDate) - Date.parse('8000-01-01T00:00:01Z')).toBeLessThan(7000);
  });

  it.each([true, false])("step through the user's timetable, with catchup %s", async (catchup) => {
    const mondays = `class Mondays(Timetable):
    def next_dagrun_info(self, *, last_automated_data_interval, restriction):
        last = last_automated_data_interval
        start = last.end if last else restriction.earliest.subtract(microseconds=1).start_of("week").add(weeks=1)
        return DagRunInfo.interval(start, start.add(weeks=1))`;
    const args = `schedule=Mondays(), start_date=datetime(2001, 1, 1), catchup=${catchup ? 'True' : 'False'}`;
    const scenario = { dagFile: dagFile(args, mondays) };
    expect(await summary(scenario)).toMatchObject({
      previousRun: '2024-01-08T00:00:00Z',
      nextRun: '2024-01-22T00:00:00Z',
    });
    expect(await run(timeline, scenario)).toMatchObject({ logicalDateAt: 2, startsAt: 3, interval: [2, 3] });
  });

  it("list a backfill from its own start, and the scheduler's runs from the DAG's", async () => {
    const scenario = { dagFile: dagFile('schedule=timedelta(days=7), start_date=datetime(2024, 1, 3), catchup=True') };
    const list = (runType) => run(backfillDates, { ...scenario, runType }, '2024-01-01', '2024-01-09');
    expect(await list('scheduled')).toEqual(['2024-01-03T00:00:00Z']);
    expect(await list('backfill')).toEqual(['2024-01-01T00:00:00Z', '2024-01-08T00:00:00Z']);
  });

  it.each(['scheduled', 'backfill'])("take each %s run's previous success from the row before", async (runType) => {
    const template = '{{ prev_data_interval_start_success }}';
    const scenario = { template, runType, timetable: 'interval', view: { backfillChained: true } };
    const dates = ['2024-01-01T00:00:00Z', '2024-01-02T00:00:00Z', '2024-01-03T00:00:00Z'];
    const rows = await run(backfillRows, scenario, dates, dates[1]);
    const texts = rows.map(({ parts }) => parts.map(({ text }) => text).join(''));
    expect(texts).toEqual(['None', '2024-01-01 00:00:00+00:00', '2024-01-02 00:00:00+00:00']);
  });
});

describe('the fields of a run', () => {
  const FIELDS = { runType: 'manual', triggeredAt: '2024-02-01 09:00', runId: 'fix_orders', tryNumber: 2 };

  it('travel in links', async () => {
    expect(await fromLink(await toLink({ template: '', ...FIELDS }, 'https://example.com/'))).toMatchObject(FIELDS);
    const plain =
      'https://example.com/#template=x&runType=manual&triggeredAt=2024-02-01%2009:00&runId=fix_orders&tryNumber=2';
    expect(await fromLink(plain)).toMatchObject(FIELDS);
  });

  it('travel in downloads', async () => {
    const { commands } = await toReproduction({ template: '{{ run_id }}', ...FIELDS });
    expect(commands).toMatch(/TRY_NUMBER = .*, 2\n[^]*'fix_orders'[^]*started=parse\('2024-02-01T09:00:00\+00:00'\)/);
    expect((await toReproduction({ template: '', runType: 'asset' })).dagFile).toContain('schedule=[Asset(');
  });

  it.each([{ tryNumber: 0 }, { tryNumber: 1.5 }, { triggeredAt: 'soon' }, { runId: ' ' }])(
    'refuse %j',
    async (fields) => {
      await expect(render({ template: '', ...fields })).rejects.toMatchObject({ field: Object.keys(fields)[0] });
    },
  );
});
