import { findAttribute, getAttribute } from '../attributes';
import { nested } from '../budget';
import { buildDict, Dict, dictMethods } from '../builtins/dict';
import { Tuple } from '../builtins/tuple';
import { call, Module, PyClass } from '../callable';
import { equalItems, equals, sorted, taggedKey, truthy } from '../compare';
import { NotSimulated, valueError } from '../errors';
import { libraryClass } from '../interpreter/builtin-classes';
import { UserClass } from '../interpreter/classes';
import { Descriptor, PyFunction } from '../interpreter/functions';
import { Instance, NOT_IMPLEMENTED } from '../interpreter/instance';
import { OwnType } from '../own-type';
import { refuseKeywords } from './json';
import { binary } from '../operators';
import { repr, str } from '../repr';
import { isPython36 } from '../runtime';
import { eachItem, toList } from '../sequences';
import { bindTo, signatureOf, type Parameter, type Signature } from '../signature';
import { defineType, func, method, property, type PyType } from '../type';
import { asString, PyObject, type Value } from '../value';
import { formatValue } from '../text/format-spec';
import { split } from '../builtins/str-splitting';

const constructorOf = (owner: string, name: string, parameters: Parameter[]): Signature => ({
  ...signatureOf(`def ${name}(self)`),
  owner,
  parameters,
  positional: parameters.length,
});

/** What `field()` gives. */
class Field extends PyObject {
  readonly type = new OwnType('Field', 'dataclasses', 'Field');

  constructor(readonly make?: () => Value) {
    super();
  }
}

const fieldNames = new WeakMap<UserClass, string[]>();
const fieldsOf = ({ order }: UserClass) => [
  ...new Set(order.toReversed().flatMap((base) => fieldNames.get(base) ?? [])),
];

function dataclass(ownClass: Value): Value {
  if (!(ownClass instanceof UserClass)) throw new NotSimulated('this dataclass');
  fieldNames.set(ownClass, ownClass.annotated);
  const names = fieldsOf(ownClass);
  const parameters = names.map((name): Parameter => {
    const fallback = ownClass.find(name);
    if (Array.isArray(fallback) || fallback instanceof Dict)
      throw new NotSimulated("a dataclass's error for a mutable default");
    return { name, fallback, required: fallback === undefined || (fallback instanceof Field && !fallback.make) };
  });
  const valuesOf = (self: Value) => names.map((name) => getAttribute(self, name));
  const methods: Record<string, PyFunction['call']> = {
    __init__([self, ...args], keywords) {
      const { attributes } = self as Instance;
      bindTo(constructorOf(ownClass.name, '__init__', parameters), args, keywords).forEach((value, index) =>
        attributes.set(names[index], value instanceof Field ? value.make!() : value),
      );
      (self as Instance).special('__post_init__', []);
      return null;
    },
    __repr__: ([self]) =>
      `${ownClass.name}(${nested(() => valuesOf(self).map((value, index) => `${names[index]}=${repr(value)}`)).join(', ')})`,
    __eq__: ([self, other]) =>
      other instanceof Instance && other.ownClass === ownClass
        ? equalItems(valuesOf(self), valuesOf(other))
        : NOT_IMPLEMENTED,
    __hash__() {
      throw new NotSimulated('the hash of a dataclass');
    },
  };
  for (const [name, run] of Object.entries(methods))
    if (!ownClass.attributes.has(name)) ownClass.attributes.set(name, new PyFunction(name, run));
  return ownClass;
}

function asPlain(value: Value): Value {
  if (Array.isArray(value)) return nested(() => value.map(asPlain));
  const entries =
    value instanceof Instance && fieldsOf(value.ownClass).length > 0
      ? fieldsOf(value.ownClass).map((name) => [name, getAttribute(value, name)])
      : value instanceof Dict && [...value.entries()];
  return entries ? nested(() => new Dict(entries.map(([key, item]) => [key, asPlain(item)]))) : value;
}

const dataclassesModule = new Module('dataclasses', () => [
  func(
    'def dataclass(target=None, /, *, frozen=False, **kwargs)',
    'Gives a class a constructor and a repr.',
    (target, _, others: Dict) => {
      refuseKeywords(others, 'dataclass');
      return target === null ? new PyFunction('dataclass', ([ownClass]) => dataclass(ownClass)) : dataclass(target);
    },
  ),
  func(
    'def field(*, default?, default_factory?, **kwargs)',
    "A field's default.",
    (fallback, factory, others: Dict) => {
      refuseKeywords(others, 'field');
      return new Field(factory ? () => call(factory, []) : fallback === undefined ? undefined : () => fallback);
    },
  ),
  func('def asdict(obj)', "A dataclass's fields as a dict.", asPlain),
]);

const AUTO = new Field();

function fillEnum(ownClass: UserClass, mixins: Value[]): void {
  const baseNames = [
    ...ownClass.order.map(({ name }) => name),
    ...mixins.map((mixin) => mixin instanceof PyClass && mixin.instanceType().key),
  ];
  const isPlainValue = baseNames.some((name) => /^(StrEnum|IntEnum|str|int)$/.test(String(name)));
  const printsValue = baseNames.includes('StrEnum') || (baseNames.includes('IntEnum') && !isPython36());
  if (ownClass.find('__init__') || mixins.length > Number(isPlainValue)) throw new NotSimulated('this kind of enum');
  const members = new Map<string, Instance>();
  const distinct: Instance[] = [];
  const valueOf = (member: Instance) => member.attributes.get('value')!;
  for (const [name, given] of ownClass.attributes) {
    if (name.startsWith('_') || given instanceof PyFunction || given instanceof Descriptor) continue;
    const next = () =>
      baseNames.includes('StrEnum') ? name.toLowerCase() : binary('+', distinct.map(valueOf).at(-1) ?? 0n, 1n);
    const value = given === AUTO ? next() : given;
    const member = distinct.find((other) => equals(valueOf(other), value)) ?? new Instance(ownClass);
    members.set(name, member);
    ownClass.attributes.set(name, member);
    if (distinct.includes(member)) continue;
    distinct.push(member);
    member.attributes.set('name', name).set('value', value);
    member.repr ??= () => `<${ownClass.name}.${name}: ${repr(value)}>`;
    member.str ??= () => (printsValue ? str(value) : `${ownClass.name}.${name}`);
    if (!isPlainValue) member.hash = () => taggedKey(ownClass.name, name);
    else member.plain = () => value;
    member.format ??= (spec) =>
      formatValue(isPlainValue && (printsValue || isPython36()) ? value : member.str!(), spec);
    if (!isPlainValue) continue;
    // Its methods are those of its value.
    const own = member.dynamicAttribute.bind(member);
    member.dynamicAttribute = (attribute) => own(attribute) ?? findAttribute(value, attribute);
  }
  Object.assign(ownClass, {
    iter: () => distinct,
    len: () => distinct.length,
    item: (key: Value) => members.get(key as string),
  });
  ownClass.repr = () => `<enum '${ownClass.name}'>`;
  ownClass.hooks.construct = (_, [value = null]) => {
    const member = distinct.find((other) => other === value || equals(valueOf(other), value));
    if (!member) throw valueError(`${repr(value)} is not a valid ${ownClass.name}`);
    return member;
  };
}

const enumClass = new UserClass('Enum', 'enum', [], new Map(), { onSubclass: fillEnum, acceptsMixins: true });

const enumModule = new Module('enum', () => [
  ...[enumClass, ...['IntEnum', 'StrEnum'].map((name) => new UserClass(name, 'enum', [enumClass]))].map((base) =>
    property(base.name, 'A base for enums.', () => base),
  ),
  func('def auto()', 'The next value.', () => AUTO),
]);

class OwnNamedTuple extends Tuple {
  constructor(
    private readonly ownClass: UserClass,
    private readonly names: string[],
    items: Value[],
  ) {
    super(items);
  }

  get type(): PyType {
    return this.ownClass.instanceType;
  }

  repr() {
    return `${this.ownClass.name}(${this.items.map((item, index) => `${this.names[index]}=${repr(item)}`).join(', ')})`;
  }

  dynamicAttribute(name: string): Value | undefined {
    const { ownClass, names, items } = this;
    const entries = names.map((field, index) => [field, items[index]] as const);
    if (names.includes(name)) return items[names.indexOf(name)];
    if (name === '_fields') return new Tuple(names);
    if (name === '_asdict' && !isPython36()) return new PyFunction(name, () => new Dict(entries));
    if (name === '_replace')
      return new PyFunction(name, (_, changes) => ownClass.call([], new Map([...entries, ...changes])));
    if (name.startsWith('_')) throw new NotSimulated(`a named tuple's ${name}`);
    return ownClass.bind(ownClass.find(name), this) ?? findAttribute(new Tuple(items), name);
  }
}

/** Makes a class give named tuples. Its attributes are the defaults of the fields. */
export function makeNamedTuples(ownClass: UserClass, names = ownClass.annotated): UserClass {
  const parameters = names.map((name) => ({
    name,
    fallback: ownClass.find(name),
    required: !ownClass.attributes.has(name),
  }));
  const signature = constructorOf(ownClass.name, '__new__', parameters);
  ownClass.hooks.construct = (_, args, keywords) =>
    new OwnNamedTuple(ownClass, names, bindTo(signature, args, keywords));
  return ownClass;
}

/** `defaultdict`, `Counter` and `OrderedDict`. */
class SpecialDict extends Dict {
  constructor(
    private readonly ownType: PyType,
    private readonly print: (self: SpecialDict) => string,
    private readonly missing?: (self: SpecialDict, key: Value) => Value,
  ) {
    super();
  }

  get type(): PyType {
    return this.ownType;
  }

  get isDict() {
    return true;
  }

  repr() {
    return `${this.type.facts.name}(${this.print(this)})`;
  }

  item(key: Value) {
    return this.contains(key) ? this.get(key) : this.missing?.(this, key);
  }

  binary(): undefined {
    if (this.type === counterType) throw new NotSimulated('arithmetic on a Counter');
  }
}

const sharedMethods = (except: RegExp) => () => dictMethods().filter(({ name }) => !except.test(name));
const byCount = (counts: Dict) => sorted([...counts.entries()], ([, count]) => count, true);
const plainRepr = (entries: Iterable<[Value, Value]>) => new Dict(entries).repr().replace(/^\{\}$/, '');

const defaultDictType = defineType('defaultdict', sharedMethods(/copy|fromkeys/));
const orderedType = defineType('OrderedDict', sharedMethods(/copy|fromkeys|popitem/));
const counterType = defineType<Dict>('Counter', () => [
  ...sharedMethods(/copy|fromkeys|update/)(),
  method(
    'def most_common(self, n: int = None)',
    'The items and their counts, the commonest first.',
    (self, count: number) =>
      byCount(self)
        .slice(0, count ?? undefined)
        .map((pair) => new Tuple(pair)),
  ),
]);

const collectionsModule = new Module('collections', () => [
  func('def namedtuple(typename: str, field_names)', 'A class of tuples with named fields.', (name: string, fields) => {
    const text = asString(fields);
    const names = text === undefined ? toList(fields).map(str) : split(text.replaceAll(',', ' '), null);
    return makeNamedTuples(new UserClass(name, 'dag_file'), names);
  }),
  libraryClass(
    defaultDictType,
    'defaultdict(factory=None, /, *args, **kwargs)',
    'A dict that makes missing values.',
    (factory, sources: Value[], keywords: Dict) => {
      const fill = (self: Dict, key: Value) => (self.set(key, call(factory, [])), self.get(key)!);
      const print = (self: Dict) => `${repr(factory)}, ${plainRepr(self.entries()) || '{}'}`;
      return buildDict(sources, keywords, new SpecialDict(defaultDictType, print, factory === null ? undefined : fill));
    },
  ),
  libraryClass(orderedType, 'OrderedDict(*args, **kwargs)', 'A dict.', (sources: Value[], keywords: Dict) => {
    const print = (self: Dict) =>
      isPython36() && truthy(self)
        ? repr(Array.from(self.entries(), (pair) => new Tuple(pair)))
        : plainRepr(self.entries());
    return buildDict(sources, keywords, new SpecialDict(orderedType, print));
  }),
  libraryClass(counterType, 'def Counter(iterable=(), /)', 'How often each item occurs.', (items) => {
    const counts = new SpecialDict(
      counterType,
      (self) => plainRepr(byCount(self)),
      () => 0n,
    );
    if (items instanceof Dict) counts.update(items);
    else for (const item of eachItem(items)) counts.set(item, binary('+', counts.item(item)!, 1n));
    return counts;
  }),
]);

export const MODULES = {
  enum: () => enumModule,
  collections: () => collectionsModule,
  dataclasses() {
    if (isPython36()) throw new NotSimulated('dataclasses on Python 3.6');
    return dataclassesModule;
  },
};
