import { runtime, type ClassFacts } from './runtime';
import type { Value } from './value';

// Declared as a method so that an implementation may name the narrower types that its signature guarantees.
type Body<Self> = { run(self: Self, ...args: Value[]): Value }['run'];
export type FunctionBody = { run(...args: Value[]): Value }['run'];

/** An attribute as evaluation, argument errors and documentation all read it. */
export interface Member<Self = Value> {
  name: string;
  doc: string;
  /** Present for a method; `signature.ts` describes the notation. */
  signature?: string;
  run: Body<Self>;
  /** The form that it takes in the older libraries that come with Python 3.6. */
  legacy?: Member<Self>;
}

const nameInSignature = (signature: string) => /(\w+)\(/.exec(signature)![1];

export function method<Self>(signature: string, doc: string, run: Body<Self>): Member<Self>;
/** For an implementation with optional parameters, which the signature marks with `?`. */
export function method<Self>(
  signature: string,
  doc: string,
  run: (self: Self, ...args: never[]) => Value,
): Member<Self>;
export function method<Self>(signature: string, doc: string, run: (self: Self, ...args: never[]) => Value) {
  return { name: nameInSignature(signature), doc, signature, run: run as Body<Self> };
}

export function property<Self>(name: string, doc: string, run: (self: Self) => Value): Member<Self> {
  return { name, doc, run };
}

/** A module's function, or a static or class method. */
export function func(signature: string, doc: string, run: FunctionBody): Member<unknown> {
  return method(signature, doc, (_, ...args) => run(...args));
}

const realNames = new WeakMap<ClassFacts, Set<string>>();

export function realNamesOf(facts: ClassFacts): ReadonlySet<string> {
  let names = realNames.get(facts);
  if (!names) realNames.set(facts, (names = new Set(facts.attributes.split(' '))));
  return names;
}

export class PyType {
  #members?: Map<string, Member>;
  /** The real names, and the version's facts that they were taken from. */
  #realNames?: ReadonlySet<string>;
  #classes?: object;

  /** `key` names the class in the recorded facts, which give its real name and attributes in each version. */
  constructor(
    readonly key: string,
    private readonly declare: () => Member<unknown>[] = () => [],
  ) {}

  get facts(): ClassFacts {
    return runtime.classes[this.key] ?? runtime.hostClasses()[this.key];
  }

  /** Of two members with one name the later wins, so a subclass lists its base's first. */
  get members(): Map<string, Member> {
    return (this.#members ??= new Map(this.declare().map((member) => [member.name, member])));
  }

  hasRealAttribute(name: string): boolean {
    if (this.#classes !== runtime.classes)
      [this.#realNames, this.#classes] = [realNamesOf(this.facts), runtime.classes];
    return this.#realNames!.has(name);
  }
}

export function defineType<Self>(key: string, declare?: () => Member<Self>[]): PyType {
  return new PyType(key, declare);
}
