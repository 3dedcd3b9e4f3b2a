import { findAttribute, getAttribute } from '../../python/attributes';
import { charge, COSTS } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { PySet } from '../../python/builtins/set';
import { Tuple } from '../../python/builtins/tuple';
import { call } from '../../python/callable';
import { attempt, NotSimulated, PyError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { Descriptor, propertyOf, PyFunction } from '../../python/interpreter/functions';
import { Instance } from '../../python/interpreter/instance';
import { session } from '../../python/interpreter/session';
import { normalizePython } from '../../python/interpreter/syntax/tree';
import { LOGGER } from '../../python/modules/inert';
import { Opaque } from '../../python/opaque';
import { repr, str } from '../../python/repr';
import { runtime } from '../../python/runtime';
import { method, property } from '../../python/type';
import { asString, type Keywords, type Value } from '../../python/value';
import { installation } from '../installation';
import { plainDagOf } from '../objects/dag';
import { coreFile } from '../operators/files';
import { baseAttribute, isRecordedAttribute } from './base-attributes';
import { findDag, joinDag } from './dags';
import { applyDefaults, applyingDefaults, parameterNames, withDefaults } from './default-args';
import { dependencyMethods, neighbours } from './dependencies';
import { findGroup, ROOT_GROUP } from './groups';
import { partialMethod } from './mapping';
import { paramsFrom } from './params';
import { totalWeight } from './priority';
import { findTask, FROM_MAPPED, perLoad, registry, type Task } from './registry';
import { attributesFrom } from './task-arguments';
import { checkKey, orOpaque } from './values';
import { outputOf } from './xcom-arg';

export const baseParameters = () => coreFile(installation().profile.version).baseParameters;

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
      mappedFrom: findTask(given.get(FROM_MAPPED) ?? null),
      upstream: new Set(),
      downstream: new Set(),
    });
  }
  return registry().tasks.get(object)!;
}

function writtenId({ sites }: Task): string {
  const site = sites.find(({ keywords }) => keywords.has('task_id')) ?? sites[0];
  const { start, end } = site.keywords.get('task_id') ?? site;
  return normalizePython(site.source.text)
    .slice(start, end)
    .replace(/^task_id\s*=\s*/, '')
    .slice(0, 80);
}

function checkArgumentNames(task: Task, keywords: Keywords): void {
  const { rules } = registry();
  if (!keywords.has('task_id')) throw new PyError(...rules.missingTaskId);
  const unknown = new Dict([...keywords].filter(([name]) => !baseParameters().includes(name)));
  if (unknown.len() === 0 || rules.ignoresUnknownArguments) return;
  const heading = `Invalid arguments were passed to ${task.operator} (task_id: ${str(keywords.get('task_id')!)}).`;
  const shown = orOpaque(() => repr(unknown));
  const list =
    typeof shown === 'string' ? shown : `{${[...unknown.iter()].map((name) => `${repr(name)}: …`).join(', ')}}`;
  throw new PyError(rules.argumentError, `${heading} Invalid arguments were:\n**kwargs: ${list}`);
}

/** The constructor sets every one of its attributes, whatever a subclass or its own `__init__` gave them before. */
function resetAttributes(task: Task): void {
  const { attributes, ownClass } = task.object;
  const subclasses = ownClass.order.filter((other) => other !== baseOperatorClass());
  for (const name of baseParameters()) {
    attributes.delete(name);
    const declared = subclasses.find((subclass) => subclass.attributes.has(name))?.attributes.get(name);
    if (declared instanceof Descriptor) task.unknown ??= new Opaque(`${task.operator}'s own property ${name}`);
    else if (declared !== undefined)
      attributes.set(
        name,
        orOpaque(() => baseAttribute('BaseOperator', name, true)!),
      );
  }
}

/** BaseOperator's constructor. */
export function placeTask(self: Instance, keywords: Keywords): null {
  const task = taskFor(self, keywords);
  checkArgumentNames(task, keywords);
  const dag = findDag(keywords.get('dag'));
  const group = findGroup(keywords.get('task_group'));
  const label = orOpaque(() => checkKey(keywords.get('task_id')!));
  const { mappedFrom } = task;
  task.group = group;
  task.unknownId = label instanceof Opaque ? label : group?.unknown;
  task.id = mappedFrom?.id ?? (group?.prefix ?? '') + (label instanceof Opaque ? writtenId(task) : label);
  task.unknown ??= label instanceof Opaque ? label : (group?.unknown ?? dag?.unknown);
  task.isMapped ||= group?.isMapped;
  task.hasUnknownEdges ||= registry().openSetups > 0;
  if (keywords.has('weight_rule')) task.weightRule = attempt(() => asString(keywords.get('weight_rule')!)) ?? 'unknown';
  for (let outer = group; outer && !mappedFrom; outer = outer.parent) outer.tasks.push(task);

  const id = label instanceof Opaque ? label : (group?.unknown ?? task.id);
  const known = new Map([...keywords].filter(([name]) => baseParameters().includes(name)));
  resetAttributes(task);
  const { attributes } = self;
  attributes.set('task_display_name', id);
  const namesDag = registry().rules.checksArguments || keywords.has('dag');
  const owner = attempt(() => str(keywords.get('owner') ?? 'airflow')) ?? '…';
  for (const [name, value] of attributesFrom(known, { dagId: namesDag ? dag?.id : undefined, taskId: task.id, owner }))
    attributes.set(name, value);
  attributes
    .set('task_id', id)
    .set('node_id', id)
    .set('label', keywords.get('task_display_name') ?? label)
    .set('params', paramsFrom(keywords.get('params')))
    .set('task_group', group?.object ?? ROOT_GROUP);
  if (mappedFrom) task.dag = dag;
  else if (dag) joinDag(dag, task);
  return null;
}

function findMissing(self: Instance, name: string): Value | undefined {
  const task = registry().tasks.get(self);
  const inherited = task?.facts?.name;
  if (task?.unknown) return task.unknown;
  if (!task?.isPicked && /^(schedule_interval|start_date|end_date)$/.test(name))
    throw new NotSimulated(`this task's ${name}`);
  if (task && name === 'priority_weight_total' && isRecordedAttribute('Operator', name)) return totalWeight(task);
  const mayHaveMore = !!task?.isAssumed || !!task?.isDecorated || (!!inherited && inherited !== 'BashOperator');
  const value = baseAttribute(inherited ?? self.ownClass.name, name, mayHaveMore);
  // Each task has lists and dicts of its own, which a file may go on to fill.
  if (Array.isArray(value) || value instanceof Dict) self.attributes.set(name, value);
  return value;
}

const taskOf = (self: Value) => findTask(self)!;

function dagProperty(): Descriptor {
  const read = (self: Value) => {
    const { dag, isPicked } = taskOf(self);
    if (isPicked) return plainDagOf(installation().simulation!);
    if (!dag) throw new NotSimulated("Airflow's error for a task that is in no DAG");
    return dag.object;
  };
  return Object.assign(propertyOf(read), { write: (self: Value, dag: Value) => joinDag(findDag(dag)!, taskOf(self)) });
}

/** A task that is listed without running its constructor. */
export function listedTask(ownClass: UserClass, keywords: Keywords, unknown?: Opaque, mayNotExist = false): Task {
  const task = taskFor(new Instance(ownClass), keywords);
  Object.assign(task, { unknown, mayNotExist });
  const all = withDefaults(keywords, baseParameters());
  placeTask(task.object, new Map([...all].filter(([name]) => baseParameters().includes(name))));
  return task;
}

export const loggingMixin = perLoad('LoggingMixin', () => {
  const constructor = new PyFunction('__init__', () => null);
  parameterNames.set(constructor, () => []);
  const attributes = new Map<string, Value>([
    ['__init__', constructor],
    ['log', LOGGER],
    ['logger', new Opaque('LoggingMixin.logger')],
  ]);
  return new UserClass('LoggingMixin', 'airflow.utils.log.logging_mixin', [], attributes);
});

function initialize(self: Instance, keywords: Keywords): null {
  const next = registry().rules.initializesMixins ? self.ownClass.find('__init__', baseOperatorClass()) : undefined;
  if (next !== undefined) call(next, [self]);
  return placeTask(self, keywords);
}

export const baseOperatorClass = perLoad('BaseOperator', (): UserClass => {
  const attributes = new Map<string, Value>([
    ['__init__', applyingDefaults(baseParameters, [], initialize)],
    ['template_fields', new Tuple([])],
    ['template_ext', new Tuple([])],
    ['template_fields_renderers', new Dict()],
    ['log', LOGGER],
    ['dag', dagProperty()],
    ['partial', partialMethod()],
  ]);
  const onSubclass = (subclass: UserClass) => {
    // A constructor that comes from the first base is left as it is, even that of a plain mixin.
    const initializer = subclass.find('__init__')!;
    if (registry().rules.appliesDefaultsItself && initializer !== subclass.order[1].find('__init__'))
      subclass.attributes.set('__init__', applyDefaults(initializer));
  };
  const bases = registry().rules.hasLoggingMixin ? [loggingMixin()] : [];
  return new UserClass('BaseOperator', 'airflow.models.baseoperator', bases, attributes, {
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
