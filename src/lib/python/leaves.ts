import { nested } from './budget';
import { Dict } from './builtins/dict';
import { Tuple } from './builtins/tuple';
import type { Value } from './value';

/** What a list, a tuple or a dict holds. Undefined for any other value. */
export function contentsOf(value: Value): Value[] | undefined {
  if (value instanceof Dict) return Array.from(value.entries(), ([, item]) => item);
  if (value instanceof Tuple) return value.items;
  return Array.isArray(value) ? value : undefined;
}

/** The values at any depth that hold no others. Each container is entered once, as it may hold itself or recur. */
export function leavesOf(root: Value, inside = contentsOf): Value[] {
  const leaves: Value[] = [];
  const entered = new Set<Value>();
  function visit(value: Value): void {
    if (entered.has(value)) return;
    const items = inside(value);
    if (!items) return void leaves.push(value);
    if (typeof value === 'object') entered.add(value);
    nested(() => items.forEach(visit));
  }
  visit(root);
  return leaves;
}
