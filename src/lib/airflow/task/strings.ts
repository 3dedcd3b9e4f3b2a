import { truthy } from '../../python/compare';
import { contentsOf, leavesOf } from '../../python/leaves';
import { isMark } from '../../python/placeholders/marks';
import { asString, type Value } from '../../python/value';

/** The strings of a field's value, at any depth, outside the parts that are skipped. */
export function stringsIn(value: Value | undefined, isSkipped?: (part: Value) => boolean): string[] {
  const leaves = leavesOf(value ?? null, (part) => (isSkipped?.(part) ? [] : contentsOf(part)));
  return leaves.filter((leaf) => typeof leaf === 'string');
}

export const jinjaIn = (value: Value | undefined) => stringsIn(value).filter((text) => /\{[{%]/.test(text));

/** Python's truth, where Airflow only asks whether there is anything to work on. A mark counts as something. */
export const isFilled = (value: Value) => value !== null && (isMark(asString(value) ?? '') || truthy(value));
