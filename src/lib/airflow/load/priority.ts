import { getAttribute } from '../../python/attributes';
import { NotSimulated } from '../../python/errors';
import { binary } from '../../python/operators';
import type { Value } from '../../python/value';
import { neighbours } from './dependencies';
import type { Task } from './registry';

/** A task's own weight, and by its weight rule that of every task downstream or upstream of it. */
export function totalWeight(task: Task): Value {
  const { weightRule = 'downstream' } = task;
  const relatives = new Set([task]);
  if (weightRule === 'downstream' || weightRule === 'upstream')
    for (const relative of relatives) for (const next of neighbours(relative, weightRule)) relatives.add(next);
  else if (weightRule !== 'absolute') throw new NotSimulated("this task's weight_rule");
  const weights = Array.from(relatives, ({ object }) => getAttribute(object, 'priority_weight'));
  return weights.reduce((sum, weight) => binary('+', sum, weight));
}
