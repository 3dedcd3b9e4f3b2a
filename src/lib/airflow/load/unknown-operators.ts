import { getAttribute } from '../../python/attributes';
import { Tuple } from '../../python/builtins/tuple';
import { call } from '../../python/callable';
import { UserClass } from '../../python/interpreter/classes';
import { PyFunction } from '../../python/interpreter/functions';
import { Opaque } from '../../python/opaque';
import type { Keywords, Value } from '../../python/value';
import { jinjaIn, stringsIn } from '../task/strings';
import { baseOperatorClass, baseParameters, listedTask } from './base-operator';
import { tasksIn } from './dependencies';
import { findTask, type Task } from './registry';
import { linkToOutputs } from './xcom-arg';

const OPERATOR_NAME = /^[A-Z]\w*(Operator|Sensor)(Async|V?\d+)?$/;
const SCRIPT_ENDINGS = ['.sql', '.sh'];

const endingsIn = (value: Value) =>
  SCRIPT_ENDINGS.filter((ending) => stringsIn(value).some((text) => text.endsWith(ending) && !/\s|:\/\//.test(text)));

/** Takes for template fields the arguments that hold Jinja, a task's output or the name of a script. */
function assumeFields(task: Task, keywords: Keywords): void {
  const fields = [...keywords].filter(
    ([name, value]) =>
      !baseParameters().includes(name) && [jinjaIn, tasksIn, endingsIn].some((find) => find(value).length > 0),
  );
  const { attributes } = task.object;
  for (const [name, value] of fields) attributes.set(name, value);
  attributes.set('template_fields', new Tuple(fields.map(([name]) => name)));
  attributes.set('template_ext', new Tuple(endingsIn(fields.map(([, value]) => value))));
  task.isAssumed = true;
  linkToOutputs(task);
}

/** Airflow's own classes that take a `task_id` are operators only if they are named so. Others' may well be. */
function mayMakeTask(path: string, name: string): boolean {
  if (OPERATOR_NAME.test(name)) return true;
  return !path.startsWith('airflow.') && /^[A-Z]|operator|sensor|task/.test(name);
}

function taskOfUnknown(callee: Opaque, keywords: Keywords, spread?: Opaque): Task | undefined {
  const name = callee.path?.split('.').at(-1);
  if (!callee.path || !name || !mayMakeTask(callee.path, name)) return undefined;
  const ownClass = new UserClass(name, 'unknown', [baseOperatorClass()]);
  // A function may give the task another id, or none of these arguments.
  const unknown = spread ?? (/^[A-Z]/.test(name) ? undefined : callee);
  const task = listedTask(ownClass, keywords, unknown, !OPERATOR_NAME.test(name));
  assumeFields(task, keywords);
  return task;
}

/** The class of an operator that we lack, for `partial`, which makes its instances only later. */
function unknownClass(name: string): UserClass {
  const initialize = new PyFunction('__init__', ([self], keywords) => {
    const known = [...keywords].filter(([argument]) => baseParameters().includes(argument));
    call(baseOperatorClass().find('__init__')!, [self], new Map(known));
    assumeFields(findTask(self)!, keywords);
    return null;
  });
  return new UserClass(name, 'unknown', [baseOperatorClass()], new Map([['__init__', initialize]]));
}

/** Says what an outcome takes for granted about a task's operator, if anything. */
export function assumedOf({ operator, isAssumed, uncheckedArguments = [] }: Task): string | undefined {
  if (isAssumed)
    return `The playground does not know ${operator}, so its template fields are assumed. Check template_fields in its source.`;
  if (uncheckedArguments.length === 0) return undefined;
  return `${operator} refuses some values of ${uncheckedArguments.join(' and ')}. The playground assumes that it accepts these.`;
}

/** Sees a call that cannot be followed, and gives the task that it seems to make. */
export function callUnknown(callee: Value, args: Value[], keywords: Keywords, spread?: Opaque): Value | undefined {
  if (keywords.has('task_id')) {
    if (callee instanceof UserClass && callee.order.includes(baseOperatorClass()))
      return listedTask(callee, keywords, spread).object;
    const [owner = '', method] = (callee instanceof Opaque && callee.path?.split('.').slice(-2)) || [];
    if (method === 'partial' && OPERATOR_NAME.test(owner) && !spread)
      return call(getAttribute(unknownClass(owner), method), args, keywords);
    const task = callee instanceof Opaque && taskOfUnknown(callee, keywords, spread);
    if (task) return task.object;
  }
  for (const task of tasksIn([...args, ...keywords.values()])) task.hasUnknownEdges = true;
  return undefined;
}
