import type { Span } from '../../python/errors';
import type { BinaryOperator, OrderOperator, Value } from '../../python/value';
import type { AttributeSite } from '../runtime/lookup';

/*
 * nunjucks's nodes, with its names where it has them and `typename` as the discriminant. Our parser builds them as
 * plain objects, since nunjucks's constructors are slow and keep no end offset.
 */

type Node<Name extends string, Fields = unknown> = { typename: Name } & Fields & Span;

export interface Arguments {
  positional: Expression[];
  keywords: [name: string, value: Expression][];
  rest?: Expression;
  restKeywords?: Expression;
}

export const NO_ARGUMENTS: Arguments = { positional: [], keywords: [] };

export type CompareOperator = OrderOperator | '==' | '!=' | 'in' | 'not in';
export type Comparison = { operator: CompareOperator; operand: Expression };
export type SymbolNode = Node<'Symbol', { value: string }>;
export type CallNode = Node<'FunCall', { name: Expression; args: Arguments }>;
/** A filter with no target takes the body of the block that it belongs to. */
export type FilterNode = Node<'Filter', { name: string; nameSpan: Span; target: Expression | null; args: Arguments }>;
export type TestNode = Node<'Is', { name: string; nameSpan: Span; target: Expression; args: Arguments }>;

export type Expression =
  | Node<'Literal', { value: Value }>
  | SymbolNode
  | Node<'Array' | 'Tuple' | 'Concat', { children: Expression[] }>
  | Node<'Dict', { pairs: [key: Expression, value: Expression][] }>
  | Node<'Attribute', { target: Expression } & AttributeSite>
  | Node<'LookupVal', { target: Expression; val: Expression }>
  | Node<'Slice', { bounds: (Expression | null)[] }>
  | CallNode
  | FilterNode
  | TestNode
  | Node<'InlineIf', { cond: Expression; body: Expression; else_: Expression | null }>
  | Node<'BinOp', { operator: BinaryOperator; left: Expression; right: Expression }>
  | Node<'Neg' | 'Pos', { target: Expression }>
  | Node<'Compare', { expr: Expression; ops: Comparison[] }>
  // These three come from nunjucks's own methods, and so have no span.
  | { typename: 'Or' | 'And'; left: Expression; right: Expression }
  | { typename: 'Not'; target: Expression };

export interface Body {
  statements: Statement[];
  /** Names that the body sets before it reads them. Jinja treats them as undefined until then. */
  setFirst?: Set<string>;
}

export interface MacroDefinition {
  name: string | null;
  parameters: [name: string, fallback: Expression | null][];
  body: Body;
  /** Which of `caller`, `varargs` and `kwargs` the body reads. */
  specialNames: Set<string>;
}

export type ForNode = Node<
  'For',
  {
    name: Expression;
    arr: Expression;
    test: Expression | null;
    recursive: boolean;
    usesLoop: boolean;
    body: Body;
    else_: Body | null;
  }
>;
export type BlockNode = Node<'Block', { name: string; scoped: boolean; required: boolean; body: Body }>;
export type IncludeNode = Node<'Include', { template: Expression; ignoreMissing: boolean; withContext: boolean }>;
export type ImportNode = Node<
  'Import',
  /** Each name is imported under an alias; a null name is the module itself. */
  { template: Expression; names: [name: string | null, alias: string][]; withContext: boolean }
>;

export type Statement =
  | Node<'TemplateData', { value: string }>
  | Node<'Output', { children: Expression[] }>
  | Node<'If', { branches: { cond: Expression; body: Statement[] }[]; else_: Statement[] }>
  | ForNode
  | Node<'Set', { target: Expression; value: Expression }>
  /** `{% set x %}` with a target, `{% filter %}` without. */
  | Node<'Capture', { target: Expression | null; filter: Expression | null; body: Body }>
  | Node<'With', { bindings: [target: Expression, value: Expression][]; body: Body }>
  | Node<'Autoescape', { value: Expression; body: Body }>
  | Node<'Macro', { macro: MacroDefinition }>
  | Node<'Caller', { macro: MacroDefinition; call: CallNode }>
  | BlockNode
  | IncludeNode
  | ImportNode
  | Node<'Do', { value: Expression }>
  | Node<'Break' | 'Continue'>
  | { typename: 'Extends'; template: Expression };

export type NodeOf<Name extends (Expression | Statement)['typename']> = (Expression | Statement) & { typename: Name };

/** With all its fields from the start, so that every such node has one shape in V8. */
export const attributeNode = (target: Expression, name: string, start: number, end: number): Expression => ({
  typename: 'Attribute',
  target,
  name,
  lastType: undefined,
  lastMember: undefined,
  start,
  end,
});

export function spanOf(node: Expression | Statement): Span {
  switch (node.typename) {
    case 'Or':
    case 'And':
      return { start: spanOf(node.left).start, end: spanOf(node.right).end };
    case 'Not':
      return spanOf(node.target);
    case 'Extends':
      return spanOf(node.template);
    default:
      return { start: node.start, end: node.end };
  }
}

/** Sub-expressions in source order, with gaps where optional ones are left out. */
export type Children = (Expression | null | undefined)[];

function withArguments(first: Expression | null, { positional, keywords, rest, restKeywords }: Arguments): Children {
  const children: Children = [first];
  for (const argument of positional) children.push(argument);
  for (const [, argument] of keywords) children.push(argument);
  if (rest || restKeywords) children.push(rest, restKeywords);
  return children;
}

export function childrenOf(node: Expression): Children {
  switch (node.typename) {
    case 'Literal':
    case 'Symbol':
      return [];
    case 'Array':
    case 'Tuple':
    case 'Concat':
      return node.children;
    case 'Dict':
      return node.pairs.flat();
    case 'Attribute':
    case 'Neg':
    case 'Pos':
    case 'Not':
      return [node.target];
    case 'LookupVal':
      return [node.target, node.val];
    case 'Slice':
      return node.bounds;
    case 'FunCall':
      return withArguments(node.name, node.args);
    case 'Filter':
    case 'Is':
      return withArguments(node.target, node.args);
    case 'InlineIf':
      return [node.body, node.cond, node.else_];
    case 'Compare':
      return [node.expr, ...node.ops.map(({ operand }) => operand)];
    default:
      return [node.left, node.right];
  }
}
