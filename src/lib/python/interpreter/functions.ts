import { PyIterator } from '../builtins/iterator';
import { Tuple } from '../builtins/tuple';
import { call, invoke } from '../callable';
import { NotSimulated } from '../errors';
import { isPython36 } from '../runtime';
import { bindTo, type Signature } from '../signature';
import type { Member, PyType } from '../type';
import { PyObject, type Keywords, type Value } from '../value';
import { OwnType } from '../own-type';
import type { Frame } from './frame';
import type { Node } from './syntax/tree';
import type { Unit } from './unit';
import { Variables } from './variables';

const builtInType = (name: string, key = name) => new OwnType(key, 'builtins', name);
const functionType = builtInType('function');
const methodType = builtInType('method');
const propertyType = builtInType('property', 'descriptor');

/** A function that becomes a method when a class holds it. */
export class PyFunction extends PyObject {
  readonly attributes: Variables;
  /** Whether it is a method of a built-in class, which Python code may not change. */
  isBuiltIn = false;

  constructor(
    name: string,
    readonly call: (args: Value[], keywords: Keywords) => Value,
  ) {
    super();
    this.attributes = new Variables([
      ['__name__', name],
      ['__doc__', null],
    ]);
  }

  get type(): PyType {
    return functionType;
  }

  /** Whether it gets `self` when it is read from an instance. A `functools.partial` does not. */
  get isBindable(): boolean {
    return this.type === functionType && (this instanceof UserFunction || this.name !== 'partial');
  }

  get name(): string {
    return String(this.attributes.get('__name__'));
  }

  repr(): string {
    throw new NotSimulated(`the text of ${this.name} itself, a function that is not called here; add () to call it`);
  }

  dynamicAttribute(name: string) {
    if (name.startsWith('__') && !this.attributes.has(name)) throw new NotSimulated(`a function's ${name}`);
    return this.attributes.get(name);
  }
}

/** A library's function around another. `held` is that function, and any arguments that it is to get. */
export class Wrapper extends PyFunction {
  constructor(
    name: string,
    readonly held: Value[],
    call: PyFunction['call'],
  ) {
    super(name, call);
  }
}

export class UserFunction extends PyFunction {
  constructor(
    readonly signature: Signature,
    doc: Value,
    /** Its definition, and the frame that it was defined in. */
    readonly code: { node: Node; unit: Unit; closure: Frame },
    run: (values: Value[]) => Value,
  ) {
    super(signature.name, (args, keywords) => run(bindTo(signature, args, keywords)));
    this.attributes
      .set('__doc__', doc)
      .set('__qualname__', [signature.owner, signature.name].filter(Boolean).join('.'));
  }

  declaration() {
    const [{ name, parameters, takesRest, takesKeywords }, doc] = [this.signature, this.attributes.get('__doc__')];
    const names = parameters.map((parameter) => parameter.name + (parameter.required ? '' : '?'));
    return {
      signature: `def ${name}(${[...names, ...(takesRest ? ['*args'] : []), ...(takesKeywords ? ['**kwargs'] : [])].join(', ')})`,
      doc: typeof doc === 'string' ? doc.trim().split('\n')[0] : 'A function of your own.',
    };
  }
}

export class UserGenerator extends PyIterator {
  constructor(
    items: Iterable<Value>,
    /** The text of its function. */
    readonly definition: string,
  ) {
    super(items);
  }
}

export class Method extends PyFunction {
  constructor(
    readonly callee: Value,
    readonly self: Value,
  ) {
    super(callee instanceof PyFunction ? callee.name : 'method', (args, keywords) =>
      call(callee, [self, ...args], keywords),
    );
  }

  get type(): PyType {
    return methodType;
  }

  equals = (other: Value) => other instanceof Method && other.callee === this.callee && other.self === this.self;
  hash = () => new Tuple([this.callee, this.self]).hash();

  dynamicAttribute(name: string) {
    return this.callee instanceof PyFunction ? this.callee.dynamicAttribute(name) : super.dynamicAttribute(name);
  }
}

/** A class attribute that decides what reading it gives: a property, or a static or class method. */
export class Descriptor extends PyObject {
  type = propertyType;
  write?: (self: Value, value: Value) => void;

  constructor(
    /** `self` is undefined when it is read from the class. */
    readonly read: (self: Value | undefined, owner: Value) => Value,
    readonly isProperty = false,
    /** The function that it was made of. */
    readonly wrapped?: Value,
  ) {
    super();
  }

  dynamicAttribute(name: string): Value {
    if (name !== 'setter' || !this.isProperty) throw new NotSimulated(`a descriptor's ${name}`);
    return new PyFunction(name, ([setter]) =>
      Object.assign(new Descriptor(this.read, true), {
        write: (self: Value, value: Value) => call(setter, [self, value]),
      }),
    );
  }
}

export function staticMethodOf(callee: Value): Descriptor {
  const descriptor = new Descriptor(() => callee, false, callee);
  descriptor.type = builtInType('staticmethod', 'descriptor');
  // A class's body can call it, since Python 3.10.
  if (!isPython36()) descriptor.call = (args, keywords) => call(callee, args, keywords);
  return descriptor;
}

export function classMethodOf(callee: Value): Descriptor {
  const descriptor = new Descriptor((_, owner) => new Method(callee, owner), false, callee);
  descriptor.type = builtInType('classmethod', 'descriptor');
  return descriptor;
}

export function propertyOf(read: (self: Value) => Value, wrapped?: Value): Descriptor {
  const descriptor: Descriptor = new Descriptor(
    (self) => (self === undefined ? descriptor : read(self)),
    true,
    wrapped,
  );
  return descriptor;
}

/** A declared method or property, in the form that a class of the interpreter holds. */
export function asClassAttribute({ name, signature, run }: Member<never>): Value {
  const body = run as Member['run'];
  if (!signature) return propertyOf(body);
  const method = new PyFunction(name, ([self, ...args], keywords) => invoke(signature, body, args, keywords, self));
  return Object.assign(method, { isBuiltIn: true });
}
