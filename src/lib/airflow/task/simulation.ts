import { Dict } from '../../python/builtins/dict';
import { NotSimulated } from '../../python/errors';
import { runtime } from '../../python/runtime';
import { isoInstant } from '../../python/time/calendar';
import type { Value } from '../../python/value';
import { own, type FullScenario } from '../../scenario/scenario';
import type { Reads } from '../../scenario/reads';
import { readDict } from '../../scenario/typed-data';
import { readFlag } from '../../scenario/typed-setting';
import type { Definition } from '../definition';
import type { Inputs } from '../inputs';
import { Masker } from '../masking';
import type { Profile } from '../versions/profile';

/** A dict that notes which of its keys are read. */
class WatchedDict extends Dict {
  constructor(
    layers: Dict[],
    private readonly onRead: (key: string) => void,
  ) {
    super();
    for (const layer of layers) this.copyFrom(layer);
  }

  get(key: Value) {
    const value = super.get(key);
    if (value !== undefined && typeof key === 'string') this.onRead(key);
    return value;
  }

  *entries() {
    for (const entry of super.entries()) {
      if (typeof entry[0] === 'string') this.onRead(entry[0]);
      yield entry;
    }
  }
}

/** A mock that the template asked for and the scenario lacks. */
export interface MissingMock {
  kind: 'variable' | 'connection';
  name: string;
  isJson?: boolean;
}

const RUN_ID_CHARACTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type -- The constructor copies every input.
export interface Simulation extends Inputs {}

/** One task instance about to run. Whatever a template can read is made here on first use, and the read is noted. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export class Simulation {
  missing?: MissingMock;
  definition: Definition = {};
  /** Whether its runs follow no plain cron or timedelta. Reading their dates may then be not simulated. */
  hasOwnTimetable = false;
  readonly #made = new Map<string, unknown>();

  constructor(
    /** With what a DAG file decides in place of what was typed. */
    public scenario: FullScenario,
    readonly profile: Profile,
    inputs: Inputs,
    readonly reads: Reads,
  ) {
    Object.assign(this, inputs);
  }

  /** The same object each time, so that changes to it last and `ti is sameas task_instance`. */
  once<T>(key: string, make: () => T): T {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key) as T;
  }

  get runId(): string {
    return this.once('runId', () => {
      const { run } = this;
      const pick = () => RUN_ID_CHARACTERS[Math.floor(runtime.random() * RUN_ID_CHARACTERS.length)];
      const suffix = run.logicalDate === null ? `_${Array.from({ length: 8 }, pick).join('')}` : '';
      return `${run.isManual ? 'manual' : 'scheduled'}__${isoInstant(run[this.profile.scheduling.runIdFrom]!)}${suffix}`;
    });
  }

  get runConf(): Dict {
    return this.once('runConf', () => new WatchedDict([this.conf], (key) => this.reads.conf.add(key)));
  }

  get confOverridesParams(): boolean {
    return readFlag(this.override('core.dag_run_conf_overrides_params') ?? '') ?? this.profile.confOverridesParams;
  }

  /** The DAG's own params, which a template's changes to `params` never reach. */
  dagParams(): Dict {
    return this.once(
      'dagParams',
      () => new WatchedDict([readDict(this.scenario.params, 'params')], (key) => this.reads.params.add(key)),
    );
  }

  mergedParams(): Dict {
    if (this.conf.len() === 0 || !this.confOverridesParams)
      return new WatchedDict([this.params], (key) => this.reads.params.add(key));
    return new WatchedDict([this.params, this.conf], (key) =>
      this.reads[this.conf.contains(key) ? 'conf' : 'params'].add(key),
    );
  }

  get masker(): Masker | undefined {
    const rules = this.profile.masking;
    if (!rules) return undefined;
    return this.once('masker', () => {
      if (this.settings.size === 0) return new Masker(rules);
      const added =
        this.override('core.sensitive_var_conn_names')
          ?.split(',')
          .map((name) => name.trim()) ?? [];
      const hidesByName = readFlag(this.override('core.hide_sensitive_var_conn_fields') ?? '') ?? true;
      const shortest =
        rules.shortestSecret > 1 ? parseInt(this.override('logging.min_length_masked_secret') ?? '') : NaN;
      return new Masker({
        ...rules,
        sensitiveNames: hidesByName ? [...rules.sensitiveNames, ...added.filter(Boolean)] : [],
        shortestSecret: shortest || rules.shortestSecret,
      });
    });
  }

  /** The value that the scenario gives a setting. */
  override(name: string): string | undefined {
    return this.settings.get(name);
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
