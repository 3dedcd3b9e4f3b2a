import { Dict } from '../../python/builtins/dict';
import { Range } from '../../python/builtins/range';
import { Tuple } from '../../python/builtins/tuple';
import { PyObject, type Value } from '../../python/value';
import { installation } from '../installation';
import { findTask, registry, type Task } from '../load/registry';
import { LazySequence } from '../objects/xcom';
import { MAPPING_RULES } from '../versions/mapping';

export const mappingRules = () => MAPPING_RULES[installation().profile.version];

/** One run of a task. The index is -1 for a task that is not mapped. */
export interface TaskInstance {
  task: Task;
  mapIndex: number;
}

export interface XComReference {
  task: Task;
  key: string;
}

/** An XComArg or an argument of a mapped group: it stands for a value that each task instance looks up. */
export interface RunTimeValue {
  isXComArg: boolean;
  references: XComReference[];
  /** How many instances the scheduler makes of it. */
  length(): number;
  resolve(instance: TaskInstance): Value;
  /** How many a worker of Airflow 3 takes it to have, given the true number. */
  lengthOnWorker?(length: number): number;
  placeholderItem?(index: number): Value | undefined;
}

const runTimeValues = new WeakMap<PyObject, RunTimeValue>();

export const runTimeValueOf = (value: Value) => (value instanceof PyObject ? runTimeValues.get(value) : undefined);
export const isXComArg = (value: Value) => runTimeValueOf(value)?.isXComArg ?? false;

export function standingFor<T extends PyObject>(object: T, value: RunTimeValue): T {
  runTimeValues.set(object, value);
  registry().resolvers.set(object, ({ definition }) =>
    value.resolve({ task: findTask(definition.task!)!, mapIndex: definition.mapIndex ?? -1 }),
  );
  return object;
}

/** What `.map`, `.zip` and `.concat` resolve to, and Airflow 3's results of a mapped task. */
export abstract class XComSequence extends PyObject {
  abstract len(): number;
  abstract at(index: number): Value;
}

/** Python's `Sequence`, without strings. */
export const isSequence = (value: Value) =>
  Array.isArray(value) || [Tuple, Range, LazySequence, XComSequence].some((kind) => value instanceof kind);

export const isMappable = (value: Value) => isSequence(value) || value instanceof Dict || !!runTimeValueOf(value);
