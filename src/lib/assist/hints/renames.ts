import { BEFORE_2, isIn } from '../../airflow/versions/releases';
import type { Simulation } from '../../airflow/task/simulation';
import { DAY, SECOND } from '../../python/time/calendar';

/** What to write in place of a name that a version lacks. */
export interface Rename {
  /** Absent where nothing takes its place. */
  expression?: string;
  /** When the two differ, or what to do instead. */
  remark?: string;
  /** Whether it gives the old value only under an interval timetable. */
  needsIntervals?: boolean;
}

/** The step back to the previous run, as arguments of pendulum's `subtract`. */
function previousRun({ plan: { run, timetable } }: Simulation): string {
  const { recurrence } = timetable;
  const date = recurrence?.align(run.logicalDate ?? run.startsAt, -1) ?? 0n;
  const gap = recurrence ? date - recurrence.step(date, -1) : DAY;
  const isOnCalendar = typeof recurrence?.value === 'string' && gap >= 28n * DAY && gap % DAY === 0n;
  const amount = isOnCalendar
    ? `months=${Math.round(Number(gap / DAY) / 30.4)}`
    : gap % DAY === 0n
      ? `days=${gap / DAY}`
      : gap % (3600n * SECOND) === 0n
        ? `hours=${gap / (3600n * SECOND)}`
        : `seconds=${gap / SECOND}`;
  return `logical_date.subtract(${amount})`;
}

function dateFamily(prefix: string, date: string, details: Omit<Rename, 'expression'>): [string, Rename][] {
  const expressions = { execution_date: date, ds: `${date} | ds`, ds_nodash: `${date} | ds_nodash` };
  return Object.entries(expressions).map(([name, expression]) => [prefix + name, { expression, ...details }]);
}

/** By name, or by `dag_run.name` for an attribute. */
export function renamesIn(simulation: Simulation): Map<string, Rename> {
  const onManualRuns = 'On a manual run the old name gave the logical date itself.';
  if (isIn(BEFORE_2, simulation.profile.version)) {
    const remark = 'On a manual run the two differ.';
    return new Map(
      Object.entries({
        logical_date: { expression: 'execution_date' },
        data_interval_start: { expression: 'execution_date', remark },
        data_interval_end: { expression: 'next_execution_date', remark },
        prev_data_interval_start_success: { expression: 'prev_execution_date_success', remark },
        conn: { remark: 'Read the connection in Python, or keep the value in a variable.' },
        'dag_run.logical_date': { expression: 'dag_run.execution_date' },
        'dag_run.data_interval_start': { expression: 'execution_date', remark },
        'dag_run.data_interval_end': { expression: 'next_execution_date', remark },
        'ti.run_id': { expression: 'run_id' },
        'dag.schedule': { expression: 'dag.schedule_interval' },
      }),
    );
  }
  return new Map([
    ...dateFamily('next_', 'data_interval_end', { remark: onManualRuns, needsIntervals: true }),
    ...dateFamily('prev_', previousRun(simulation), {
      remark: `It holds while runs are evenly spaced. ${onManualRuns}`,
    }),
    ...Object.entries({
      execution_date: { expression: 'logical_date' },
      yesterday_ds: { expression: 'macros.ds_add(ds, -1)' },
      tomorrow_ds: { expression: 'macros.ds_add(ds, 1)' },
      yesterday_ds_nodash: { expression: 'logical_date.subtract(days=1) | ds_nodash' },
      tomorrow_ds_nodash: { expression: 'logical_date.add(days=1) | ds_nodash' },
      prev_execution_date_success: {
        expression: 'prev_data_interval_start_success',
        remark: 'They differ if that run was manual.',
      },
      end_date: { expression: 'ds' },
      END_DATE: { expression: 'ds' },
      latest_date: { expression: 'ds' },
      tables: { expression: "params.get('tables')" },
      conf: {
        remark:
          "It held Airflow's settings; keep what you need of them in a variable. The run's own is `dag_run.conf`.",
      },
      triggering_dataset_events: { expression: 'triggering_asset_events', remark: 'Its keys are assets, not URIs.' },
      triggering_asset_events: { expression: 'triggering_dataset_events', remark: 'Its keys are URIs, not assets.' },
      'dag_run.execution_date': { expression: 'dag_run.logical_date' },
      'dag_run.external_trigger': { expression: "dag_run.run_type == 'manual'" },
      'dag_run.run_after': { expression: 'dag_run.data_interval_end', remark: 'On a manual run the two differ.' },
      'ti.execution_date': { expression: 'dag_run.logical_date' },
      'dag.schedule_interval': { expression: 'dag.schedule' },
      'dag.following_schedule': {
        remark: "`data_interval_end` is the next run's logical date under an interval timetable.",
      },
    }),
  ]);
}

/** The `strftime` codes behind Airflow's date filters. */
export const DATE_FILTERS = new Map(
  Object.entries({
    ds: '%Y-%m-%d',
    ds_nodash: '%Y%m%d',
    ts: '',
    ts_nodash: '%Y%m%dT%H%M%S',
    ts_nodash_with_tz: '%Y%m%dT%H%M%S%z',
  }),
);
