import type { Value } from '../../python/value';
import type { BlockNode, Body } from '../syntax/nodes';
import type { Template } from '../template';

export type Resolver = (name: string) => Value | undefined;

/** What a template shares with its blocks and with the templates that it extends. */
export interface Context {
  /** Names set at the top level, over those that `outer` resolves. */
  variables: Map<string, Value>;
  outer: Resolver;
  exported: Set<string>;
  /** Each block's definitions, the most derived first. */
  blocks: Map<string, { node: BlockNode; template: Template }[]>;
}

/** One template's top level, as it runs. */
export interface TopLevel {
  /** Once it extends another, its own text is no longer written. */
  parent?: Template;
}

/** Most top levels set no name. */
const find = (variables: Map<string, Value>, name: string) => (variables.size > 0 ? variables.get(name) : undefined);

export class Scope {
  constructor(
    readonly template: Template,
    readonly context: Context,
    readonly autoescape: boolean,
    /** Absent inside macros, blocks and `set` blocks, whose text is written even after `extends`. */
    readonly topLevel?: TopLevel,
    private readonly body?: Body,
    private readonly parent?: Scope,
    readonly variables = new Map<string, Value>(),
  ) {}

  child(body?: Body, { autoescape, topLevel }: Pick<Scope, 'autoescape' | 'topLevel'> = this): Scope {
    return new Scope(this.template, this.context, autoescape, topLevel, body, this);
  }

  /** A scope whose text goes into a value. */
  captured(body: Body): Scope {
    return this.child(body, { autoescape: this.autoescape, topLevel: undefined });
  }

  get(name: string): Value | undefined {
    const value = find(this.variables, name);
    if (value !== undefined || this.body?.setFirst?.has(name)) return value;
    if (this.parent) return this.parent.get(name);
    const shared = find(this.context.variables, name);
    return shared === undefined ? this.context.outer(name) : shared;
  }

  set(name: string, value: Value, isExported = !name.startsWith('_')): void {
    this.variables.set(name, value);
    if (this.variables !== this.context.variables) return;
    if (isExported) this.context.exported.add(name);
    else this.context.exported.delete(name);
  }

  visible(): [string, Value][] {
    return [...(this.parent ? this.parent.visible() : this.context.variables), ...this.variables];
  }

  /** The names visible now, for an included template or a scoped block. */
  snapshot(): Resolver {
    const variables = new Map(this.visible());
    return (name) => (variables.has(name) ? variables.get(name) : this.context.outer(name));
  }
}
