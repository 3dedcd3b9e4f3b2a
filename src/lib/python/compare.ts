import { isMark, refuseMarks } from './placeholders/marks';
import { typeName } from './attributes';
import { charge, chargeScan, COSTS, nested } from './budget';
import { NotSimulated, typeError } from './errors';
import { runtime } from './runtime';
import { contains } from './sequences';
import { compareStrings } from './text/code-points';
import { readList } from './tracked';
import { asNumber, plain, PyObject, unproxied, type HashKey, type OrderOperator, type Value } from './value';

export function truthy(value: Value): boolean {
  if (typeof value === 'string' && isMark(value)) refuseMarks(value);
  if (typeof value !== 'object') return !!value || Number.isNaN(value);
  if (value === null) return false;
  if (Array.isArray(value)) return readList(value).length > 0;
  if (value.bool) return value.bool();
  return value.len ? value.len() > 0 : value.plain ? truthy(value.plain()) : true;
}

export function equalItems(left: Value[], right: Value[]): boolean {
  return left.length === right.length && nested(() => left.every((item, index) => sameOrEqual(item, right[index])));
}

/** How containers compare their items: an object always equals itself. */
export function sameOrEqual(left: Value, right: Value): boolean {
  return (typeof left === 'object' && left === right) || equals(left, right);
}

/** Python's `is`. */
export function isSame(left: Value, right: Value): boolean {
  if (typeof left === 'object' || typeof left === 'boolean' || left !== right) return left === right;
  if (typeof left === 'bigint' && left >= -5n && left <= 256n) return true;
  throw new NotSimulated(
    'whether two equal strings or numbers are one object, which Python leaves open; use == instead',
  );
}

export function equals(left: Value, right: Value): boolean {
  charge();
  if (typeof left === 'string' && typeof right === 'string') {
    if (left.length === right.length) chargeScan(left.length);
    if (runtime.placeholders && left !== right) refuseMarks(left + right);
    return left === right;
  }
  let answer = left instanceof PyObject ? left.equals?.(right) : undefined;
  answer ??= right instanceof PyObject ? right.equals?.(left) : undefined;
  if (answer !== undefined) return answer;
  if (Array.isArray(left) && Array.isArray(right)) return equalItems(readList(left), readList(right));
  const [a, b] = [asNumber(left), asNumber(right)];
  // Loose equality compares a bigint with a number exactly.
  return a !== undefined && b !== undefined ? a == b : plain(left) === plain(right);
}

export function compareNumbers(left: bigint | number, right: bigint | number): number {
  return left < right ? -1 : left > right ? 1 : left == right ? 0 : NaN;
}

export function compareItems(left: Value[], right: Value[]): number {
  const operator = runtime.comparing?.operator ?? '<';
  const index = nested(() => left.findIndex((item, at) => at >= right.length || !sameOrEqual(item, right[at])));
  if (index < 0 || index >= right.length) return left.length - right.length;
  return nested(() => compare(left[index], right[index], operator));
}

function compare(left: Value, right: Value, operator: OrderOperator): number {
  charge();
  if (typeof left === 'string' && typeof right === 'string') {
    if (runtime.placeholders) refuseMarks(left + right);
    return compareStrings(left, right);
  }
  const comparing = (runtime.comparing = { operator, left });
  const forwards = left instanceof PyObject ? left.compare?.(right) : undefined;
  if (forwards !== undefined) return forwards;
  runtime.comparing = comparing;
  const backwards = right instanceof PyObject ? right.compare?.(left) : undefined;
  if (backwards !== undefined) return -backwards;
  if (Array.isArray(left) && Array.isArray(right)) return compareItems(readList(left), readList(right));
  const [a, b] = [asNumber(left) ?? plain(left), asNumber(right) ?? plain(right)];
  if (typeof a === 'string' && typeof b === 'string') return compareStrings(a, b);
  if (isNumber(a) && isNumber(b)) return compareNumbers(a, b);
  throw typeError(`'${operator}' not supported between instances of '${typeName(left)}' and '${typeName(right)}'`);
}

export const isNumber = (value: Value) => typeof value === 'bigint' || typeof value === 'number';

export function ordered(operator: OrderOperator, left: Value, right: Value): boolean {
  const order =
    typeof left === 'bigint' && typeof right === 'bigint'
      ? compareNumbers(left, right)
      : compare(unproxied(left), unproxied(right), operator);
  return operator === '<' ? order < 0 : operator === '<=' ? order <= 0 : operator === '>' ? order > 0 : order >= 0;
}

export type Comparison = OrderOperator | '==' | '!=' | 'in' | 'not in';

/** `!=`. An operand without a `__ne__` of its own answers with its `__eq__`. */
function differs(left: Value, right: Value): boolean {
  const hasOwnAnswer = (value: Value) => value instanceof PyObject && !!value.differs;
  if (!hasOwnAnswer(left) && !hasOwnAnswer(right)) return !equals(left, right);
  function answerOf(one: Value, other: Value): boolean | undefined {
    if (!(one instanceof PyObject)) return undefined;
    if (one.differs) return one.differs(other);
    const isEqual = one.equals?.(other);
    return isEqual === undefined ? undefined : !isEqual;
  }
  return answerOf(left, right) ?? answerOf(right, left) ?? left !== right;
}

export function comparison(operator: Comparison, left: Value, right: Value): boolean {
  if (operator === '==') return equals(left, right);
  if (operator === '!=') return differs(left, right);
  if (operator === 'in' || operator === 'not in') return contains(right, left) === (operator === 'in');
  return ordered(operator, left, right);
}

/** From this length on, Python merges runs. */
const MERGED_LENGTH = 64;

/** Makes Python's own comparisons, so that an error names the same pair of types in every browser. */
function sortShort<T>(items: T[], isLess: (left: T, right: T) => boolean): T[] {
  if (items.length < 2) return items;
  const falls = isLess(items[1], items[0]);
  let end = 2;
  while (end < items.length && isLess(items[end], items[end - 1]) === falls) end++;
  const done = falls ? items.slice(0, end).reverse() : items.slice(0, end);
  for (const item of items.slice(end)) {
    let [low, high] = [0, done.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isLess(item, done[middle])) high = middle;
      else low = middle + 1;
    }
    done.splice(low, 0, item);
  }
  return done;
}

/** Python's stable `sorted`. */
export function sorted<T>(items: T[], key: (item: T) => Value, reverse = false): T[] {
  const keyed = items.map((item) => ({ item, key: unproxied(key(item)) }));
  if (reverse) keyed.reverse();
  const inOrder =
    keyed.length < MERGED_LENGTH
      ? sortShort(keyed, (left, right) => compare(left.key, right.key, '<') < 0)
      : keyed.sort((later, earlier) => compare(later.key, earlier.key, '<') || 0);
  if (reverse) inOrder.reverse();
  return inOrder.map(({ item }) => item);
}

/** The first least (`<`) or greatest (`>`) of one or more items. */
export function extreme(operator: '<' | '>', items: Value[], key = (item: Value) => item): Value {
  const keys = items.map(key);
  let best = 0;
  for (let index = 1; index < items.length; index++) if (ordered(operator, keys[index], keys[best])) best = index;
  return items[best];
}

export const unhashable = (value: Value) => typeError(`unhashable type: '${typeName(value)}'`);

/** A key that no str has, since a str that starts with the same marker gets a second one. */
export const taggedKey = (tag: string, text: string | bigint | number) => `\0${tag}:${text}`;

/** A serial number for each object that has been hashed. Nothing shows it, and it outlives calls as the object may. */
const identities = { count: 0, numbers: new WeakMap<PyObject, number>() };

export function hashKey(value: Value): HashKey {
  if (typeof value === 'object') charge(COSTS.call);
  switch (typeof value) {
    case 'string':
      return value.charCodeAt(0) === 0 ? `\0${value}` : value;
    case 'bigint':
      return value;
    case 'boolean':
      return value ? 1n : 0n;
    case 'number':
      return Number.isInteger(value) ? BigInt(value) : value;
  }
  if (value === null) return value;
  if (Array.isArray(value)) throw unhashable(value);
  if (value.hash) return value.hash();
  if (value.plain) return hashKey(value.plain());
  // As in Python, a class that defines equality and no hash has none.
  if (value.equals) throw unhashable(value);
  if (!identities.numbers.has(value)) identities.numbers.set(value, identities.count++);
  return taggedKey('object', identities.numbers.get(value)!);
}
