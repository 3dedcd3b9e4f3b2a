import { NotSimulated } from '../python/errors';
import { exceeded, resetBudget } from '../python/budget';
import type { Dict } from '../python/builtins/dict';
import { keepingLast } from '../python/memo';
import { dayNumber, fromSeconds, SECONDS_PER_DAY, type Micros } from '../python/time/calendar';
import { UTC_ZONE, type Zone } from '../python/time/zone';
import type { Value } from '../python/value';
import { hasDagFile, MAX_SOURCE_SIZE, ScenarioError, type AssetEvent, type FullScenario } from '../scenario/scenario';
import { readData, readDict, readPartitions, type Partition } from '../scenario/typed-data';
import { readInstant } from '../scenario/typed-date';
import { readSchedule } from '../scenario/typed-schedule';
import { readFlag, settingKey } from '../scenario/typed-setting';
import { readZone } from '../scenario/typed-zone';
import type { Outline } from './load/outline';
import type { ConnectionData } from './objects/connection-uri';
import { connectionReader } from './objects/on-demand';
import { checkRunId, readPreviousChoice, readRunChoice, readTriggerTime, type RunChoice } from './run/choice';
import { AssetTimetable, createTimetable } from './run/timetable';
import type { Schedule } from './run/walk';
import type { Profile } from './versions/profile';

/** A scenario with its texts read. */
export interface Inputs {
  field: Value;
  /** The typed schedule. A DAG file has its own. */
  schedule: Schedule;
  /** Whether a cron or timedelta gives runs with data intervals. */
  wantsIntervals: boolean;
  runChoice: RunChoice;
  /** When a manual or asset-triggered run starts. */
  triggeredAt: Micros;
  previousChoice: RunChoice;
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

/** Airflow takes a setting from the environment before it looks in its file. */
function settingsOf({ settings, environment }: FullScenario): Record<string, string> {
  const isSetting = ([name]: [string, string]) => /^AIRFLOW__[A-Z\d_]+?__[A-Z\d_]+$/.test(name);
  return { ...settings, ...Object.fromEntries(Object.entries(environment).filter(isSetting)) };
}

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

const readClock = keepingLast((text: string | null) => (text === null ? null : readInstant(text, 'clock')));

/** For a run by assets, the typed DAG has them as its schedule. */
const scheduleFor = keepingLast(
  (
    given: FullScenario['schedule'],
    isByAssets: boolean,
    zone: Zone,
    wantsIntervals: boolean,
    profile: Profile,
  ): Schedule => ({
    zone,
    timetable: isByAssets ? new AssetTimetable() : createTimetable(readSchedule(given), zone, wantsIntervals, profile),
    dagStart: fromSeconds(zone.instantOf(dayNumber(1990, 1, 1) * SECONDS_PER_DAY)),
  }),
);

function checkEvent({ asset, extra = '' }: AssetEvent, field: string): void {
  if (!asset.trim()) throw new ScenarioError(`${field}.asset`, "Give the asset's name or URI.");
  readDict(extra, `${field}.extra`);
}

function readField({ template, templateJson }: FullScenario): Value {
  if (templateJson === null)
    return typeof template === 'string' ? template : readData(JSON.stringify(template), 'template');
  return readData(templateJson, 'templateJson');
}

/** A DAG file decides these, so what was typed for them is not read. */
export const DECIDED_BY_FILE = {
  template: '',
  jinjaOptions: {},
  templateExt: [],
  templateJson: null,
  schedule: null,
  timezone: 'UTC',
  params: '{}',
  native: false,
  dagId: 'dag',
  taskId: 'task',
};

const lacks = (what: string, { name }: Profile) =>
  new NotSimulated(`${what}, which Airflow ${name} does not have; choose a later version`);

function refuseWhatIsMissing(scenario: FullScenario, profile: Profile): void {
  if (scenario.native && !profile.hasNative) throw lacks('native rendering', profile);
  if (scenario.timetable && !profile.defaultTimetable) throw lacks('timetables', profile);
  if (scenario.logicalDate === null && !profile.allowsNoLogicalDate)
    throw lacks('a run without a logical date', profile);
  const { template, templateJson, params, conf, otherFields } = scenario;
  for (const text of [template, templateJson, params, conf, ...Object.values(otherFields)])
    if (typeof text === 'string') checkSourceSize(text);
}

export function checkSourceSize(text: string): void {
  if (text.length > MAX_SOURCE_SIZE) throw exceeded(MAX_SOURCE_SIZE, 'characters in a template, file or JSON text');
}

const NONE: ReadonlyMap<string, never> = new Map<string, never>();

export function readInputs(given: FullScenario, profile: Profile): Inputs {
  const scenario = hasDagFile(given) ? { ...given, ...DECIDED_BY_FILE } : given;
  refuseWhatIsMissing(scenario, profile);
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
  const runChoice = attempt(() => readRunChoice(scenario.logicalDate, scenario.runType, profile));
  const isByAssets = runChoice?.type === 'asset';
  if (isByAssets && !profile.assetWord) throw lacks('datasets and assets', profile);
  const triggeredAt = runChoice && attempt(() => readTriggerTime(scenario.triggeredAt, scenario.logicalDate));
  const previousChoice = attempt(() => readPreviousChoice(scenario.previousSuccess, 'scheduled', profile))!;
  attempt(() => checkRunId(scenario.runId));
  const clock = attempt(() => readClock(scenario.clock)) ?? null;
  const zone = attempt(() => readZone(scenario.timezone, 'timezone', profile.zones)) ?? UTC_ZONE;
  const settings = readEach(settingsOf(scenario), readSetting);
  const flag = settings.get('scheduler.create_cron_data_intervals');
  const wantsIntervals = scenario.timetable
    ? scenario.timetable === 'interval'
    : !profile.defaultTimetable || (flag === undefined ? profile.defaultTimetable === 'interval' : readFlag(flag)!);
  const schedule = attempt(() => scheduleFor(scenario.schedule, isByAssets, zone, wantsIntervals, profile));
  const params = attempt(() => readDict(scenario.params, 'params'))!;
  const conf = attempt(() => readDict(scenario.conf, 'conf'))!;
  const connections = readEach(scenario.connections, (id, given) => [
    id,
    connectionReader().readConnection(given, `connections.${id}`),
  ]);
  const partitions = readEach(scenario.partitions, (table, given) => [
    table,
    readPartitions(given, `partitions.${table}`),
  ]);
  scenario.xcoms.forEach(({ value }, index) => attempt(() => readData(value, `xcoms.${index}.value`)));
  scenario.assetEvents.forEach((event, index) => attempt(() => checkEvent(event, `assetEvents.${index}`)));
  attempt(() => checkDagId(scenario.dagId));
  attempt(() => checkTaskId(scenario.taskId));
  if (problems.length > 0 || !schedule || triggeredAt === undefined || !runChoice) throw new InvalidInputs(problems);

  // What was kept from the last render cost nothing this time, and the outcome must not depend on that.
  resetBudget();
  return {
    field,
    schedule,
    wantsIntervals,
    runChoice,
    triggeredAt,
    previousChoice,
    clock,
    params,
    conf,
    connections,
    partitions,
    settings,
  };
}
