import { Dict } from '../../python/builtins/dict';
import { PyError, unlessRaised } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { Instance } from '../../python/interpreter/instance';
import { session } from '../../python/interpreter/session';
import { writeJson } from '../../python/modules/json';
import { Opaque } from '../../python/opaque';
import { str } from '../../python/repr';
import { method } from '../../python/type';
import type { Value } from '../../python/value';
import { ParamsDict } from '../objects/mappings';
import { perLoad, registry } from './registry';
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

/** Holds `Param`s, and reads as their values. */
class DeclaredParams extends ParamsDict {
  declared = () => [...super.entries()];

  get(key: Value) {
    const param = super.get(key);
    return param === undefined ? param : (valueOf(param) ?? null);
  }

  *entries(): Generator<[Value, Value]> {
    for (const [key, param] of super.entries()) yield [key, valueOf(param) ?? null];
  }
}

const declaredIn = (params: Value) =>
  params instanceof DeclaredParams ? params.declared() : entriesOf(session().known(params));

/** A param with another value, under the same rules. */
function withValue(param: Instance, value: Value): Instance {
  const changed = new Instance(param.ownClass);
  for (const [name, attribute] of param.attributes) changed.attributes.set(name, attribute);
  changed.attributes.set('value', value);
  return changed;
}

/** Layers of params as one. A plain value keeps the rules of the `Param` that it replaces. */
export function mergeParams(...layers: (Value | undefined)[]): Dict | Opaque {
  return orOpaque(() => {
    const params = new Dict();
    for (const [key, param] of layers.filter(isSet).flatMap(declaredIn)) {
      const earlier = params.get(key);
      params.set(key, isParam(param) ? param : isParam(earlier) ? withValue(earlier, param) : checkSerializable(param));
    }
    return registry().rules.hasParamsDict ? new DeclaredParams(params) : params;
  });
}

/** Raises for the first param that breaks its rules. Those in `firstKeys` are tried before the rest. */
export function validateParams(params: Value, firstKeys: Value[] = []): void {
  if (!(params instanceof DeclaredParams)) return;
  const declared = new Dict(params.declared());
  for (const key of new Set([...firstKeys, ...declared.iter()])) {
    const param = declared.get(key);
    if (!isParam(param)) continue;
    const value = valueOf(param);
    const problem =
      value === undefined
        ? 'No value passed and Param has no default value'
        : orOpaque(() => findViolation(value, param.attributes.get('schema')!));
    if (problem instanceof Opaque) params.set(key, problem);
    else if (problem) throw new PyError('ParamValidationError', `Invalid input for param ${str(key)}: ${problem}`);
  }
}
