import { AIRFLOW_VERSIONS, DEFAULT_VERSION, type AirflowVersion } from '../airflow/versions/releases';
import type { JinjaOptions } from '../jinja/options';

export { AIRFLOW_VERSIONS, type AirflowVersion };

export const TIME_UNITS = ['weeks', 'days', 'hours', 'minutes', 'seconds', 'milliseconds', 'microseconds'] as const;
export type TimeDeltaArguments = Partial<Record<(typeof TIME_UNITS)[number], number>>;

export const RUN_TYPES = ['scheduled', 'manual', 'backfill', 'asset'] as const;
export type RunType = (typeof RUN_TYPES)[number];

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export interface ConnectionFields {
  conn_type?: string | null;
  description?: string | null;
  host?: string | null;
  schema?: string | null;
  login?: string | null;
  password?: string | null;
  port?: number | string | null;
  /** JSON text. */
  extra?: string | null;
}

export interface XCom {
  taskId: string;
  key?: string;
  mapIndex?: number;
  /** JSON text. */
  value: string;
}

export interface AssetEvent {
  /** The name or URI of an asset or dataset. */
  asset: string;
  /** JSON text. */
  extra?: string;
  sourceDagId?: string;
  sourceTaskId?: string;
}

/** How the page shows the scenario. It never changes the outcome. */
export interface View {
  whitespace?: boolean;
  masked?: boolean;
  /** The file whose tab is open. */
  file?: string;
  /** Shows the latest versions side by side, lined up by when the task starts or by the logical date. */
  compare?: 'start' | 'date';
  /** Compares the older versions too. */
  compareAll?: boolean;
  /** The dates of the backfill preview, as typed. */
  backfillFrom?: string;
  backfillTo?: string;
  /** Whether each run of the backfill preview has the one before it as its previous success. */
  backfillChained?: boolean;
}

export const MOCK_FIELDS = [
  'params',
  'conf',
  'variables',
  'connections',
  'environment',
  'xcoms',
  'assetEvents',
  'partitions',
] as const;
export type MockField = (typeof MOCK_FIELDS)[number];

export const IMPORTABLE = ['variables', 'connections', 'environment'] as const;
export type Importable = (typeof IMPORTABLE)[number];

/** Everything that a render depends on. `docs/scenario.md` describes each field. */
export interface FullScenario {
  airflow: AirflowVersion;
  /** Another version that loads the DAG file, to try its templates before its Python is migrated. */
  loadAs: AirflowVersion | null;
  template: Json;
  templateJson: string | null;
  native: boolean;
  logicalDate: string | null;
  schedule: string | TimeDeltaArguments | null;
  timezone: string;
  runType: RunType;
  /** When a manual or asset-triggered run was triggered. Null is at `logicalDate`. */
  triggeredAt: string | null;
  /** The id that a run was given. Null is the one that Airflow makes. */
  runId: string | null;
  tryNumber: number;
  timetable: 'interval' | 'trigger' | null;
  previousSuccess: string | null;
  params: string;
  conf: string;
  variables: Record<string, string>;
  connections: Record<string, string | ConnectionFields>;
  /** The worker's environment variables. Any other is unset. */
  environment: Record<string, string>;
  xcoms: XCom[];
  /** Whether a mock without a value fails as in Airflow, or stands for itself. */
  missingMocks: 'error' | 'placeholder';
  assetEvents: AssetEvent[];
  /** What a failure's callbacks and email are given, as the last line of a traceback. */
  exception: string;
  partitions: Record<string, Record<string, string>[] | string>;
  files: Record<string, string>;
  templateExt: string[];
  jinjaOptions: Partial<JinjaOptions>;
  python: string;
  dagFile: string | null;
  /** The DAG file's path among `files`, in place of `dagFile`. */
  dagPath: string | null;
  operator: string;
  field: string;
  /** The task's other fields, each as JSON text. */
  otherFields: Record<string, string>;
  /** By operator, the fields that the user's release of it renders and the recorded one does not. */
  extraTemplateFields: Record<string, string[]>;
  dagId: string;
  taskId: string;
  /** Which instance, if the task is mapped. */
  mapIndex: number;
  clock: string | null;
  seed: number | null;
  settings: Record<string, string>;
  hostname: string | null;
  /** The mocks that came from a file, all of whose values count as secret, and the `files` that were opened from disk. */
  imported: Partial<Record<Importable | 'files', string[]>>;
  /** What placeholders stand in for, in a scenario that came from a link. */
  withheld: string[];
  view: View;
}

export type Scenario = Partial<FullScenario>;
export type Field = keyof FullScenario;

/** The names under which `python` and `dagFile` appear in tabs and places. */
export const MACROS_FILE = 'macros.py';
export const DAG_FILE = 'dag.py';

/** What stands in for a secret that leaves the device. */
export const PLACEHOLDER = 'WITHHELD';

/** The most characters in one template, file or JSON text. */
export const MAX_SOURCE_SIZE = 5_000_000;

export const DEFAULT_DATE = '2024-01-15T00:00:00Z';

/** Links leave these out, so they must never change. */
export const defaultScenario = (): FullScenario => ({
  airflow: DEFAULT_VERSION,
  loadAs: null,
  template: '',
  templateJson: null,
  native: false,
  logicalDate: DEFAULT_DATE,
  schedule: '@daily',
  timezone: 'UTC',
  runType: 'scheduled',
  triggeredAt: null,
  runId: null,
  tryNumber: 1,
  timetable: null,
  previousSuccess: null,
  params: '{}',
  conf: '{}',
  variables: {},
  connections: {},
  environment: {},
  xcoms: [],
  missingMocks: 'error',
  assetEvents: [],
  exception: 'AirflowException: The task failed.',
  partitions: {},
  files: {},
  templateExt: ['.sh', '.bash'],
  jinjaOptions: {},
  python: '',
  dagFile: null,
  dagPath: null,
  operator: 'BashOperator',
  field: 'bash_command',
  otherFields: {},
  extraTemplateFields: {},
  dagId: 'example_dag',
  taskId: 'example_task',
  mapIndex: 0,
  clock: null,
  seed: null,
  settings: {},
  hostname: null,
  imported: {},
  withheld: [],
  view: {},
});

/** For comparing with. */
export const DEFAULTS: Readonly<FullScenario> = defaultScenario();

/** Whether a DAG file, pasted or among the files, decides the task. */
export const hasDagFile = ({ dagFile, dagPath }: Scenario) => (dagFile ?? dagPath ?? null) !== null;

/** The change that says whether the user's release of an operator renders a field that the recorded one does not. */
export function withTemplateField(
  scenario: FullScenario,
  operator: string,
  field: string,
  isRendered: boolean,
): Scenario {
  const others = own(scenario.extraTemplateFields, operator)?.filter((name) => name !== field) ?? [];
  const all = { ...scenario.extraTemplateFields, [operator]: isRendered ? [...others, field] : others };
  return { extraTemplateFields: Object.fromEntries(Object.entries(all).filter(([, fields]) => fields.length > 0)) };
}

/** The fields that differ from their defaults, and always the Airflow version. */
export function withoutDefaults(scenario: FullScenario): Scenario {
  const differs = ([field, value]: [string, unknown]) =>
    field === 'airflow' || JSON.stringify(value) !== JSON.stringify(DEFAULTS[field as Field]);
  return Object.fromEntries(Object.entries(scenario).filter(differs));
}

/** A scenario that cannot be read. `field` is a path, such as `connections.warehouse.port`. */
export class ScenarioError extends Error {
  override name = 'ScenarioError';

  constructor(
    readonly field: string,
    readonly problem: string,
  ) {
    super(`${field}: ${problem}`);
  }
}

/** A record's own entry. Users choose these names, and `constructor` is a fine one. */
export const own = <T>(record: Record<string, T>, name: string): T | undefined =>
  Object.hasOwn(record, name) ? record[name] : undefined;
