import { getAttribute, typeName } from '../../python/attributes';
import { BoundMethod } from '../../python/callable';
import { attempt, NotSimulated, typeError, valueError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { Method, UserFunction } from '../../python/interpreter/functions';
import { Instance } from '../../python/interpreter/instance';
import { Opaque } from '../../python/opaque';
import { repr, str } from '../../python/repr';
import { toList } from '../../python/sequences';
import { method, type Member } from '../../python/type';
import type { Value } from '../../python/value';
import { lengthOfResult, placeholderItem, resolveResult } from '../mapping/results';
import { isXComArg, runTimeValueOf, standingFor, type RunTimeValue } from '../mapping/run-time-value';
import { concatenated, mapped, sum, zipped, zippedLength } from '../mapping/sequences';
import { RETURN_KEY } from '../objects/xcom-table';
import { isTaskFactory } from './decorators';
import { dependencyMethods, link, tasksIn } from './dependencies';
import { perLoad, registry, type Task } from './registry';

const keyOf = (self: Instance) => self.attributes.get('key') as string;
const taskOf = (self: Instance) => registry().tasks.get(self)!;

function sourcesOf(args: Value[]): RunTimeValue[] {
  const other = args.find((each) => !isXComArg(each));
  if (other instanceof Opaque) other.fail();
  if (other !== undefined) throw new NotSimulated(`Airflow's error for combining an XComArg with a ${typeName(other)}`);
  return args.map((each) => runTimeValueOf(each)!);
}

/** An XComArg made of others. `lengthFrom` gives its length from theirs. */
function derived(
  name: string,
  args: Value[],
  lengthFrom: (lengths: number[]) => number,
  combine: (values: Value[]) => Value,
): Instance {
  const sources = sourcesOf(args);
  return standingFor(new Instance(xcomArgClass(name)), {
    isXComArg: true,
    references: sources.flatMap(({ references }) => references),
    length: () => lengthFrom(sources.map((source) => source.length())),
    resolve: (instance) => combine(sources.map((source) => source.resolve(instance))),
    // Airflow 3 takes each part to be as long as the whole.
    lengthOnWorker: (whole) => lengthFrom(sources.map((source) => source.lengthOnWorker?.(whole) ?? whole)),
  });
}

function checkIsReturned(self: Instance, verb: string): void {
  if ((self.attributes.get('key') ?? RETURN_KEY) !== RETURN_KEY) throw valueError(`cannot ${verb} non-return XCom`);
}

function hasSource(callable: Value): boolean {
  if (callable instanceof BoundMethod) return callable.member.signature!.startsWith('def ');
  return [UserFunction, UserClass, Method, Opaque].some((kind) => callable instanceof kind);
}

function map(self: Instance, callable: Value): Instance {
  checkIsReturned(self, 'map against');
  if (isTaskFactory(callable)) throw valueError('map() argument must be a plain function, not a @task operator');
  function lengthFrom([length]: number[]): number {
    if (hasSource(callable)) return length;
    throw new NotSimulated(
      '.map with a built-in function, whose source Airflow needs to store the DAG; wrap it in a lambda',
    );
  }
  return derived('MapXComArg', [self], lengthFrom, ([source]) => mapped(source, callable));
}

function zip(self: Instance, fill: Value | undefined, others: Value[]): Instance {
  checkIsReturned(self, 'map against');
  const lengthFrom = (lengths: number[]) => zippedLength(lengths, fill);
  return derived('ZipXComArg', [self, ...others], lengthFrom, (sources) => zipped(sources, fill));
}

function concat(self: Instance, others: Value[]): Instance {
  checkIsReturned(self, 'concatenate');
  return derived('ConcatXComArg', [self, ...others], sum, concatenated);
}

const plainMethods = (): Member<Instance>[] => [
  method('def __getitem__(self, item)', '', (self, key) => {
    if (typeof key !== 'string') throw valueError(`XComArg only supports str lookup, received ${typeName(key)}`);
    return outputOf(taskOf(self), key);
  }),
  method('def __iter__(self)', '', () => {
    throw typeError("'XComArg' object is not iterable");
  }),
  method('def __str__(self)', '', (self) => {
    const [taskId, dagId] = ['task_id', 'dag_id'].map((name) => str(getAttribute(taskOf(self).object, name)));
    return `{{ task_instance.xcom_pull(task_ids='${taskId}', dag_id='${dagId}', key='${keyOf(self)}') }}`;
  }),
  method(
    'def __repr__(self)',
    '',
    (self) => `XComArg(${repr(taskOf(self).object)}${keyOf(self) === RETURN_KEY ? '' : `, ${repr(keyOf(self))}`})`,
  ),
];

const PLAIN = 'PlainXComArg';

function xcomArgClass(name: string): UserClass {
  const findMissing = (_: Instance, attribute: string) => {
    throw new NotSimulated(`XComArg.${attribute}`);
  };
  return perLoad(name, () =>
    new UserClass(name, 'airflow.models.xcom_arg', [], new Map(), { findMissing }).declare<Instance>([
      ...dependencyMethods(),
      method('def map(self, f)', '', map),
      method('def zip(self, *others, fillvalue?)', '', zip),
      method('def concat(self, *others)', '', concat),
      ...(name === PLAIN ? plainMethods() : []),
    ]),
  )();
}

/** `task.output`: what a task pushed, looked up when a field that holds it renders. */
export function outputOf(task: Task, key = RETURN_KEY): Instance {
  const output = new Instance(xcomArgClass(PLAIN));
  output.attributes.set('operator', task.object).set('key', key);
  registry().tasks.set(output, task);
  return standingFor(output, {
    isXComArg: true,
    references: [{ task, key }],
    length: () => lengthOfResult(task),
    placeholderItem: (index) => placeholderItem(task, index),
    resolve: (instance) => resolveResult({ task, key }, instance),
  });
}

export function linkToTasksIn(task: Task, values: Value[]): void {
  for (const other of tasksIn(values)) if (other !== task && other.id) link(other, task);
}

/** A task waits for those whose outputs its template fields hold. */
export function linkToOutputs(task: Task): void {
  if (task.mappedFrom) return;
  const names = attempt(() => toList(getAttribute(task.object, 'template_fields'))) ?? [];
  linkToTasksIn(
    task,
    names.flatMap((name) => task.object.attributes.get(name as string) ?? []),
  );
}
