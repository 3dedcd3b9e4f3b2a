import { truthy } from '../../python/compare';
import { asString, type Value } from '../../python/value';
import { lookUpItem } from '../runtime/lookup';
import { Undefined } from '../runtime/undefined';

/** Reads what a filter's `attribute` argument names, such as `'address.city'` or `0`, from an item. */
export function attributeGetter(attribute: Value, fallback: Value = null): (item: Value) => Value {
  const parts = asString(attribute)
    ?.split('.')
    .map((part) => (/^\d+$/.test(part) ? BigInt(part) : part));
  const path: Value[] = parts ?? (attribute === null ? [] : [attribute]);
  const step = (item: Value, part: Value) => {
    const found = lookUpItem(item, part);
    return fallback !== null && found instanceof Undefined ? fallback : found;
  };
  return (item) => path.reduce(step, item);
}

/** The key that a filter sorts or compares items by. */
export function keyGetter(attribute: Value, caseSensitive: Value, fallback?: Value): (item: Value) => Value {
  const get = attributeGetter(attribute, fallback);
  if (truthy(caseSensitive)) return get;
  return (item) => {
    const key = get(item);
    return asString(key)?.toLowerCase() ?? key;
  };
}
