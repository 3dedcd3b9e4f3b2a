import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { call } from '../../python/callable';
import { NotSimulated, PyError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { PyFunction } from '../../python/interpreter/functions';
import type { Instance } from '../../python/interpreter/instance';
import { LOGGER } from '../../python/modules/inert';
import { Opaque } from '../../python/opaque';
import type { Keywords, Value } from '../../python/value';
import { installation } from '../installation';
import { operatorFacts, OTHER_KEYWORDS, type OperatorFacts } from '../operators/facts';
import { baseOperatorClass, baseParameters, taskFor } from './base-operator';
import { applyingDefaults } from './default-args';
import { ConstructorCall } from './recorded-constructor';
import { perLoad, registry, type Task } from './registry';
import { rulesFor, unruledOverride } from './rules';
import { orOpaque } from './values';

/** Does what an operator's constructors do beyond BaseOperator's. */
export function applyConstructor(task: Task, facts: OperatorFacts, keywords: Keywords): void {
  const constructor = new ConstructorCall(facts, task.object, keywords);
  const rules = rulesFor(facts);
  task.facts = facts;
  const unknown = orOpaque(() => {
    constructor.check(rules.flatMap(({ checks = [] }) => checks));
    constructor.setAttributes();
    for (const rule of rules.toReversed()) rule.construct?.(constructor);
    return undefined;
  });
  task.unknown ??= unknown ?? unruledOverride(facts);
  if (unknown || facts.recorded.isUntried) constructor.doubted.add('its arguments');
  task.uncheckedArguments = [...constructor.doubted];
}

function initialize(facts: OperatorFacts, task: Task, keywords: Map<string, Value>): null {
  const { rules } = registry();
  const { parameters, required, fixed } = facts.recorded;
  const missing = required.map((names) => names.filter((name) => !keywords.has(name))).find(({ length }) => length);
  if (missing) throw new PyError(rules.argumentError, rules.missingArguments(missing));
  const isOwn = (name: string) => Object.hasOwn(parameters, name) || Object.hasOwn(fixed, name);
  const others = [...keywords.keys()].filter((name) => !isOwn(name) && !baseParameters().includes(name));
  const takesOthers =
    others.length > 0 && (isOwn(OTHER_KEYWORDS) || rulesFor(facts).some((rule) => rule.takesOthers?.(keywords)));
  const inherited = [...keywords].filter(([name]) => !isOwn(name) && !(takesOthers && others.includes(name)));
  call(baseOperatorClass().find('__init__')!, [task.object], new Map(inherited));
  if (takesOthers) keywords.set(OTHER_KEYWORDS, new Opaque(`how ${facts.name} treats ${others.join(', ')}`));
  applyConstructor(task, facts, keywords);
  return null;
}

function operatorConstructor(facts: OperatorFacts, isAssumed: boolean): PyFunction {
  const named = facts.parameters.filter((name) => !facts.recorded.popped.includes(name));
  return applyingDefaults(
    () => named,
    [],
    (self, keywords) => initialize(facts, Object.assign(taskFor(self, keywords), { facts, isAssumed }), keywords),
  );
}

/** A notifier's is a plain function, which takes nothing from `default_args`. */
function notifierConstructor(facts: OperatorFacts): PyFunction {
  const { positional } = facts.recorded;
  return new PyFunction('__init__', ([self, ...args], given) => {
    const keywords = new Map([...args.map((value, index) => [positional[index], value] as const), ...given]);
    const takesOthers = Object.hasOwn(facts.recorded.parameters, OTHER_KEYWORDS);
    const isAccepted =
      args.length <= positional.length &&
      keywords.size === args.length + given.size &&
      facts.required.every((name) => keywords.has(name)) &&
      (takesOthers || [...keywords.keys()].every((name) => facts.parameters.includes(name)));
    if (!isAccepted)
      throw new NotSimulated(
        `the TypeError that ${facts.name} raises for these arguments; check their names against the operator's documentation`,
      );
    const constructor = new ConstructorCall(facts, self as Instance, keywords);
    constructor.check([]);
    constructor.setAttributes();
    return null;
  });
}

export const baseNotifierClass = perLoad('BaseNotifier', () => {
  const attributes = new Map<string, Value>([
    ['template_fields', new Tuple([])],
    ['template_ext', new Tuple([])],
    ['log', LOGGER],
    ['__call__', new PyFunction('__call__', () => new Opaque('sending a notification'))],
  ]);
  return new UserClass('BaseNotifier', 'airflow.notifications.basenotifier', [], attributes);
});

/** The class of an operator or notifier. `isAssumed` marks one imported from a module that it is not known in. */
export function operatorClass(facts: OperatorFacts, isAssumed = false): UserClass {
  const { path, bases, fields, extensions, renderers, operatorName } = facts.recorded;
  if (bases.length === 0) return facts.isNotifier ? baseNotifierClass() : baseOperatorClass();
  return perLoad(`${path} ${isAssumed}`, () => {
    const attributes = new Map<string, Value>([
      ['__init__', facts.isNotifier ? notifierConstructor(facts) : operatorConstructor(facts, isAssumed)],
      ['template_fields', new Tuple([...fields])],
      ['template_ext', new Tuple([...extensions])],
      ['template_fields_renderers', new Dict(Object.entries(renderers))],
    ]);
    if (operatorName) attributes.set('custom_operator_name', operatorName);
    const parents = bases.map((base) => operatorClass(operatorFacts(installation().profile.version, base)!));
    return new UserClass(facts.name, facts.module, parents, attributes);
  })();
}
