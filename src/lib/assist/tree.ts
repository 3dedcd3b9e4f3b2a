import { environment } from '../jinja/environment';
import { normalizeSource } from '../jinja/syntax/lexer';
import { childrenOf, spanOf, type Expression, type MacroDefinition, type Statement } from '../jinja/syntax/nodes';
import { TemplateParser } from '../jinja/syntax/template-parser';
import type { Source } from '../jinja/template';
import { attempt, type Span } from '../python/errors';

/** An expression in its surroundings. */
export interface Site<Node extends Expression = Expression> extends Span {
  node: Node;
  parent?: Site;
  statement: Statement;
  tree: Tree;
  text: string;
}

type Parts = {
  reads?: (Expression | null)[];
  binds?: (Expression | string | null)[];
  bodies?: (Statement[] | undefined)[];
};

const macroParts = ({ name, parameters, body }: MacroDefinition): Parts => ({
  reads: parameters.map(([, fallback]) => fallback),
  binds: [name, 'caller', 'varargs', 'kwargs', ...parameters.map(([parameter]) => parameter)],
  bodies: [body.statements],
});

function partsOf(node: Statement): Parts {
  switch (node.typename) {
    case 'Output':
      return { reads: node.children };
    case 'If':
      return {
        reads: node.branches.map(({ cond }) => cond),
        bodies: [...node.branches.map(({ body }) => body), node.else_],
      };
    case 'For':
      return {
        reads: [node.arr, node.test],
        binds: [node.name, 'loop'],
        bodies: [node.body.statements, node.else_?.statements],
      };
    case 'Set':
      return { reads: [node.value], binds: [node.target] };
    case 'Capture':
      return { reads: [node.filter], binds: [node.target], bodies: [node.body.statements] };
    case 'With':
      return {
        reads: node.bindings.map(([, value]) => value),
        binds: node.bindings.map(([target]) => target),
        bodies: [node.body.statements],
      };
    case 'Autoescape':
      return { reads: [node.value], bodies: [node.body.statements] };
    case 'Macro':
      return macroParts(node.macro);
    case 'Caller':
      return { ...macroParts(node.macro), reads: [node.call] };
    case 'Block':
      return { binds: ['super', 'self'], bodies: [node.body.statements] };
    case 'Import':
      return { reads: [node.template], binds: node.names.map(([, alias]) => alias) };
    case 'Include':
    case 'Extends':
      return { reads: [node.template] };
    case 'Do':
      return { reads: [node.value] };
    default:
      return {};
  }
}

/** A template taken apart, without the checks that would stop at its first unknown filter. */
export class Tree {
  /** The text that spans count in. */
  readonly text: string;
  readonly isParsed: boolean;
  /** Parents before their children, in source order. */
  readonly sites: Site[] = [];
  /** The names that it gives values to, anywhere. */
  readonly bound = new Set<string>();

  constructor(readonly source: Source) {
    const { options, version, parses } = environment();
    this.text = normalizeSource(source.text, options, version);
    const statements =
      parses.find(source)?.root.statements ?? attempt(() => new TemplateParser(this.text, options, version).parse());
    this.isParsed = !!statements;
    statements?.forEach((statement) => this.#addStatement(statement));
  }

  #addStatement(statement: Statement): void {
    const { reads = [], binds = [], bodies = [] } = partsOf(statement);
    binds.forEach((target) => this.#bind(target));
    for (const node of reads) this.#addExpression(node, statement);
    for (const body of bodies) for (const inner of body ?? []) this.#addStatement(inner);
  }

  #bind(target: Expression | string | null): void {
    if (typeof target === 'string') this.bound.add(target);
    else if (target?.typename === 'Symbol') this.bound.add(target.value);
    else if (target?.typename === 'Tuple') target.children.forEach((child) => this.#bind(child));
  }

  #addExpression(root: Expression | null, statement: Statement): void {
    // A long chain nests deeper than the stack allows.
    const waiting: [Expression | null | undefined, Site?][] = [[root]];
    for (let next; (next = waiting.pop());) {
      const [node, parent] = next;
      if (!node) continue;
      const { start, end } = spanOf(node);
      const site = { node, parent, statement, tree: this, start, end, text: this.text.slice(start, end) };
      this.sites.push(site);
      for (const child of childrenOf(node).toReversed()) waiting.push([child, site]);
    }
  }
}

/** The same expression in another parse of the same text has the same key. */
export function keyOf(node: Expression): string {
  const { start, end } = spanOf(node);
  return `${node.typename} ${start} ${end}`;
}

/** `a.b` and `a['b']` as their owner and name. */
export function accessOf(node: Expression | null | undefined): { owner: Expression; name: string } | undefined {
  if (node?.typename === 'Attribute') return { owner: node.target, name: node.name };
  if (node?.typename !== 'LookupVal') return undefined;
  const name = stringOf(node.val);
  return name === undefined ? undefined : { owner: node.target, name };
}

export const stringOf = (node: Expression | null | undefined) =>
  node?.typename === 'Literal' && typeof node.value === 'string' ? node.value : undefined;

const MAX_PATH = 12;

/** `dag_run.conf` for both that and `dag_run['conf']`; empty for anything but a chain of names. */
export function pathOf(node: Expression | null | undefined, depth = 0): string {
  if (depth > MAX_PATH) return '';
  if (node?.typename === 'Symbol') return node.value;
  const access = accessOf(node);
  const owner = access && pathOf(access.owner, depth + 1);
  return owner ? `${owner}.${access.name}` : '';
}

export const isCalled = ({ node, parent }: Site) => parent?.node.typename === 'FunCall' && parent.node.name === node;
export const isPrinted = ({ parent, statement }: Site) => !parent && statement.typename === 'Output';
