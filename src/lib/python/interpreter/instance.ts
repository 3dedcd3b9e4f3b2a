import { hasRealAttribute, typeName } from '../attributes';
import { allocateItems } from '../budget';
import { PyIterator } from '../builtins/iterator';
import { call } from '../callable';
import { hashKey, taggedKey, truthy, unhashable } from '../compare';
import { NotSimulated, PyError, typeError, unlessRaised } from '../errors';
import { toIndex } from '../numbers';
import { Opaque } from '../opaque';
import { isPython36, runtime } from '../runtime';
import { iterate } from '../sequences';
import type { PyType } from '../type';
import { asString, NO_KEYWORDS, PyObject, type Keywords, type OrderOperator, type Value } from '../value';
import type { UserClass } from './classes';
import { Descriptor, UserFunction } from './functions';
import { OwnType } from '../own-type';
import { session } from './session';
import { Unreadable } from './syntax/tree';
import { OneOf, Variables } from './variables';

/** The stems of the special methods, as in `__add__` and `__radd__`. */
export const OPERATOR_NAMES = new Map(
  '+ add,- sub,* mul,/ truediv,// floordiv,% mod,** pow,>> rshift,<< lshift,& and,| or,^ xor,@ matmul'
    .split(',')
    .map((pair) => pair.split(' ') as [string, string]),
);

class NotImplemented extends PyObject {
  readonly type = new OwnType('NotImplemented', 'builtins', 'NotImplementedType');
  repr = () => 'NotImplemented';
}

export const NOT_IMPLEMENTED = new NotImplemented();

/** Each operator's special method, that of its reflection, and an order for which it holds. */
const ORDERINGS: Record<OrderOperator, [string, string, number]> = {
  '<': ['__lt__', '__gt__', -1],
  '<=': ['__le__', '__ge__', -1],
  '>': ['__gt__', '__lt__', 1],
  '>=': ['__ge__', '__le__', 1],
};

function asBool(result: Value): boolean {
  if (typeof result !== 'boolean') throw typeError(`__bool__ should return bool, returned ${typeName(result)}`);
  return result;
}

function* until(next: () => Value | undefined): Generator<Value> {
  for (let item = next(); item !== undefined; item = next()) yield item;
}

/** An instance of a `UserClass`. It has those of Python's special methods that its class defines. */
export class Instance extends PyObject {
  readonly attributes = new Variables();

  constructor(readonly ownClass: UserClass) {
    super();
    allocateItems(8);
    const has = (name: string) => ownClass.find(name) !== undefined;
    const run = (name: string, ...args: Value[]) => this.special(name, args)!;
    const text = (name: string, ...args: Value[]) => {
      const result = run(name, ...args);
      if (asString(result) === undefined) throw typeError(`${name} returned non-string (type ${typeName(result)})`);
      return asString(result)!;
    };
    if (has('__repr__')) this.repr = () => text('__repr__');
    if (has('__str__')) this.str = () => text('__str__');
    if (has('__format__')) this.format = (spec) => text('__format__', spec);
    if (has('__bool__')) this.bool = () => asBool(run('__bool__'));
    if (has('__len__')) this.len = () => toIndex(run('__len__'));
    if (has('__contains__')) this.contains = (item) => truthy(run('__contains__', item));
    if (has('__call__')) this.call = (args, keywords) => this.special('__call__', args, keywords)!;
    if (has('__getitem__'))
      this.item = (key) => unlessRaised(['KeyError', 'IndexError', 'TypeError'], () => run('__getitem__', key));
    if (has('__getitem__')) this.slice = () => this.#lacks('a slice');
    if (has('__iter__') || has('__getitem__')) this.iter = () => this.#items();
    if (has('__reversed__')) this.reversed = () => run('__reversed__');
    else if (has('__getitem__')) this.reversed = () => this.#lacks('the reverse');
    if (has('__int__') || has('__float__'))
      this.toNumber = (kind) => this.special(`__${kind}__`, []) ?? this.#lacks(kind);
    if (has('__eq__')) this.equals = (other) => this.#holds('__eq__', other);
    if (has('__ne__')) this.differs = (other) => this.#holds('__ne__', other);
    if (has('__hash__') && (has('__eq__') || ownClass.find('__hash__') === null)) {
      this.hash = () => {
        if (ownClass.find('__hash__') === null) throw unhashable(this);
        return taggedKey(ownClass.qualifiedName, String(hashKey(run('__hash__'))));
      };
    }
    if (Object.values(ORDERINGS).some(([name]) => has(name))) this.compare = (other) => this.#compare(other);
  }

  /** Python asks the right operand first if its class derives from the left's. */
  #givesWayTo(other: Value): other is Instance {
    return (
      other instanceof Instance && other.ownClass !== this.ownClass && other.ownClass.order.includes(this.ownClass)
    );
  }

  /** A special method of two operands, unless the other answers first with its reflection. */
  #operate(name: string, reflection: string, other: Value): Value | undefined {
    const first = this.#givesWayTo(other) ? other.special(reflection, [this]) : undefined;
    return first === undefined ? this.special(name, [other]) : first;
  }

  #holds(name: string, other: Value): boolean | undefined {
    const result = this.#operate(name, name, other);
    return result === undefined ? undefined : truthy(result);
  }

  /** An order that gives the right answer for the operator under way, which is all that a special method tells. */
  #compare(other: Value): number | undefined {
    const { comparing } = runtime;
    const isReflected = comparing!.left !== this;
    const [name, reflection, order] = ORDERINGS[comparing!.operator];
    const result = isReflected ? this.special(reflection, [other]) : this.#operate(name, reflection, other);
    if (result === undefined) return undefined;
    const sign = isReflected ? -1 : 1;
    return (truthy(result) ? order : -order) * sign;
  }

  /** `__next__`, with undefined for the end. */
  advance(): Value | undefined {
    return unlessRaised(['StopIteration'], () => this.special('__next__', []));
  }

  #items(): Iterable<Value> {
    if (this.ownClass.find('__iter__') === undefined) {
      let index = 0n;
      return until(() => unlessRaised(['IndexError'], () => this.special('__getitem__', [index++])));
    }
    const source = this.special('__iter__', [])!;
    if (source instanceof Instance && source.ownClass.find('__next__')) return until(() => source.advance());
    if (this.ownClass.find('__iter__') instanceof UserFunction && !(source instanceof PyIterator))
      throw typeError(`iter() returned non-iterator of type '${typeName(source)}'`);
    return iterate(source);
  }

  #lacks(what: string): never {
    throw new NotSimulated(`${what} of a ${this.ownClass.name} object`);
  }

  get type(): PyType {
    return this.ownClass.instanceType;
  }

  /** Calls a special method. Undefined stands for a missing one, and for `NotImplemented`. */
  special(name: string, args: Value[], keywords: Keywords = NO_KEYWORDS): Value | undefined {
    const method = this.ownClass.bind(this.ownClass.find(name), this);
    const result = method === undefined ? undefined : call(method, args, keywords);
    return result === NOT_IMPLEMENTED ? undefined : result;
  }

  binary(operator: string, other: Value, reflected: boolean) {
    const [name, reflection] = ['', 'r'].map((side) => `__${side}${OPERATOR_NAMES.get(operator)}__`);
    if (reflected) return this.special(reflection, [other]);
    const isOverridden =
      other instanceof Instance && other.ownClass.find(reflection) !== this.ownClass.find(reflection);
    return isOverridden ? this.#operate(name, reflection, other) : this.special(name, [other]);
  }

  unary(operator: string) {
    return this.special({ '-': '__neg__', '+': '__pos__', '~': '__invert__' }[operator] ?? '__abs__', []);
  }

  dynamicAttribute(name: string): Value | undefined {
    const { ownClass } = this;
    if (name === '__class__') return ownClass;
    const inherited = ownClass.find(name);
    const own = inherited instanceof Descriptor && inherited.isProperty ? undefined : this.attributes.get(name);
    // A method under an unknown decorator, which may be a property, is given the instance.
    if (own === undefined && inherited instanceof OneOf && session().isLoading)
      session().taint.markMap(this.attributes, [session().originOf(inherited)]);
    const read = () => ownClass.bind(inherited, this);
    // `__getattr__` also answers for a property that raises AttributeError.
    const hasFallback = inherited instanceof Descriptor && ownClass.find('__getattr__') !== undefined;
    let found = own;
    if (found === undefined) found = hasFallback ? unlessRaised(['AttributeError'], read) : read();
    if (found === undefined && name.startsWith('__') && (name === '__dict__' || hasRealAttribute(null, name)))
      this.#lacks(name);
    if (found === undefined) found = ownClass.hooks.findMissing?.(this, name);
    return found === undefined ? unlessRaised(['AttributeError'], () => this.special('__getattr__', [name])) : found;
  }

  ownNames() {
    return [this, ...this.ownClass.order].flatMap(({ attributes }) => [...attributes.keys()]);
  }

  /** Undefined deletes the attribute. */
  setAttribute(name: string, value: Value | undefined): void {
    this.ownClass.hooks.checkWrite?.(this, name, value);
    if (value === undefined || this.special('__setattr__', [name, value]) === undefined)
      this.storeAttribute(name, value);
  }

  /** `object.__setattr__` */
  storeAttribute(name: string, value: Value | undefined): void {
    if (name === '__class__' || name === '__dict__') throw new Unreadable(`setting an object's ${name}`);
    if (value === undefined && !this.attributes.has(name)) throw new Unreadable(`deleting ${name}, which is not set`);
    const inherited = this.ownClass.find(name);
    // Something opaque in the class may be a descriptor, which would store another value.
    if (inherited instanceof Opaque) return this.attributes.assign(name, inherited);
    if (!(inherited instanceof Descriptor && inherited.isProperty)) return this.attributes.assign(name, value);
    if (!inherited.write)
      throw new PyError(
        'AttributeError',
        isPython36()
          ? "can't set attribute"
          : `property '${name}' of '${this.ownClass.qualifiedName}' object has no setter`,
      );
    inherited.write(this, value!);
  }
}
