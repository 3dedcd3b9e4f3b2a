import type { Resolver } from '../../jinja/runtime/scope';
import { assume, withAssumptions } from '../../python/assumptions';
import { Dict } from '../../python/builtins/dict';
import { attempt } from '../../python/errors';
import { Opaque } from '../../python/opaque';
import type { Value } from '../../python/value';
import type { FullScenario } from '../../scenario/scenario';
import { readDict } from '../../scenario/typed-data';
import { readFlag } from '../../scenario/typed-setting';
import type { Inputs } from '../inputs';
import type { Installation } from '../installation';
import { planRun, type Plan } from '../run/plan';
import { generateRunId } from '../run/run-id';
import type { Run } from '../run/timetable';
import type { Profile } from '../versions/profile';
import { contextOf } from './context';
import type { TaskDefinition } from './definition';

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

/** One task instance about to run. Whatever a template can read is made here on first use. */
export class Simulation {
  /** With what the task and its DAG decide in place of what was typed. */
  readonly scenario: FullScenario;
  readonly profile: Profile;
  readonly inputs: Inputs;
  readonly context: Resolver = contextOf(this);
  readonly #made = new Map<string | object, { result: unknown; assumptions: string[] }>();

  constructor(
    readonly installation: Installation,
    readonly definition: TaskDefinition,
  ) {
    this.scenario = { ...installation.scenario, ...definition.decided };
    this.profile = installation.profile;
    this.inputs = installation.inputs;
  }

  /** The same object each time, so that `ti is sameas task_instance`. Each reader shares in what it assumes. */
  once<T>(key: string | object, make: () => T): T {
    let made = this.#made.get(key);
    if (made) made.assumptions.forEach(assume);
    else this.#made.set(key, (made = withAssumptions(make)));
    return made.result as T;
  }

  get plan(): Plan {
    return this.once('plan', () => planRun(this.definition.schedule(), this.inputs, this.profile));
  }

  get run(): Run {
    return this.plan.run;
  }

  get runId(): string {
    const given = this.scenario.runId ?? this.inputs.runChoice.id;
    return given ?? this.once('runId', () => generateRunId(this.run, this.plan.timetable, this.installation));
  }

  get runConf(): Dict {
    const { reads, placeholders } = this.installation;
    return this.once('runConf', () => {
      const conf = new WatchedDict([this.inputs.conf], (key) => reads.conf.add(key));
      return this.hasOpenConf ? new placeholders!.OpenConf(conf) : conf;
    });
  }

  /** Whether keys that the conf lacks stand for themselves, as in a DAG that is only triggered by hand. */
  get hasOpenConf(): boolean {
    if (!this.installation.placeholders) return false;
    const { timetable, undated } = this.plan;
    return !timetable.runsByTime && !timetable.runsByAssets && undated !== 'unknown schedule';
  }

  get confOverridesParams(): boolean {
    const setting = this.installation.override('core.dag_run_conf_overrides_params');
    return readFlag(setting ?? '') ?? this.profile.confOverridesParams;
  }

  /** The task's params, as far as they are known. */
  get params(): Dict {
    const params = attempt(() => this.definition.params());
    return params instanceof Dict ? params : new Dict();
  }

  /** The typed DAG's own params, which a template's changes to `params` never reach. */
  dagParams(): Dict {
    const { reads } = this.installation;
    return this.once(
      'dagParams',
      () => new WatchedDict([readDict(this.scenario.params, 'params')], (key) => reads.params.add(key)),
    );
  }

  /** The context's `params`. */
  mergedParams(): Dict | Opaque {
    const params = this.definition.params();
    if (params instanceof Opaque) return params;
    const { reads } = this.installation;
    const { conf } = this.inputs;
    if (conf.len() === 0 || !this.confOverridesParams) return new WatchedDict([params], (key) => reads.params.add(key));
    return new WatchedDict([params, conf], (key) => reads[conf.contains(key) ? 'conf' : 'params'].add(key));
  }
}
