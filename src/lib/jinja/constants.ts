import { Dict } from '../python/builtins/dict';
import { Tuple } from '../python/builtins/tuple';
import { binary, unary } from '../python/operators';
import { toList } from '../python/sequences';
import { asNumber, type Value } from '../python/value';
import { childrenOf, type Children, type Expression, type NodeOf } from './syntax/nodes';
import { PyError } from '../python/errors';

// Jinja works out constant expressions while compiling and writes their repr into Python source. Mostly nothing shows.

export const isConstant = (node: Expression | null | undefined): boolean =>
  !node || (node.typename !== 'Symbol' && node.typename !== 'FunCall' && childrenOf(node).every(isConstant));

function rewritten(value: Value): Value {
  if (Array.isArray(value)) return toList(value).map(rewritten);
  if (value instanceof Dict) return new Dict(Array.from(value.entries(), ([key, item]) => [key, rewritten(item)]));
  return value instanceof Tuple ? new Tuple(toList(value).map(rewritten)) : value;
}

/** A binary operation, with the two cases where that does show. */
export function foldedBinary(node: NodeOf<'BinOp'>, left: Value, right: Value): Value {
  // `-2 ** n` is written without brackets, and Python then takes the power first.
  if (node.operator === '**' && (asNumber(left) ?? 0) < 0 && isConstant(node.left) && !isConstant(node.right)) {
    return unary('-', binary('**', unary('-', left), right));
  }
  const result = binary(node.operator, left, right);
  // `[[]] * 2` is written as two separate lists.
  return node.operator === '*' && Array.isArray(result) && isConstant(node) ? rewritten(result) : result;
}

/** Constants that never reach the code: those inside a larger constant, and those printed by themselves. */
const foldedAway = new WeakSet<Expression>();

export function foldAway(constants: Children): true {
  for (const node of constants) if (node) foldedAway.add(node);
  return true;
}

/** `inf` and `nan` are no Python literals, so code that holds one fails. */
export function checkFoldedFloat(node: Expression, value: number): void {
  if (isConstant(node) && !foldedAway.has(node))
    throw new PyError('NameError', `name '${Number.isNaN(value) ? 'nan' : 'inf'}' is not defined`);
}
