import { Tuple } from '../../python/builtins/tuple';
import { PySet } from '../../python/builtins/set';
import { allocateItems, charge } from '../../python/budget';
import { NotSimulated, PyError } from '../../python/errors';
import type { Instance } from '../../python/interpreter/instance';
import { session } from '../../python/interpreter/session';
import { className } from '../../python/attributes';
import { contentsOf, leavesOf } from '../../python/leaves';
import { repr } from '../../python/repr';
import { func, method, type Member } from '../../python/type';
import type { Value } from '../../python/value';
import { runTimeValueOf } from '../mapping/run-time-value';
import { joinDag } from './dags';
import { findTask, groupOf, registry, type Dag, type Task } from './registry';

const itemsOf = (value: Value): Value[] | undefined =>
  value instanceof Tuple
    ? value.items
    : value instanceof PySet
      ? [...value.members.values()]
      : Array.isArray(value)
        ? value
        : undefined;

/** The tasks that a value names or holds, at any depth. */
export const tasksIn = (value: Value) =>
  leavesOf(value, (part) => itemsOf(part) ?? contentsOf(part)).flatMap(tasksNamedBy);

function tasksNamedBy(value: Value): Task[] {
  const references = runTimeValueOf(value)?.references;
  if (references) return references.map(({ task }) => task);
  const task = findTask(value);
  return task ? [task] : (groupOf(value)?.tasks ?? []);
}

export function link(upstream: Task, downstream: Task): void {
  const { edgeErrors, dagWord } = registry().rules;
  const dags = [upstream.dag, downstream.dag].filter((dag) => dag !== undefined);
  if (dags.length > 1 && dags[0].id !== dags[1].id && !dags.some(({ unknown }) => unknown)) {
    const names = dags.map(({ object }) => repr(object)).join(', ');
    throw new PyError(
      edgeErrors.twoDags,
      `Tried to set relationships between tasks in more than one ${dagWord}: {${names}}`,
    );
  }
  allocateItems(2);
  charge();
  if (session().uncertainty) upstream.hasUnknownEdges = true;
  upstream.downstream.add(downstream);
  downstream.upstream.add(upstream);
  // A task without a DAG joins that of its neighbour.
  const dag = upstream.dag ?? downstream.dag;
  for (const task of [upstream, downstream]) if (dag && !task.dag) joinDag(dag, task);
}

/** None, text and nested lists are the usual slips: a function that returns no task, or an id in its place. */
function checkIsNode(part: Value): void {
  if (part !== null && !Array.isArray(part) && typeof part !== 'string') return;
  const pythonClass = registry().rules.edgeErrors.noTask;
  const message =
    pythonClass === 'AttributeError'
      ? `'${className(part)}' object has no attribute 'update_relative'`
      : `Relationships can only be set between Operators; received ${className(part)}`;
  throw new PyError(pythonClass, message);
}

function checkHasDag(task: Task, others: Task[]): void {
  const all = [task, ...others];
  if (all.some(({ dag, unknown, isAssumed }) => dag ?? unknown ?? isAssumed)) return;
  const { edgeErrors, dagWord, checksArguments } = registry().rules;
  // 1.10 has two spaces there.
  const gap = checksArguments ? ' ' : '  ';
  throw new PyError(
    edgeErrors.noDag,
    `Tried to create relationships between tasks that don't have ${dagWord}s yet. Set the ${dagWord} for at least one task${gap}and try again: ${repr(all.map(({ object }) => object))}`,
  );
}

export function relate(before: Value, after: Value): void {
  const dag = registry().dags.get(before);
  if (dag) return tasksIn(after).forEach((task) => joinDag(dag, task));
  const partsOf = (side: Value) => itemsOf(side) ?? [side];
  for (const part of [before, after].flatMap(partsOf)) checkIsNode(part);
  const isKnown = (part: Value) =>
    findTask(part) || (groupOf(part) && !tasksIn(part).some((task) => task.hasUnknownEdges));
  if (session().uncertainty || ![before, after].flatMap(partsOf).every(isKnown)) {
    for (const task of tasksIn([before, after])) task.hasUnknownEdges = true;
    return;
  }
  // A group is joined by its first and last tasks.
  const ends = (part: Value, side: 'upstream' | 'downstream') => {
    const members = new Set(tasksIn(part));
    return [...members].filter((task) => members.size === 1 || ![...task[side]].some((other) => members.has(other)));
  };
  const downstream = partsOf(after).flatMap((part) => ends(part, 'upstream'));
  for (const task of partsOf(before).flatMap((part) => ends(part, 'downstream'))) {
    checkHasDag(task, downstream);
    for (const next of downstream) link(task, next);
  }
}

/** A task that waits for itself, by way of others or not. */
function findCycle({ tasks }: Dag): Task | undefined {
  const waiting = new Map(Array.from(tasks.values(), (task) => [task, task.upstream.size]));
  const ready = [...tasks.values()].filter((task) => task.upstream.size === 0);
  for (const task of ready) {
    waiting.delete(task);
    for (const next of task.downstream) if (waiting.set(next, waiting.get(next)! - 1).get(next) === 0) ready.push(next);
  }
  const seen = new Set<Task>();
  let [task] = waiting.keys() as Iterable<Task | undefined>;
  while (task && !seen.has(task)) task = [...(seen.add(task), task.upstream)].find((other) => waiting.has(other));
  return task;
}

/** Airflow refuses a DAG with a cycle when it collects the file's DAGs. */
export function checkForCycle(dag: Dag): void {
  const task = registry().once(`cycle in ${dag.id}`, () => findCycle(dag));
  if (!task) return;
  const [before] = task.upstream;
  throw new PyError('AirflowDagCycleException', registry().rules.cycle(dag.id, before.id, task.id));
}

export function neighbours(task: Task, side: 'upstream' | 'downstream'): Task[] {
  if (task.hasUnknownEdges)
    throw new NotSimulated(`the tasks ${side} of ${task.id}, which labels or unknown code decide`);
  return [...task[side]];
}

/** What tasks, their outputs and groups share. */
export const dependencyMethods = (): Member<Instance>[] => [
  method('def __rshift__(self, other)', '', (self, other) => (relate(self, other), other)),
  method('def __lshift__(self, other)', '', (self, other) => (relate(other, self), other)),
  method('def __rrshift__(self, other)', '', (self, other) => (relate(other, self), self)),
  method('def __rlshift__(self, other)', '', (self, other) => (relate(self, other), self)),
  method(
    'def set_downstream(self, task_or_task_list, edge_modifier=None)',
    '',
    (self, other) => (relate(self, other), null),
  ),
  method(
    'def set_upstream(self, task_or_task_list, edge_modifier=None)',
    '',
    (self, other) => (relate(other, self), null),
  ),
  method('def __enter__(self)', '', (self) => {
    for (const task of tasksIn(self)) task.hasUnknownEdges = true;
    registry().openSetups++;
    return session().unknown('setup and teardown tasks');
  }),
  method('def __exit__(self, *error)', '', () => (registry().openSetups--, null)),
  ...['as_setup', 'as_teardown'].map((name) =>
    method<Instance>(`def ${name}(self, **kwargs)`, '', (self, setups) => {
      for (const task of tasksIn([self, setups])) task.hasUnknownEdges = true;
      for (const attribute of ['is_setup', 'is_teardown', 'trigger_rule'])
        findTask(self)?.object.attributes.set(attribute, session().unknown('setup and teardown tasks'));
      return self;
    }),
  ),
];

const unevenChain = (first: number, second: number) =>
  new PyError(
    registry().rules.valueError,
    `Chain not supported for different length Iterable. Got ${first} and ${second}.`,
  );

export const DEPENDENCY_FUNCTIONS = [
  func('def cross_downstream(from_tasks, to_tasks)', '', (before, after) => (relate(before, after), null)),
  func(
    'def chain_linear(*elements)',
    '',
    (steps: Value[]) => (steps.slice(1).forEach((step, at) => relate(steps[at], step)), null),
  ),
  func('def chain(*tasks)', '', (steps: Value[]) => {
    for (const [at, step] of steps.slice(1).entries()) {
      const [before, after] = [itemsOf(steps[at]), itemsOf(step)];
      // Two lists are joined pair by pair.
      if (!before || !after) relate(steps[at], step);
      else if (before.length === after.length) before.forEach((task, index) => relate(task, after[index]));
      else throw unevenChain(before.length, after.length);
    }
    return null;
  }),
];
