import { PySet } from '../../python/builtins/set';
import { Tuple } from '../../python/builtins/tuple';
import { Instance } from '../../python/interpreter/instance';
import type { Value } from '../../python/value';
import { scheduleArgument } from '../load/dags';
import { registry, type Dag } from '../load/registry';
import { isOfKind, operandsOf } from './classes';

/** The assets, references and aliases that a DAG file names. Any of them may be opaque. */
export interface DeclaredAssets {
  /** Those that start the DAG's runs. */
  schedule: Value[];
  /** Those of the DAG's schedule first, and then those of the file's tasks. */
  all: Value[];
}

function leavesOf(value: Value | undefined): Value[] {
  if (value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap(leavesOf);
  if (value instanceof Tuple) return leavesOf(value.items);
  if (value instanceof PySet) return leavesOf([...value.members.values()]);
  if (isOfKind(value, 'Any', 'All')) return leavesOf(operandsOf(value));
  const ofTimetable = value instanceof Instance ? value.attributes.get('_assets') : undefined;
  return ofTimetable === undefined ? [value] : leavesOf(ofTimetable);
}

export const scheduleAssets = (dag: Dag) => leavesOf(scheduleArgument(dag));

export function declaredAssets(dag: Dag): DeclaredAssets {
  const schedule = scheduleAssets(dag);
  const tasks = [...dag.tasks.values(), ...registry().listTasks()];
  const ofTasks = tasks.flatMap(({ object }) => ['inlets', 'outlets'].map((name) => object.attributes.get(name)));
  return { schedule, all: [...schedule, ...ofTasks.flatMap(leavesOf)] };
}
