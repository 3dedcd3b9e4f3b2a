import { getAttribute } from '../../python/attributes';
import { nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { equals } from '../../python/compare';
import { NotSimulated, typeError, valueError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { PyFunction } from '../../python/interpreter/functions';
import { unknownImport } from '../../python/interpreter/imports';
import { Instance } from '../../python/interpreter/instance';
import { OpenModule } from '../../python/interpreter/open-module';
import { onDemand } from '../../python/on-demand';
import { prettyPrint } from '../../python/text/pretty-print';
import { method } from '../../python/type';
import type { Keywords, Value } from '../../python/value';
import { own } from '../../scenario/scenario';
import { perLoad } from './registry';

const PACKAGE = 'kubernetes.client.models';

/** Each model's attributes in order, with `!` after those that are required. */
const recorded = onDemand(
  async (): Promise<Record<string, string>> => (await import('../recorded/kubernetes-models.json')).default.models,
);

/** The name of the model that a value is an instance of. */
export const modelOf = (value: Value): string | undefined =>
  value instanceof Instance ? value.ownClass.order.find(({ module }) => module.startsWith(PACKAGE))?.name : undefined;

const attributesOf = (model: string) => recorded()[model].replaceAll('!', '').split(' ');

/** `to_dict` looks for models in an attribute and in its items, but no deeper. */
function toDict(self: Value): Dict {
  const plain = (value: Value) => (modelOf(value) ? nested(() => toDict(value)) : value);
  const convert = (value: Value): Value => {
    if (value instanceof Dict) return new Dict(Array.from(value.entries(), ([key, item]) => [key, plain(item)]));
    return Array.isArray(value) ? value.map(plain) : plain(value);
  };
  return new Dict(attributesOf(modelOf(self)!).map((name) => [name, convert(getAttribute(self, name))]));
}

function initialize(model: string, [self, ...args]: Value[], keywords: Keywords): null {
  const names = attributesOf(model);
  const stray = [...keywords.keys()].find((name) => !names.includes(name));
  if (stray) throw typeError(`${model}.__init__() got an unexpected keyword argument '${stray}'`);
  if (args.length > names.length || names.slice(0, args.length).some((name) => keywords.has(name)))
    throw new NotSimulated(
      `the TypeError that ${model} raises for these arguments; check their names against its documentation`,
    );
  const required = recorded()[model].match(/\w+(?=!)/g);
  names.forEach((name, index) => {
    const value = args[index] ?? keywords.get(name) ?? null;
    if (value === null && required?.includes(name))
      throw valueError(`Invalid value for \`${name}\`, must not be \`None\``);
    (self as Instance).attributes.set(name, value);
  });
  return null;
}

export const moduleOfModel = (model: string) =>
  `${PACKAGE}.${model.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase()}`;

function modelClass(model: string): UserClass {
  return perLoad(`${PACKAGE}.${model}`, () => {
    const initializer = new PyFunction('__init__', (args, keywords) => initialize(model, args, keywords));
    const findMissing = (_: Instance, name: string) => {
      if (/^(openapi_types|attribute_map|local_vars_configuration|discriminator|_.*)$/.test(name))
        throw new NotSimulated(`${model}.${name}`);
      return undefined;
    };
    return new UserClass(model, moduleOfModel(model), [], new Map([['__init__', initializer]]), {
      findMissing,
    }).declare<Instance>([
      method('def to_dict(self)', '', toDict),
      ...['to_str', '__repr__'].map((name) =>
        method<Instance>(`def ${name}(self)`, '', (self) => prettyPrint(toDict(self))),
      ),
      method(
        'def __eq__(self, other)',
        '',
        (self, other) => modelOf(other) === model && equals(toDict(self), toDict(other)),
      ),
    ]);
  })();
}

export const makeModel = (model: string, attributes: Record<string, Value>) =>
  modelClass(model).call([], new Map(Object.entries(attributes)));

const MODULES = /^kubernetes(\.client(\.models(\.\w*v1_\w+)?)?)?$/;

/** The modules of the Kubernetes client that offer the models which pods and jobs hold. */
export function kubernetesModule(path: string): Value | undefined {
  if (!MODULES.test(path)) return undefined;
  return new OpenModule(path, (name) => {
    if (path !== 'kubernetes' && /^[A-Z]/.test(name) && own(recorded(), name)) return modelClass(name);
    return kubernetesModule(`${path}.${name}`) ?? unknownImport(`${path}.${name}`);
  });
}
