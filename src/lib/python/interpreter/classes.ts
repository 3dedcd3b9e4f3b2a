import { typeName } from '../attributes';
import { nested } from '../budget';
import { call } from '../callable';
import { NotSimulated, typeError } from '../errors';
import { Opaque } from '../opaque';
import { isPython36 } from '../runtime';
import type { Member, PyType } from '../type';
import { NO_KEYWORDS, PyObject, type Keywords, type Value } from '../value';
import type { Frame } from './frame';
import { asClassAttribute, Descriptor, Method, PyFunction } from './functions';
import { Instance } from './instance';
import { OwnType } from '../own-type';
import { Unreadable } from './syntax/tree';
import { Variables } from './variables';

/** Python's C3 order. */
function linearize(bases: UserClass[]): UserClass[] {
  const lists = [...bases.map(({ order }) => [...order]), [...bases]];
  const order: UserClass[] = [];
  while (lists.some((list) => list.length > 0)) {
    const next = lists.map(([head]) => head).find((head) => head && lists.every((list) => list.indexOf(head) < 1));
    if (!next) throw new NotSimulated('bases that have no consistent order');
    order.push(next);
    for (const list of lists) if (list[0] === next) list.shift();
  }
  return order;
}

/** What a base class does to its subclasses, as a metaclass would. */
interface Hooks {
  /** Sees each new subclass. `mixins` are its bases that are not classes of this kind, such as `str`. */
  onSubclass?(subclass: UserClass, mixins: Value[]): void;
  acceptsMixins?: boolean;
  /** Whether its instances' attributes cannot be set. */
  isImmutable?: boolean;
  /** Sees an attribute before it is set or deleted, and may raise. */
  checkWrite?(self: Instance, name: string, value: Value | undefined): void;
  /** Replaces the making of an instance. */
  construct?(ownClass: UserClass, args: Value[], keywords: Keywords): Value;
  /** Answers for a name that neither an instance nor its classes have. */
  findMissing?(self: Instance, name: string): Value | undefined;
}

function isAbstract(value: Value | undefined): boolean {
  const method = value instanceof Descriptor ? value.wrapped : value;
  return method instanceof PyFunction && method.attributes.has('__isabstractmethod__');
}

/** A class that Python code can extend: the user's own, an exception, or one of Airflow's. */
export class UserClass extends PyObject {
  readonly type: PyType;
  readonly instanceType: PyType;
  /** The method resolution order. */
  readonly order: UserClass[];
  readonly attributes: Variables;
  readonly hooks: Hooks;
  qualifiedName: string;
  /** Its annotated names, which dataclasses and named tuples take as fields, with each annotation's text. */
  annotations = new Map<string, string>();
  /** Whether its body assigns to a name twice. */
  repeatsName = false;
  /** Whether a `class` statement made it. */
  isUsers = false;

  constructor(
    readonly name: string,
    readonly module: string,
    bases: UserClass[] = [],
    attributes?: ReadonlyMap<string, Value>,
    hooks?: Hooks,
  ) {
    super();
    this.qualifiedName = name;
    this.attributes = attributes instanceof Variables ? attributes : new Variables(attributes);
    this.type = new OwnType(`class ${name}`, 'builtins', 'type');
    this.instanceType = new OwnType('instance', module, name);
    this.order = [this, ...(bases.length === 1 ? bases[0].order : linearize(bases))];
    this.hooks = Object.assign({}, ...bases.map((base) => base.hooks).reverse(), hooks);
  }

  /** Whether Python code may set its attributes. The classes of the library are shared by every call. */
  get isWritable(): boolean {
    return this.isUsers || this.module.startsWith('airflow');
  }

  declare<Self extends Instance>(members: Member<Self>[]): this {
    for (const member of members) this.attributes.set(member.name, asClassAttribute(member));
    return this;
  }

  /** The attribute as a class holds it, from the classes past `after` if that is given. */
  find(name: string, after?: UserClass): Value | undefined {
    for (let index = after ? this.order.indexOf(after) + 1 : 0; index < this.order.length; index++) {
      const found = this.order[index].attributes.get(name);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** A class's attribute as it is read from the class, or from an instance. */
  bind(found: Value | undefined, self?: Value): Value | undefined {
    if (found instanceof Descriptor) return found.read(self, this);
    return found instanceof PyFunction && found.isBindable && self !== undefined ? new Method(found, self) : found;
  }

  repr() {
    return `<class '${this.module === 'builtins' ? '' : `${this.module}.`}${this.qualifiedName}'>`;
  }

  dynamicAttribute(name: string): Value | undefined {
    if (name === '__name__') return this.name;
    if (name === '__qualname__') return this.qualifiedName;
    const own = this.bind(this.find(name));
    const found = own === undefined && !this.hooks.findMissing ? ofObject(name) : own;
    if (found === undefined && (name.startsWith('__') || this.hooks.findMissing))
      throw new NotSimulated(`${this.name}.${name} read from the class`);
    return found;
  }

  call(args: Value[], keywords = NO_KEYWORDS): Value {
    if (this.hooks.construct) return this.hooks.construct(this, args, keywords);
    if (this.order.includes(abstractBase)) this.#checkConcrete();
    return this.initialize(new Instance(this), args, keywords);
  }

  #checkConcrete(): void {
    const names = new Set(this.order.flatMap(({ attributes }) => [...attributes.keys()]));
    const missing = [...names].filter((name) => isAbstract(this.find(name))).sort();
    if (missing.length === 0) return;
    const lack = isPython36()
      ? `with abstract methods ${missing.join(', ')}`
      : `without an implementation for abstract method${missing.length > 1 ? 's' : ''} '${missing.join("', '")}'`;
    throw typeError(`Can't instantiate abstract class ${this.name} ${lack}`);
  }

  initialize(self: Instance, args: Value[], keywords: Keywords): Instance {
    const initializer = this.find('__init__');
    if (initializer === undefined && args.length + keywords.size > 0)
      throw typeError(isPython36() ? 'object() takes no parameters' : `${this.name}() takes no arguments`);
    const result = initializer === undefined ? null : nested(() => call(initializer, [self, ...args], keywords));
    if (result !== null && !(result instanceof Opaque))
      throw typeError(`__init__() should return None, not '${typeName(result)}'`);
    return self;
  }
}

export const objectClass = new UserClass('object', 'builtins');

export const abstractBase = new UserClass('ABC', 'abc');
export const ABSTRACT_METACLASS = new Opaque('abc.ABCMeta');
/** `typing.Generic`. One of its subclasses with parameters, such as `Box[int]`, does all that the class does. */
export const genericBase = new UserClass('Generic', 'typing');

/** What every class inherits. */
function ofObject(name: string): Value | undefined {
  if (name === '__setattr__')
    return new PyFunction(name, ([self, attribute, value]) => {
      if (!(self instanceof Instance) || typeof attribute !== 'string') throw new Unreadable(`this use of ${name}`);
      self.storeAttribute(attribute, value);
      return null;
    });
  if (name !== '__init__' && name !== '__init_subclass__') return undefined;
  return new PyFunction(name, (args, keywords) => {
    if (args.length + keywords.size <= 1 && keywords.size === 0) return null;
    if (name !== '__init__') throw new Unreadable("the error of giving arguments to object's __init_subclass__");
    const takes = isPython36() ? 'no parameters' : 'exactly one argument (the instance to initialize)';
    throw typeError(`object.__init__() takes ${takes}`);
  });
}

class Super extends PyObject {
  readonly type = new OwnType('super', 'builtins', 'super');

  constructor(
    private readonly after: UserClass,
    private readonly self: Instance | UserClass,
  ) {
    super();
  }

  dynamicAttribute(name: string) {
    const { self, after } = this;
    const ownClass = self instanceof Instance ? self.ownClass : self;
    const found = ownClass.bind(ownClass.find(name, after), self instanceof Instance ? self : undefined);
    if (found !== undefined) return found;
    const inherited = ofObject(name);
    if (inherited) return new Method(inherited, self);
    if (ownClass.hooks.findMissing || name.startsWith('__')) throw new NotSimulated(`super().${name}`);
    return undefined;
  }
}

export function makeSuper(after: Value | undefined, self: Value | undefined): Value {
  if (after instanceof UserClass && (self instanceof Instance || self instanceof UserClass))
    return new Super(after, self);
  throw new NotSimulated('this use of super()');
}

export function superOf(frame: Frame): Value {
  if (!frame.parent || frame.parent.scope.kind === 'class') return makeSuper(frame.parent?.ownClass, frame.self);
  return superOf(frame.parent);
}
