import { typeName } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { call } from '../../python/callable';
import { PyError, typeError } from '../../python/errors';
import { PyFunction, UserFunction } from '../../python/interpreter/functions';
import type { Instance } from '../../python/interpreter/instance';
import { Opaque } from '../../python/opaque';
import type { Keywords, Value } from '../../python/value';
import { placeTask, taskFor } from './base-operator';
import { findDag } from './dags';
import { findGroup, ROOT_GROUP } from './groups';
import { paramsForTask } from './params';
import { findTask, registry } from './registry';
import { isSet, merged, orOpaque } from './values';
import { linkToOutputs } from './xcom-arg';

/** The `default_args` that apply to a constructor's arguments. */
export function defaultsFor(keywords: Keywords): Dict | Opaque {
  const dag = findDag(keywords.get('dag'));
  const fromGroups = findGroup(keywords.get('task_group'))?.defaults ?? [];
  return merged([
    dag?.unknown ?? dag?.object.attributes.get('default_args'),
    ...fromGroups,
    keywords.get('default_args'),
  ]);
}

/** Unknown defaults may hold any argument, but are taken not to place a task or name its file endings. */
const NEVER_UNKNOWN = new Set(['task_id', 'dag', 'task_group', 'params', 'default_args', 'templates_exts']);

function checkMappings(given: Keywords): void {
  for (const name of ['params', 'default_args']) {
    const value = given.get(name);
    const isOther = typeof value === 'string' || Array.isArray(value) || typeof value === 'bigint';
    if (isSet(value) && isOther)
      throw typeError(registry().rules.notAMapping(name, typeName(given.get('params') ?? null)));
  }
}

/** A constructor's arguments with what Airflow adds: the defaults for `names`, the merged params, and the DAG. */
export function withDefaults(given: Keywords, names: string[]): Map<string, Value> {
  const { rules } = registry();
  const keywords = new Map(given);
  const dag = findDag(given.get('dag'));
  if (rules.passesDag && dag && !dag.unknown) {
    keywords.set('dag', dag.object);
    keywords.set('task_group', findGroup(given.get('task_group'))?.object ?? ROOT_GROUP);
  }
  if (rules.appliesDefaultsItself) {
    checkMappings(given);
    keywords.delete('params');
    keywords.delete('default_args');
  }
  const defaults = defaultsFor(given);
  for (const name of names) {
    if (keywords.has(name) || (defaults instanceof Opaque && NEVER_UNKNOWN.has(name))) continue;
    const fallback = defaults instanceof Dict ? defaults.get(name) : defaults;
    if (fallback !== undefined) keywords.set(name, fallback);
  }
  const params = paramsForTask(dag, given.get('params'), given.get('default_args'));
  if (isSet(params) || !rules.hasParamsDict) keywords.set('params', params);
  if (rules.appliesDefaultsItself) keywords.set('default_args', defaults);
  return keywords;
}

type Initializer = (self: Instance, keywords: Map<string, Value>) => Value;

/** The named parameters of each operator's constructor. */
export const parameterNames = new WeakMap<PyFunction, () => string[]>();

/** A constructor that takes what it is not given from `default_args`. */
export function applyingDefaults(names: () => string[], required: string[], initialize: Initializer): PyFunction {
  const constructor = new PyFunction('__init__', ([self, ...args], given) => {
    const { rules } = registry();
    if (args.length > 0) throw new PyError(rules.argumentError, 'Use keyword arguments when initializing operators');
    const isOutermost = !findTask(self);
    const task = taskFor(self as Instance, given);
    const keywords = withDefaults(given, names());
    const missing = required.filter((name) => !keywords.has(name) && name !== 'task_id');
    if (missing.length > 0) throw new PyError(rules.argumentError, rules.missingArguments(missing));
    const result = orOpaque(() => initialize(self as Instance, keywords));
    if (result instanceof Opaque && !task.id) {
      // Its constructor could not be followed to the end, and it is still a task.
      task.unknown = result;
      placeTask(task.object, new Map([...keywords].filter(([name]) => /^(task_id|dag|task_group)$/.test(name))));
    }
    if (rules.appliesDefaultsItself && task.object.ownClass.find('__init__') instanceof UserFunction)
      throw new PyError('AttributeError', "'function' object has no attribute '__wrapped__'");
    if (isOutermost) linkToOutputs(task);
    return result;
  });
  parameterNames.set(constructor, names);
  return constructor;
}

/** Airflow's `apply_defaults`, for a constructor that users wrote. */
export function applyDefaults(initializer: Value): Value {
  if (!(initializer instanceof UserFunction)) return initializer;
  const parameters = initializer.signature.parameters.slice(1);
  const required = parameters.filter((parameter) => parameter.required).map(({ name }) => name);
  return applyingDefaults(
    () => parameters.map(({ name }) => name),
    required,
    (self, keywords) => call(initializer, [self], keywords),
  );
}
