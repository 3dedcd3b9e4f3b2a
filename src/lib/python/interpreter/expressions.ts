import { charge } from '../budget';
import { Dict } from '../builtins/dict';
import { PySet } from '../builtins/set';
import { Tuple } from '../builtins/tuple';
import { made } from '../callable';
import { literalEval } from '../literal';
import { Opaque } from '../opaque';
import { runtime } from '../runtime';
import { getSlice, toList } from '../sequences';
import type { Slice, Value } from '../value';
import { decidingChanges } from './branches';
import { compileCall } from './calls';
import { compileComprehension } from './comprehensions';
import { compileFunction } from './definitions';
import type { Frame, Scope } from './frame';
import { compileLogic, isLogic, truthOf } from './logic';
import { entriesOf, operate, operateOn, readAttribute, readItem } from './operations';
import { session } from './session';
import { compileString } from './strings';
import { inBrackets, isComma, spanning, splitAt, type Node } from './syntax/tree';
import { eitherValue } from './uncertainty';
import type { Expression, Unit } from './unit';
import type { Span } from '../errors';
import { madeFrom } from './variables';

/** Charges for an expression, places its failures, and makes it opaque where it cannot be simulated. */
export function guarded(run: Expression, span: Span, unit: Unit): Expression {
  const site = unit.siteOf(span);
  return (frame) => {
    try {
      charge();
      return run(frame);
    } catch (error) {
      return session().recover(error, site);
    }
  };
}

/** What an operation gives or, where that is not simulated, an opaque value that may share parts with its operands. */
export function orMadeFrom(operands: Value[], operation: () => Value): Value {
  try {
    return operation();
  } catch (error) {
    if (!session().canRecover(error)) throw error;
    return madeFrom(operands, session().unknown(error.message));
  }
}

export const compileExpression = (node: Node, unit: Unit) => guarded(compileNode(node, unit), node, unit);

export function newList(items: Value[]): Value[] {
  runtime.journal?.madeList(items);
  return made(items);
}

/** The values of a list such as `a, *rest`. */
export function compileList(nodes: Node[], unit: Unit): (frame: Frame) => Value[] {
  const items = splitAt(nodes, isComma).map((item) => ({
    isSpread: item.length > 1,
    value: compileExpression(item.at(-1)!, unit),
  }));
  return (frame) => newList(items.flatMap(({ isSpread, value }) => (isSpread ? toList(value(frame)) : [value(frame)])));
}

/** One expression, a tuple without brackets, or None for nothing at all. */
export function compileItems(nodes: Node[], unit: Unit): Expression {
  if (nodes.length < 2) return nodes.length === 0 ? () => null : compileExpression(nodes[0], unit);
  const items = compileList(nodes, unit);
  return guarded((frame) => new Tuple(items(frame)), spanning(nodes), unit);
}

export function compileSlice({ children }: Node, unit: Unit): (frame: Frame) => Slice {
  const bounds: Expression[] = [() => null, () => null, () => null];
  let position = 0;
  for (const child of children) {
    if (child.name === ':') position++;
    else bounds[position] = compileExpression(child, unit);
  }
  return (frame) => ({ start: bounds[0](frame), stop: bounds[1](frame), step: bounds[2](frame) });
}

function compileMember(node: Node, unit: Unit): Expression {
  const [first, second, name] = node.children;
  if (first.name === 'Number' && /^\d+\.(e\d+)?$/i.test(unit.textOf(node))) return compileLiteral(node, unit);
  const owner = compileExpression(first, unit);
  if (second.name === '.') {
    const attribute = unit.textOf(name);
    return (frame) => readAttribute(owner(frame), attribute);
  }
  const keys = inBrackets(second);
  if (keys.length === 1 && keys[0].name === 'Slice') {
    const slice = compileSlice(keys[0], unit);
    return (frame) => getSlice(owner(frame), slice(frame));
  }
  const key = compileItems(keys, unit);
  return (frame) => readItem(owner(frame), key(frame));
}

function compileLiteral(node: Node, unit: Unit): Expression {
  const value = literalEval(unit.textOf(node));
  return value === undefined
    ? unit.refuse(`the number ${unit.textOf(node)}, which is a syntax error`, node)
    : () => value;
}

function compileDict(node: Node, unit: Unit): Expression {
  const entries = splitAt(inBrackets(node), isComma).map((entry) => ({
    key: entry.length > 2 && compileExpression(entry[0], unit),
    value: compileExpression(entry.at(-1)!, unit),
  }));
  return (frame) => {
    const dict = new Dict();
    for (const { key, value } of entries) {
      if (key) {
        const name = key(frame);
        // Each entry keeps its own marks.
        session().apart(() => dict.set(name, value(frame)));
        continue;
      }
      const mapping = value(frame);
      if (mapping instanceof Opaque) dict.forget(session().unknown(mapping.reason));
      else for (const [name, item] of entriesOf(mapping)) dict.set(name, item);
    }
    return dict;
  };
}

/** `name := value`, which binds outside any comprehension that it is in. */
export function compileWalrus(target: Node, valueNode: Node, unit: Unit): Expression {
  const [name, value] = [unit.textOf(target), compileExpression(valueNode, unit)];
  const scopeOf = (scope: Scope): Scope => (scope.kind === 'comprehension' ? scopeOf(scope.parent!) : scope);
  const frameOf = (frame: Frame): Frame => (frame.scope.kind === 'comprehension' ? frameOf(frame.parent!) : frame);
  scopeOf(unit.scope).bind(name);
  return (frame) => {
    const result = value(frame);
    frameOf(frame).set(name, result);
    return result;
  };
}

function compileNode(node: Node, unit: Unit): Expression {
  const { children } = node;
  const child = (index: number) => compileExpression(children[index], unit);
  if (isLogic(node)) return compileLogic(node, unit);
  if (node.name.includes('Comprehension')) return compileComprehension(node.name, inBrackets(node), unit);
  switch (node.name) {
    case 'VariableName': {
      const name = unit.textOf(node);
      return (frame) => frame.get(name);
    }
    case 'String':
    case 'FormatString':
    case 'ContinuedString':
      return compileString(node, unit);
    case 'Number':
    case 'None':
    case 'Boolean':
    case 'Ellipsis':
      return compileLiteral(node, unit);
    case 'MemberExpression':
      return compileMember(node, unit);
    case 'CallExpression':
      return compileCall(node, children[0], children[1], unit);
    case 'BinaryExpression': {
      const [left, operator, right] = [child(0), unit.textOf(children[1]), child(2)];
      return (frame) => {
        const operands = [left(frame), right(frame)];
        return orMadeFrom(operands, () => operate(operator, operands[0], operands[1]));
      };
    }
    case 'UnaryExpression': {
      const [operator, operand] = [unit.textOf(children[0]), child(1)];
      return (frame) => operateOn(operator, operand(frame));
    }
    case 'ConditionalExpression': {
      const body = child(0);
      const test = decidingChanges(child(2), unit.textOf(node));
      const otherwise = child(4);
      return (frame) => {
        const holds = truthOf(test(frame));
        if (holds instanceof Opaque) return eitherValue(holds, [() => body(frame), () => otherwise(frame)]);
        return (holds ? body : otherwise)(frame);
      };
    }
    case 'ParenthesizedExpression':
      return child(1);
    case 'ArrayExpression':
      return compileList(inBrackets(node), unit);
    case 'TupleExpression':
    case 'SetExpression': {
      const items = compileList(inBrackets(node), unit);
      return node.name === 'SetExpression' ? (frame) => new PySet(items(frame)) : (frame) => new Tuple(items(frame));
    }
    case 'DictionaryExpression':
      return compileDict(node, unit);
    case 'NamedExpression':
      return compileWalrus(children[0], children[2], unit);
    case 'LambdaExpression':
      return compileFunction(node, unit);
    case 'YieldExpression':
      unit.scope.yields = true;
      return unit.refuse('the value of a yield', node);
    default:
      return unit.refuse(node.name === 'Slice' ? 'a slice among several indexes' : 'await', node);
  }
}
