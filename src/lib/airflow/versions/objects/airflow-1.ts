import { Tuple } from '../../../python/builtins/tuple';
import { valueError } from '../../../python/errors';
import { pendulumAt } from '../../../python/modules/pendulum/datetime';
import { pendulumZone } from '../../../python/modules/pendulum/timezone';
import { toFloat, toInt } from '../../../python/numbers';
import { str } from '../../../python/repr';
import { urlQuotePlus } from '../../../python/text/url';
import { isoInstant } from '../../../python/time/calendar';
import { datetimeAt } from '../../../python/time/datetime';
import { readFlag } from '../../../scenario/typed-setting';
import { attribute } from '../../objects/airflow-object';
import { pullLatest, pushToDatabase } from '../../objects/xcom';
import { settingReader } from '../../objects/settings';
import { keepsWallClock } from '../../run/recurrence';
import type { Simulation } from '../../task/simulation';
import type { ObjectCode } from './rules';
import { storedDate } from '../airflow-1';

/** A date that the scheduler worked out on the wall clock is a plain datetime; others stay pendulum's. */
function executionDate({ inputs: { runChoice }, plan: { run, timetable } }: Simulation) {
  const isWorkedOut = keepsWallClock(timetable.recurrence) && run.logicalDate !== runChoice.date;
  return isWorkedOut ? datetimeAt(run.logicalDate!, pendulumZone()) : pendulumAt(run.logicalDate!);
}

function query({ scenario, run }: Simulation) {
  return {
    date: urlQuotePlus(isoInstant(run.logicalDate!)),
    ids: `task_id=${urlQuotePlus(scenario.taskId)}&dag_id=${urlQuotePlus(scenario.dagId)}`,
  };
}

export const OBJECTS: ObjectCode = {
  members: {
    DAG: [
      attribute(
        'timezone',
        "The DAG's time zone, at its start date.",
        ({
          inputs: {
            schedule: { zone, dagStart },
          },
        }) => pendulumZone(zone).tzinfoAt(pendulumAt(dagStart, pendulumZone(zone)).wall, 0),
      ),
      attribute('params', "The DAG's params.", (simulation) => simulation.dagParams()),
    ],
    Operator: [attribute('params', "The task's params.", (simulation) => simulation.dagParams())],
    DagRun: [
      attribute('conf', 'The configuration that the run was triggered with, or None.', ({ runConf, hasOpenConf }) =>
        runConf.len() > 0 || hasOpenConf ? runConf : null,
      ),
    ],
    TaskInstance: [
      pullLatest,
      pushToDatabase,
      attribute('execution_date', "The run's logical date.", executionDate),
      attribute(
        'key',
        'What identifies this try.',
        (simulation) =>
          new Tuple([
            simulation.scenario.dagId,
            simulation.scenario.taskId,
            executionDate(simulation),
            BigInt(simulation.scenario.tryNumber),
          ]),
      ),
      attribute(
        'previous_execution_date_success',
        'The logical date of the last successful run.',
        ({ plan: { previous } }) => previous && storedDate(previous.logicalDate!),
      ),
      attribute(
        'previous_start_date_success',
        'When the last successful run started.',
        ({ plan: { previous } }) => previous && storedDate(previous.startsAt),
      ),
      attribute('log_url', "The address of this try's log.", (simulation) => {
        const { date, ids } = query(simulation);
        return `${simulation.installation.setting('webserver.base_url')}${simulation.installation.flag('webserver.rbac') ? '' : '/admin/airflow'}/log?execution_date=${date}&${ids}`;
      }),
      attribute('mark_success_url', 'The address that marks the task as successful.', (simulation) => {
        const { date, ids } = query(simulation);
        return `${simulation.installation.setting('webserver.base_url')}/success?${ids}&execution_date=${date}&upstream=false&downstream=false`;
      }),
    ],
    Settings: [
      settingReader('getint', 'A setting as an integer.', (value) => toInt(value)),
      settingReader('getfloat', 'A setting as a float.', (value) => toFloat(value)),
      settingReader('getboolean', 'A setting as a bool.', (value, section, key) => {
        const flag = readFlag(str(value));
        if (flag === undefined)
          throw valueError(
            `The value for configuration option "${section}:${key}" is not a boolean (received "${str(value).toLowerCase().trim()}").`,
          );
        return flag;
      }),
    ],
  },
  print: {
    TaskInstance: ({ simulation }) =>
      `<TaskInstance: ${simulation.scenario.dagId}.${simulation.scenario.taskId} ${str(executionDate(simulation))} [running]>`,
    DagRun: ({ simulation: { scenario, run, runId } }) =>
      `<DagRun ${scenario.dagId} @ ${str(storedDate(run.logicalDate!))}: ${runId}, externally triggered: ${str(run.type === 'manual')}>`,
  },
};
