import { assumeAll, union } from '../assumptions';
import { charge } from '../budget';
import { Failure, PyError } from '../errors';
import { Opaque } from '../opaque';
import { runtime } from '../runtime';
import { eachItem } from '../sequences';
import type { Value } from '../value';
import { compileAnnotations } from './annotations';
import { compileFor, compileIf, compileTest, compileWhile } from './branches';
import { compileDefinition } from './definitions';
import { errorFrom, exceptionClass } from './exceptions';
import { compileExpression, compileItems } from './expressions';
import { compileTry, compileWith } from './handlers';
import { compileImport } from './imports';
import { operateInPlace } from './operations';
import { compileMatch } from './patterns';
import { handOver } from './reach';
import { session } from './session';
import { isComma, splitAt, type Node } from './syntax/tree';
import { compileSlot, compileTargets } from './targets';
import { forget } from './uncertainty';
import type { Block, Jump, Running, Statement, Unit } from './unit';

/** Runs users' statements up to their end or their next `yield`, apart from the expression that called for them. */
export function resume(running: Running): IteratorResult<Value, Jump> {
  const { taint } = session();
  const { flow } = taint;
  const outer = runtime.assumptions;
  taint.flow = undefined;
  runtime.assumptions = undefined;
  try {
    return running.next();
  } finally {
    taint.flow = flow;
    runtime.assumptions = union(outer, runtime.assumptions);
  }
}

/** Runs statements that hold no `yield`. */
export const finish = (running: Running) => resume(running).value as Jump;

/** While loading, what a statement assumed bears only on what it wrote, returned or raised. */
function endStatement(isPassedOn: boolean): void {
  const current = session();
  if (isPassedOn) assumeAll(current.taint.control);
  if (!runtime.assumptions || !current.isLoading) return;
  // With other values it might have raised, or not.
  if (current.catching.length > 0) current.decidedBy(runtime.assumptions);
  if (!isPassedOn) runtime.assumptions = undefined;
}

export function compileBlock(nodes: Node[], unit: Unit): Block {
  const statements = nodes
    .flatMap((node) => (node.name === 'StatementGroup' ? node.children : node))
    .filter(({ name }) => name !== ':' && name !== ';')
    .map((node) => ({ node, run: compileStatement(node, unit) }));
  return function* (frame) {
    for (const { node, run } of statements) {
      try {
        charge();
        endStatement(false);
        const result = run(frame);
        const jump = typeof result === 'object' && 'next' in result ? yield* result : result;
        endStatement(typeof jump === 'object');
        if (jump) return jump;
      } catch (error) {
        endStatement(true);
        session().loadAssumptions = [...(runtime.assumptions ?? [])];
        if (error instanceof Failure && !error.span) {
          const firstLine = /.*/.exec(unit.textOf(node))![0];
          Object.assign(error, {
            source: unit.source,
            span: { start: node.start, end: node.start + firstLine.length },
          });
        }
        throw error;
      }
    }
  };
}

function compileAssignment({ children }: Node, unit: Unit): Statement {
  const sides = splitAt(
    children.filter(({ name }) => name !== 'TypeDef'),
    ({ name }) => name === 'AssignOp',
  );
  // A function's own annotations are never worked out.
  const checkAnnotations = compileAnnotations(unit.scope.kind === 'function' ? [] : children, unit);
  if (sides.length === 1) return checkAnnotations;
  const value = compileItems(sides.pop()!, unit);
  const targets = sides.map((side) => compileTargets(side, unit));
  return (frame) => {
    const result = value(frame);
    for (const target of targets) target(frame, result);
    checkAnnotations(frame);
  };
}

function compileUpdate(node: Node, unit: Unit): Statement {
  const [target, operatorNode, ...rest] = node.children;
  const [slotOf, value] = [compileSlot(target, unit), compileItems(rest, unit)];
  const [operator, site] = [unit.textOf(operatorNode).slice(0, -1), unit.siteOf(node)];
  return (frame) => {
    const slot = slotOf(frame);
    let old: Value = null;
    let result: Value;
    try {
      result = operateInPlace(operator, (old = slot.get()), value(frame));
      if (Array.isArray(old) && result === old)
        session().taint.markList(old, union(runtime.assumptions, session().taint.control));
    } catch (error) {
      const cause = session().recover(error, site);
      if (!forget(old, cause)) handOver([old], cause);
      result = cause;
    }
    slot.set(result);
  };
}

function compileYield([, ...rest]: Node[], unit: Unit): Block {
  unit.scope.yields = true;
  const isDelegating = rest[0]?.name === 'from';
  const value = compileItems(isDelegating ? rest.slice(1) : rest, unit);
  return function* (frame) {
    if (isDelegating) yield* eachItem(value(frame));
    else yield value(frame);
  };
}

function compileRaise([, exception]: Node[], unit: Unit): Statement {
  const value = exception && compileExpression(exception, unit);
  return (frame) => {
    if (value) throw errorFrom(value(frame));
    throw session().handling.at(-1) ?? new PyError('RuntimeError', 'No active exception to reraise');
  };
}

function compileAssert([, testNode, , messageNode]: Node[], unit: Unit): Statement {
  const [test, message] = [compileTest(testNode, unit), messageNode && compileExpression(messageNode, unit)];
  return (frame) => {
    const holds = test(frame);
    if (holds instanceof Opaque || holds) return;
    throw errorFrom(exceptionClass('AssertionError').call(message ? [message(frame)] : []));
  };
}

function compileStatement(node: Node, unit: Unit): Statement {
  const { children } = node;
  switch (node.name) {
    case 'ExpressionStatement': {
      const value = compileItems(children, unit);
      return (frame) => void value(frame);
    }
    case 'AssignStatement':
      return compileAssignment(node, unit);
    case 'UpdateStatement':
      return compileUpdate(node, unit);
    case 'ReturnStatement': {
      const value = compileItems(children.slice(1), unit);
      return (frame) => ({ returned: value(frame) });
    }
    case 'DeleteStatement': {
      const targets = splitAt(children.slice(1), isComma).map((target) => compileTargets(target, unit));
      return (frame) => targets.forEach((target) => target(frame, undefined));
    }
    case 'ScopeStatement':
      for (const [name] of splitAt(children.slice(1), isComma)) {
        if (unit.scope.kind !== 'module' && unit.scope.locals.has(unit.textOf(name)))
          unit.refuse(`declaring ${unit.textOf(name)} after its use, which is a syntax error`, name)();
        unit.scope.declared.set(unit.textOf(name), children[0].name as 'global');
      }
      return () => {};
    case 'PassStatement':
      return () => {};
    case 'BreakStatement':
      return () => 'break';
    case 'ContinueStatement':
      return () => 'continue';
    case 'YieldStatement':
      return compileYield(children, unit);
    case 'RaiseStatement':
      return compileRaise(children, unit);
    case 'AssertStatement':
      return compileAssert(children, unit);
    case 'ImportStatement':
      return compileImport(node, unit);
    case 'IfStatement':
      return compileIf(children, unit);
    case 'ForStatement':
      return compileFor(children, unit);
    case 'WhileStatement':
      return compileWhile(children, unit);
    case 'MatchStatement':
      return compileMatch(node, unit);
    case 'TryStatement':
      return compileTry(children, unit);
    case 'WithStatement':
      return compileWith(children, unit);
    case 'FunctionDefinition':
    case 'ClassDefinition':
    case 'DecoratedStatement':
      return compileDefinition(node, unit);
    default:
      return unit.refuse(`the ${unit.textOf(children[0])} statement`, children[0]);
  }
}
