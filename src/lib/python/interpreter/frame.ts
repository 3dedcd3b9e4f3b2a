import { assume } from '../assumptions';
import { findAttribute } from '../attributes';
import { charge } from '../budget';
import { Dict } from '../builtins/dict';
import { Module } from '../callable';
import { hashKey } from '../compare';
import { NotSimulated, PyError } from '../errors';
import { Opaque } from '../opaque';
import { isPython36 } from '../runtime';
import { PyObject, type Value } from '../value';
import { builtinsModule } from './builtins';
import { UserClass } from './classes';
import { UserFunction } from './functions';
import { Instance } from './instance';
import { OpenModule } from './open-module';
import { session } from './session';
import { PossiblyUnbound, Variables } from './variables';

/** The names of a block of code, as found while compiling it. */
export class Scope {
  readonly locals = new Set<string>();
  readonly declared = new Map<string, 'global' | 'nonlocal'>();
  yields = false;

  constructor(
    readonly kind: 'module' | 'function' | 'class' | 'comprehension',
    /** What the qualified names of its functions and classes start with. */
    readonly prefix = '',
    readonly parent?: Scope,
  ) {}

  /** The innermost class around it, without leading underscores. */
  get className(): string | undefined {
    return this.kind === 'class' ? this.prefix.split('.').at(-2)!.replace(/^_+/, '') : this.parent?.className;
  }

  bind(name: string): void {
    if (!this.declared.has(name)) this.locals.add(name);
  }
}

const undefinedName = (name: string) => new PyError('NameError', `name '${name}' is not defined`);

function unbound(name: string, isOwn: boolean): PyError {
  const variable = `${isOwn ? 'local' : 'free'} variable '${name}'`;
  const message = isPython36()
    ? `${variable} referenced before assignment`
    : `cannot access ${variable} where it is not associated with a value`;
  return isOwn ? new PyError('UnboundLocalError', message) : new PyError('NameError', `${message} in enclosing scope`);
}

/** A name that only some branches define is taken to be defined, since the file could not load otherwise. */
function bound(value: Value): Value {
  if (!(value instanceof PossiblyUnbound) || value.value === undefined) return value;
  if (session().catching.length > 0) value.fail();
  assume(session().originOf(value));
  return value.value;
}

export class Frame {
  readonly variables = new Variables();
  readonly module: Frame;
  /** A module that `import *` took unknown names from. */
  unknownNames?: Opaque;
  /** For `super()`: the class that this body made, and a method's first argument. */
  ownClass?: Value;
  self?: Value;

  constructor(
    readonly scope: Scope,
    readonly parent?: Frame,
  ) {
    this.module = parent?.module ?? this;
    this.variables.hasNoFallback = scope.kind !== 'class';
  }

  get(name: string): Value {
    const value = this.variables.get(name);
    return value === undefined ? this.#lookUp(name, this) : bound(value);
  }

  #lookUp(name: string, asker: Frame): Value {
    const { kind, locals, declared } = this.scope;
    // A class's names are not seen from its methods.
    const value = kind === 'class' ? undefined : this.variables.get(name);
    if (value !== undefined) return bound(value);
    if (kind === 'function' && locals.has(name)) throw unbound(name, asker === this);
    // A class body looks for a name of its own among the globals, past any function around it.
    const isGlobal = declared.get(name) === 'global' || (kind === 'class' && asker === this && locals.has(name));
    if (this.parent) return (isGlobal ? this.module : this.parent).#lookUp(name, asker);
    const builtin = findAttribute(builtinsModule, name);
    if (builtin !== undefined || this.unknownNames) return builtin ?? this.unknownNames!;
    throw undefinedName(name);
  }

  #ownerOf(name: string): Frame {
    const declared = this.scope.declared.get(name);
    if (declared !== 'nonlocal') return declared ? this.module : this;
    for (let outer = this.parent; outer; outer = outer.parent)
      if (outer.scope.kind === 'function' && outer.scope.locals.has(name)) return outer;
    throw new NotSimulated(`nonlocal ${name}, which no enclosing function has`);
  }

  /** The frame in which a function defined here would find a name. */
  holderOf(name: string): Frame {
    const isHere = this.scope.kind !== 'class' && this.variables.peek(name) !== undefined;
    return isHere || !this.parent ? this : this.parent.holderOf(name);
  }

  /** Undefined deletes the name. */
  set(name: string, value: Value | undefined): void {
    const { variables, scope } = this.#ownerOf(name);
    if (value === undefined && !variables.has(name) && !this.module.unknownNames)
      throw scope.kind === 'function' ? unbound(name, true) : undefinedName(name);
    variables.assign(name, value);
  }

  locals(): Dict {
    return this.scope.kind === 'function'
      ? new Dict(new NamesDict(this.variables).entries())
      : new NamesDict(this.variables, this);
  }

  /** Takes in names that we cannot see, as `from unknown import *` does. They may replace any that hold data. */
  addUnknownNames(cause: Opaque): void {
    const reasons = [session().originOf(cause)];
    this.unknownNames = cause;
    charge(this.variables.size);
    for (const [name, value] of this.variables.entries())
      if (!name.startsWith('_') && !isImported(value, this)) session().taint.markSlot(this.variables, name, reasons);
  }
}

/** Whether it is a module, class or function from elsewhere, which another module would only bind to the same thing. */
function isImported(value: Value, module: Frame): boolean {
  if (value instanceof UserFunction) return value.code.closure.module !== module;
  if (value instanceof UserClass) return value.module !== module.variables.peek('__name__');
  return value instanceof PyObject && (!!value.call || value instanceof Module || value instanceof OpenModule);
}

/** Names as the dict that `globals()` or `__dict__` gives. Changes to it change them. */
export class NamesDict extends Dict {
  constructor(
    readonly names: Variables,
    private readonly frame?: Frame,
  ) {
    super();
  }

  get(key: Value) {
    const value = this.names.get(hashKey(key) as string);
    return value === undefined ? this.frame?.unknownNames : value;
  }

  contains(key: Value) {
    const value = this.get(key);
    if (value instanceof PossiblyUnbound || (value instanceof Opaque && value === this.frame?.unknownNames))
      value.fail();
    return value !== undefined;
  }

  len = () => [...this.entries()].length;
  delete = (key: Value) => void this.names.delete(key as string);

  set(key: Value, value: Value) {
    // As in `globals()[dag_id] = dag`, which is taken to add a name and not to replace one.
    if (key instanceof Opaque && this.frame && value instanceof Instance) return;
    if (key instanceof Opaque) return this.forget(key);
    if (typeof key !== 'string') throw new NotSimulated('a name that is not a string');
    this.names.set(key, value);
  }

  forget(cause: Opaque) {
    if (this.frame) this.frame.addUnknownNames(cause);
    else session().taint.markMap(this.names, [session().originOf(cause)]);
  }

  *entries(): Generator<[Value, Value]> {
    const entries = [...this.names];
    for (const [, value] of entries) if (value instanceof PossiblyUnbound) value.fail();
    yield* entries;
  }
}
