import { className } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { NotSimulated, PyError, typeError, valueError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { PyFunction, UserFunction } from '../../python/interpreter/functions';
import { Instance } from '../../python/interpreter/instance';
import { Opaque } from '../../python/opaque';
import { repr } from '../../python/repr';
import { keyError } from '../../python/sequences';
import { NO_KEYWORDS, plain, type Keywords, type Value } from '../../python/value';
import { defaultsFor } from '../load/default-args';
import { relate } from '../load/dependencies';
import { uniqueId } from '../load/groups';
import { expandMethods, markAsMapped, parametersOf, unmappableAmong } from '../load/mapping';
import { findTask, FROM_MAPPED, groupOf, perLoad, type Task } from '../load/registry';
import { isContextKey } from '../load/task-signature';
import { checkReturnValues, preventDuplicates, unexpectedKeywords, type ExpandInput } from './expand-input';
import { isXComArg, mappingRules, runTimeValueOf, standingFor } from './run-time-value';
import { placement } from './unmap';

// `partial` and `expand` on the functions that `@task` and `@task_group` give.

type Method = 'partial' | 'expand';

export interface Expandable {
  /** The class that Airflow's errors name. */
  owner: string;
  check(method: Method, keywords: Keywords): void;
  expand(input: ExpandInput, fixed: Keywords, isStrict: boolean): Value;
}

const ALREADY_PARTIAL = 'mapping already partial';

/** Gives a decorated function its `partial`, `expand` and `expand_kwargs`. */
export function makeExpandable(target: PyFunction, expandable: Expandable, fixed = NO_KEYWORDS): PyFunction {
  const partial = new PyFunction('partial', (args, keywords) => {
    if (args.length > 0)
      throw typeError(`${expandable.owner}.partial() takes 1 positional argument but ${args.length + 1} were given`);
    expandable.check('partial', keywords);
    preventDuplicates(fixed.keys(), keywords, 'duplicate partial');
    const refuse = () => new Opaque(`calling ${target.name} after partial, without expand`);
    return makeExpandable(new PyFunction(target.name, refuse), expandable, new Map([...keywords, ...fixed]));
  });
  const methods = expandMethods(
    expandable.owner,
    (keywords) => expandable.check('expand', keywords),
    (input, isStrict) => expandable.expand(input, fixed, isStrict),
  );
  for (const [name, method] of methods.set('partial', partial)) target.attributes.set(name, method);
  if (fixed.size > 0) target.attributes.set('override', new Opaque('override after partial'));
  return target;
}

function checkAgainstSignature(body: PyFunction, method: Method, keywords: Keywords): void {
  if (!(body instanceof UserFunction) || body.signature.takesKeywords) return;
  const isParameter = (keyword: string) => body.signature.parameters.some(({ name }) => name === keyword);
  const unmappable = method === 'expand' && unmappableAmong(keywords).find(([name]) => isParameter(name));
  if (unmappable) {
    const [name, value] = unmappable;
    throw valueError(`expand() got an unexpected type '${className(value)}' for keyword argument '${name}'`);
  }
  const unknown = [...keywords.keys()].filter((name) => !isParameter(name));
  if (unknown.length > 0) throw unexpectedKeywords(method, unknown);
}

const valuesOf = (dict: Value) => (dict instanceof Dict ? Array.from(dict.entries(), ([, value]) => value) : []);

function checkTriggerRule(rule: Value | undefined, { given }: ExpandInput): void {
  if (!mappingRules()!.checksEarly || !rule || rule instanceof Opaque || plain(rule) !== 'always') return;
  if (![given].flat().flatMap(valuesOf).some(isXComArg)) return;
  const method = given instanceof Dict ? 'expand' : 'expand_kwargs';
  throw valueError(`Task-generated mapping within a task using '${method}' is not allowed with trigger rule 'always'.`);
}

function checkDefaults({ object, id, dag, group }: Task, defaults: Dict | Opaque): void {
  const known = parametersOf(object.ownClass);
  if (!mappingRules()!.passesEveryDefault || !known || defaults instanceof Opaque) return;
  const unknown = new Dict([...defaults.entries()].filter(([name]) => !known.includes(name as string)));
  if (unknown.len() === 0) return;
  // The constructor finds its own id taken, by the mapped task.
  const shownId = uniqueId(id, group?.prefix ?? '', dag, 'tasks');
  const heading = `Invalid arguments were passed to ${object.ownClass.name} (task_id: ${shownId}).`;
  throw new PyError('AirflowException', `${heading} Invalid arguments were:\n**kwargs: ${repr(unknown)}`);
}

/** Adds a task and gives its output. Without a call's arguments, the task is only listed. */
type AddTask = (options: Keywords, given?: [Value[], Keywords]) => Value;

export function expandableTask(body: PyFunction, options: Keywords, add: AddTask): Expandable {
  return {
    owner: '_TaskDecorator',
    check(method, keywords) {
      const names = [...keywords.keys()].filter(isContextKey).map(repr);
      const variables = `variable${names.length > 1 ? 's' : ''} ${names.join(', ')}`;
      if (names.length > 0) throw valueError(`cannot call ${method}() on task context ${variables}`);
      checkAgainstSignature(body, method, keywords);
      // Airflow compares the function's arguments with the decorator's.
      if (method === 'expand') preventDuplicates(['task_id', ...options.keys()], keywords, ALREADY_PARTIAL);
    },
    expand(input, fixed, isStrict) {
      checkTriggerRule(options.get('trigger_rule'), input);
      checkReturnValues(input.given);
      const output = add(options);
      const task = findTask(output)!;
      const defaults = defaultsFor(options);
      function construct(mapped: Keywords): Task {
        if (isStrict) preventDuplicates(fixed.keys(), mapped, ALREADY_PARTIAL);
        const placed = new Map([...options, ...placement(task), [FROM_MAPPED, task.object]]);
        const instance = findTask(add(placed, [[], new Map([...fixed, ...mapped])]))!;
        checkDefaults(instance, defaults);
        return instance;
      }
      markAsMapped(task, { input, fixed: new Map([...options, ['op_kwargs', new Dict(fixed)]]), construct });
      return output;
    },
  };
}

const mappedArgumentClass = perLoad(
  'MappedArgument',
  () => new UserClass('MappedArgument', 'airflow.models.expandinput'),
);

function mappedArgument(input: ExpandInput, name: string): Value {
  return standingFor(new Instance(mappedArgumentClass()), {
    isXComArg: false,
    references: input.references,
    length() {
      throw new NotSimulated('mapping over an argument of a mapped group, which Airflow cannot count');
    },
    resolve(instance) {
      const value = input.argumentsFor(instance).keywords.get(name);
      if (value === undefined) throw keyError(name);
      return value instanceof Opaque ? value.fail() : value;
    },
  });
}

function namesToMap(body: PyFunction, { given }: ExpandInput, fixed: Keywords): string[] {
  if (given instanceof Dict) {
    const keywords = new Map(given.entries()) as Keywords;
    preventDuplicates(fixed.keys(), keywords, ALREADY_PARTIAL);
    const isNested = [...keywords.values()].some((value) => runTimeValueOf(value) && !isXComArg(value));
    if (isNested && mappingRules()!.checksEarly) throw valueError('Nested Mapped TaskGroups are not yet supported');
    return [...keywords.keys()];
  }
  if (!(body instanceof UserFunction)) throw new NotSimulated('expand_kwargs on a wrapped function');
  const { parameters, takesRest, takesKeywords } = body.signature;
  if (takesRest || takesKeywords)
    throw typeError('calling expand_kwargs() on task group function with * or ** is not supported');
  return parameters.map(({ name }) => name).filter((name) => !fixed.has(name));
}

export function expandableGroup(
  body: PyFunction,
  open: () => Value,
  run: (group: Value, args: Value[], keywords: Keywords) => Value,
): Expandable {
  return {
    owner: '_TaskGroupFactory',
    check: (method, keywords) => checkAgainstSignature(body, method, keywords),
    expand(input, fixed) {
      const names = namesToMap(body, input, fixed);
      if (mappingRules()!.checksEarly) checkReturnValues(input.given);
      const group = open();
      Object.assign(groupOf(group)!, { isMapped: true, expandInput: input });
      const mapped = names.map((name) => [name, mappedArgument(input, name)] as const);
      const result = run(group, [], new Map([...fixed, ...mapped]));
      for (const { task } of input.references) relate(task.object, group);
      return result;
    },
  };
}
