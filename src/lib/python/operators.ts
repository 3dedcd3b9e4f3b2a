import { typeName } from './attributes';
import { allocateItems, charge, checkIntegerBits, checkTextSize } from './budget';
import { Bytes } from './builtins/bytes';
import { Tuple } from './builtins/tuple';
import { made } from './callable';
import { overflowError, typeError, zeroDivisionError } from './errors';
import { absolute, bitLength, floorDivide, floorModulo, fromRatio, widen } from './numbers';
import { power } from './power';
import { isPython36 } from './runtime';
import { repeatText } from './text/code-points';
import { formats } from './text/on-demand';
import { readList } from './tracked';
import { asInt, asNumber, plain, PyObject, type BinaryOperator, type UnaryOperator, type Value } from './value';

const SMALL = 2n ** 64n;

function integerOperation(operator: Exclude<BinaryOperator, '**'>, left: bigint, right: bigint): bigint | number {
  if (absolute(left) > SMALL || absolute(right) > SMALL) {
    const bits = bitLength(left) + bitLength(right);
    if (operator === '*') checkIntegerBits(bits);
    charge(bits / 16);
  }
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/': {
      if (right === 0n) throw zeroDivisionError('division by zero');
      const quotient = fromRatio(left, right);
      if (!Number.isFinite(quotient)) throw overflowError('integer division result too large for a float');
      return quotient;
    }
  }
  if (right === 0n) {
    throw zeroDivisionError(`integer ${operator === '//' || isPython36() ? 'division or ' : ''}modulo by zero`);
  }
  return operator === '//' ? floorDivide(left, right) : floorModulo(left, right);
}

function floatOperation(operator: Exclude<BinaryOperator, '**'>, left: number, right: number): number {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
      if (right === 0) throw zeroDivisionError('float division by zero');
      return left / right;
  }
  if (right === 0) {
    throw zeroDivisionError(
      `float ${operator === '%' ? 'modulo' : isPython36() ? 'divmod()' : 'floor division by zero'}`,
    );
  }
  const remainder = left % right;
  const wraps = remainder !== 0 && remainder < 0 !== right < 0;
  if (operator === '%') return wraps ? remainder + right : remainder === 0 ? Math.sign(right) * 0 : remainder;
  const quotient = (left - remainder) / right - Number(wraps);
  return quotient === 0 ? (left / right) * 0 : Math.floor(quotient) + Number(quotient - Math.floor(quotient) > 0.5);
}

/** Joining is cheap in JavaScript however long the strings are, so only the result's size is checked. */
export function concatenate(left: string, right: string): string {
  checkTextSize(left.length + right.length);
  return left + right;
}

const isSequence = (value: Value) =>
  typeof value === 'string' || Array.isArray(value) || value instanceof Tuple || value instanceof Bytes;

function addSequences(left: Value, right: Value): Value {
  const [a, b] = [plain(left), plain(right)];
  if (typeof a === 'string' && typeof b === 'string') return concatenate(a, b);
  if (Array.isArray(a) && Array.isArray(b)) return made(readList(a)).concat(made(readList(b)));
  if (a instanceof Tuple && b instanceof Tuple) return new Tuple(made(a.items).concat(made(b.items)));
  if (a instanceof Bytes && b instanceof Bytes) return new Bytes(concatenate(a.data, b.data));
  if (a instanceof Bytes) throw typeError(`can't concat ${typeName(right)} to bytes`);
  if (typeof a === 'string' && isPython36()) throw typeError(`must be str, not ${typeName(right)}`);
  const kind = a instanceof Tuple ? 'tuple' : typeName(a);
  throw typeError(`can only concatenate ${kind} (not "${typeName(right)}") to ${kind}`);
}

function repeatSequence(sequence: Value, times: Value): Value {
  const count = asInt(times);
  if (count === undefined) throw typeError(`can't multiply sequence by non-int of type '${typeName(times)}'`);
  if (absolute(count) >= 2n ** 63n) throw overflowError("cannot fit 'int' into an index-sized integer");
  if (typeof sequence === 'string') return repeatText(sequence, Number(count));
  if (sequence instanceof Bytes) return new Bytes(repeatText(sequence.data, Number(count)));
  const items = sequence instanceof Tuple ? sequence.items : (sequence as Value[]);
  const length = items.length * Math.max(Number(count), 0);
  allocateItems(length);
  const repeated = Array.from({ length }, (_, index) => items[index % items.length]);
  return sequence instanceof Tuple ? new Tuple(repeated) : repeated;
}

export function binary(operator: BinaryOperator, left: Value, right: Value, symbol: string = operator): Value {
  const [a, b] = [asNumber(left), asNumber(right)];
  if (a !== undefined && b !== undefined) {
    if (operator === '**') return power(a, b);
    if (typeof a === 'bigint' && typeof b === 'bigint') return integerOperation(operator, a, b);
    return floatOperation(operator, widen(a), widen(b));
  }
  let result = left instanceof PyObject ? left.binary?.(operator, right, false) : undefined;
  if (result !== undefined) return result;
  const [first, second] = [plain(left), plain(right)];
  if (operator === '%' && typeof first === 'string') return formats().percentFormat(first, right);
  result = right instanceof PyObject ? right.binary?.(operator, left, true) : undefined;
  if (result !== undefined) return result;
  if (operator === '+' && isSequence(first)) return addSequences(left, right);
  if (operator === '*' && isSequence(first)) return repeatSequence(first, right);
  if (operator === '*' && isSequence(second)) return repeatSequence(second, left);
  const name = operator === '**' ? '** or pow()' : symbol;
  throw typeError(`unsupported operand type(s) for ${name}: '${typeName(left)}' and '${typeName(right)}'`);
}

export function unary(operator: UnaryOperator, operand: Value): Value {
  const number = asNumber(operand);
  if (number !== undefined) {
    if (operator === 'abs') return typeof number === 'bigint' ? absolute(number) : Math.abs(number);
    return operator === '-' ? -number : number;
  }
  const result = operand instanceof PyObject ? operand.unary?.(operator) : undefined;
  if (result !== undefined) return result;
  throw typeError(`bad operand type for ${operator === 'abs' ? 'abs()' : `unary ${operator}`}: '${typeName(operand)}'`);
}
