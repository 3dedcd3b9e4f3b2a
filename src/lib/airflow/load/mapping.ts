import { PyFunction } from '../../python/interpreter/functions';
import { Opaque } from '../../python/opaque';
import type { Keywords, Value } from '../../python/value';
import { tasksIn } from './dependencies';
import { findTask } from './registry';

// Mapped tasks are listed, but their instances exist only once a run has begun.

/** Makes the mapped task or group, given the arguments of `partial`. */
export type Expansion = (fixed: Keywords) => Value;

export function asMapped(taskOrOutput: Value): Value {
  findTask(taskOrOutput)!.isMapped = true;
  return taskOrOutput;
}

export function withExpansions(target: PyFunction, expand: Expansion, fixed: Keywords): PyFunction {
  const run = (args: Value[], keywords: Keywords) => {
    const result = expand(fixed);
    for (const task of tasksIn([result, ...args, ...keywords.values(), ...fixed.values()])) task.hasUnknownEdges = true;
    return result;
  };
  for (const name of ['expand', 'expand_kwargs']) target.attributes.set(name, new PyFunction(name, run));
  return target;
}

export const partialOf = (expand: Expansion) =>
  new PyFunction('partial', (_, fixed) =>
    withExpansions(new PyFunction('partial', () => new Opaque('calling a partial task')), expand, fixed),
  );
