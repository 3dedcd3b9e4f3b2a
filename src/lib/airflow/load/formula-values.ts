import { callMethod } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { entriesOf } from '../../python/interpreter/operations';
import { literalEval } from '../../python/literal';
import { repr, str } from '../../python/repr';
import { toList } from '../../python/sequences';
import type { Value } from '../../python/value';
import type { Arguments, Expression, Spread } from '../operators/formulas';

const isSpread = (operand: unknown): operand is Spread => Array.isArray(operand) && operand[0] === '*';

export function evaluate(expression: Expression, given: Arguments): Value {
  if (typeof expression === 'string') return given.value(expression);
  switch (expression[0]) {
    case '=':
      return literalEval(expression[1])!;
    case 'str':
      return str(given.value(expression[1]));
    case 'repr':
      return repr(given.value(expression[1]));
    case 'text': {
      const [, ...parts] = expression;
      return parts.map((part, index) => (index % 2 === 0 ? part : str(evaluate(part, given)))).join('');
    }
    case 'list':
    case 'tuple': {
      const [form, ...operands] = expression;
      const items = operands.flatMap((item) =>
        isSpread(item) ? toList(given.value(item[1])) : [evaluate(item, given)],
      );
      return form === 'list' ? items : new Tuple(items);
    }
    case 'dict': {
      const [, ...operands] = expression;
      return new Dict(
        operands.flatMap((entry): [Value, Value][] =>
          isSpread(entry) ? entriesOf(given.value(entry[1])) : [[entry[1], evaluate(entry[2], given)]],
        ),
      );
    }
    default:
      return callMethod(given.value(expression[1]), expression[0]);
  }
}
