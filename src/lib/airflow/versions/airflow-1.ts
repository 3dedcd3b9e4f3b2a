import { tableOf } from '../../jinja/filters/define';
import { JINJA_FILTERS } from '../../jinja/filters';
import { JINJA_TESTS } from '../../jinja/tests';
import { PyError } from '../../python/errors';
import { pendulumZone } from '../../python/modules/pendulum/timezone';
import { LazyProxy } from '../../python/proxy';
import { repr } from '../../python/repr';
import { toCivil, type Micros } from '../../python/time/calendar';
import { DateTime } from '../../python/time/datetime';
import { method } from '../../python/type';
import { GET_VARIABLE_DOC, getVariable } from '../objects/variables';
import type { Profile } from './profile';
import { RECORDINGS } from './recordings';
import { RELEASES } from './releases';

export const storedDate = (time: Micros) => new DateTime(toCivil(time), pendulumZone());

const variableGetter = method('def get(item, default_var?)', GET_VARIABLE_DOC, getVariable);

export const AIRFLOW_1: Profile = {
  ...RELEASES['1.10'],
  ...RECORDINGS['1.10'],
  version: '1.10',
  pendulum: 1,
  jinja: {
    version: 2,
    sandboxed: false,
    strictUndefined: false,
    filters: tableOf(JINJA_FILTERS, 2),
    tests: tableOf(JINJA_TESTS, 2),
  },
  scheduling: {
    croniter: '0.3',
    hasDeltaTrigger: false,
    // It asks whether the next two runs share their hour and minute.
    keepsWallClock: ({ hours, minutes, seconds }) =>
      (hours?.length === 1 && minutes?.length === 1) || seconds?.length !== 1,
    countsDaysBackOnWallClock: true,
    isBoundByTasks: true,
    namedByStart: [],
    backfillPrefix: 'backfill_',
    nextExecutionDate: ({ plan: { timetable, run } }) => timetable.recurrence?.step(run.logicalDate!, 1) ?? null,
  },
  storedDate,
  previousDate: (time) => new LazyProxy(time === null ? null : storedDate(time)),
  triggerRule: (rule) => rule,
  macrosTakeAnyDs: false,
  keepsEmptyPassword: false,
  variables: {
    kinds: ['value', 'json'],
    missing: (name) => new PyError('KeyError', repr(`Variable ${name} does not exist`)),
    hidesBadJson: false,
    getter: variableGetter,
  },
};
