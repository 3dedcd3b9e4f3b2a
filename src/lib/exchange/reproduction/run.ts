import { generateRunId, runTypeName } from '../../airflow/run/run-id';
import type { Run } from '../../airflow/run/timetable';
import type { Simulation } from '../../airflow/task/simulation';
import { fromSeconds, isoInstant, type Micros } from '../../python/time/calendar';
import { readData, readDict } from '../../scenario/typed-data';
import { INTERFACES } from './versions';
import { callOf, literal } from './python-source';

const date = (time: Micros | null) => (time === null ? 'None' : `parse('${isoInstant(time)}')`);

/** Python that stores the run. Left to itself, Airflow's command renders a manual run with no conf, XComs or past. */
export function runScript(simulation: Simulation): string {
  const { scenario, profile, plan } = simulation;
  const { run, previous } = plan;
  const fields = ({ type, logicalDate, interval, startsAt }: Run) => ({
    run_type: literal(runTypeName(type, profile)),
    logical_date: date(logicalDate),
    data_interval: !!profile.defaultTimetable && (interval ? `(${interval.map(date).join(', ')})` : 'None'),
    started: date(startsAt),
  });
  const conf = readDict(scenario.conf, 'conf');
  const calls = [
    previous &&
      callOf('add_run', {
        run_id: literal(generateRunId(previous, plan.timetable, simulation.installation)),
        ...fields(previous),
        ended: date(previous.startsAt + fromSeconds(60)),
        state: literal('success'),
      }),
    callOf('run = add_run', {
      run_id: literal(simulation.runId),
      ...fields(run),
      state: literal('running'),
      conf: conf.len() > 0 && literal(conf),
      hostname: scenario.hostname !== null && literal(scenario.hostname),
    }),
    ...scenario.xcoms.map(({ taskId, key = 'return_value', mapIndex = -1, value }) =>
      callOf('add_xcom', {
        run: 'run',
        task_id: literal(taskId),
        key: literal(key),
        value: literal(readData(value, 'xcoms')),
        map_index: mapIndex >= 0 && String(mapIndex),
      }),
    ),
  ];
  const helpers = INTERFACES[scenario.airflow].runHelpers;
  const ids = `DAG_ID, TASK_ID, TRY_NUMBER = ${literal(scenario.dagId)}, ${literal(scenario.taskId)}, ${scenario.tryNumber}`;
  return `from airflow.utils.timezone import parse\n${helpers}\n\n\n${[ids, ...calls].filter(Boolean).join('\n')}`;
}
