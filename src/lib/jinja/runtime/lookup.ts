import { className, findAttribute, findMember, hasRealAttribute, readMember, typeOf } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { findItem } from '../../python/sequences';
import type { Member, PyType } from '../../python/type';
import { asString, type Value } from '../../python/value';
import { environment } from '../environment';
import { Undefined, undefinedPart } from './undefined';

function isInternal(owner: Value, name: string): boolean {
  // Airflow's sandbox, unlike Jinja's own, lets names with one leading underscore through.
  if (name.startsWith('__')) return true;
  return name === 'mro' ? typeOf(owner).key.startsWith('class ') : name === 'gi_frame' || name === 'gi_code';
}

const unsafe = (message: string) => new Undefined(() => message, { pythonClass: 'SecurityError' });

export function safeAttribute(owner: Value, name: string): Value | undefined {
  if (!environment().sandboxed || !isInternal(owner, name)) return findAttribute(owner, name);
  if (!hasRealAttribute(owner, name) && findAttribute(owner, name) === undefined) return undefined;
  return unsafe(`access to attribute '${name}' of '${className(owner)}' object is unsafe.`);
}

/** A dict has no attributes beyond those of its class. */
const isKeyOf = (owner: Value, name: string): owner is Dict =>
  owner instanceof Dict && !owner.type.hasRealAttribute(name);

function keyOf(owner: Dict, name: string): Value {
  const item = owner.item(name);
  return item === undefined ? undefinedPart(owner, name) : item;
}

/** `owner.name`: an attribute first, then an item. */
export function lookUpAttribute(owner: Value, name: string): Value {
  if (isKeyOf(owner, name)) return keyOf(owner, name);
  const attribute = safeAttribute(owner, name);
  if (attribute !== undefined) return attribute;
  const item = findItem(owner, name);
  return item === undefined ? undefinedPart(owner, name) : item;
}

/** What `.name` meant for the class that it last met. In a loop, it meets the same class at each turn. */
export interface AttributeSite {
  name: string;
  lastType?: PyType;
  /** Absent where it meant a key of a dict. */
  lastMember?: Member;
}

export function lookUpAt(site: AttributeSite, owner: Value): Value {
  const { name } = site;
  const type = typeOf(owner);
  if (type !== site.lastType) {
    const isKey = isKeyOf(owner, name);
    const member = isKey || isInternal(owner, name) ? undefined : findMember(type, name);
    if (!isKey && !member) return lookUpAttribute(owner, name);
    site.lastType = type;
    site.lastMember = member;
  }
  return site.lastMember ? readMember(owner, site.lastMember) : keyOf(owner as Dict, name);
}

/** `owner[key]`: an item first, then an attribute. */
export function lookUpItem(owner: Value, key: Value): Value {
  const item = findItem(owner, key);
  if (item !== undefined) return item;
  const name = asString(key);
  const attribute = name === undefined ? undefined : safeAttribute(owner, name);
  return attribute === undefined ? undefinedPart(owner, key) : attribute;
}
