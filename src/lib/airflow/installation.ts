import { onDemand } from '../python/on-demand';
import type { Environment } from '../jinja/environment';
import { RecentParses } from '../jinja/parses';
import { wholeBudget } from '../python/budget';
import { NotSimulated } from '../python/errors';
import { keepingLast } from '../python/memo';
import type { Session } from '../python/interpreter/session';
import { runtime, type Runtime } from '../python/runtime';
import { isoInstant, type Micros } from '../python/time/calendar';
import { noReads } from '../scenario/reads';
import { DEFAULT_DATE, own, type FullScenario } from '../scenario/scenario';
import { withLoggedRun } from '../scenario/typed-run';
import { readFlag } from '../scenario/typed-setting';
import { readInputs, type Inputs } from './inputs';
import type { Registry } from './load/registry';
import { maskerFor, type Masker } from './masking';
import type { ConnectionData } from './objects/connection-uri';
import { connectionReader } from './objects/on-demand';
import type { Simulation } from './task/simulation';
import type { Profile } from './versions/profile';

const placeholders = onDemand(() => import('./placeholders'));

/** The time and seed to use where the scenario pins none. */
export interface ClockAndSeed {
  now: Micros;
  seed: number;
}

export const currentClockAndSeed = (): ClockAndSeed => ({
  now: BigInt(Date.now()) * 1000n,
  seed: Math.floor(Math.random() * 2 ** 31),
});

/** The renders of one job, such as a backfill or a check, have one clock and seed. */
const parsesOfJob = keepingLast<[Micros, number], RecentParses>(() => new RecentParses());

/** A mock that was asked for and that the scenario lacks. */
export interface MissingMock {
  kind: 'variable' | 'connection';
  name: string;
  isJson?: boolean;
}

/** Orders that Python might give a set. The first is the one that is shown. */
export const SET_ORDERS: (<T>(items: T[]) => T[])[] = [
  (items) => items,
  (items) => items.reverse(),
  (items) => [...items.slice(1), items[0]],
  (items) => [...items.slice(items.length >> 1), ...items.slice(0, items.length >> 1)],
];

/** A draw of SplitMix64. Links pin the seed, so the sequence must never change. */
function splitMix(seed: number, draw: number): number {
  let bits = BigInt.asUintN(64, BigInt(seed) + BigInt(draw) * 0x9e3779b97f4a7c15n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return Number((bits ^ (bits >> 31n)) >> 11n) / 2 ** 53;
}

/** The Airflow that one call runs in: its version, mocks and clock, all the call's state, and a note of each read. */
export class Installation implements Runtime {
  readonly scenario: FullScenario;
  readonly python: Runtime['python'];
  readonly pendulum: Runtime['pendulum'];
  readonly reads = noReads();
  readonly placeholders?: ReturnType<typeof placeholders>;
  classes: Runtime['classes'];
  budget = wholeBudget();
  missing?: MissingMock;
  /** How many random numbers have been drawn. */
  draws = 0;
  dependsOnSetOrder = false;

  // What the stages have made so far.
  session?: Session;
  registry?: Registry;
  simulation?: Simulation;
  jinja?: Environment;

  #inputs?: Inputs;
  #masker?: Masker;

  constructor(
    scenario: FullScenario,
    readonly profile: Profile,
    private readonly clockAndSeed: ClockAndSeed,
    /** An index of `SET_ORDERS`. */
    readonly setOrder = 0,
  ) {
    this.scenario = withLoggedRun(scenario);
    this.python = profile.python;
    this.pendulum = profile.pendulum;
    if (scenario.missingMocks === 'placeholder') this.placeholders = placeholders();
    this.classes = profile.classes();
  }

  /** The same mocks and clock on another version. */
  withVersion(profile: Profile): Installation {
    // Not every version has runs without a date, and loading reads none.
    const scenario = { ...this.scenario, airflow: profile.version, loadAs: null, logicalDate: DEFAULT_DATE };
    return new Installation(scenario, profile, this.clockAndSeed, this.setOrder);
  }

  /** Throws `InvalidInputs` for a scenario that cannot be read. */
  get inputs(): Inputs {
    return (this.#inputs ??= readInputs(this.scenario, this.profile));
  }

  get parses(): RecentParses {
    return parsesOfJob(this.clockAndSeed.now, this.clockAndSeed.seed);
  }

  hostClasses(): Runtime['classes'] {
    return this.profile.objects().classes;
  }

  get clock(): Micros {
    return this.#inputs?.clock ?? this.clockAndSeed.now;
  }

  get seed(): number {
    return this.scenario.seed ?? this.clockAndSeed.seed;
  }

  now(): Micros {
    this.reads.clock = isoInstant(this.clock);
    return this.clock;
  }

  random(): number {
    this.reads.seed = this.seed;
    return splitMix(this.seed, ++this.draws);
  }

  arbitraryOrder<T>(items: T[]): T[] {
    this.dependsOnSetOrder = true;
    return SET_ORDERS[this.setOrder](items);
  }

  variable(name: string): string | undefined {
    this.reads.variables.add(name);
    return this.#fromEnvironment('AIRFLOW_VAR_', name) ?? own(this.scenario.variables, name);
  }

  connection(id: string): ConnectionData | undefined {
    this.reads.connections.add(id);
    const text = this.#fromEnvironment('AIRFLOW_CONN_', id);
    return text ? connectionReader().connectionInEnvironment(text, id) : this.inputs.connections.get(id);
  }

  /** Airflow looks in the environment before its database. */
  #fromEnvironment(prefix: string, name: string): string | undefined {
    const variable = prefix + name.toUpperCase();
    return Object.hasOwn(this.scenario.environment, variable) ? this.environmentVariable(variable) : undefined;
  }

  environmentVariable(name: string): string | undefined {
    this.reads.environment.add(name);
    return own(this.scenario.environment, name);
  }

  /** Undefined for a version that masks nothing. */
  get masker(): Masker | undefined {
    const rules = this.profile.masking;
    return rules && (this.#masker ??= maskerFor(rules, this.inputs.settings));
  }

  /** The value that the scenario gives a setting. */
  override(name: string): string | undefined {
    return this.inputs.settings.get(name);
  }

  /** A setting's value, its default, or undefined if Airflow has no such setting. */
  setting(name: string): string | undefined {
    const value = this.override(name) ?? own(this.profile.settings?.() ?? {}, name);
    if (value === false)
      throw new NotSimulated(
        `the setting ${name}, which depends on the installation; give it a value under Airflow settings`,
      );
    return value ?? undefined;
  }

  flag(name: string): boolean {
    return readFlag(this.setting(name) ?? '') ?? false;
  }
}

/** The installation of the call that is under way. */
export const installation = () => runtime as Installation;
