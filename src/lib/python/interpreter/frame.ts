import { findAttribute } from '../attributes';
import { Dict } from '../builtins/dict';
import { NotSimulated, PyError } from '../errors';
import type { Opaque } from '../opaque';
import { isPython36 } from '../runtime';
import { TrackedMap } from '../tracked';
import type { Value } from '../value';
import { builtinsModule } from './builtins';
import { session } from './session';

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

  bind(name: string): void {
    if (!this.declared.has(name)) this.locals.add(name);
  }
}

function unbound(name: string, isOwn: boolean): PyError {
  const variable = `${isOwn ? 'local' : 'free'} variable '${name}'`;
  const message = isPython36()
    ? `${variable} referenced before assignment`
    : `cannot access ${variable} where it is not associated with a value`;
  return isOwn ? new PyError('UnboundLocalError', message) : new PyError('NameError', `${message} in enclosing scope`);
}

export class Frame {
  readonly variables = new TrackedMap<string, Value>();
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
  }

  get(name: string): Value {
    const value = this.variables.get(name);
    return value === undefined ? this.#lookUp(name, this) : value;
  }

  #lookUp(name: string, asker: Frame): Value {
    const { kind, locals, declared } = this.scope;
    // A class's names are not seen from its methods.
    const value = kind === 'class' ? undefined : this.variables.get(name);
    if (value !== undefined) return value;
    if (kind === 'function' && locals.has(name)) throw unbound(name, asker === this);
    if (this.parent) return (declared.get(name) === 'global' ? this.module : this.parent).#lookUp(name, asker);
    const builtin = findAttribute(builtinsModule, name);
    if (builtin !== undefined || this.unknownNames) return builtin ?? this.unknownNames!;
    throw new PyError('NameError', `name '${name}' is not defined`);
  }

  #ownerOf(name: string): Frame {
    const declared = this.scope.declared.get(name);
    if (declared !== 'nonlocal') return declared ? this.module : this;
    for (let outer = this.parent; outer; outer = outer.parent)
      if (outer.scope.kind === 'function' && outer.scope.locals.has(name)) return outer;
    throw new NotSimulated(`nonlocal ${name}, which no enclosing function has`);
  }

  /** Undefined deletes the name. */
  set(name: string, value: Value | undefined): void {
    session().assign(this.#ownerOf(name).variables, name, value);
  }
}

/** Names as the dict that `globals()` or `__dict__` gives. Changes to it change them. */
export class NamesDict extends Dict {
  constructor(private readonly names: Map<string, Value>) {
    super();
  }

  get = (key: Value) => this.names.get(key as string);
  contains = (key: Value) => this.names.has(key as string);
  len = () => this.names.size;
  delete = (key: Value) => session().assign(this.names, key as string, undefined);

  set(key: Value, value: Value) {
    if (typeof key !== 'string') throw new NotSimulated('a name that is not a string');
    session().assign(this.names, key, value);
  }

  *entries(): Generator<[Value, Value]> {
    yield* [...this.names];
  }
}
