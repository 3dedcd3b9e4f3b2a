import { parseInteger } from '../../python/numbers';
import type { BinaryOperator, Value } from '../../python/value';
import {
  attributeNode,
  NO_ARGUMENTS,
  spanOf,
  type Arguments,
  type CompareOperator,
  type Comparison,
  type Expression,
} from './nodes';
import { TokenParser } from './token-parser';
import { describeToken } from './tokens';

const CONSTANTS = new Map<string, Value>(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);
// Unlike Python's, Jinja's ** groups to the left, and ~ binds tighter than +.
const PRECEDENCE = new Map(Object.entries({ '+': 1, '-': 1, '~': 2, '*': 3, '/': 3, '//': 3, '%': 3, '**': 4 }));

/** Jinja's expression grammar. `or`, `and` and `not` are nunjucks's own. */
export class ExpressionParser extends TokenParser {
  parseInlineIf(): Expression {
    const { start } = this.token;
    this.descend();
    let node = this.parseOr();
    while (this.skipSymbol('if')) {
      const cond = this.parseOr();
      const else_ = this.skipSymbol('else') ? this.parseInlineIf() : null;
      node = { typename: 'InlineIf', cond, body: node, else_, start, end: this.end };
    }
    this.ascend();
    return node;
  }

  /** nunjucks calls this for the operand of `not`. In Jinja, `in` is one of the comparisons, which chain. */
  parseIn(): Expression {
    const { start } = this.token;
    const expr = this.parseArithmetic(1);
    let operator = this.parseComparison();
    if (!operator) return expr;
    const ops: Comparison[] = [{ operator, operand: this.parseArithmetic(1) }];
    while ((operator = this.parseComparison())) ops.push({ operator, operand: this.parseArithmetic(1) });
    return { typename: 'Compare', expr, ops, start, end: this.end };
  }

  private parseComparison(): CompareOperator | undefined {
    if (this.token.type === 'operator' && COMPARISONS.has(this.token.value)) return this.take() as CompareOperator;
    if (this.skipSymbol('in')) return 'in';
    return this.skipSymbols('not', 'in') ? 'not in' : undefined;
  }

  private parseArithmetic(lowest: number): Expression {
    const { start } = this.token;
    let left = this.parseUnary();
    while (this.token.type === 'operator') {
      const precedence = PRECEDENCE.get(this.token.value) ?? 0;
      if (precedence < lowest) break;
      if (this.at('~')) {
        const children = [left];
        while (this.skipOperator('~')) children.push(this.parseArithmetic(precedence + 1));
        left = { typename: 'Concat', children, start, end: this.end };
      } else {
        const operator = this.take() as BinaryOperator;
        left = { typename: 'BinOp', operator, left, right: this.parseArithmetic(precedence + 1), start, end: this.end };
      }
    }
    return left;
  }

  parseUnary(noFilters = false): Expression {
    const { start } = this.token;
    const typename = this.skipOperator('-') ? 'Neg' : this.skipOperator('+') ? 'Pos' : undefined;
    let node: Expression = typename
      ? { typename, target: this.parseUnary(true), start, end: this.end }
      : this.parsePrimary();
    node = this.parsePostfix(node, start);
    while (!noFilters) {
      if (this.skipOperator('|')) node = this.parseFilter(node, start);
      else if (this.skipSymbol('is')) node = this.parseTest(node, start);
      else if (this.at('('))
        node = { typename: 'FunCall', name: node, args: this.parseSignature(), start, end: this.end };
      else break;
    }
    return node;
  }

  parsePrimary(): Expression {
    const { type, value, start, end } = this.token;
    if (type === 'symbol') {
      this.advance();
      const constant = CONSTANTS.get(value);
      return constant === undefined
        ? { typename: 'Symbol', value, start, end }
        : { typename: 'Literal', value: constant, start, end };
    }
    if (type === 'string') {
      let text = '';
      while (this.token.type === 'string') text += this.take();
      return { typename: 'Literal', value: text, start, end: this.end };
    }
    if (type !== 'int' && type !== 'float') return this.parseAggregate();
    const number =
      type === 'float'
        ? Number(value.replaceAll('_', ''))
        : /^\d{1,15}$/.test(value)
          ? BigInt(value)
          : (parseInteger(value, 0) ?? parseInteger(value)!);
    this.advance();
    return { typename: 'Literal', value: number, start, end };
  }

  parseAggregate(): Expression {
    const { start } = this.token;
    if (this.skipOperator('(')) {
      const node = this.parseTuple(undefined, true);
      this.expect('operator', ')');
      return node;
    }
    if (this.skipOperator('['))
      return { typename: 'Array', children: this.parseList(']', () => this.parseExpression()), start, end: this.end };
    if (!this.skipOperator('{')) this.fail(`unexpected '${describeToken(this.token)}'`);
    const pairs = this.parseList('}', (): [Expression, Expression] => {
      const key = this.parseExpression();
      this.expect('operator', ':');
      return [key, this.parseExpression()];
    });
    return { typename: 'Dict', pairs, start, end: this.end };
  }

  protected parseList<T>(close: string, parseItem: () => T, allowTrailingComma = true): T[] {
    const items: T[] = [];
    while (!this.at(close)) {
      if (items.length > 0) this.expect('operator', ',');
      if (allowTrailingComma && this.at(close)) break;
      items.push(parseItem());
    }
    this.advance();
    return items;
  }

  /** One expression, or a tuple of them if there is a comma. */
  protected parseTuple(parseItem?: () => Expression, mayBeEmpty = false): Expression {
    const { start } = this.token;
    if (this.atTupleEnd()) {
      if (!mayBeEmpty) this.fail(`Expected an expression, got '${describeToken(this.token)}'`);
      return { typename: 'Tuple', children: [], start, end: start };
    }
    const first = parseItem ? parseItem() : this.parseExpression();
    if (!this.at(',')) return first;
    const children = [first];
    while (this.skipOperator(',') && !this.atTupleEnd())
      children.push(parseItem ? parseItem() : this.parseExpression());
    return { typename: 'Tuple', children, start, end: this.end };
  }

  private atTupleEnd(): boolean {
    return this.token.type === 'variable-end' || this.token.type === 'block-end' || this.at(')');
  }

  parsePostfix(target: Expression, start: number): Expression {
    while (this.token.type === 'operator') {
      if (this.skipOperator('.')) target = this.parseAfterPoint(target, start);
      else if (this.skipOperator('[')) {
        const children = this.parseSubscripts();
        const val: Expression =
          children.length === 1 ? children[0] : { typename: 'Tuple', children, start, end: this.end };
        target = { typename: 'LookupVal', target, val, start, end: this.end };
      } else if (this.at('('))
        target = { typename: 'FunCall', name: target, args: this.parseSignature(), start, end: this.end };
      else break;
    }
    return target;
  }

  /** `.name`, or `.0`, which is an index. */
  private parseAfterPoint(target: Expression, start: number): Expression {
    const { type, value, start: partStart, end } = this.token;
    this.advance();
    if (type === 'symbol') return attributeNode(target, value, start, end);
    if (type !== 'int') this.fail('expected name or number', { start: partStart, end });
    const val: Expression = { typename: 'Literal', value: parseInteger(value, 0) ?? 0n, start: partStart, end };
    return { typename: 'LookupVal', target, val, start, end };
  }

  private parseSubscripts(): Expression[] {
    return this.parseList(']', () => this.parseSubscript(), false);
  }

  private parseSubscript(): Expression {
    const { start } = this.token;
    const first = this.at(':') ? null : this.parseExpression();
    if (!this.skipOperator(':')) return first!;
    const bound = () => (this.at(']') || this.at(',') ? null : this.parseExpression());
    const stop = this.at(':') ? null : bound();
    return { typename: 'Slice', bounds: [first, stop, this.skipOperator(':') ? bound() : null], start, end: this.end };
  }

  parseSignature(): Arguments {
    const { start, end } = this.token;
    this.expect('operator', '(');
    const args: Arguments = { positional: [], keywords: [] };
    const ensure = (isValid: boolean) =>
      isValid || this.fail('invalid syntax for function call expression', { start, end });
    this.parseList(')', () => {
      if (this.at('*') || this.at('**')) {
        const slot = this.take() === '*' ? 'rest' : 'restKeywords';
        ensure(!args[slot] && !args.restKeywords);
        args[slot] = this.parseExpression();
      } else if (
        this.token.type === 'symbol' &&
        this.peekSecond().type === 'operator' &&
        this.peekSecond().value === '='
      ) {
        ensure(!args.restKeywords);
        const name = this.take();
        this.advance();
        args.keywords.push([name, this.parseExpression()]);
      } else {
        ensure(!args.rest && !args.restKeywords && args.keywords.length === 0);
        args.positional.push(this.parseExpression());
      }
    });
    return args;
  }

  parseFilterName() {
    const { start } = this.token;
    let name = this.expect('symbol');
    while (this.skipOperator('.')) name += `.${this.expect('symbol')}`;
    return { name, nameSpan: { start, end: this.end } };
  }

  parseFilter(target: Expression | null, start: number): Expression {
    const { name, nameSpan } = this.parseFilterName();
    const args = this.at('(') ? this.parseSignature() : NO_ARGUMENTS;
    return { typename: 'Filter', name, nameSpan, target, args, start, end: this.end };
  }

  private parseTest(target: Expression, start: number): Expression {
    const negated = this.skipSymbol('not');
    const { name, nameSpan } = this.parseFilterName();
    const { type, value } = this.token;
    const takesOperand =
      type === 'symbol'
        ? !['else', 'or', 'and'].includes(value)
        : ['string', 'int', 'float'].includes(type) || this.at('[') || this.at('{');
    let args = NO_ARGUMENTS;
    if (this.at('(')) args = this.parseSignature();
    else if (takesOperand) {
      if (this.atSymbol('is')) this.fail('You cannot chain multiple tests with is');
      const operand = this.parsePrimary();
      args = { positional: [this.parsePostfix(operand, spanOf(operand).start)], keywords: [] };
    }
    const test: Expression = { typename: 'Is', name, nameSpan, target, args, start, end: this.end };
    return negated ? { typename: 'Not', target: test } : test;
  }
}
