import { nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { truthy } from '../../python/compare';
import { isMark } from '../../python/placeholders/marks';
import { asString, type Value } from '../../python/value';

/** The strings of a field's value, at any depth, outside the parts that are skipped. */
export function stringsIn(value: Value | undefined, isSkipped?: (part: Value) => boolean): string[] {
  if (value === undefined || isSkipped?.(value)) return [];
  if (typeof value === 'string') return [value];
  const inAll = (items: Value[]) => nested(() => items.flatMap((item) => stringsIn(item, isSkipped)));
  if (value instanceof Dict) return inAll(Array.from(value.entries(), ([, item]) => item));
  if (value instanceof Tuple) return inAll(value.items);
  return Array.isArray(value) ? inAll(value) : [];
}

export const jinjaIn = (value: Value | undefined) => stringsIn(value).filter((text) => /\{[{%]/.test(text));

/** Python's truth, where Airflow only asks whether there is anything to work on. A mark counts as something. */
export const isFilled = (value: Value) => value !== null && (isMark(asString(value) ?? '') || truthy(value));
