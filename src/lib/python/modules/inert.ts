import { builtinsModule } from '../interpreter/builtins';
import { abstractBase, ABSTRACT_METACLASS, genericBase } from '../interpreter/classes';
import { PyFunction, UserFunction } from '../interpreter/functions';
import { OpenModule } from '../interpreter/open-module';
import { Opaque } from '../opaque';
import type { Value } from '../value';
import { namedTupleBase } from './named-tuples';

// Modules that files import for annotations and logs, which never reach a template.

const doNothing = () => new PyFunction('log', () => null);
const giveLast = () => new PyFunction('identity', (args) => args.at(-1) ?? null);
const LOG_CALLS = /^(debug|info|warn|warning|error|exception|critical|log|setLevel|basicConfig|\w*filter\w*)$/;

function inertModule(name: string, known: Record<string, Value> = {}): OpenModule {
  return new OpenModule(name, (attribute) => {
    if (Object.hasOwn(known, attribute)) return known[attribute];
    return LOG_CALLS.test(attribute) ? doNothing() : new Opaque(`${name}.${attribute}`);
  });
}

export const LOGGER = inertModule('logging.Logger');

const abstractMethod = () =>
  new PyFunction('abstractmethod', ([method]) => {
    if (method instanceof UserFunction) method.attributes.set('__isabstractmethod__', true);
    return method;
  });

export const MODULES = {
  __future__: () => inertModule('__future__'),
  builtins: () => builtinsModule,
  warnings: () => inertModule('warnings'),
  logging: () => inertModule('logging', { getLogger: new PyFunction('getLogger', () => LOGGER) }),
  abc: () => inertModule('abc', { ABC: abstractBase, ABCMeta: ABSTRACT_METACLASS, abstractmethod: abstractMethod() }),
  typing: () =>
    inertModule('typing', {
      TYPE_CHECKING: false,
      cast: giveLast(),
      final: giveLast(),
      Generic: genericBase,
      NamedTuple: namedTupleBase,
    }),
};
