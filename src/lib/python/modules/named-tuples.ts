import { findAttribute } from '../attributes';
import { Dict } from '../builtins/dict';
import { split } from '../builtins/str-splitting';
import { Tuple } from '../builtins/tuple';
import { NotSimulated, typeError, valueError } from '../errors';
import { UserClass } from '../interpreter/classes';
import { Descriptor, PyFunction } from '../interpreter/functions';
import { Unreadable } from '../interpreter/syntax/tree';
import { repr, str } from '../repr';
import { isPython36 } from '../runtime';
import { toList } from '../sequences';
import { bindTo, constructorOf } from '../signature';
import { func, type PyType } from '../type';
import { asString, type Keywords, type Value } from '../value';

export class OwnNamedTuple extends Tuple {
  constructor(
    readonly ownClass: UserClass,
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

  #replace(entries: (readonly [string, Value])[], changes: Keywords): Value {
    const unexpected = [...changes.keys()].filter((name) => !this.names.includes(name));
    if (unexpected.length > 0) throw valueError(`Got unexpected field names: ${repr(unexpected)}`);
    return this.ownClass.call([], new Map([...entries, ...changes]));
  }

  dynamicAttribute(name: string): Value | undefined {
    const { ownClass, names, items } = this;
    const entries = names.map((field, index) => [field, items[index]] as const);
    if (names.includes(name)) return items[names.indexOf(name)];
    if (name === '_asdict' && !isPython36()) return new PyFunction(name, () => new Dict(entries));
    if (name === '_replace') return new PyFunction(name, (_, changes) => this.#replace(entries, changes));
    const found = ownClass.bind(ownClass.find(name), this);
    if (found !== undefined) return found;
    if (name.startsWith('_')) throw new NotSimulated(`a named tuple's ${name}`);
    return findAttribute(new Tuple(items), name);
  }
}

/** Makes a class give named tuples. `defaults` are those of the last fields. */
export function makeNamedTuples(ownClass: UserClass, names: string[], defaults: Value[] = []): UserClass {
  const firstOptional = names.length - defaults.length;
  const parameters = names.map((name, at) => ({
    name,
    fallback: defaults[at - firstOptional],
    required: at < firstOptional,
  }));
  const signature = constructorOf(ownClass.name, '__new__', parameters);
  ownClass.hooks.construct = (actual, args, keywords) =>
    new OwnNamedTuple(actual, names, bindTo(signature, args, keywords));
  ownClass.hooks.onSubclass = refuseSpecialMethods;
  ownClass.hooks.isImmutable = true;
  ownClass.hooks.findMissing = (_, name) => {
    throw new NotSimulated(`${ownClass.name}.${name}`);
  };
  for (const name of names) ownClass.attributes.delete(name);
  const make = (owner: Value, items: Value[]) => {
    if (items.length !== names.length) throw typeError(`Expected ${names.length} arguments, got ${items.length}`);
    return new OwnNamedTuple(owner as UserClass, names, items);
  };
  ownClass.attributes
    .set('_fields', new Tuple(names))
    .set('_make', new Descriptor((_, owner) => new PyFunction('_make', ([items]) => make(owner, toList(items)))));
  return ownClass;
}

function refuseSpecialMethods({ name, attributes }: UserClass): void {
  const special = [...attributes].find(
    ([attribute, value]) => attribute.startsWith('__') && value instanceof PyFunction,
  );
  if (special) throw new NotSimulated(`the named tuple ${name}, which defines ${special[0]}`);
}

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

function checkNames(typeName: string, names: string[]): void {
  const isPlain = (name: string) => /^\p{L}[\p{L}\p{N}_]*$/u.test(name) && !KEYWORDS.has(name);
  if (![typeName.replace(/^_+/, ''), ...names].every(isPlain) || new Set(names).size < names.length)
    throw new Unreadable(`a namedtuple with the names ${names.join(', ')}`);
}

export const namedTupleFunction = func(
  'def namedtuple(typename: str, field_names, *, rename=False, defaults?, module=None)',
  'A class of tuples with named fields.',
  (name: string, fields, _, defaults, module) => {
    if (defaults !== undefined && isPython36())
      throw typeError("namedtuple() got an unexpected keyword argument 'defaults'");
    const text = asString(fields);
    const names = text === undefined ? toList(fields).map(str) : split(text.replaceAll(',', ' '), null);
    checkNames(name, names);
    const given = defaults === undefined || defaults === null ? [] : toList(defaults);
    if (given.length > names.length) throw typeError('Got more default values than field names');
    return makeNamedTuples(new UserClass(name, module === null ? 'dag_file' : str(module)), names, given);
  },
);

function fromAnnotations(ownClass: UserClass): void {
  refuseSpecialMethods(ownClass);
  const names = [...ownClass.annotations.keys()];
  checkNames(ownClass.name, names);
  const optional = names.filter((name) => ownClass.attributes.has(name));
  if (optional.length > 0 && names.indexOf(optional[0]) !== names.length - optional.length)
    throw new Unreadable('the error of a named tuple whose field without a default follows one with');
  makeNamedTuples(
    ownClass,
    names,
    optional.map((name) => ownClass.attributes.get(name)!),
  );
}

/** `typing.NamedTuple` */
export const namedTupleBase = new UserClass('NamedTuple', 'typing', [], new Map(), {
  onSubclass: fromAnnotations,
  construct() {
    throw new NotSimulated('making a NamedTuple by a call');
  },
});
