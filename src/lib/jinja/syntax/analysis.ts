import { truthy } from '../../python/compare';
import { NotSimulated, type Span } from '../../python/errors';
import { foldAway } from '../constants';
import type { JinjaVersion } from '../options';
import {
  childrenOf,
  NO_ARGUMENTS,
  spanOf,
  type BlockNode,
  type Body,
  type CallNode,
  type Children,
  type Expression,
  type FilterNode,
  type ForNode,
  type MacroDefinition,
  type NodeOf,
  type Statement,
  type TestNode,
} from './nodes';
import { syntaxError } from './tokens';

export interface KnownNames {
  version: JinjaVersion;
  filters: ReadonlyMap<string, unknown>;
  tests: ReadonlyMap<string, unknown>;
}

export interface Analysed {
  root: Body;
  blocks: Map<string, BlockNode>;
  filtersUsed: (FilterNode | TestNode)[];
}

/** A stretch of template that Jinja compiles with its own variables. */
interface Frame {
  body: Body;
  parent?: Frame;
  /** Names read or set so far. */
  mentioned: Set<string>;
  loop?: ForNode;
  macro?: MacroDefinition;
  canBreak?: boolean;
  /** Whether its text goes into a value, as in a macro, and not straight to the output. */
  isCaptured?: boolean;
}

const SPECIAL_NAMES = new Set(['caller', 'varargs', 'kwargs']);
const pythonRefuses = (what: string) =>
  new NotSimulated(`${what}, for which Jinja generates invalid Python; correct it, as Airflow fails too`);

function checkKeywords(node: FilterNode | TestNode | CallNode): void {
  const { keywords } = node.args;
  if (keywords.length > 1 && new Map(keywords).size < keywords.length)
    throw Object.assign(pythonRefuses('a keyword argument given twice'), { span: spanOf(node) });
}

/** Finds the errors that Jinja raises while compiling, and notes on the tree what its compiler works out about names. */
class Analysis {
  readonly blocks = new Map<string, BlockNode>();
  readonly filtersUsed: Analysed['filtersUsed'] = [];
  readonly #frames: Frame[] = [];

  constructor(
    private readonly source: string,
    private readonly known: KnownNames,
  ) {}

  run(root: Body): void {
    this.#enter({ body: root });
    // A name that an enclosing frame mentions anywhere, even later, starts with that frame's value.
    for (const { body, parent } of this.#frames) {
      for (const name of body.setFirst ?? []) {
        for (let outer = parent; outer; outer = outer.parent)
          if (outer.mentioned.has(name)) body.setFirst!.delete(name);
      }
    }
  }

  #fail(message: string, span: Span): never {
    throw syntaxError(message, this.source, span, 'TemplateAssertionError');
  }

  #enter(details: Omit<Frame, 'mentioned'>, prepare?: (frame: Frame) => void): void {
    const { body, parent, loop, macro, canBreak, isCaptured } = details;
    const frame = { body, parent, loop, macro, canBreak, isCaptured, mentioned: new Set<string>() };
    this.#frames.push(frame);
    prepare?.(frame);
    this.#statements(frame.body.statements, frame, false);
  }

  #read(name: string, frame: Frame): void {
    frame.mentioned.add(name);
    if (name !== 'loop' && !(frame.isCaptured && SPECIAL_NAMES.has(name))) return;
    for (let outer: Frame | undefined = frame; outer; outer = outer.parent) {
      if (name === 'loop' && outer.loop) outer.loop.usesLoop = true;
      else if (name !== 'loop' && !outer.body.setFirst?.has(name)) outer.macro?.specialNames.add(name);
    }
  }

  #set(name: string, frame: Frame, isCertain: boolean): void {
    if (isCertain && !frame.mentioned.has(name)) (frame.body.setFirst ??= new Set()).add(name);
    frame.mentioned.add(name);
  }

  #assign(target: Expression, frame: Frame, isCertain: boolean): void {
    if (target.typename === 'Tuple') return target.children.forEach((child) => this.#assign(child, frame, isCertain));
    if (target.typename !== 'Symbol') return void this.#expression(target, frame, false);
    for (let outer: Frame | undefined = frame; outer && target.value === 'loop'; outer = outer.parent) {
      if (outer.loop) this.#fail("Can't assign to special loop variable in for-loop target", target);
    }
    this.#set(target.value, frame, isCertain);
  }

  /** Returns whether it is constant. Under an `if`, Jinja 3 leaves an unknown filter to fail only if it is reached. */
  #expression(node: Expression | null | undefined, frame: Frame, isConditional: boolean): boolean {
    if (!node) return true;
    switch (node.typename) {
      case 'Symbol':
        this.#read(node.value, frame);
        return false;
      case 'Attribute':
        return this.#expression(node.target, frame, isConditional) && foldAway([node.target]);
      case 'Literal':
        return true;
      case 'Filter':
      case 'Is':
        this.filtersUsed.push(node);
        this.#checkName(node, isConditional);
        if (node.args === NO_ARGUMENTS)
          return this.#expression(node.target, frame, isConditional) && foldAway([node.target]);
        checkKeywords(node);
        break;
      case 'FunCall':
        checkKeywords(node);
        this.#expressions(childrenOf(node), frame, isConditional);
        return false;
      case 'InlineIf':
        isConditional = true;
        break;
      case 'And':
      case 'Or':
        // Jinja drops the right side of `false and …` and `true or …` before it looks for filters there.
        isConditional ||= node.left.typename === 'Literal' && truthy(node.left.value) === (node.typename === 'Or');
    }
    const children = childrenOf(node);
    return this.#expressions(children, frame, isConditional) && foldAway(children);
  }

  #expressions(nodes: Children, frame: Frame, isConditional: boolean): boolean {
    let areConstant = true;
    for (let index = 0; index < nodes.length; index++)
      if (!this.#expression(nodes[index], frame, isConditional)) areConstant = false;
    return areConstant;
  }

  #checkName({ typename, name, nameSpan }: FilterNode | TestNode, isConditional: boolean): void {
    if ((typename === 'Is' ? this.known.tests : this.known.filters).has(name)) return;
    const kind = typename === 'Is' ? 'test' : 'filter';
    if (this.known.version === 2) this.#fail(`no ${kind} named '${name}'`, nameSpan);
    if (!isConditional) this.#fail(`No ${kind} named '${name}'.`, nameSpan);
  }

  #macro(macro: MacroDefinition, parent: Frame, span: Span): void {
    if (new Map(macro.parameters).size < macro.parameters.length) throw pythonRefuses('a macro parameter named twice');
    this.#enter({ body: macro.body, parent, macro, isCaptured: true }, (frame) => {
      for (const [name] of macro.parameters) frame.mentioned.add(name);
      for (const [, fallback] of macro.parameters) this.#expression(fallback, frame, false);
    });
    for (const [name, fallback] of macro.parameters) {
      if (name !== 'caller') macro.specialNames.delete(name);
      else if (!fallback && macro.specialNames.has(name)) {
        this.#fail(
          'When defining macros or call blocks the special "caller" argument must be omitted or be given a default.',
          span,
        );
      }
    }
  }

  #statements(statements: Statement[], frame: Frame, isConditional: boolean): void {
    for (const node of statements) {
      if (node.typename === 'Output') {
        for (const child of node.children) if (this.#expression(child, frame, isConditional)) foldAway([child]);
      } else if (node.typename === 'If') this.#branches(node, frame);
      else if (node.typename !== 'TemplateData') this.#statement(node, frame, isConditional);
    }
  }

  #branches({ branches, else_ }: NodeOf<'If'>, frame: Frame): void {
    for (const { cond, body } of branches) {
      this.#expression(cond, frame, true);
      this.#statements(body, frame, true);
    }
    this.#statements(else_, frame, true);
  }

  #statement(node: Statement, frame: Frame, isConditional: boolean): void {
    const visit = (expression: Expression | null) => void this.#expression(expression, frame, isConditional);
    const isCaptured = frame.isCaptured || node.typename === 'Capture' || (node.typename === 'For' && node.recursive);
    const inner = (body: Body) => ({ body, parent: frame, canBreak: frame.canBreak, isCaptured });
    switch (node.typename) {
      case 'Do':
        return visit(node.value);
      case 'For':
        visit(node.arr);
        this.#enter({ body: node.body, parent: frame, canBreak: true, isCaptured, loop: node }, (body) => {
          this.#assign(node.name, body, false);
          this.#expression(node.test, body, false);
        });
        return node.else_ ? this.#enter(inner(node.else_)) : undefined;
      case 'Set':
        visit(node.value);
        return this.#assign(node.target, frame, !isConditional);
      case 'Capture':
        this.#enter(inner(node.body), (body) => this.#expression(node.filter, body, false));
        return node.target ? this.#assign(node.target, frame, !isConditional) : undefined;
      case 'With':
        for (const [, value] of node.bindings) visit(value);
        return this.#enter(inner(node.body), (body) =>
          node.bindings.forEach(([target]) => this.#assign(target, body, false)),
        );
      case 'Autoescape':
        visit(node.value);
        return this.#enter(inner(node.body));
      case 'Macro':
        this.#set(node.macro.name!, frame, !isConditional);
        return this.#macro(node.macro, frame, node);
      case 'Caller':
        visit(node.call);
        return this.#macro(node.macro, frame, node);
      case 'Block':
        if (this.blocks.has(node.name)) this.#fail(`block '${node.name}' defined twice`, node);
        this.blocks.set(node.name, node);
        if (node.scoped) this.#read('loop', frame);
        return this.#enter({ body: node.body });
      case 'Extends':
        if (frame !== this.#frames[0]) this.#fail('cannot use extend from a non top-level scope', spanOf(node));
        return visit(node.template);
      case 'Include':
        if (isCaptured && !node.withContext) {
          const what =
            'an include without context inside a macro or a set, filter or call block, which Jinja writes to the wrong place; include it with context';
          throw Object.assign(new NotSimulated(what), { span: spanOf(node) });
        }
        return visit(node.template);
      case 'Import':
        visit(node.template);
        return node.names.forEach(([, alias]) => this.#set(alias, frame, !isConditional));
      default:
        if (!frame.canBreak)
          throw Object.assign(pythonRefuses('break or continue outside a loop'), { span: spanOf(node) });
    }
  }
}

export function analyse(statements: Statement[], source: string, known: KnownNames): Analysed {
  const root = { statements };
  const analysis = new Analysis(source, known);
  analysis.run(root);
  return { root, blocks: analysis.blocks, filtersUsed: analysis.filtersUsed };
}
