import { refuseMarks } from './placeholders/marks';
import { typeName } from './attributes';
import { allocateItems, charge, chargeScan } from './budget';
import { PyIterator } from './builtins/iterator';
import { made } from './callable';
import { sameOrEqual } from './compare';
import { indexError, PyError, typeError, valueError } from './errors';
import { repr } from './repr';
import { runtime, isPython36 } from './runtime';
import { characters, codePointLength, hasAstral } from './text/code-points';
import { readList } from './tracked';
import { asInt, asString, PyObject, type Slice, type Value } from './value';

/** A string's text, for an operation that rests on all its characters. */
function wholeText(value: Value): string | undefined {
  const text = asString(value);
  if (text !== undefined) refuseMarks(text);
  return text;
}

/** What was not found might have been, had a mark in it had its value. */
function notFound(wanted: Value): false {
  if (runtime.placeholders) wholeText(wanted);
  return false;
}

export function findLength(value: Value): number | undefined {
  if (Array.isArray(value)) return readList(value).length;
  const text = wholeText(value);
  return text !== undefined ? codePointLength(text) : value instanceof PyObject ? value.len?.() : undefined;
}

export function length(value: Value): number {
  const found = findLength(value);
  if (found === undefined) throw typeError(`object of type '${typeName(value)}' has no len()`);
  return found;
}

export function isIterable(value: Value): boolean {
  if (value instanceof PyObject && value.target) return isIterable(value.target());
  return Array.isArray(value) || asString(value) !== undefined || (value instanceof PyObject && !!value.iter);
}

/** The items, uncharged: for callers that charge for each turn of their own loop. */
export function iterate(value: Value): Iterable<Value> {
  if (Array.isArray(value)) return readList(value);
  if (value instanceof PyObject && value.iter) return value.iter();
  const text = wholeText(value);
  if (text === undefined) throw typeError(`'${typeName(value)}' object is not iterable`);
  return text;
}

export function* eachItem(value: Value): Generator<Value> {
  for (const item of iterate(value)) {
    charge();
    yield item;
  }
}

export function toList(value: Value): Value[] {
  if (Array.isArray(value)) return made(readList(value)).slice();
  const items: Value[] = [];
  for (const item of iterate(value)) {
    charge();
    allocateItems(1);
    items.push(item);
  }
  return items;
}

/** Python's `reversed`, or undefined for a value that has no order to reverse. */
export function findReversed(value: Value): Value | undefined {
  if (value instanceof PyObject && value.reversed) return value.reversed();
  if (Array.isArray(value)) return new PyIterator(toList(value).reverse(), 'list_reverseiterator');
  const isSequence = asString(value) !== undefined || (value instanceof PyObject && value.slice && value.len);
  return isSequence ? new PyIterator(toList(value).reverse(), 'reversed') : undefined;
}

export function contains(container: Value, item: Value): boolean {
  if (container instanceof PyObject && container.contains) return container.contains(item) || notFound(item);
  const text = asString(container);
  if (text !== undefined) {
    const part = asString(item);
    if (part === undefined) throw typeError(`'in <string>' requires string as left operand, not ${typeName(item)}`);
    chargeScan(text.length);
    return text.includes(part) || notFound(text + part);
  }
  if (!isIterable(container)) throw typeError(`argument of type '${typeName(container)}' is not iterable`);
  for (const candidate of iterate(container)) if (sameOrEqual(candidate, item)) return true;
  return false;
}

export function itemAt<T>(items: ArrayLike<T>, key: Value): T | undefined {
  const index = asInt(key);
  if (index === undefined) return undefined;
  const position = Number(index) + (index < 0n ? items.length : 0);
  return position >= 0 && position < items.length ? items[position] : undefined;
}

/** `value[key]`, or undefined where Python raises a LookupError or TypeError. */
export function findItem(value: Value, key: Value): Value | undefined {
  if (value instanceof PyObject && value.item) {
    const item = value.item(key);
    if (item === undefined) notFound(key);
    return item;
  }
  if (Array.isArray(value)) return itemAt(readList(value), key);
  const text = typeof key === 'string' ? undefined : wholeText(value);
  return text === undefined ? undefined : itemAt(characters(text), key);
}

export const keyError = (key: Value) => new PyError('KeyError', repr(key));
const notSubscriptable = (value: Value) => typeError(`'${typeName(value)}' object is not subscriptable`);

export function getItem(value: Value, key: Value): Value {
  const found = findItem(value, key);
  if (found !== undefined) return found;
  const kind = typeof value === 'string' ? 'string' : typeName(value);
  if (value instanceof PyObject && value.item && !value.slice) throw keyError(key);
  if (findLength(value) === undefined) throw notSubscriptable(value);
  if (asInt(key) !== undefined) throw indexError(`${kind} index out of range`);
  if (kind === 'string')
    throw typeError(`string indices must be integers${isPython36() ? '' : `, not '${typeName(key)}'`}`);
  throw typeError(`${kind} indices must be integers or slices, not ${typeName(key)}`);
}

export function sliceBound(bound: Value): number | null {
  const index = asInt(bound);
  if (index === undefined && bound !== null) {
    throw typeError('slice indices must be integers or None or have an __index__ method');
  }
  return index === undefined ? null : Number(index);
}

/** `slice.indices(size)` */
export function sliceIndices(slice: Slice, size: number): [start: number, stop: number, step: number] {
  const step = sliceBound(slice.step) ?? 1;
  if (step === 0) throw valueError('slice step cannot be zero');
  const [lowest, highest] = step > 0 ? [0, size] : [-1, size - 1];
  const clamp = (index: number | null, fallback: number) =>
    index === null ? fallback : Math.min(Math.max(index < 0 ? index + size : index, lowest), highest);
  const [first, last] = step > 0 ? [lowest, highest] : [highest, lowest];
  return [clamp(sliceBound(slice.start), first), clamp(sliceBound(slice.stop), last), step];
}

export function sliceItems<T>(items: ArrayLike<T>, slice: Slice): T[] {
  const [start, stop, step] = sliceIndices(slice, items.length);
  allocateItems(Math.max(0, (stop - start) / step));
  const picked: T[] = [];
  for (let index = start; step > 0 ? index < stop : index > stop; index += step) picked.push(items[index]);
  return picked;
}

export function sliceText(text: string, slice: Slice): string {
  if (slice.step !== null || hasAstral(text)) return sliceItems(characters(text), slice).join('');
  const [start, stop] = sliceIndices(slice, text.length);
  return text.slice(start, stop);
}

export function getSlice(value: Value, slice: Slice): Value {
  if (value instanceof PyObject && value.slice) return value.slice(slice);
  if (Array.isArray(value)) return sliceItems(readList(value), slice);
  const text = wholeText(value);
  if (text !== undefined) return sliceText(text, slice);
  if (!(value instanceof PyObject && value.item)) throw notSubscriptable(value);
  throw new PyError('KeyError', `slice(${[slice.start, slice.stop, slice.step].map(repr).join(', ')})`);
}

/** The items of `a, b = value`. */
export function unpack(value: Value, count: number): Value[] {
  if (!isIterable(value)) throw typeError(`cannot unpack non-iterable ${typeName(value)} object`);
  const items: Value[] = [];
  for (const item of iterate(value)) {
    if (items.push(item) > count) throw valueError(`too many values to unpack (expected ${count})`);
  }
  if (items.length < count) throw valueError(`not enough values to unpack (expected ${count}, got ${items.length})`);
  return items;
}
