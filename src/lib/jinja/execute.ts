import { charge, nested } from '../python/budget';
import { truthy } from '../python/compare';
import { Failure, PyError } from '../python/errors';
import { str } from '../python/repr';
import { findLength, iterate, unpack } from '../python/sequences';
import type { Value } from '../python/value';
import { executeBlock, executeExtends, executeImport, executeInclude } from './compose';
import { isConstant } from './constants';
import { environment } from './environment';
import { evaluate, evaluateCall, evaluateFilter } from './evaluate';
import { Namespace } from './globals';
import { Loop } from './runtime/loop';
import { Macro } from './runtime/macro';
import { Markup } from './runtime/markup';
import { capture, type Output } from './runtime/output';
import type { Scope } from './runtime/scope';
import { spanOf, type Expression, type FilterNode, type ForNode, type NodeOf, type Statement } from './syntax/nodes';

type Jump = 'Break' | 'Continue' | void;

export function execute(statements: Statement[], scope: Scope, output: Output): Jump {
  for (let index = 0; index < statements.length; index++) {
    const node = statements[index];
    try {
      charge();
      const jump = executeNode(node, scope, output);
      if (jump) return jump;
    } catch (error) {
      if (error instanceof Failure) error.span ??= spanOf(node.typename === 'For' ? node.arr : node);
      throw error;
    }
  }
}

function executeNode(node: Statement, scope: Scope, output: Output): Jump {
  switch (node.typename) {
    case 'TemplateData':
      if (scope.topLevel?.parent) return;
      environment().observer?.writing?.(node.value, node, scope, output);
      return output.write(node.value);
    case 'Output':
      if (!scope.topLevel?.parent) for (const child of node.children) print(child, node, scope, output);
      return;
    case 'If':
      for (const { cond, body } of node.branches)
        if (truthy(evaluate(cond, scope))) return execute(body, scope, output);
      return execute(node.else_, scope, output);
    case 'For':
      if (node.recursive) return output.write(recursiveLoop(node, evaluate(node.arr, scope), scope, 0));
      return executeLoop(node, evaluate(node.arr, scope), scope, output, 0);
    case 'Set':
      return assign(node.target, evaluate(node.value, scope), scope);
    case 'Capture':
      return executeCapture(node, scope, output);
    case 'With': {
      const inner = scope.child(node.body);
      for (const [target, value] of node.bindings) assign(target, evaluate(value, scope), inner);
      return execute(node.body.statements, inner, output);
    }
    case 'Autoescape':
      return executeAutoescape(node, scope, output);
    case 'Macro':
      return scope.set(node.macro.name!, new Macro(node.macro, scope));
    case 'Caller':
      return output.write(evaluateCall(node.call, scope, new Macro(node.macro, scope)));
    case 'Do':
      return void evaluate(node.value, scope);
    case 'Block':
      return executeBlock(node, scope, output);
    case 'Extends':
      return executeExtends(node.template, scope);
    case 'Include':
      return executeInclude(node, scope, output);
    case 'Import':
      return executeImport(node, scope);
    default:
      return node.typename;
  }
}

function print(node: Expression, tag: NodeOf<'Output'>, scope: Scope, output: Output): void {
  const value = evaluate(node, scope);
  environment().observer?.writing?.(value, tag, scope, output);
  // Jinja turns a constant into text while compiling, so even native rendering never sees it as Markup.
  output.print(
    environment().native && value instanceof Markup && isConstant(node) ? value.text : value,
    scope.autoescape,
  );
}

function executeCapture(node: NodeOf<'Capture'>, scope: Scope, output: Output): Jump {
  const inner = node.target ? scope.captured(node.body) : scope.child(node.body);
  let jump = undefined as Jump;
  let value = capture((body) => (jump = execute(node.body.statements, inner, body)), scope.autoescape);
  if (jump) return jump;
  if (node.filter) value = evaluateFilter(node.filter as FilterNode, inner, value);
  if (!node.target) return output.write(value);
  return assign(node.target, scope.autoescape ? new Markup(str(value)) : value, scope);
}

function executeAutoescape({ value, body }: NodeOf<'Autoescape'>, scope: Scope, output: Output): Jump {
  const before = environment().autoescape;
  const autoescape = (environment().autoescape = truthy(evaluate(value, scope)));
  const jump = execute(body.statements, scope.child(body, { autoescape, topLevel: scope.topLevel }), output);
  environment().autoescape = before;
  return jump;
}

function assign(target: Expression, value: Value, scope: Scope): void {
  if (target.typename === 'Symbol') scope.set(target.value, value);
  else if (target.typename === 'Tuple') {
    const items = unpack(value, target.children.length);
    for (const [index, child] of target.children.entries()) assign(child, items[index], scope);
  } else if (target.typename === 'Attribute') {
    const owner = evaluate(target.target, scope);
    if (!(owner instanceof Namespace))
      throw new PyError('TemplateRuntimeError', 'cannot assign attribute on non-namespace object');
    owner.attributes.set(target.name, value);
  }
}

function* passingItems(node: ForNode, items: Value, outer: Scope): Generator<Value> {
  const scope = outer.child();
  for (const item of iterate(items)) {
    assign(node.name, item, scope);
    if (truthy(evaluate(node.test!, scope))) yield item;
  }
}

function recursiveLoop(node: ForNode, items: Value, scope: Scope, depth: number): Value {
  return nested(() => capture((output) => executeLoop(node, items, scope, output, depth), scope.autoescape));
}

function executeLoop(node: ForNode, items: Value, outer: Scope, output: Output, depth: number): Jump {
  const source = node.test ? passingItems(node, items, outer) : iterate(items)[Symbol.iterator]();
  const recurse = node.recursive ? (children: Value) => recursiveLoop(node, children, outer, depth + 1) : undefined;
  const loop = new Loop(source, node.test || !node.usesLoop ? undefined : findLength(items), depth, recurse);
  // As in Jinja, `else` runs unless some turn reached the end of the body.
  let finishedTurn = false;
  let scope = outer.child(node.body);
  let ownNames = 0;
  for (let item; (item = loop.advance()) !== undefined;) {
    charge();
    // Each turn starts afresh, which takes no new scope unless the body has set a name.
    if (scope.variables.size > ownNames) scope = outer.child(node.body);
    assign(node.name, item, scope);
    if (node.usesLoop) scope.variables.set('loop', loop);
    ownNames = scope.variables.size;
    const jump = execute(node.body.statements, scope, output);
    if (jump === 'Break') break;
    finishedTurn ||= !jump;
  }
  if (node.else_ && !finishedTurn) return execute(node.else_.statements, outer.child(node.else_), output);
}
