import { className } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { BoundMethod } from '../../python/callable';
import { truthy } from '../../python/compare';
import { NotSimulated, PyError, typeError, valueError } from '../../python/errors';
import type { UserClass } from '../../python/interpreter/classes';
import { Descriptor, PyFunction } from '../../python/interpreter/functions';
import { session, type CallSite } from '../../python/interpreter/session';
import { Opaque } from '../../python/opaque';
import { OwnType } from '../../python/own-type';
import { repr } from '../../python/repr';
import { func } from '../../python/type';
import { PyObject, type Keywords, type Value } from '../../python/value';
import { mappedGroupsOf } from '../mapping/counts';
import {
  checkReturnValues,
  dictOfLists,
  listOfDicts,
  preventDuplicates,
  unexpectedKeywords,
  type ExpandInput,
} from '../mapping/expand-input';
import { isMappable, mappingRules } from '../mapping/run-time-value';
import { constructInstance } from '../mapping/unmap';
import { namesIn } from '../task/objects';
import { baseParameters, listedTask } from './base-operator';
import { defaultsFor, parameterNames } from './default-args';
import type { Task } from './registry';
import { isSet, orOpaque } from './values';
import { linkToTasksIn } from './xcom-arg';

// `partial` and `expand` on an operator. A mapped task is only listed: its constructor runs for each instance.

export interface Mapping {
  input: ExpandInput;
  /** The arguments that all instances share. */
  fixed: Keywords;
  /** Its attributes when it was made, to tell which the file changed afterwards. */
  attributes: Keywords;
  /** Runs the constructor with one instance's arguments. */
  construct(mapped: Keywords): Task;
}

const ALREADY_SPECIFIED = 'unmappable or already specified';

/** What only a MappedOperator has. */
const OWN_ATTRIBUTES = ['partial_kwargs', 'expand_input', 'operator_class', 'is_mapped'];

export function markAsMapped(task: Task, mapping: Omit<Mapping, 'attributes'>): void {
  const { object } = task;
  if (mappedGroupsOf(task).length > 0)
    throw new PyError('NotImplementedError', 'operator expansion in an expanded task group is not yet supported');
  const sla = object.attributes.get('sla');
  if (mappingRules()!.refusesSla && isSet(sla) && !(sla instanceof Opaque))
    throw new PyError(
      'AirflowException',
      `SLAs are unsupported with mapped tasks. Please set \`sla=None\` for task ${repr(task.id)}.`,
    );
  for (const name of OWN_ATTRIBUTES) object.attributes.set(name, new Opaque(`a mapped task's ${name}`));
  object.repr = () => `<Mapped(${object.ownClass.name}): ${task.id}>`;
  task.isMapped = true;
  task.mapping = { ...mapping, attributes: new Map(object.attributes.entries()) };
  linkToTasksIn(task, [mapping.input.given, ...templatedAmong(task, mapping.fixed)]);
}

export function templatedAmong({ object }: Task, keywords: Keywords): Value[] {
  const names = orOpaque(() => namesIn(object, 'template_fields'));
  return [...keywords].filter(([name]) => names instanceof Opaque || names.includes(name)).map(([, value]) => value);
}

/** The named parameters of an operator's constructors. Undefined if one of them is not known. */
export function parametersOf({ order }: UserClass): string[] | undefined {
  const constructors = order.flatMap(({ attributes }) => attributes.get('__init__') ?? []);
  const names = constructors.map((each) => (each instanceof PyFunction ? parameterNames.get(each)?.() : undefined));
  return names.includes(undefined) ? undefined : (names.flat() as string[]);
}

/** Arguments that cannot be mapped over. What is not known is taken to be a list. */
export const unmappableAmong = (keywords: Keywords) =>
  [...keywords].filter(([, value]) => !(value instanceof Opaque) && !isMappable(value));

function checkArguments(ownClass: UserClass, method: 'partial' | 'expand', keywords: Keywords): void {
  const callee = `${ownClass.name}.${method}`;
  const known = parametersOf(ownClass);
  const isKnown = (name: string) => known?.includes(name) ?? true;
  const unmappable = method === 'expand' && unmappableAmong(keywords).find(([name]) => isKnown(name));
  if (unmappable) {
    const [name, value] = unmappable;
    throw valueError(`${callee}() got an unexpected type '${className(value)}' for keyword argument ${name}`);
  }
  const unknown = [...keywords.keys()].filter((name) => !isKnown(name));
  if (unknown.length > 0) throw unexpectedKeywords(callee, unknown);
}

/** `expand` and `expand_kwargs`, as operators, `@task` and `@task_group` have them. */
export function expandMethods(
  owner: string,
  check: (mapped: Keywords) => void,
  expand: (input: ExpandInput, isStrict: boolean) => Value,
): Map<string, Value> {
  const overLists = new PyFunction('expand', (args, keywords) => {
    if (args.length > 0)
      throw typeError(`${owner}.expand() takes 1 positional argument but ${args.length + 1} were given`);
    if (keywords.size === 0) throw typeError('no arguments to expand against');
    check(keywords);
    return expand(dictOfLists(keywords), false);
  });
  const overDicts = func(`def ${owner}.expand_kwargs(self, kwargs, *, strict=True)`, '', (dicts, strict) =>
    expand(listOfDicts(dicts), truthy(strict)),
  );
  return new Map<string, Value>([
    ['expand', overLists],
    ['expand_kwargs', new BoundMethod(null, overDicts)],
  ]);
}

class OperatorPartial extends PyObject {
  readonly type = new OwnType('OperatorPartial', 'airflow.models.mappedoperator', 'OperatorPartial');

  constructor(private readonly methods: Map<string, Value>) {
    super();
  }

  dynamicAttribute(name: string): Value {
    const method = this.methods.get(name);
    if (!method) throw new NotSimulated(`${name} of a partial task, which is not a task until it is expanded`);
    return method;
  }
}

/** The arguments of `partial`, with what it takes from `default_args` at once. */
function withPresetDefaults(given: Keywords): Keywords {
  const { presetArguments, presetsAnyDefault } = mappingRules()!;
  const defaults = defaultsFor(given);
  const fixed = new Map(given);
  if (!(defaults instanceof Dict)) return fixed;
  fixed.delete('default_args');
  for (const name of presetsAnyDefault ? baseParameters() : presetArguments)
    if (!fixed.has(name) && name !== 'params' && defaults.contains(name)) fixed.set(name, defaults.get(name)!);
  return fixed;
}

function partial(ownClass: UserClass, given: Keywords, site: CallSite | undefined): OperatorPartial {
  if (!given.has('task_id')) throw typeError("partial() missing 1 required keyword-only argument: 'task_id'");
  checkArguments(ownClass, 'partial', given);
  if (given.has('task_concurrency')) throw typeError('unexpected argument: task_concurrency');
  const fixed = withPresetDefaults(given);
  const taken = [...mappingRules()!.presetArguments, ...fixed.keys()].filter((name) => name !== 'params');

  function check(mapped: Keywords): void {
    checkArguments(ownClass, 'expand', mapped);
    preventDuplicates(taken, mapped, ALREADY_SPECIFIED);
  }

  function expand(input: ExpandInput, isStrict: boolean): Value {
    checkReturnValues(input.given);
    const task = listedTask(ownClass, given);
    if (site) task.sites.unshift(site);
    function construct(mapped: Keywords): Task {
      if (isStrict) preventDuplicates(taken, mapped, ALREADY_SPECIFIED);
      return constructInstance(task, mapped);
    }
    markAsMapped(task, { input, fixed, construct });
    return task.object;
  }

  return new OperatorPartial(expandMethods('OperatorPartial', check, expand));
}

export const partialMethod = () =>
  new Descriptor((self, owner) => {
    const ownClass = owner as UserClass;
    if (!mappingRules()) {
      const subject = self === undefined ? `type object '${ownClass.name}'` : `'${ownClass.name}' object`;
      throw new PyError('AttributeError', `${subject} has no attribute 'partial'`);
    }
    return new PyFunction('partial', (args, keywords) => {
      if (self !== undefined) throw typeError('partial can only be called on Operator classes, not Tasks themselves');
      if (args.length > 0) throw new NotSimulated("Airflow's error for an argument of partial without a name");
      return partial(ownClass, keywords, session().calls.at(-1));
    });
  });
