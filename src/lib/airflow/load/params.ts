import { installation } from '../installation';
import { Dict, dictMethods } from '../../python/builtins/dict';
import { PyError, unlessRaised } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { Instance } from '../../python/interpreter/instance';
import { session } from '../../python/interpreter/session';
import { writeJson } from '../../python/modules/json';
import { Opaque } from '../../python/opaque';
import { str } from '../../python/repr';
import { defineType, method, type PyType } from '../../python/type';
import type { Value } from '../../python/value';
import { keptCopy } from './copies';
import { paramsMembers } from '../objects/mappings';
import { perLoad, registry, type Dag, type Task } from './registry';
import { findViolation } from './param-schema';
import { isSet, orOpaque } from './values';
import { entriesOf } from '../../python/interpreter/operations';

export const paramClass = perLoad('Param', () =>
  new UserClass('Param', 'airflow.models.param', [], new Map(), {
    findMissing: (_, name) => new Opaque(`Param.${name}`),
  }).declare<Instance>([
    method(
      'def Param.__init__(self, default?, description=None, **kwargs)',
      '',
      (self, value, description, schema: Dict) => {
        if (value !== undefined) self.attributes.set('value', checkSerializable(value));
        self.attributes.set('description', description).set('schema', schema.get('schema') ?? schema);
        return null;
      },
    ),
  ]),
);

const isParam = (value: Value | undefined): value is Instance =>
  value instanceof Instance && value.ownClass.order.includes(paramClass());
const valueOf = (param: Value) => (isParam(param) ? param.attributes.get('value') : param);

function checkSerializable(value: Value): Value {
  if (!registry().rules.wantsJsonParams || orOpaque(() => unlessRaised(['TypeError'], () => writeJson(value))))
    return value;
  throw new PyError(
    'ParamValidationError',
    `All provided parameters must be json-serializable. The value '${str(value)}' is not serializable.`,
  );
}

/** Why a value breaks a `Param`'s rules, if it does. */
function problemWith(value: Value | undefined, param: Instance): string | Opaque | undefined {
  if (value === undefined) return 'No value passed and Param has no default value';
  return orOpaque(() => findViolation(value, param.attributes.get('schema')!)) || undefined;
}

const invalid = (key: Value, problem: string) =>
  new PyError('ParamValidationError', `Invalid input for param ${str(key)}: ${problem}`);

const CHANGING_METHODS = new Set(['update', 'setdefault', 'pop', 'clear']);

const declaredParamsType = defineType<Dict>('ParamsDict', () => [
  ...paramsMembers(),
  ...dictMethods().filter(({ name }) => CHANGING_METHODS.has(name)),
]);

/** Airflow's `ParamsDict`: it holds `Param`s, and reads as their values. */
class DeclaredParams extends Dict {
  get type(): PyType {
    return declaredParamsType;
  }

  declared = () => [...super.entries()];

  /** Takes an entry as it is, with no check. */
  declare(key: Value, param: Value): void {
    super.set(key, param);
  }

  get(key: Value) {
    const param = super.get(key);
    return param === undefined ? param : (valueOf(param) ?? null);
  }

  /** A plain value goes into the `Param` that is there, and must keep its rules. */
  set(key: Value, value: Value): void {
    const param = super.get(key);
    if (isParam(value) || !isParam(param)) return super.set(key, isParam(value) ? value : checkSerializable(value));
    const problem = problemWith(checkSerializable(value), param);
    if (typeof problem === 'string') throw invalid(key, problem);
    param.attributes.set('value', problem ?? value);
  }

  update(source: Value): void {
    if (source instanceof DeclaredParams) for (const [key, param] of source.declared()) this.declare(key, param);
    else super.update(source);
  }

  *entries(): Generator<[Value, Value]> {
    for (const [key, param] of super.entries()) yield [key, valueOf(param) ?? null];
  }
}

const declaredIn = (params: Value) =>
  params instanceof DeclaredParams ? params.declared() : entriesOf(session().known(params));

function paramsOf(entries: [Value, Value][]): Dict {
  if (!registry().rules.hasParamsDict) return new Dict(entries);
  const params = new DeclaredParams();
  for (const [key, param] of entries) params.declare(key, isParam(param) ? param : checkSerializable(param));
  return params;
}

/** `ParamsDict(given)`. Without those, a DAG or task keeps the very dict that it is given. */
export function paramsFrom(given: Value | undefined): Dict | Opaque {
  if (given instanceof Dict && isSet(given) && !registry().rules.hasParamsDict) return given;
  return orOpaque(() => paramsOf(isSet(given) ? declaredIn(given) : []));
}

/** Params with further layers written over them. */
function updated(params: Dict, layers: (Value | undefined)[]): Dict {
  for (const layer of layers.filter(isSet)) {
    if (layer instanceof DeclaredParams) params.update(layer);
    else for (const [key, value] of declaredIn(layer)) params.set(key, value);
  }
  return params;
}

/** A task's params: a copy of its DAG's, with its own and then those of its `default_args` over them. */
export function paramsForTask(
  dag: Dag | undefined,
  given: Value | undefined,
  defaults: Value | undefined,
): Dict | Opaque {
  return orOpaque(() => {
    const inherited = dag?.object.attributes.get('params');
    const copy = registry().rules.hasParamsDict ? keptCopy : (value: Value) => value;
    const entries = isSet(inherited) ? declaredIn(inherited) : [];
    const params = paramsOf(entries.map(([key, param]) => [key, copy(param)]));
    return updated(params, [given, defaults instanceof Dict ? defaults.get('params') : undefined]);
  });
}

/** The params of a run. As in Airflow, its conf is written into the task's or the DAG's own `Param`s. */
export function paramsForRun({ dag, object }: Task, conf: Dict): Dict | Opaque {
  const own = [dag!.object, object].map(({ attributes }) => paramsFrom(attributes.get('params')));
  return orOpaque(() => updated(paramsOf([]), [...own, conf]));
}

/** Whether a param waits for whoever triggers the run, and may stand for itself until then. */
const isUnanswered = (param: Value) => (valueOf(param) ?? null) === null && !!installation().simulation?.hasOpenConf;

/** Raises for the first param that breaks its rules. */
export function validateParams(params: Value): void {
  if (!(params instanceof DeclaredParams)) return;
  for (const [key, param] of params.declared()) {
    const problem = isParam(param) ? problemWith(valueOf(param), param) : undefined;
    if (problem instanceof Opaque) params.declare(key, problem);
    else if (problem && isUnanswered(param))
      params.declare(key, installation().placeholders!.valueFor(`params.${str(key)}`));
    else if (problem) throw invalid(key, problem);
  }
}
