import { resetBudget } from '../python/budget';
import type { Dict } from '../python/builtins/dict';
import { keepingLast } from '../python/memo';
import { dayNumber, fromSeconds, SECONDS_PER_DAY, type Micros } from '../python/time/calendar';
import { UTC_ZONE, type Zone } from '../python/time/zone';
import type { Value } from '../python/value';
import { DEFAULT_DATE, ScenarioError, type FullScenario } from '../scenario/scenario';
import { readData, readDict, readPartitions, type Partition } from '../scenario/typed-data';
import { readInstant } from '../scenario/typed-date';
import { readSchedule } from '../scenario/typed-schedule';
import { readFlag, settingKey } from '../scenario/typed-setting';
import { readZone } from '../scenario/typed-zone';
import type { Outline } from './definition';
import { readConnection, type ConnectionData } from './objects/connection-uri';
import { Timetable, type Run } from './run/timetable';
import type { Profile } from './versions/profile';

/** A scenario with its texts read and its run worked out. */
export interface Inputs {
  field: Value;
  zone: Zone;
  timetable: Timetable;
  /** Whether a cron or timedelta gives runs with data intervals. */
  wantsIntervals: boolean;
  dagStart: Micros;
  /** The logical date as typed, which may lie between two runs. */
  requestedDate: Micros | null;
  previousDate: Micros | null;
  run: Run;
  previous: Run | null;
  clock: Micros | null;
  params: Dict;
  conf: Dict;
  connections: ReadonlyMap<string, ConnectionData>;
  partitions: ReadonlyMap<string, Partition[]>;
  /** By lower-case `section.key`. */
  settings: ReadonlyMap<string, string>;
}

/** Every problem at once, so that the page can flag each at its own field. */
export class InvalidInputs {
  constructor(
    readonly problems: ScenarioError[],
    /** For a task that a DAG file lacks, those that it has. */
    readonly outline?: Outline,
  ) {}
}

const FLAGS = [
  'core.dag_run_conf_overrides_params',
  'core.hide_sensitive_var_conn_fields',
  'scheduler.create_cron_data_intervals',
  'webserver.rbac',
];

function readSetting(typed: string, value: string): [string, string] {
  const name = settingKey(typed);
  if (name && !/^[^.\s]+\.\S+$/.test(name))
    throw new ScenarioError(`settings.${typed}`, 'Name a setting as section.key, such as webserver.base_url.');
  if (FLAGS.includes(name) && readFlag(value) === undefined)
    throw new ScenarioError(`settings.${typed}`, 'This setting must be True or False.');
  return [name, value];
}

const idChecker = (field: string) =>
  keepingLast((id: string) => {
    if (!/^[\p{L}\p{N}_.-]{1,250}$/u.test(id))
      throw new ScenarioError(field, 'An id takes up to 250 letters, digits, dashes, dots and underscores.');
  });
const [checkDagId, checkTaskId] = ['dagId', 'taskId'].map(idChecker);

const dateReader = (field: string) =>
  keepingLast((text: string | null) => (text === null ? null : readInstant(text, field)));
const [readLogicalDate, readPreviousDate, readClock] = ['logicalDate', 'previousSuccess', 'clock'].map(dateReader);

const timetableFor = keepingLast(
  (schedule: FullScenario['schedule'], zone: Zone, wantsIntervals: boolean, profile: Profile) => ({
    timetable: new Timetable(readSchedule(schedule), zone, wantsIntervals, profile),
    dagStart: fromSeconds(zone.instantOf(dayNumber(1990, 1, 1) * SECONDS_PER_DAY)),
  }),
);

function readField({ template, templateJson }: FullScenario): Value {
  if (templateJson === null)
    return typeof template === 'string' ? template : readData(JSON.stringify(template), 'template');
  return readData(templateJson, 'templateJson');
}

export const placeRuns = keepingLast(
  (
    timetable: Timetable,
    dagStart: Micros,
    requestedDate: Micros | null,
    previousDate: Micros | null,
    isManual: boolean,
  ): Pick<Inputs, 'run' | 'previous'> => {
    const runAt = (time: Micros, isManual: boolean) =>
      isManual || timetable.normalized === null
        ? timetable.manualRunAt(time)
        : timetable.scheduledRunFrom(time > dagStart ? time : dagStart);
    const run: Run =
      requestedDate === null
        ? { isManual: true, logicalDate: null, interval: null, startsAt: readInstant(DEFAULT_DATE, 'logicalDate') }
        : runAt(requestedDate, isManual);
    const candidate = previousDate === null ? null : runAt(previousDate, false);
    return {
      run,
      previous: candidate && (run.logicalDate === null || candidate.logicalDate! < run.logicalDate) ? candidate : null,
    };
  },
);

const NONE: ReadonlyMap<string, never> = new Map<string, never>();

export function readInputs(scenario: FullScenario, profile: Profile): Inputs {
  const problems: ScenarioError[] = [];
  function attempt<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      problems.push(error);
    }
  }
  function readEach<From, To>(
    mocks: Record<string, From>,
    read: (name: string, mock: From) => [string, To],
  ): ReadonlyMap<string, To> {
    const names = Object.keys(mocks);
    return names.length === 0 ? NONE : new Map(names.flatMap((name) => attempt(() => [read(name, mocks[name])]) ?? []));
  }

  const field = attempt(() => readField(scenario))!;
  const requestedDate = attempt(() => readLogicalDate(scenario.logicalDate)) ?? null;
  const previousDate = attempt(() => readPreviousDate(scenario.previousSuccess)) ?? null;
  const clock = attempt(() => readClock(scenario.clock)) ?? null;
  const zone = attempt(() => readZone(scenario.timezone, 'timezone', profile.zones)) ?? UTC_ZONE;
  const settings = readEach(scenario.settings, readSetting);
  const flag = settings.get('scheduler.create_cron_data_intervals');
  const wantsIntervals = scenario.timetable
    ? scenario.timetable === 'interval'
    : !profile.defaultTimetable || (flag === undefined ? profile.defaultTimetable === 'interval' : readFlag(flag)!);
  const schedule = attempt(() => timetableFor(scenario.schedule, zone, wantsIntervals, profile));
  const params = attempt(() => readDict(scenario.params, 'params'))!;
  const conf = attempt(() => readDict(scenario.conf, 'conf'))!;
  const connections = readEach(scenario.connections, (id, given) => [id, readConnection(given, `connections.${id}`)]);
  const partitions = readEach(scenario.partitions, (table, given) => [
    table,
    readPartitions(given, `partitions.${table}`),
  ]);
  scenario.xcoms.forEach(({ value }, index) => attempt(() => readData(value, `xcoms.${index}.value`)));
  attempt(() => checkDagId(scenario.dagId));
  attempt(() => checkTaskId(scenario.taskId));
  if (problems.length > 0 || !schedule) throw new InvalidInputs(problems);

  const { timetable, dagStart } = schedule;
  const { run, previous } = placeRuns(timetable, dagStart, requestedDate, previousDate, scenario.runType === 'manual');
  // What was kept from the last render cost nothing this time, and the outcome must not depend on that.
  resetBudget();
  return {
    field,
    zone,
    timetable,
    wantsIntervals,
    dagStart,
    requestedDate,
    previousDate,
    run,
    previous,
    clock,
    params,
    conf,
    connections,
    partitions,
    settings,
  };
}
