import { getAttribute } from '../attributes';
import { nested } from '../budget';
import { Dict } from '../builtins/dict';
import { PySet } from '../builtins/set';
import { Tuple } from '../builtins/tuple';
import { call, Module } from '../callable';
import { ordered, equalItems, truthy } from '../compare';
import { NotSimulated, PyError, typeError, valueError } from '../errors';
import { classOf } from '../interpreter/class-of';
import { UserClass } from '../interpreter/classes';
import { PyFunction } from '../interpreter/functions';
import { Instance, NOT_IMPLEMENTED } from '../interpreter/instance';
import { Opaque } from '../opaque';
import { OwnType } from '../own-type';
import { containerRepr, repr } from '../repr';
import { toList } from '../sequences';
import { bindTo, constructorOf, type Signature } from '../signature';
import { func } from '../type';
import { PyObject, type Value } from '../value';
import { refuseKeywords } from './json';

/** What `field()` gives. */
class Field extends PyObject {
  readonly type = new OwnType('Field', 'dataclasses', 'Field');
  /** Whether it is only an argument for `__post_init__`. */
  isInitVar = false;
  name?: string;

  constructor(
    readonly fallback?: Value,
    readonly factory?: Value,
    readonly options: { init?: boolean; repr?: boolean; compare?: boolean; kwOnly?: boolean } = {},
  ) {
    super();
  }

  get isRequired(): boolean {
    return this.fallback === undefined && this.factory === undefined;
  }

  makeDefault(): Value | undefined {
    return this.factory === undefined ? this.fallback : call(this.factory, []);
  }

  dynamicAttribute(name: string): Value {
    if (name === 'name' && this.name !== undefined) return this.name;
    if (name === 'default' && this.fallback !== undefined) return this.fallback;
    throw new NotSimulated(`a dataclass field's ${name}`);
  }
}

type Fields = Map<string, Field>;

const ownFields = new WeakMap<UserClass, Fields>();

function fieldsOf(value: Value): Fields | undefined {
  const ownClass = value instanceof Instance ? value.ownClass : value;
  const holder = ownClass instanceof UserClass ? ownClass.order.find((base) => ownFields.has(base)) : undefined;
  return holder && ownFields.get(holder);
}

const namesOf = (fields: Fields, option?: 'repr' | 'compare') =>
  [...fields].flatMap(([name, field]) => (field.isInitVar || (option && field.options[option] === false) ? [] : name));

function declareField(ownClass: UserClass, name: string, annotation: string): Field {
  const given = ownClass.find(name);
  const field = given instanceof Field ? given : new Field(given);
  const { fallback } = field;
  field.name = name;
  if (/\bKW_ONLY\b/.test(annotation)) throw new NotSimulated('dataclasses.KW_ONLY');
  field.isInitVar = /^(\w+\.)?InitVar\b/.test(annotation);
  const isUnhashable = fallback instanceof Instance && fallback.ownClass.find('__hash__') === null;
  if (Array.isArray(fallback) || fallback instanceof Dict || fallback instanceof PySet || isUnhashable) {
    const kind = repr(fallback instanceof Instance ? fallback.ownClass : classOf(fallback));
    if (!field.isInitVar && !kind.includes('frozenset'))
      throw valueError(`mutable default ${kind} for field ${name} is not allowed: use default_factory`);
  }
  if (given instanceof Field) ownClass.attributes.assign(name, fallback);
  return field;
}

function signatureFor(ownClass: UserClass, fields: Fields, isKeywordOnly: (field: Field) => boolean): Signature {
  const given = [...fields].filter(([, field]) => field.options.init !== false);
  const positional = given.filter(([, field]) => !isKeywordOnly(field));
  const optionalAt = positional.findIndex(([, field]) => !field.isRequired);
  const late = optionalAt >= 0 && positional.slice(optionalAt).find(([, field]) => field.isRequired);
  if (late) throw typeError(`non-default argument '${late[0]}' follows default argument`);
  const parameters = [...positional, ...given.filter(([, field]) => isKeywordOnly(field))].map(([name, field]) => ({
    name,
    required: field.isRequired,
  }));
  return { ...constructorOf(ownClass.qualifiedName, '__init__', parameters), positional: positional.length };
}

function initializer(signature: Signature, fields: Fields): PyFunction['call'] {
  return ([self, ...args], keywords) => {
    const values = bindTo(signature, args, keywords);
    const given = new Map(signature.parameters.map(({ name }, index) => [name, values[index]]));
    const instance = self as Instance;
    const initVars: Value[] = [];
    for (const [name, field] of fields) {
      const value = given.get(name) === undefined ? field.makeDefault() : given.get(name);
      if (value === undefined) continue;
      if (field.isInitVar) initVars.push(value);
      else if (instance.ownClass.hooks.isImmutable) instance.storeAttribute(name, value);
      else instance.setAttribute(name, value);
    }
    instance.special('__post_init__', initVars);
    return null;
  };
}

function freeze(ownClass: UserClass, fields: Fields): void {
  ownClass.hooks.isImmutable = true;
  ownClass.hooks.checkWrite = (self, name, value) => {
    if (self.ownClass !== ownClass && !fields.has(name)) return;
    throw new PyError('FrozenInstanceError', `cannot ${value === undefined ? 'delete' : 'assign to'} field '${name}'`);
  };
}

const ORDERINGS = Object.entries({ __lt__: '<', __le__: '<=', __gt__: '>', __ge__: '>=' } as const);

function dataclass(ownClass: Value, isFrozen: boolean, isKeywordOnly: boolean, isOrdered: boolean): Value {
  if (ownClass instanceof Opaque) return ownClass;
  if (!(ownClass instanceof UserClass && ownClass.isUsers)) throw new NotSimulated('this dataclass');
  const bases = ownClass.order.slice(1).filter((base) => ownFields.has(base));
  const fields: Fields = new Map(bases.toReversed().flatMap((base) => [...ownFields.get(base)!]));
  for (const [name, annotation] of ownClass.annotations) {
    const field = declareField(ownClass, name, annotation);
    field.options.kwOnly ??= isKeywordOnly;
    fields.set(name, field);
  }
  const untyped = [...ownClass.attributes].find(([, value]) => value instanceof Field);
  if (untyped) throw typeError(`'${untyped[0]}' is a field but has no type annotation`);
  if (bases.length > 0 && isFrozen !== !!ownClass.hooks.isImmutable) {
    const [own, inherited] = isFrozen ? ['frozen', 'non-frozen'] : ['non-frozen', 'frozen'];
    throw typeError(`cannot inherit ${own} dataclass from a ${inherited} one`);
  }
  ownFields.set(ownClass, fields);
  if (isFrozen) freeze(ownClass, fields);

  const compared = (self: Value) => namesOf(fields, 'compare').map((name) => getAttribute(self, name));
  const methods: Record<string, PyFunction['call']> = {
    __init__: initializer(
      signatureFor(ownClass, fields, (field) => !!field.options.kwOnly),
      fields,
    ),
    __repr__: ([self]) =>
      containerRepr(self, `${(self as Instance).ownClass.qualifiedName}(`, ')', () =>
        namesOf(fields, 'repr').map((name) => `${name}=${repr(getAttribute(self, name))}`),
      ),
    __eq__: ([self, other]) =>
      other instanceof Instance && other.ownClass === (self as Instance).ownClass
        ? equalItems(compared(self), compared(other))
        : NOT_IMPLEMENTED,
  };
  for (const [name, operator] of isOrdered ? ORDERINGS : []) {
    if (ownClass.attributes.has(name)) throw new NotSimulated(`an ordered dataclass with its own ${name}`);
    methods[name] = ([self, other]) =>
      other instanceof Instance && other.ownClass === (self as Instance).ownClass
        ? ordered(operator, compared(self), compared(other))
        : NOT_IMPLEMENTED;
  }
  for (const [name, run] of Object.entries(methods))
    if (!ownClass.attributes.has(name)) ownClass.attributes.set(name, new PyFunction(name, run));
  // Only equal hashes matter here, never their numbers.
  const hash = isFrozen ? new PyFunction('__hash__', ([self]) => new Tuple(compared(self))) : null;
  if (!ownClass.attributes.get('__hash__')) ownClass.attributes.set('__hash__', hash);
  return ownClass;
}

function asPlain(value: Value): Value {
  const fields = value instanceof Instance && fieldsOf(value);
  if (fields) return new Dict(namesOf(fields).map((name) => [name, nested(() => asPlain(getAttribute(value, name)))]));
  if (Array.isArray(value)) return nested(() => toList(value).map(asPlain));
  if (value instanceof PySet) return new PySet(value.members.values());
  if (value instanceof Tuple && value.type.key === 'tuple') return nested(() => new Tuple(value.items.map(asPlain)));
  if (value instanceof Dict && value.type.key === 'dict')
    return nested(() => new Dict(Array.from(value.entries(), ([key, item]) => [key, asPlain(item)])));
  const isCopied = value instanceof Instance && !value.ownClass.hooks.isImmutable;
  if (isCopied || value instanceof Tuple || value instanceof Dict)
    throw new NotSimulated(`asdict's copy of a ${value.type.facts.name}`);
  return value;
}

function fieldsOfInstance(value: Value, caller: string): Fields {
  if (value instanceof Opaque) value.fail();
  const fields = value instanceof Instance && fieldsOf(value);
  if (!fields) throw typeError(`${caller}() should be called on dataclass instances`);
  return fields;
}

function replace(value: Value, changes: Dict): Value {
  const fields = fieldsOfInstance(value, 'replace');
  if ([...fields.values()].some(({ isInitVar, options }) => isInitVar || options.init === false))
    throw new NotSimulated('replace on a dataclass with InitVar or init=False');
  const kept = namesOf(fields).map((name) => [name, getAttribute(value, name)] as const);
  const keywords = new Map([...kept, ...(changes.entries() as Iterable<[string, Value]>)]);
  return (value as Instance).ownClass.call([], keywords);
}

export const dataclassesModule = new Module('dataclasses', () => [
  func(
    'def dataclass(target=None, /, *, frozen=False, kw_only=False, order=False, **kwargs)',
    'Gives a class a constructor and a repr.',
    (target, frozen, keywordOnly, order, others: Dict) => {
      refuseKeywords(others, 'dataclass');
      const decorate = (ownClass: Value) => dataclass(ownClass, truthy(frozen), truthy(keywordOnly), truthy(order));
      return target === null ? new PyFunction('dataclass', ([ownClass]) => decorate(ownClass)) : decorate(target);
    },
  ),
  func(
    'def field(*, default?, default_factory?, init=True, repr=True, compare=True, metadata=None, kw_only?)',
    "A field's default and options.",
    (fallback, factory, init, isShown, compare, _, keywordOnly) => {
      if (fallback !== undefined && factory !== undefined)
        throw valueError('cannot specify both default and default_factory');
      const kwOnly = keywordOnly === undefined ? undefined : truthy(keywordOnly);
      return new Field(fallback, factory, {
        init: truthy(init),
        repr: truthy(isShown),
        compare: truthy(compare),
        kwOnly,
      });
    },
  ),
  func('def asdict(obj, **kwargs)', "A dataclass's fields as a dict.", (value, others: Dict) => {
    refuseKeywords(others, 'asdict');
    fieldsOfInstance(value, 'asdict');
    return asPlain(value);
  }),
  func('def fields(class_or_instance)', "A dataclass's fields.", (value) => {
    const fields = fieldsOf(value);
    if (!fields) throw new NotSimulated('dataclasses.fields of what is no dataclass');
    return new Tuple([...fields.values()].filter(({ isInitVar }) => !isInitVar));
  }),
  func('def replace(obj, /, **changes)', 'A copy with some fields changed.', replace),
]);
