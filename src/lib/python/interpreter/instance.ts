import { assume } from '../assumptions';
import { hasRealAttribute, typeName } from '../attributes';
import { allocateItems } from '../budget';
import { call } from '../callable';
import { currentOperator, hashKey, taggedKey, truthy, unhashable } from '../compare';
import { NotSimulated, PyError, typeError, unlessRaised } from '../errors';
import { toIndex } from '../numbers';
import { Opaque } from '../opaque';
import { iterate } from '../sequences';
import type { PyType } from '../type';
import { asString, NO_KEYWORDS, PyObject, type Keywords, type Value } from '../value';
import type { UserClass } from './classes';
import { Descriptor } from './functions';
import { OwnType } from '../own-type';
import { session } from './session';
import { Variables } from './variables';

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
    if (has('__bool__')) this.bool = () => truthy(run('__bool__'));
    if (has('__len__')) this.len = () => toIndex(run('__len__'));
    if (has('__contains__')) this.contains = (item) => truthy(run('__contains__', item));
    if (has('__call__')) this.call = (args, keywords) => this.special('__call__', args, keywords)!;
    if (has('__getitem__'))
      this.item = (key) => unlessRaised(['KeyError', 'IndexError', 'TypeError'], () => run('__getitem__', key));
    if (has('__iter__')) {
      this.iter = () => {
        const source = run('__iter__');
        if (source instanceof Instance) throw new NotSimulated('an iterator written as a class');
        return iterate(source);
      };
    }
    if (has('__int__') || has('__float__'))
      this.toNumber = (kind) => this.special(`__${kind}__`, []) ?? this.#lacks(kind);
    if (has('__eq__')) {
      this.equals = (other) => {
        const result = this.special('__eq__', [other]);
        return result === undefined ? undefined : truthy(result);
      };
      this.hash = () => {
        if (!has('__hash__')) throw unhashable(this);
        return taggedKey(ownClass.name, String(hashKey(run('__hash__'))));
      };
    }
    if (has('__lt__')) {
      this.compare = (other) => {
        if (!(other instanceof Instance) || !/^[<>]$/.test(currentOperator)) this.#lacks('this ordering');
        return truthy(run('__lt__', other)) ? -1 : Number(truthy(other.special('__lt__', [this]) ?? false));
      };
    } else if (['__gt__', '__le__', '__ge__'].some(has)) this.compare = () => this.#lacks('ordering');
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
    return this.special(`__${reflected ? 'r' : ''}${OPERATOR_NAMES.get(operator)}__`, [other]);
  }

  unary(operator: string) {
    return this.special({ '-': '__neg__', '+': '__pos__', '~': '__invert__' }[operator] ?? '__abs__', []);
  }

  dynamicAttribute(name: string): Value | undefined {
    const { ownClass } = this;
    if (name === '__class__') return ownClass;
    const inherited = ownClass.find(name);
    const own = inherited instanceof Descriptor && inherited.isProperty ? undefined : this.attributes.get(name);
    let found = own === undefined ? ownClass.bind(inherited, this) : own;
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
    const inherited = this.ownClass.find(name);
    // Something opaque in the class may be a descriptor, which would store another value.
    if (inherited instanceof Opaque) assume(session().originOf(inherited));
    if (!(inherited instanceof Descriptor && inherited.isProperty)) return this.attributes.assign(name, value);
    if (!inherited.write || value === undefined)
      throw new PyError('AttributeError', `property '${name}' of '${this.ownClass.name}' object has no setter`);
    inherited.write(this, value);
  }
}
