import { nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { truthy } from '../../python/compare';
import { isMark } from '../../python/placeholders/marks';
import { asString, type Value } from '../../python/value';

/** The strings of a field's value, at any depth. */
export function stringsIn(value: Value | undefined): string[] {
  if (typeof value === 'string') return [value];
  if (value instanceof Dict) return stringsIn(Array.from(value.entries(), ([, item]) => item));
  if (value instanceof Tuple) return stringsIn(value.items);
  return Array.isArray(value) ? nested(() => value.flatMap(stringsIn)) : [];
}

export const jinjaIn = (value: Value | undefined) => stringsIn(value).filter((text) => /\{[{%]/.test(text));

/** Python's truth, where Airflow only asks whether there is anything to work on. A mark counts as something. */
export const isFilled = (value: Value) => isMark(asString(value) ?? '') || truthy(value);
