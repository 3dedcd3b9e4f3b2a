import { call } from '../callable';
import { NotSimulated, PyError, typeError } from '../errors';
import { Opaque } from '../opaque';
import { isPython36 } from '../runtime';
import { toList } from '../sequences';
import type { Keywords, Value } from '../value';
import { abstractBase, ABSTRACT_METACLASS, genericBase, objectClass, UserClass } from './classes';
import { classMethodOf, Descriptor, PyFunction } from './functions';
import { Instance, OPERATOR_NAMES } from './instance';
import { forgetAll, handOver } from './reach';
import { session } from './session';
import { Unreadable } from './syntax/tree';
import type { Variables } from './variables';

// What a `class` statement makes of its body.

const OPERATORS = [...OPERATOR_NAMES.values()].flatMap((name) => [name, `r${name}`, `i${name}`]);

/** The special names that take effect here, or that mean nothing to Python itself. */
const SPECIAL_NAMES = new Set([
  ...OPERATORS,
  ...`init post_init init_subclass set_name call repr str format bool hash eq ne lt le gt ge len contains iter next
  reversed getitem setitem delitem getattr setattr enter exit int float neg pos abs invert aenter aexit getstate setstate`.split(
    /\s+/,
  ),
]);

/** Whether it would change how the class or its instances behave in a way that is not followed. */
function isUnsupported(name: string, value: Value): boolean {
  const stem = /^__(\w+)__$/.exec(name)?.[1];
  if (stem === undefined || SPECIAL_NAMES.has(stem)) return false;
  return value instanceof PyFunction || value instanceof Descriptor || value instanceof Opaque;
}

function checkSlots({ ownClass }: Instance, name: string): void {
  const slots = ownClass.order
    .filter((base) => base !== abstractBase && base !== genericBase)
    .map(({ attributes }) => attributes.get('__slots__'));
  const allows = (names?: Value) =>
    names === undefined ||
    (typeof names === 'string' ? [names] : toList(names)).some((slot) => slot === name || slot === '__dict__');
  if (slots.some(allows) || ownClass.find(name) instanceof Descriptor) return;
  if (ownClass.find(name) !== undefined || name.startsWith('_' + ownClass.name))
    throw new Unreadable(`setting ${name} under __slots__`);
  throw new PyError('AttributeError', `'${ownClass.name}' object has no attribute '${name}'`);
}

export interface ClassStatement {
  name: string;
  qualifiedName: string;
  bases: Value[];
  keywords: Keywords;
  attributes: Variables;
  annotations: Map<string, string>;
  repeatsName: boolean;
}

function whyRefused(ownClass: UserClass, mixins: Value[], metaclass: Value | undefined): string | undefined {
  const special = [...ownClass.attributes.entries()].find(([name, value]) => isUnsupported(name, value));
  if (special) return `defines ${special[0]}`;
  // Built-in constructors write attributes directly.
  if (ownClass.attributes.peek('__setattr__') && ownClass.hooks.findMissing) return 'defines __setattr__';
  if (metaclass !== undefined) return 'has a metaclass';
  return mixins.length > 0 && !ownClass.hooks.acceptsMixins ? 'has a built-in base' : undefined;
}

function initializeSubclass(ownClass: UserClass, keywords: Keywords): void {
  for (const [name, value] of [...ownClass.attributes.entries()])
    if (value instanceof Instance) value.special('__set_name__', [ownClass, name]);
  const hook = ownClass.bind(ownClass.find('__init_subclass__', ownClass));
  if (hook !== undefined) call(hook, [], keywords);
  else if (keywords.size > 0) {
    const owner = isPython36() ? '' : `${ownClass.qualifiedName}.`;
    throw typeError(`${owner}__init_subclass__() takes no keyword arguments`);
  }
}

/** `made` learns of the class before any hook runs, for `super()`. */
export function makeClass(statement: ClassStatement, made: (ownClass: UserClass) => void): Value {
  const { name, attributes } = statement;
  const keywords = new Map(statement.keywords);
  const isAbstract = keywords.get('metaclass') === ABSTRACT_METACLASS;
  const metaclass = isAbstract ? undefined : keywords.get('metaclass');
  keywords.delete('metaclass');
  const bases = statement.bases.filter((base): base is UserClass => base instanceof UserClass && base !== objectClass);
  const mixins = statement.bases.filter((base) => !(base instanceof UserClass));
  // Its methods will be called by code that we do not run.
  const methods = [...attributes.entries()].map(([, value]) => value).filter((value) => value instanceof PyFunction);
  const hooks = bases.map((base) => base.bind(base.find('__init_subclass__')) ?? null);
  const unknown = mixins.find((base) => base instanceof Opaque);
  if (unknown) {
    handOver([...methods, ...hooks], unknown);
    return session().unknown(unknown.reason, name);
  }

  const hook = attributes.get('__init_subclass__');
  if (hook instanceof PyFunction) attributes.set('__init_subclass__', classMethodOf(hook));
  // As in Python, a class that defines equality and no hash has none.
  if (attributes.has('__eq__') && !attributes.has('__hash__')) attributes.set('__hash__', null);
  const isAlreadyAbstract = bases.some(({ order }) => order.includes(abstractBase));
  const allBases = isAbstract && !isAlreadyAbstract ? [...bases, abstractBase] : bases;
  const ownClass = new UserClass(name, String(attributes.get('__module__')), allBases, attributes);
  const refusal = whyRefused(ownClass, mixins, metaclass);
  if (refusal) {
    const cause = new Opaque(`the class ${name}, which ${refusal}`);
    forgetAll([...methods, ...hooks], cause);
    throw new NotSimulated(cause.reason);
  }
  ownClass.qualifiedName = statement.qualifiedName;
  ownClass.annotations = statement.annotations;
  ownClass.repeatsName = statement.repeatsName;
  ownClass.isUsers = true;
  if (attributes.has('__slots__')) ownClass.hooks.checkWrite = checkSlots;
  made(ownClass);
  ownClass.hooks.onSubclass?.(ownClass, mixins);
  initializeSubclass(ownClass, keywords);
  return ownClass;
}
