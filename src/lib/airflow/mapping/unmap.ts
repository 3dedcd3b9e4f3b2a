import { findAttribute } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { Instance } from '../../python/interpreter/instance';
import { session } from '../../python/interpreter/session';
import type { Keywords, Value } from '../../python/value';
import { baseParameters, taskFor } from '../load/base-operator';
import { paramsFrom } from '../load/params';
import { FROM_MAPPED, type Task } from '../load/registry';
import { orOpaque } from '../load/values';
import { mappingRules, type TaskInstance } from './run-time-value';

// Airflow makes an operator for each instance of a mapped task, on the worker and just before it renders.

/** The arguments that put an instance's operator in the place of its mapped task. */
export function placement({ object, dag, group }: Task): [string, Value][] {
  return [
    ['task_id', object.attributes.get('task_id')!],
    ['dag', dag!.object],
    ['task_group', group?.object ?? null],
    ['params', paramsFrom(object.attributes.get('params'))],
  ];
}

/** A constructor of the user's sees what `partial` filled in, even where it has a default of its own. */
function presets({ object }: Task): [string, Value][] {
  if (!object.ownClass.isUsers) return [];
  const usual = (name: string) => (name === 'weight_rule' ? 'downstream' : (findAttribute(object, name) ?? null));
  return mappingRules()!.presetArguments.map((name) => [name, orOpaque(() => usual(name))]);
}

export function constructInstance(task: Task, mapped: Keywords): Task {
  const { fixed } = task.mapping!;
  const keywords = new Map([...presets(task), ...fixed, ...mapped, ...placement(task)]);
  const params = keywords.get('params');
  if (mapped.has('params') && params instanceof Dict) {
    const failure = orOpaque(() => params.update(mapped.get('params')!));
    if (failure) keywords.set('params', failure);
  }
  const instance = taskFor(
    new Instance(task.object.ownClass),
    new Map([...fixed, ...mapped, [FROM_MAPPED, task.object]]),
  );
  task.object.ownClass.initialize(instance.object, [], keywords);
  return instance;
}

/** A constructor that meets something unknown goes on, as it does while a file loads. */
function asIfLoading<T>(action: () => T): T {
  const current = session();
  current.isLoading = true;
  try {
    return action();
  } finally {
    current.isLoading = false;
  }
}

/** What the file set on the mapped task reaches its instances only if it is one of BaseOperator's arguments. */
function copyLaterChanges({ object, mapping }: Task, instance: Task): void {
  for (const name of baseParameters().filter((each) => each !== 'params')) {
    const value = object.attributes.get(name);
    const isChanged = value !== mapping!.attributes.get(name) || /^(start|end)_date$/.test(name);
    if (value !== undefined && isChanged) instance.object.attributes.set(name, value);
  }
}

export interface Unmapped {
  task: Task;
  /** The values of its arguments that Airflow does not render. */
  resolved: Value[];
}

export function unmap(instance: TaskInstance): Unmapped {
  const { task } = instance;
  const { input, construct } = task.mapping!;
  task.unknown?.fail();
  const mapped = input.argumentsFor(instance);
  const made = asIfLoading(() => construct(mapped.keywords));
  copyLaterChanges(task, made);
  // Airflow goes by the class's template fields, whatever the constructor has set.
  if (!made.isAssumed) made.object.attributes.delete('template_fields');
  made.sites = task.sites;
  if (mappingRules()!.keepsNeighbours) {
    const { upstream, downstream, hasUnknownEdges } = task;
    Object.assign(made, { upstream, downstream, hasUnknownEdges });
  }
  return { task: made, resolved: mapped.resolved };
}
