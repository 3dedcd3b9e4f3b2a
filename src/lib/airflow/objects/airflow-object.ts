import { className } from '../../python/attributes';
import { NotSimulated } from '../../python/errors';
import { literalEval } from '../../python/literal';
import { defineType, property, type Member, type PyType } from '../../python/type';
import { PyObject, type Value } from '../../python/value';
import { timedeltaOf } from '../../python/time/timedelta';
import { own } from '../../scenario/scenario';
import { installation } from '../installation';
import type { Simulation } from '../task/simulation';
import type { Profile } from '../versions/profile';

export const attribute = (name: string, doc: string, read: (simulation: Simulation) => Value) =>
  property<AirflowObject>(name, doc, ({ simulation, type }) => {
    const defined = simulation.definition.attribute?.(type.key, name);
    return defined === undefined ? read(simulation) : defined;
  });

/** Attributes whose defaults come from a setting. */
const DECIDED_BY = new Map(
  Object.entries({
    owner: 'operators.default_owner',
    queue: 'operators.default_queue celery.default_queue',
    'retries max_tries': 'core.default_task_retries',
    retry_delay: 'core.default_task_retry_delay',
    execution_timeout: 'core.default_task_execution_timeout',
    weight_rule: 'core.default_task_weight_rule',
    email_on_failure: 'email.default_email_on_failure',
    email_on_retry: 'email.default_email_on_retry',
    max_active_runs: 'core.max_active_runs_per_dag',
    'max_active_tasks concurrency': 'core.max_active_tasks_per_dag core.dag_concurrency',
    max_consecutive_failed_dag_runs: 'core.max_consecutive_failed_dag_runs_per_dag',
    default_view: 'webserver.dag_default_view',
    orientation: 'webserver.dag_orientation',
  }).flatMap(([names, settings]) => names.split(' ').map((name) => [name, settings.split(' ')])),
);

/** An attribute's recorded default, unless a setting of the scenario changes it. */
export function defaultOf(key: string, name: string): Value | undefined {
  const { profile, inputs } = installation();
  const setting = DECIDED_BY.get(name)?.find((candidate) => inputs.settings.has(candidate));
  if (setting) throw new NotSimulated(`how the setting ${setting} changes ${name}; remove it under Airflow settings`);
  if (key === 'Operator' && name === 'retry_delay') return timedeltaOf({ minutes: 5n });
  const literal = own(profile.objects().defaults[key] ?? {}, name);
  return literal === undefined ? undefined : literalEval(literal);
}

export const defaultAttribute = (key: string, name: string): Member<AirflowObject> =>
  attribute(name, `Its ${name}, at Airflow's default.`, (simulation) =>
    simulation.once(`${key}.${name}`, () => defaultOf(key, name)!),
  );

/** A class of Airflow's: its recorded defaults, then the members that all versions share, then each version's own. */
export function defineAirflowClass<Self extends AirflowObject>(
  key: string,
  shared: () => Member<Self>[] = () => [],
): (profile: Profile) => PyType {
  const types = new Map<Profile, PyType>();
  return (profile) => {
    if (!types.has(profile)) {
      const defaults = () =>
        Object.keys(profile.objects().defaults[key] ?? {}).map((name) => defaultAttribute(key, name));
      types.set(
        profile,
        defineType<Self>(key, () => [...defaults(), ...shared(), ...(profile.objects().members[key] ?? [])]),
      );
    }
    return types.get(profile)!;
  };
}

export class AirflowObject extends PyObject {
  readonly type: PyType;

  constructor(
    typeIn: (profile: Profile) => PyType,
    private readonly usualText?: () => string,
  ) {
    super();
    this.type = typeIn(installation().profile);
  }

  /** An object may be made while a file loads, and then serves each task that renders. */
  get simulation(): Simulation {
    const { simulation } = installation();
    if (!simulation) throw new NotSimulated(`this use of a ${className(this)} while the file loads`);
    return simulation;
  }

  #print(form: 'str' | 'repr'): string {
    const text = installation().profile.objects().print[this.type.key]?.(this, form) ?? this.usualText?.();
    if (text === undefined)
      throw new NotSimulated(
        `the text of a ${className(this)} object, which holds a memory address; use one of its attributes`,
      );
    return text;
  }

  repr() {
    return this.#print('repr');
  }

  str() {
    return this.#print('str');
  }
}
