import { PyClass } from '../callable';
import { comparison, isSame, truthy, type Comparison } from '../compare';
import { Opaque } from '../opaque';
import type { Value } from '../value';
import { decidingChanges } from './branches';
import { compileExpression } from './expressions';
import type { Frame } from './frame';
import { session } from './session';
import { spanning, splitAt, type Node } from './syntax/tree';
import { eitherValue } from './uncertainty';
import type { Expression, Unit } from './unit';

const OPERATOR = /^(and|or|not|in|is|CompareOp)$/;

export const isLogic = ({ name, children }: Node) =>
  name === 'BinaryExpression'
    ? OPERATOR.test(children[1].name)
    : name === 'UnaryExpression' && children[0].name === 'not';

const flatten = (node: Node): Node[] => (isLogic(node) ? node.children.flatMap(flatten) : [node]);

/** A value's truth, or the opaque value that it depends on. */
export function truthOf(value: Value): boolean | Opaque {
  try {
    return truthy(value);
  } catch (error) {
    if (!session().canRecover(error)) throw error;
    return session().unknown(error.message);
  }
}

function isIdentical(left: Value, right: Value): boolean {
  for (const value of [left, right]) if (value instanceof Opaque) value.fail();
  return left instanceof PyClass ? left.equals(right) : isSame(left, right);
}

function compileComparison(nodes: Node[], unit: Unit): Expression {
  const isOperator = ({ name }: Node) => OPERATOR.test(name);
  const [first, ...operands] = splitAt(nodes, isOperator).map(([operand]) => compileExpression(operand, unit));
  if (operands.length === 0) return first;
  const operators = splitAt(nodes, (node) => !isOperator(node)).map((words) =>
    words.map((word) => unit.textOf(word)).join(' '),
  );
  if (!operators.every((operator) => /^([<>]=?|[=!]=|(not )?in|is( not)?)$/.test(operator)))
    return unit.refuse('a comparison that is a syntax error', nodes[1]);
  return (frame) => {
    let left = first(frame);
    return operators.every((operator, index) => {
      const [previous, right] = [left, (left = operands[index](frame))];
      if (operator.startsWith('is')) return isIdentical(previous, right) === (operator === 'is');
      return comparison(operator as Comparison, previous, right);
    });
  };
}

function compileNegation(nodes: Node[], unit: Unit): Expression {
  if (nodes[0].name !== 'not') return compileComparison(nodes, unit);
  const operand = compileNegation(nodes.slice(1), unit);
  return (frame) => !truthy(operand(frame));
}

function compileChain(word: 'or' | 'and', nodes: Node[], unit: Unit): Expression {
  const operands = splitAt(nodes, ({ name }) => name === word).map((operand) =>
    word === 'or' ? compileChain('and', operand, unit) : compileNegation(operand, unit),
  );
  const last = operands.pop()!;
  if (operands.length === 0) return last;
  const tests = operands.map((operand) => decidingChanges(operand, unit.textOf(spanning(nodes))));
  function evaluate(frame: Frame, from: number): Value {
    for (let at = from; at < tests.length; at++) {
      const value = tests[at](frame);
      const holds = truthOf(value);
      if (holds instanceof Opaque) return eitherValue(holds, [() => value, () => evaluate(frame, at + 1)]);
      if (holds === (word === 'or')) return value;
    }
    return last(frame);
  }
  return (frame) => evaluate(frame, 0);
}

/** Lezer reads `not a or b` as `not (a or b)` and nests `a < b < c`, so these operators are grouped afresh. */
export const compileLogic = (node: Node, unit: Unit) => compileChain('or', flatten(node), unit);
