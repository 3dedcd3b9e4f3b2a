import { assume } from '../../python/assumptions';
import { callMethod, findAttribute } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { PySet } from '../../python/builtins/set';
import { extreme } from '../../python/compare';
import { NotSimulated, PyError, unlessRaised, valueError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { Descriptor, PyFunction } from '../../python/interpreter/functions';
import { Instance } from '../../python/interpreter/instance';
import { session } from '../../python/interpreter/session';
import { findLibraryModule } from '../../python/modules';
import { fileSystem } from '../../python/modules/os/path-values';
import { instance } from '../../python/modules/pendulum/datetime';
import { pendulumZone } from '../../python/modules/pendulum/timezone';
import { Opaque } from '../../python/opaque';
import { str } from '../../python/repr';
import { isPendulum1 } from '../../python/runtime';
import { toList } from '../../python/sequences';
import { bindTo, signatureOf } from '../../python/signature';
import { DAY } from '../../python/time/calendar';
import { DateTime } from '../../python/time/datetime';
import { TimeDelta } from '../../python/time/timedelta';
import { method, property } from '../../python/type';
import type { Keywords, Value } from '../../python/value';
import { defaultOf } from '../objects/airflow-object';
import { isRecordedAttribute } from './base-attributes';
import { plainDagOf } from '../objects/dag';
import { coreFile } from '../operators/files';
import { installation } from '../installation';
import { findTask, perLoad, registry, type Dag, type Task } from './registry';
import { keptCopy } from './copies';
import { checkDagArguments } from './dag-arguments';
import { noteSuffix } from './groups';
import { paramsFrom, validateParams } from './params';
import { noteIfUncertain, whyPossiblyFree } from './uncertain-ids';
import { checkKey, inUtc, isSet, merged, orOpaque } from './values';

/** The arguments that become attributes as they are. */
const KEPT =
  /^(description|user_defined_\w+|max_active_\w+|dagrun_timeout|catchup|doc_md|jinja_environment_kwargs|render_template_as_native_obj|template_undefined|dag_display_name|is_paused_upon_creation|fail_(stop|fast)|auto_register|orientation|concurrency)$/;
/** These follow from the schedule, which the simulation knows only for the chosen DAG. */
const FROM_SCHEDULE =
  /^(timetable|timetable_summary|normalized_schedule_interval|following_schedule|previous_schedule)$/;

const ONE_DAY = new TimeDelta(DAY);

/** What a subclass may define without changing how its tasks render. */
const MAY_BE_OVERRIDDEN = /^(__\w+__|add_tasks?|test|cli|validate)$/;

/** For a timetable or assets, `schedule_interval` is a text in the place of what was given. */
const hasSummary = (schedule: Value) => schedule instanceof Instance || Array.isArray(schedule);

/** The schedule as given, under whichever name, or the version's default. */
export function scheduleArgument({ given, object }: Dag): Value {
  const named = ['timetable', 'schedule_interval', 'schedule'].find((name) => given.has(name));
  const byDefault = registry().rules.isDailyByDefault ? ONE_DAY : null;
  const schedule = named ? given.get(named)! : byDefault;
  // Reading the attribute tells whether unknown code bears on the argument.
  object.attributes.get('schedule');
  // A file may set these after it has made the DAG.
  const timetable = object.attributes.get('timetable');
  if (timetable !== undefined) return timetable;
  const interval = object.attributes.get('schedule_interval');
  const isChanged = interval !== undefined && !hasSummary(schedule) && interval !== schedule;
  return isChanged
    ? new Opaque('a schedule_interval that is set after the DAG is made; give it to DAG() instead')
    : schedule;
}

/** For a failure: the first of these arguments that the DAG is given, or else its whole call. */
export function placeIn({ site }: Dag, ...names: string[]) {
  return { source: site.source, span: names.map((name) => site.keywords.get(name)).find(Boolean) ?? site };
}

const parsedDate = (value: Value | undefined) =>
  typeof value === 'string' ? orOpaque(() => callMethod(findLibraryModule('pendulum')!, 'parse', value)) : value;

function timezoneOf(start: Value | undefined, fromDefaults: Value | undefined): Value {
  const isNaive = start instanceof DateTime && !start.tzinfo && registry().rules.needsStartDate !== 'catchup';
  const date = isSet(start) && !isNaive ? start : fromDefaults;
  if (date instanceof Opaque) return date;
  if (!(date instanceof DateTime) || !date.tzinfo) return pendulumZone();
  return isPendulum1() ? date.tzinfo : orOpaque(() => instance(date).zone);
}

function checkSchedule(dag: Dag, hasStart: boolean): void {
  const { rules } = registry();
  const isScheduled = isSet(scheduleArgument(dag));
  const isExplicit = [...dag.given.keys()].some((name) => /^(schedule|timetable)/.test(name));
  if (!hasStart && isScheduled && isExplicit && rules.needsStartDate === 'schedule')
    throw valueError('DAG is missing the start_date parameter');
  if (!hasStart && isScheduled && dag.given.get('catchup') === true && rules.needsStartDate === 'catchup')
    throw valueError('start_date is required when catchup=True');
  const isValid = () => (validateParams(dag.object.attributes.get('params')!), true);
  if (isScheduled && !(scheduleArgument(dag) instanceof Opaque) && !unlessRaised(['ParamValidationError'], isValid))
    throw new PyError(...rules.requiredParams(dag.id));
}

function ownDefaults(given: Value | undefined): Dict | Opaque {
  const defaults = merged([given]);
  return registry().rules.copiesDefaultsDeeply ? (keptCopy(defaults) as Dict | Opaque) : defaults;
}

/** Airflow writes the params of `default_args` into the very dict that it was given. */
function ownParams(given: Value | undefined, fromDefaults: Value | undefined): Dict | Opaque {
  if (!isSet(fromDefaults)) return paramsFrom(given);
  if (!(given instanceof Dict) || !isSet(given)) return paramsFrom(merged([given, fromDefaults]));
  return orOpaque(() => (given.update(fromDefaults), paramsFrom(given)));
}

function overriddenBy({ order }: UserClass): Opaque | undefined {
  for (const { name: owner, attributes } of order.filter((other) => other !== dagClass())) {
    for (const [name, value] of attributes) {
      const isCode = value instanceof PyFunction || value instanceof Descriptor;
      if (isCode && isRecordedAttribute('DAG', name) && !MAY_BE_OVERRIDDEN.test(name))
        return new Opaque(`${owner}'s own ${name}`);
    }
  }
  return undefined;
}

function initialize(self: Instance, args: Value[], keywords: Keywords): null {
  const { rules } = registry();
  const names = coreFile(installation().profile.version).dagParameters;
  const signature = signatureOf(
    `def DAG.__init__(self, ${names.map((name, at) => (at && name !== '*' ? `${name}?` : name)).join(', ')})`,
  );
  const values = bindTo(signature, args, keywords);
  const given = new Map(
    signature.parameters.flatMap(({ name }, at) => (values[at] === undefined ? [] : [[name, values[at]]])),
  );
  checkDagArguments(given);
  const id = orOpaque(() => checkKey(given.get('dag_id')!));
  const dag = addDag(self, given, typeof id === 'string' ? id : undefined);

  const defaults = ownDefaults(given.get('default_args'));
  if (defaults instanceof Opaque) dag.unknownDefaults = defaults;
  dag.overridden = overriddenBy(self.ownClass);
  const fromDefaults = (name: string) => (defaults instanceof Dict ? defaults.get(name) : undefined);
  const start = defaults instanceof Opaque ? defaults : parsedDate(fromDefaults('start_date'));
  const adoptsStart =
    rules.adoptsStartDate === 'any' ||
    (rules.adoptsStartDate === 'text' && typeof fromDefaults('start_date') === 'string');
  const params = ownParams(given.get('params'), fromDefaults('params'));
  if (defaults instanceof Dict) {
    defaults.delete('params');
    for (const name of ['start_date', 'end_date'])
      if (defaults.contains(name)) defaults.set(name, inUtc(parsedDate(defaults.get(name))));
  }
  const [tags, searchPath] = [given.get('tags'), given.get('template_searchpath') ?? null];
  const schedule = scheduleArgument(dag);
  const attributes = {
    catchup: rules.isDailyByDefault,
    dag_display_name: id,
    ...Object.fromEntries(
      Array.from(given, ([name, value]) => [name, KEPT.test(name) ? value : new Opaque(`the DAG's ${name}`)]),
    ),
    dag_id: id,
    safe_dag_id: typeof id === 'string' ? id.replaceAll('.', '__dot__') : id,
    default_args: defaults,
    params,
    start_date: inUtc(given.get('start_date') ?? (adoptsStart ? start : null)),
    end_date: inUtc(given.get('end_date')),
    timezone: timezoneOf(given.get('start_date'), start),
    template_searchpath: typeof searchPath === 'string' ? rules.onePath(searchPath) : searchPath,
    ...(isSet(tags) && { tags: rules.tagsAreSet ? orOpaque(() => new PySet(toList(tags))) : tags }),
    schedule,
    schedule_interval: hasSummary(schedule) ? new Opaque("a timetable's summary") : schedule,
    folder: fileSystem().dagFolder,
    timetable: given.get('timetable'),
  };
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && isRecordedAttribute('DAG', name)) self.attributes.set(name, value);
  checkSchedule(dag, isSet(given.get('start_date')) || isSet(start));
  return null;
}

function addDag(object: Instance, given: Keywords, id = '(unknown DAG)'): Dag {
  const dag: Dag = {
    object,
    given,
    id,
    site: session().calls.at(-1)!,
    tasks: new Map(),
    groupIds: new Set(),
    suffixes: new Map(),
    uncertainIds: new Map(),
  };
  registry().dags.set(object, dag);
  return dag;
}

/** The DAG that a value stands for. One that comes from elsewhere gets a stand-in, so that its tasks can be listed. */
export function findDag(value: Value | undefined): Dag | undefined {
  if (!isSet(value))
    return registry().openDags.at(-1) ?? (session().unknownContexts[0] && findDag(session().unknownContexts[0]));
  if (value instanceof Opaque && !registry().dags.has(value))
    registry().dags.set(value, Object.assign(addDag(new Instance(dagClass()), new Map()), { unknown: value }));
  return registry().dags.get(value);
}

export const duplicate = (kind: string, id: string) =>
  new PyError('DuplicateTaskIdFound', `${kind} '${id}' has already been added to the ${registry().rules.dagWord}`);

/** Adds a task by way of `add_task`, which a subclass may have overridden. */
export const joinDag = (dag: Dag, task: Task) => void callMethod(dag.object, 'add_task', task.object);

function addTask(dag: Dag, task: Task): void {
  const { attributes } = task.object;
  const earlier = dag.tasks.get(task.id);
  if (earlier === task) return;
  const unknown = session().uncertainty ?? task.unknown ?? whyPossiblyFree(dag, task.id);
  if (earlier && task.mayNotExist) return void (task.dag = dag);
  if (earlier?.mayNotExist) dag.tasks.delete(task.id);
  else if (earlier && unknown) earlier.unknown = task.unknown = unknown;
  else if (earlier && registry().rules.ignoresDuplicates) return void (task.dag = dag);
  else if (earlier || dag.groupIds.has(task.id)) throw duplicate('Task id', task.id);
  for (const [name, operator] of [
    ['start_date', '>'],
    ['end_date', '<'],
  ] as const) {
    const dates = [attributes.get(name), dag.object.attributes.get(name)].filter(isSet);
    attributes.set(name, dag.unknown ?? (dates.length > 0 ? orOpaque(() => extreme(operator, dates)) : null));
  }
  if (attributes.get('start_date') === null && registry().rules.needsStartDate === 'task' && !task.unknown)
    throw new PyError('AirflowException', 'Task is missing the start_date parameter');
  dag.tasks.set(task.id, task);
  noteSuffix(dag, task.id);
  noteIfUncertain(dag, task.id);
  task.dag = dag;
}

/** A DAG's tasks by their ids, with those that it may not have. */
function taskTable(self: Instance): Map<string, Task> {
  const { tasks, uncertainIds } = registry().dags.get(self)!;
  for (const { cause } of uncertainIds.values()) assume(session().originOf(cause));
  return tasks;
}

const tasksOf = (self: Instance) => [...taskTable(self).values()];

function having(self: Instance, side: 'upstream' | 'downstream'): Value {
  if (tasksOf(self).some((task) => task.hasUnknownEdges)) throw new NotSimulated("the order of this DAG's tasks");
  return tasksOf(self).flatMap((task) => (task[side].size === 0 ? task.object : []));
}

function findMissing(self: Instance, name: string): Value | undefined {
  const { simulation } = installation();
  const dag = registry().dags.get(self);
  if (dag?.unknown) return dag.unknown;
  if (!isRecordedAttribute('DAG', name)) return undefined;
  if (name === 'render_template_as_native_obj') return false;
  if (/^(user_defined|jinja_env)/.test(name)) return null;
  const usual = /^has_on|teardown|edge|subdags/.test(name) ? undefined : defaultOf('DAG', name);
  if (usual !== undefined) return usual;
  const schedule = dag && scheduleArgument(dag);
  const hasPlainSchedule = schedule === null || typeof schedule === 'string' || schedule instanceof TimeDelta;
  if (FROM_SCHEDULE.test(name) && simulation?.definition.dag === self && hasPlainSchedule)
    return findAttribute(plainDagOf(simulation), name);
  throw new NotSimulated(`DAG.${name}`);
}

/** What `dag.param` gives: the run's conf, or else the default. */
export function dagParam(dag: Dag, name: string, fallback: Value | undefined): Value {
  const { resolvers } = registry();
  const param = new Instance(new UserClass('DagParam', 'airflow.models.param'));
  const params = dag.object.attributes.get('params');
  if (fallback !== undefined && params instanceof Dict) params.set(name, fallback);
  resolvers.set(param, (simulation) => {
    const value = simulation.runConf.contains(name) ? simulation.runConf.get(name) : fallback;
    if (value === undefined)
      throw new NotSimulated(`the param ${name}, which has no default; give it a value under Run conf`);
    return value;
  });
  return param;
}

export const dagClass = perLoad('DAG', (): UserClass => {
  const { module } = installation().profile.objects().classes.DAG;
  const constructor = new PyFunction('__init__', ([self, ...args], keywords) =>
    initialize(self as Instance, args, keywords),
  );
  const add = (self: Instance, task: Value) => (
    findTask(task) && addTask(registry().dags.get(self)!, findTask(task)!),
    null
  );
  return new UserClass('DAG', module, [], new Map([['__init__', constructor]]), { findMissing }).declare<Instance>([
    method('def __enter__(self)', '', (self) => (registry().openDags.push(registry().dags.get(self)!), self)),
    method('def __exit__(self, *error)', '', () => (registry().openDags.pop(), null)),
    method('def __repr__(self)', '', (self) => `<DAG: ${str(findAttribute(self, 'dag_id')!)}>`),
    method('def add_task(self, task)', '', add),
    method('def add_tasks(self, tasks)', '', (self, tasks) => (toList(tasks).forEach((task) => add(self, task)), null)),
    method('def param(self, name: str, default?)', '', (self, name: string, fallback?: Value) =>
      dagParam(registry().dags.get(self)!, name, fallback),
    ),
    method('def has_task(self, task_id)', '', (self, id) => taskTable(self).has(str(id))),
    method('def get_task(self, task_id)', '', (self, id) => {
      const task = registry().dags.get(self)!.tasks.get(str(id));
      if (!task) throw new PyError('TaskNotFound', `Task ${str(id)} not found`);
      return task.object;
    }),
    property('tasks', '', (self) => tasksOf(self).map(({ object }) => object)),
    property('task_ids', '', (self) => tasksOf(self).map(({ object }) => object.attributes.get('task_id')!)),
    property(
      'task_dict',
      '',
      (self) => new Dict(tasksOf(self).map(({ object }) => [object.attributes.get('task_id')!, object])),
    ),
    property('roots', '', (self) => having(self, 'upstream')),
    property('leaves', '', (self) => having(self, 'downstream')),
    property('owner', '', (self) => {
      const owners = new PySet(tasksOf(self).map(({ object }) => findAttribute(object, 'owner')!));
      return owners.inOrder().map(str).join(', ');
    }),
  ]);
});
