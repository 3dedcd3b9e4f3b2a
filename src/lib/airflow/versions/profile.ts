import type { Filter } from '../../jinja/filters/define';
import type { JinjaVersion } from '../../jinja/options';
import type { PyError } from '../../python/errors';
import type { Runtime } from '../../python/runtime';
import type { Micros } from '../../python/time/calendar';
import type { ZoneEdition } from '../../python/time/zone';
import type { Member } from '../../python/type';
import type { Value } from '../../python/value';
import type { AirflowVersion, RunType } from '../../scenario/scenario';
import type { VariableAccessor } from '../objects/variables';
import type { CronFields, CroniterVersion } from '../run/cron-fields';
import type { Simulation } from '../task/simulation';
import type { ObjectRules } from './objects/rules';
import type { Release } from './releases';

/** A setting's default: null where it has none, false where the installation decides. */
export type SettingDefaults = Record<string, string | null | false>;

/** All that differs between Airflow versions, apart from which names exist. */
export interface Profile extends Release {
  version: AirflowVersion;
  python: Runtime['python'];
  pendulum: Runtime['pendulum'];
  zones: ZoneEdition;
  /** These three are loaded on demand. The first has Python's and Jinja's classes, and what `var` and `macros` are. */
  classes(): Runtime['classes'];
  objects(): ObjectRules;
  settings?(): SettingDefaults;

  jinja: {
    version: JinjaVersion;
    sandboxed: boolean;
    strictUndefined: boolean;
    filters: ReadonlyMap<string, Filter>;
    tests: ReadonlyMap<string, Filter>;
  };

  scheduling: {
    croniter: CroniterVersion;
    hasDeltaTrigger: boolean;
    keepsWallClock(fields: CronFields): boolean;
    /** pendulum 1 takes a day or more off the wall clock, but adds it in real time. */
    countsDaysBackOnWallClock?: boolean;
    /** Whether its runs begin and end with the first task to do so, whatever the DAG's own dates. */
    isBoundByTasks?: boolean;
    /** The types of run whose id has the time that they start, in place of their logical date. */
    namedByStart: RunType[];
    /** What a backfill run's id begins with, if that is unlike the others. */
    backfillPrefix?: string;
    /** The types of run that the timetable's `generate_run_id` names, and its parameter for their date. */
    namedByTimetable?: { types: RunType[]; dateParameter: string };
    nextExecutionDate?(simulation: Simulation): Micros | null;
  };

  /** A date as the run's record holds it. */
  storedDate(time: Micros): Value;
  /** A date of the last successful run, as the context gives it. */
  previousDate(time: Micros | null): Value;
  /** A trigger rule as a task holds it. */
  triggerRule(rule: string): Value;
  /** The member of `DagRunType`. */
  runType?(type: RunType): Value;
  /** Whether `macros` accepts any value as `ds`, by way of `str`. */
  macrosTakeAnyDs: boolean;
  /** Otherwise a connection's empty password reads as None. */
  keepsEmptyPassword: boolean;

  variables: {
    /** The keys of `var`, in its order. */
    kinds: ('value' | 'json')[];
    missing(name: string): PyError;
    /** Whether a value that is not JSON counts as missing for `var.json`. */
    hidesBadJson: boolean;
    getter: Member<VariableAccessor>;
    /** What an accessor prints as, where that is not the last value read. */
    text?: string;
  };

  /** Absent for a version that masks nothing. */
  masking?: {
    sensitiveNames: string[];
    shortestSecret: number;
    neverMasked: string[];
    masksInsideJsonVariables: boolean;
    connectionSecrets(password: string | null, extra: string | null): (string | null)[];
  };
  /** Whether `get_uri` keeps a host's protocol in the host when it equals the connection's type. */
  quotesRepeatedProtocol?: boolean;
}
