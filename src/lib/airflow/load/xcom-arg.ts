import { getAttribute, typeName } from '../../python/attributes';
import { call } from '../../python/callable';
import { attempt, NotSimulated, typeError, valueError } from '../../python/errors';
import { UserClass } from '../../python/interpreter/classes';
import { Instance } from '../../python/interpreter/instance';
import { repr, str } from '../../python/repr';
import { toList } from '../../python/sequences';
import { method } from '../../python/type';
import type { Value } from '../../python/value';
import { taskInstanceOf } from '../objects/run';
import type { Simulation } from '../task/simulation';
import { dependencyMethods, link, tasksIn } from './dependencies';
import { perLoad, registry, type Task } from './registry';

const RETURN_KEY = 'return_value';

const keyOf = (self: Instance) => self.attributes.get('key') as string;
const taskOf = (self: Instance) => registry().tasks.get(self)!;

const xcomArgClass = perLoad('XComArg', () =>
  new UserClass('PlainXComArg', 'airflow.models.xcom_arg', [], new Map(), {
    findMissing(_, name) {
      throw new NotSimulated(`XComArg.${name}`);
    },
  }).declare<Instance>([
    ...dependencyMethods(),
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
  ]),
);

function pull(task: Task, key: string, simulation: Simulation): Value {
  if (task.isMapped) throw new NotSimulated(`the results of ${task.id}, a mapped task`);
  const id = getAttribute(task.object, 'task_id');
  const isPushed = simulation.scenario.xcoms.some((xcom) => xcom.taskId === id && (xcom.key ?? RETURN_KEY) === key);
  // Whether a missing key fails depends on the return annotation of the task's function.
  if (!isPushed && key !== RETURN_KEY && task.object.attributes.get('multiple_outputs') !== true)
    throw new NotSimulated(`the XCom ${key} of ${task.id}, which is not among the mocks`);
  const keywords = new Map<string, Value>(Object.entries({ task_ids: id, key, map_indexes: -1n }));
  return call(getAttribute(taskInstanceOf(simulation), 'xcom_pull'), [], keywords);
}

/** `task.output`: what a task pushed, looked up when a field that holds it renders. */
export function outputOf(task: Task, key = RETURN_KEY): Instance {
  const output = new Instance(xcomArgClass());
  output.attributes.set('operator', task.object).set('key', key);
  registry().tasks.set(output, task);
  registry().resolvers.set(output, (simulation) => pull(task, key, simulation));
  return output;
}

/** A task waits for those whose outputs its template fields hold. */
export function linkToOutputs(task: Task): void {
  const names = attempt(() => toList(getAttribute(task.object, 'template_fields'))) ?? [];
  const values = names.flatMap((name) => task.object.attributes.get(name as string) ?? []);
  for (const other of tasksIn(values)) if (other !== task && other.id) link(other, task);
}
