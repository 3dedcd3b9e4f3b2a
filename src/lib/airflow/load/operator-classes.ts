import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { truthy } from '../../python/compare';
import { PyError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import type { Instance } from '../../python/interpreter/instance';
import { literalEval } from '../../python/literal';
import { Opaque } from '../../python/opaque';
import { PyObject, type Keywords, type Value } from '../../python/value';
import type { FieldFacts, OperatorFacts } from '../operators/facts';
import { applyingDefaults } from './default-args';
import { baseOperatorClass, baseParameters, listedTask, taskFor } from './base-operator';
import { tasksIn } from './dependencies';
import { perLoad } from './registry';
import { isSet } from './values';
import { linkToOutputs } from './xcom-arg';
import { call } from '../../python/callable';
import { jinjaIn } from '../task/strings';

function kindOf(value: Value): string {
  if (value === null) return 'none';
  if (typeof value === 'bigint' || typeof value === 'boolean') return 'int';
  const kind = Array.isArray(value)
    ? 'list'
    : value instanceof Dict
      ? 'dict'
      : value instanceof Tuple
        ? 'tuple'
        : typeof value === 'string' && 'str';
  return kind ? (truthy(value) ? kind : 'empty') : 'object';
}

/** What a template field holds once the constructor has run. */
function storedValue(operator: string, field: FieldFacts, keywords: Keywords): Value {
  const { unset, keeps } = field.alone && !field.changedBy?.some((name) => keywords.has(name)) ? field.alone : field;
  const value = keywords.get(field.argument ?? '');
  const kind = value === undefined ? 'none' : kindOf(value);
  // Other objects, such as a task's output, pass wherever both a string and a list do.
  const isKept = kind === 'object' ? /str/.test(keeps) && /list/.test(keeps) : keeps.includes(kind);
  if (value instanceof Opaque || (value !== undefined && isKept)) return value;
  const fallback = unset === null ? undefined : literalEval(unset);
  // As in `op_args or ()`.
  const isDefault = fallback !== undefined && (kind === 'none' || (kind === 'empty' && !truthy(fallback)));
  return isDefault ? fallback : new Opaque(`what ${operator}'s constructor makes of ${field.argument ?? field.name}`);
}

/** Arguments that are known to become attributes as they are, though they are no template fields. */
const KEPT = /^(append_env|output_encoding|python_callable)$/;

function initialize(facts: OperatorFacts, isAssumed: boolean, self: Instance, keywords: Map<string, Value>): Value {
  const task = Object.assign(taskFor(self, keywords), { facts, isAssumed });
  const isOwn = (name: string) =>
    facts.parameters.length > 0
      ? facts.parameters.includes(name)
      : !baseParameters().includes(name) && (!!facts.checkedAgainst || facts.fields.length > 0);
  const callable = keywords.get('python_callable');
  if (callable !== undefined && !(callable instanceof PyObject && callable.call) && facts.name.endsWith('Operator'))
    throw new PyError('AirflowException', '`python_callable` param must be callable');
  const inherited = [...keywords].filter(([name]) => !isOwn(name) || baseParameters().includes(name));
  call(baseOperatorClass().find('__init__')!, [self], new Map(inherited));
  for (const [name, value] of keywords)
    if (isOwn(name) && !baseParameters().includes(name))
      self.attributes.set(name, KEPT.test(name) ? value : new Opaque(`${facts.name}.${name}`));
  for (const field of facts.fields) self.attributes.set(field.name, storedValue(facts.name, field, keywords));
  if (isSet(keywords.get('templates_exts'))) self.attributes.set('template_ext', keywords.get('templates_exts')!);
  if (facts.ownRendering && (facts.ownRenderingWith?.some((name) => isSet(keywords.get(name))) ?? true))
    task.unknown = new Opaque(`${facts.name}'s own way of rendering its fields`);
  return null;
}

/** `isAssumed` marks one that was imported from another module than those that it is known in. */
export function operatorClass(facts: OperatorFacts, isAssumed = false): UserClass {
  if (facts.name === 'BaseOperator') return baseOperatorClass();
  return perLoad(`${facts.modules[0]}.${facts.name} ${isAssumed}`, () => {
    const names = [...facts.parameters, ...facts.fields.flatMap(({ argument }) => argument ?? [])];
    const attributes = new Map<string, Value>([
      [
        '__init__',
        applyingDefaults(
          () => names,
          facts.required,
          (self, keywords) => initialize(facts, isAssumed, self, keywords),
        ),
      ],
      ['template_fields', new Tuple(facts.fields.map(({ name }) => name))],
      ['template_ext', new Tuple(facts.extensions)],
      [
        'template_fields_renderers',
        new Dict(facts.fields.flatMap(({ name, renderer }) => (renderer ? [[name, renderer]] : []))),
      ],
    ]);
    return new UserClass(facts.className ?? facts.name, facts.modules[0], [baseOperatorClass()], attributes);
  })();
}

/** A call that cannot be followed is taken to make a task if it is given a `task_id`. */
export function callUnknown(callee: Value, args: Value[], keywords: Keywords, spread?: Opaque): Value | undefined {
  const isOperator =
    callee instanceof UserClass ? callee.order.includes(baseOperatorClass()) : callee instanceof Opaque;
  const name = callee instanceof UserClass ? callee.name : callee instanceof Opaque && callee.path?.split('.').at(-1);
  if (
    isOperator &&
    keywords.has('task_id') &&
    name &&
    /^[A-Z]|operator|sensor|task/.test(name) &&
    !/^TaskInstance|^XCom/.test(name)
  ) {
    const ownClass = callee instanceof UserClass ? callee : new UserClass(name, 'unknown', [baseOperatorClass()]);
    // A function may give the task another id, or none of these arguments.
    const task = listedTask(ownClass, keywords, spread ?? (/^[A-Z]/.test(name) ? undefined : (callee as Opaque)));
    if (callee instanceof UserClass) return task.object;
    const fields = [...keywords].filter(
      ([field, value]) => !baseParameters().includes(field) && (jinjaIn(value).length > 0 || tasksIn(value).length > 0),
    );
    for (const [field, value] of fields) task.object.attributes.set(field, value);
    task.object.attributes.set('template_fields', new Tuple(fields.map(([field]) => field)));
    task.isAssumed = true;
    linkToOutputs(task);
    return task.object;
  }
  for (const task of tasksIn([...args, ...keywords.values()])) task.hasUnknownEdges = true;
  return undefined;
}
