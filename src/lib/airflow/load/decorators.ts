import { callMethod } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { call } from '../../python/callable';
import { NotSimulated } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { PyFunction, UserFunction } from '../../python/interpreter/functions';
import type { Instance } from '../../python/interpreter/instance';
import { Opaque } from '../../python/opaque';
import { str } from '../../python/repr';
import { toList } from '../../python/sequences';
import { bindTo } from '../../python/signature';
import { NO_KEYWORDS, type Keywords, type Value } from '../../python/value';
import { decoratorFacts, type OperatorFacts } from '../operators/facts';
import { assetClass } from '../assets/classes';
import { expandableGroup, expandableTask, makeExpandable, type Expandable } from '../mapping/decorated';
import { installation } from '../installation';
import { baseOperatorClass, listedTask } from './base-operator';
import { defaultsFor, withDefaults } from './default-args';
import { checkCall, checkContextParameters } from './task-signature';
import { dagClass, dagParam, findDag } from './dags';
import { findGroup, groupClass, uniqueId } from './groups';
import { applyConstructor, operatorClass } from './operator-classes';
import { FROM_MAPPED, registry } from './registry';
import { contestId } from './uncertain-ids';
import { orOpaque } from './values';
import { linkToOutputs, outputOf } from './xcom-arg';

type Decorate = (body: PyFunction, options: Keywords) => Value;

/** Works both as `@name` and as `@name(options)`. A first argument that is no function is the option `firstOption`. */
function decorator(name: string, decorate: Decorate, firstOption?: string): PyFunction {
  const apply = (body: Value, options: Keywords) => {
    if (body instanceof PyFunction) return decorate(body, options);
    throw new NotSimulated(body instanceof Opaque ? body.reason : `@${name} on something other than a function`);
  };
  return new PyFunction(name, ([first], keywords) => {
    if (first instanceof PyFunction) return apply(first, keywords);
    const options = first === undefined || !firstOption ? keywords : new Map([[firstOption, first], ...keywords]);
    return new PyFunction(name, ([body]) => apply(body, options));
  });
}

const joined = (...layers: Iterable<[string, Value]>[]) => new Map(layers.flatMap((layer) => [...layer]));

/** What a decorated function becomes: a function with `override`, and with `partial` and `expand` for mapping. */
function factory(
  body: PyFunction,
  run: PyFunction['call'],
  override: (changes: Keywords) => Value,
  mapping: Expandable,
) {
  const made = makeExpandable(new PyFunction(body.name, run), mapping);
  made.attributes.set('function', body).set('override', new PyFunction('override', (_, changes) => override(changes)));
  return made;
}

function decoratedClass(kind: string, facts: OperatorFacts | undefined): UserClass {
  if (facts) return operatorClass(facts);
  const attributes = new Map<string, Value>([
    ['custom_operator_name', `@task.${kind}`],
    ['template_fields', new Tuple(['op_args', 'op_kwargs'])],
  ]);
  return new UserClass(`@task.${kind}`, 'airflow.decorators', [baseOperatorClass()], attributes);
}

function addDecoratedTask(kind: string, body: PyFunction, options: Keywords, given?: [Value[], Keywords]): Instance {
  const facts = decoratorFacts(installation().profile.version, kind || 'python');
  const ownClass = decoratedClass(kind, facts);
  const prefix = findGroup(options.get('task_group'))?.prefix ?? '';
  const dag = findDag(options.get('dag'));
  const wanted = orOpaque(() => str(options.get('task_id') ?? body.name));
  const id = wanted instanceof Opaque || options.has(FROM_MAPPED) ? wanted : uniqueId(wanted, prefix, dag, 'tasks');
  const unknown = id === wanted ? undefined : contestId(dag, prefix + wanted);
  if (body instanceof UserFunction) checkContextParameters(body);
  const task = listedTask(ownClass, joined(options, [['task_id', id]]), unknown);
  Object.assign(task, { operator: ownClass.find('custom_operator_name'), isAssumed: !facts, isDecorated: true });
  if (!given) return outputOf(task);

  const [args, keywords, defaults] = [given[0], new Map(given[1]), defaultsFor(options)];
  if (body instanceof UserFunction && defaults instanceof Dict) {
    for (const { name } of body.signature.parameters)
      if (!keywords.has(name) && defaults.contains(name)) keywords.set(name, defaults.get(name)!);
    checkCall(body, args, keywords);
  }
  const { attributes } = task.object;
  const ofCall = Object.entries({ python_callable: body, op_args: new Tuple(args), op_kwargs: new Dict(keywords) });
  if (facts) applyConstructor(task, facts, withDefaults(joined(options, ofCall), facts.parameters));
  else for (const [name, value] of ofCall) attributes.set(name, value);
  if (kind === 'bash')
    attributes.set(
      'bash_command',
      new Opaque("the command that the task's body returns; try that command as a template of its own"),
    );
  if (typeof body.attributes.get('__doc__') === 'string' && !options.has('doc_md'))
    attributes.set('doc_md', body.attributes.get('__doc__')!);
  linkToOutputs(task);
  return outputOf(task);
}

const taskFactories = new WeakSet<PyFunction>();

export const isTaskFactory = (value: Value) => value instanceof PyFunction && taskFactories.has(value);

function decorateTask(kind: string): Decorate {
  return (body, options) => {
    const made = factory(
      body,
      (args, keywords) => addDecoratedTask(kind, body, options, [args, keywords]),
      (changes) => decorateTask(kind)(body, joined(options, changes)),
      expandableTask(body, options, (placed, given) => addDecoratedTask(kind, body, placed, given)),
    );
    taskFactories.add(made);
    return made;
  };
}

export function taskDecorator(): PyFunction {
  const task = decorator('task', decorateTask(''));
  const unchanged = new PyFunction('condition', () => new PyFunction('condition', ([inner]) => inner));
  task.dynamicAttribute = (kind) =>
    /^(run|skip)_if$/.test(kind) ? unchanged : decorator(`task.${kind}`, decorateTask(kind === 'python' ? '' : kind));
  return task;
}

/** `@setup` and `@teardown`, which make a task of a plain function. */
export const roleDecorator = (name: string) =>
  decorator(name, (body) => (taskFactories.has(body) ? body : decorateTask('')(body, NO_KEYWORDS)));

function within<T>(manager: Value, action: () => T): T {
  callMethod(manager, '__enter__');
  try {
    return action();
  } finally {
    callMethod(manager, '__exit__');
  }
}

const decorateGroup: Decorate = (body, options) => {
  const open = () =>
    groupClass().call(
      [],
      joined(
        [
          ['group_id', body.name],
          ['add_suffix_on_collision', true],
        ],
        options,
      ),
    );
  const run = (group: Value, args: Value[], keywords: Keywords) =>
    within(group, () => call(body, args, keywords)) ?? group;
  return factory(
    body,
    (args, keywords) => run(open(), args, keywords),
    (changes) => decorateGroup(body, joined(options, changes)),
    expandableGroup(body, open, run),
  );
};

export const groupDecorator = () => decorator('task_group', decorateGroup, 'group_id');

const decorateDag: Decorate = (body, options) =>
  new PyFunction(body.name, (args, keywords) => {
    if (!(body instanceof UserFunction)) throw new NotSimulated('@dag on a wrapped function');
    const values = bindTo(body.signature, args, keywords);
    const object = dagClass().call(
      [],
      joined(
        [
          ['dag_id', body.name],
          ['doc_md', body.attributes.get('__doc__')!],
        ],
        options,
      ),
    );
    // The function's parameters become the DAG's params.
    const params = body.signature.parameters.map(({ name }, at): [string, Value] => [
      name,
      dagParam(registry().dags.get(object)!, name, values[at]),
    ]);
    within(object, () => call(body, [], new Map(params)));
    return object;
  });

export const dagDecorator = () => decorator('dag', decorateDag, 'dag_id');

const ASSET_ARGUMENTS = new Set(['name', 'uri', 'group', 'extra', 'watchers']);

/** `@asset` makes an asset, and a DAG with one task that updates it. All three are named after the function. */
const decorateAsset: Decorate = (body, options) => {
  const name = options.get('name') ?? body.name;
  const ofAsset = [...options].filter(([option]) => ASSET_ARGUMENTS.has(option));
  const ofDag = [...options].filter(([option]) => !ASSET_ARGUMENTS.has(option) && option !== 'outlets');
  const definition = new UserClass('AssetDefinition', 'airflow.sdk', [assetClass()]);
  const asset = definition.call([], joined([['name', name]], ofAsset)) as Instance;
  const unknown = new Opaque('the DAG and task that @asset makes');
  asset.repr = () => unknown.fail();
  const made = options.has('outlets') ? assetClass('All').call(toList(options.get('outlets')!)) : asset;
  const dag = dagClass().call([], joined([['dag_id', name]], ofDag));
  const keywords = Object.entries({ task_id: body.name, dag, outlets: options.get('outlets') ?? [asset] });
  listedTask(new UserClass('@asset', 'airflow.sdk', [baseOperatorClass()]), new Map(keywords), unknown);
  return made;
};

export function assetDecorator(): PyFunction {
  const asset = decorator('asset', decorateAsset);
  asset.attributes.set('multi', decorator('asset.multi', decorateAsset));
  return asset;
}
