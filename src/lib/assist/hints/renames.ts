import { BEFORE_2, isIn, type AirflowVersion } from '../../airflow/versions/releases';
import { keepingLast } from '../../python/memo';

/** What to write in place of a name that a version lacks. */
export interface Rename {
  /** Absent where nothing takes its place. */
  expression?: string;
  /** When the two differ, or what to do instead. */
  remark?: string;
  /** Whether it gives the old value only under an interval timetable. */
  needsIntervals?: boolean;
}

export const ON_MANUAL_RUNS = 'On a manual run the old name gave the logical date itself.';

/** By name, or by `dag_run.name` for an attribute. Those that depend on the schedule are `neighbourRename`'s. */
function listRenames(version: AirflowVersion): Map<string, Rename> {
  if (isIn(BEFORE_2, version)) {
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
  return new Map(
    Object.entries({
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
  );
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

export const renamesIn = keepingLast(listRenames);
