import { className, findAttribute, hasRealAttribute, typeOf } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { findItem } from '../../python/sequences';
import { asString, type Value } from '../../python/value';
import { environment } from '../environment';
import { Undefined, undefinedPart } from './undefined';

function isInternal(owner: Value, name: string): boolean {
  // Airflow's sandbox, unlike Jinja's own, lets names with one leading underscore through.
  if (name.startsWith('__')) return true;
  return name === 'mro' ? typeOf(owner).key.startsWith('class ') : name === 'gi_frame' || name === 'gi_code';
}

export function safeAttribute(owner: Value, name: string): Value | undefined {
  if (!environment().sandboxed || !isInternal(owner, name)) return findAttribute(owner, name);
  if (!hasRealAttribute(owner, name) && findAttribute(owner, name) === undefined) return undefined;
  const message = `access to attribute '${name}' of '${className(owner)}' object is unsafe.`;
  return new Undefined(() => message, { pythonClass: 'SecurityError' });
}

/** `owner.name`: an attribute first, then an item. */
export function lookUpAttribute(owner: Value, name: string): Value {
  // Most lookups are a key of a dict, which has no attributes beyond those of its class.
  const isKey = owner instanceof Dict && !owner.type.hasRealAttribute(name);
  const attribute = isKey ? undefined : safeAttribute(owner, name);
  if (attribute !== undefined) return attribute;
  const item = isKey ? owner.item(name) : findItem(owner, name);
  return item === undefined ? undefinedPart(owner, name) : item;
}

/** `owner[key]`: an item first, then an attribute. */
export function lookUpItem(owner: Value, key: Value): Value {
  const item = findItem(owner, key);
  if (item !== undefined) return item;
  const name = asString(key);
  const attribute = name === undefined ? undefined : safeAttribute(owner, name);
  return attribute === undefined ? undefinedPart(owner, key) : attribute;
}
