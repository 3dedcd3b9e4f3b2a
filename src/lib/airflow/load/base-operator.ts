import { charge, COSTS } from '../../python/budget';
import { findAttribute, getAttribute } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { PySet } from '../../python/builtins/set';
import { Tuple } from '../../python/builtins/tuple';
import { call } from '../../python/callable';
import { truthy } from '../../python/compare';
import { NotSimulated, PyError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { Descriptor, PyFunction, propertyOf, UserFunction } from '../../python/interpreter/functions';
import { Instance } from '../../python/interpreter/instance';
import { session } from '../../python/interpreter/session';
import { normalizePython, Unreadable } from '../../python/interpreter/syntax/tree';
import { LOGGER } from '../../python/modules/inert';
import { Opaque } from '../../python/opaque';
import { repr, str } from '../../python/repr';
import { runtime } from '../../python/runtime';
import { TimeDelta, timedeltaOf } from '../../python/time/timedelta';
import { method, property } from '../../python/type';
import { asNumber, plain, type Keywords, type Value } from '../../python/value';
import { plainDagOf } from '../objects/dag';
import { installation } from '../installation';
import { baseAttribute, isRecordedAttribute } from './base-attributes';
import { airflowFacts } from '../operators/facts';
import { addTask, findDag } from './dags';
import { dependencyMethods, neighbours } from './dependencies';
import { asMapped, partialOf } from './mapping';
import { findGroup } from './groups';
import { findTask, perLoad, registry, type Task } from './registry';
import { mergeParams } from './params';
import { checkKey, inUtc, isSet, merged, orOpaque } from './values';
import { linkToOutputs, outputOf } from './xcom-arg';

export const baseParameters = () => airflowFacts(installation().profile.version).baseParameters;

/** The arguments that become attributes as they are, unless they are None. */
const KEPT =
  /^(owner|email\w*|retries|retry_exponential_backoff|depends_on_past|wait_for_\w+|priority_weight|queue|pool\w*|sla|execution_timeout|run_as_user|max_active_tis_\w+|do_xcom_push|doc\w*|map_index_template|multiple_outputs|executor\w*|task_display_name)$/;

const TRIGGER_RULES =
  /^((all|one)_(success|failed|done)|none_(failed|skipped|failed_(min_one_success|or_skipped))|all_(skipped|done_\w+)|always|dummy)$/;

export function triggerRule(rule: string): Value {
  if (!TRIGGER_RULES.test(rule)) throw new Unreadable(`Airflow's error for the trigger rule ${repr(rule)}`);
  return installation().profile.triggerRule(rule);
}

function attributeFor(name: string, value: Value): Value {
  if (KEPT.test(name) || (name.endsWith('retry_delay') && value instanceof TimeDelta)) return value;
  if (name === 'trigger_rule') return triggerRule(str(plain(value)));
  if (name === 'retry_delay' && asNumber(value) !== undefined) return timedeltaOf({ seconds: value });
  return /^(start|end)_date$/.test(name) ? inUtc(value) : new Opaque(`the task's ${name}`);
}

/** The task that an object is, made when its first constructor is entered. */
export function taskFor(object: Instance, given: Keywords): Task {
  if (!registry().tasks.has(object)) {
    charge(COSTS.task);
    const [sites, operator] = [session().calls.toReversed(), object.ownClass.name];
    registry().tasks.set(object, {
      object,
      id: '',
      operator,
      sites,
      given,
      upstream: new Set(),
      downstream: new Set(),
    });
  }
  return registry().tasks.get(object)!;
}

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

type Initializer = (self: Instance, keywords: Map<string, Value>) => Value;

/** A constructor that takes what it is not given from `default_args`. */
export function applyingDefaults(names: () => string[], required: string[], initialize: Initializer): PyFunction {
  return new PyFunction('__init__', ([self, ...args], given) => {
    const { rules } = registry();
    if (args.length > 0) throw new PyError(rules.argumentError, 'Use keyword arguments when initializing operators');
    const isOutermost = !findTask(self);
    const [task, keywords, defaults] = [taskFor(self as Instance, given), new Map(given), defaultsFor(given)];
    for (const name of names()) {
      // Unknown defaults may hold any argument, but are taken not to place a task or name its file endings.
      const fallback =
        defaults instanceof Dict
          ? defaults.get(name)
          : /^(task_id|dag|task_group|params|default_args|templates_exts)$/.test(name)
            ? undefined
            : defaults;
      if (!keywords.has(name) && fallback !== undefined) keywords.set(name, fallback);
    }
    const dag = rules.passesDag && findDag(given.get('dag'));
    if (dag && !dag.unknown) keywords.set('dag', dag.object);
    if (rules.appliesDefaultsItself) keywords.set('default_args', given.get('default_args') ?? new Dict());
    const missing = required.filter((name) => !keywords.has(name) && name !== 'task_id');
    if (missing.length > 0) throw new PyError(rules.argumentError, rules.missingArguments(missing));
    const result = orOpaque(() => initialize(self as Instance, keywords));
    if (result instanceof Opaque && !task.id) {
      // Its constructor could not be followed to the end, and it is still a task.
      task.unknown = result;
      placeTask(task.object, new Map([...keywords].filter(([name]) => /^(task_id|dag|task_group)$/.test(name))));
    }
    if (isOutermost) linkToOutputs(task);
    return result;
  });
}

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

function writtenId({ sites }: Task): string {
  const site = sites.find(({ keywords }) => keywords.has('task_id')) ?? sites[0];
  const { start, end } = site.keywords.get('task_id') ?? site;
  return normalizePython(site.source.text)
    .slice(start, end)
    .replace(/^task_id\s*=\s*/, '')
    .slice(0, 80);
}

/** BaseOperator's constructor. */
export function placeTask(self: Instance, keywords: Keywords): null {
  const [task, { attributes }, { rules }] = [taskFor(self, keywords), self, registry()];
  const unknown = new Dict([...keywords].filter(([name]) => !baseParameters().includes(name)));
  if (!keywords.has('task_id')) throw new NotSimulated("Airflow's error for an operator without a task_id");
  if (unknown.len() > 0 && !rules.ignoresUnknownArguments) {
    const heading = `Invalid arguments were passed to ${task.operator} (task_id: ${str(keywords.get('task_id')!)}).`;
    const shown = orOpaque(() => repr(unknown));
    const list =
      typeof shown === 'string' ? shown : `{${[...unknown.iter()].map((name) => `${repr(name)}: …`).join(', ')}}`;
    throw new PyError(rules.argumentError, `${heading} Invalid arguments were:\n**kwargs: ${list}`);
  }
  const [dag, group] = [findDag(keywords.get('dag')), findGroup(keywords.get('task_group'))];
  const label = orOpaque(() => checkKey(keywords.get('task_id')!));
  task.id = (group?.prefix ?? '') + (label instanceof Opaque ? writtenId(task) : label);
  task.unknown ??= label instanceof Opaque ? label : (group?.unknown ?? dag?.unknown);
  task.isMapped ||= group?.isMapped;
  task.hasUnknownEdges ||= registry().openSetups > 0;
  for (let outer = group; outer; outer = outer.parent) outer.tasks.push(task);

  const id = label instanceof Opaque ? label : (group?.unknown ?? task.id);
  attributes.set('task_display_name', id);
  for (const [name, value] of keywords) {
    const isAttribute =
      value !== null && name !== 'dag' && name !== 'default_args' && isRecordedAttribute('Operator', name);
    if (isAttribute && !unknown.contains(name))
      attributes.set(
        name,
        orOpaque(() => attributeFor(name, value)),
      );
  }
  if (isSet(keywords.get('wait_for_downstream')))
    attributes.set(
      'depends_on_past',
      orOpaque(() => truthy(keywords.get('wait_for_downstream')!)),
    );
  const defaults = merged([keywords.get('default_args')]);
  const params = mergeParams(
    dag?.object.attributes.get('params'),
    keywords.get('params'),
    defaults instanceof Dict ? defaults.get('params') : undefined,
  );
  attributes
    .set('task_id', id)
    .set('node_id', id)
    .set('label', keywords.get('task_display_name') ?? label)
    .set('params', params);
  attributes.set('task_group', group?.object ?? new Opaque("the DAG's root task group"));
  if (dag) addTask(dag, task);
  return null;
}

function findMissing(self: Instance, name: string): Value | undefined {
  const task = registry().tasks.get(self);
  const inherited = task?.facts && (task.facts.className ?? task.facts.name);
  if (task?.unknown) return task.unknown;
  if (!task?.isPicked && /^(schedule_interval|start_date|end_date)$/.test(name))
    throw new NotSimulated(`this task's ${name}`);
  const mayHaveMore = !!task?.isAssumed || !!task?.isDecorated || (!!inherited && inherited !== 'BashOperator');
  return baseAttribute(inherited ?? self.ownClass.name, name, mayHaveMore);
}

const taskOf = (self: Value) => findTask(self)!;

function dagProperty(): Descriptor {
  const read = (self: Value) => {
    const { dag, isPicked } = taskOf(self);
    if (isPicked) return plainDagOf(installation().simulation!);
    if (!dag) throw new NotSimulated("Airflow's error for a task that is in no DAG");
    return dag.object;
  };
  return Object.assign(propertyOf(read), { write: (self: Value, dag: Value) => addTask(findDag(dag)!, taskOf(self)) });
}

/** A task that is listed without running its constructor. */
export function listedTask(ownClass: UserClass, keywords: Keywords, unknown?: Opaque): Task {
  const task = taskFor(new Instance(ownClass), keywords);
  task.unknown = unknown;
  const defaults = defaultsFor(keywords);
  const all = [...(defaults instanceof Dict ? (defaults.entries() as Iterable<[string, Value]>) : []), ...keywords];
  placeTask(task.object, new Map(all.filter(([name]) => baseParameters().includes(name))));
  return task;
}

export const baseOperatorClass = perLoad('BaseOperator', (): UserClass => {
  const partial = new Descriptor((_, owner) =>
    partialOf((fixed) => asMapped(listedTask(owner as UserClass, fixed).object)),
  );
  const attributes = new Map<string, Value>([
    ['__init__', applyingDefaults(baseParameters, [], placeTask)],
    ['template_fields', new Tuple([])],
    ['template_ext', new Tuple([])],
    ['template_fields_renderers', new Dict()],
    ['log', LOGGER],
    ['dag', dagProperty()],
    ['partial', partial],
  ]);
  const onSubclass = (subclass: UserClass) => {
    const initializer = subclass.attributes.get('__init__');
    if (initializer && registry().rules.appliesDefaultsItself)
      subclass.attributes.set('__init__', applyDefaults(initializer));
  };
  return new UserClass('BaseOperator', 'airflow.models.baseoperator', [], attributes, {
    findMissing,
    onSubclass,
  }).declare<Instance>([
    ...dependencyMethods(),
    method('def __repr__(self)', '', (self) => `<Task(${self.ownClass.name}): ${str(getAttribute(self, 'task_id'))}>`),
    method('def __lt__(self, other)', '', () => new Opaque('comparing tasks')),
    property('task_type', '', (self) => self.ownClass.name),
    property('operator_name', '', (self) => self.ownClass.find('custom_operator_name') ?? self.ownClass.name),
    property('dag_id', '', (self) => findAttribute(getAttribute(self, 'dag'), 'dag_id')!),
    property('output', '', (self) => outputOf(taskOf(self))),
    ...(['upstream', 'downstream'] as const).flatMap((side) => [
      property<Instance>(
        `${side}_task_ids`,
        '',
        (self) => new PySet(neighbours(taskOf(self), side).map(({ id }) => id)),
      ),
      property<Instance>(`${side}_list`, '', (self) => {
        const objects = neighbours(taskOf(self), side).map(({ object }) => object);
        return objects.length > 1 ? runtime.arbitraryOrder(objects) : objects;
      }),
    ]),
  ]);
});
