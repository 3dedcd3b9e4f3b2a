import { className } from '../python/attributes';
import { Dict } from '../python/builtins/dict';
import { Tuple } from '../python/builtins/tuple';
import { equals } from '../python/compare';
import { PyError, type Failure } from '../python/errors';
import { repr, str } from '../python/repr';
import { restoreSurrogates } from '../python/text/code-points';
import { asString, type Value } from '../python/value';
import type { Masker } from './masking';

/** Where a failure is: UTF-16 offsets into a file, or into the field's text where `file` is null. */
export interface Place {
  file: string | null;
  start: number;
  end: number;
}

export interface Rendered {
  /** The name of the value's Python class. */
  type: string;
  /** The string itself, or the `repr` of any other value. */
  text: string;
  /** The text as Airflow's Rendered Template view shows it, where that hides something. */
  masked?: string;
}

export interface Raised {
  error: string;
  message: string;
  line?: number;
  place?: Place;
}

export interface Unsupported {
  unsupported: string;
  place?: Place;
}

export type Outcome = Rendered | Raised | Unsupported;

const textOf = (value: Value) => restoreSurrogates(asString(value) === undefined ? repr(value) : str(value));

export function describeValue(value: Value, masker?: Masker): [outcome: Rendered, masked: Value] {
  const outcome: Rendered = { type: className(value), text: textOf(value) };
  const isMaskable = asString(value) !== undefined || Array.isArray(value) || value instanceof Dict;
  const masked = masker && isMaskable ? masker.redact(value) : value;
  if (masked !== value && !equals(masked, value)) outcome.masked = textOf(masked);
  return [outcome, masked];
}

/** Turns an offset in text whose CRLFs count as one character into an offset in the text as typed. */
function typedOffset(text: string, offset: number): number {
  let position = offset;
  for (let at = text.indexOf('\r\n'); at >= 0 && at < position; at = text.indexOf('\r\n', at + 2)) position++;
  return Math.min(position, text.length);
}

/** Finds an offset of a string's value inside the JSON or Python text that spells the string. */
function offsetInLiteral(literal: string, offset: number): number {
  const units = literal.matchAll(/\\u[\da-f]{4}|\\.|[^]/gi);
  let count = 0;
  for (const unit of units) if (count++ === offset) return unit.index;
  return literal.length;
}

function placeOf({ source, span }: Failure, fieldText: string | null): Place | undefined {
  if (!source || !span) return undefined;
  const [start, end] = [span.start, span.end].map((offset) => typedOffset(source.text, offset));
  if (source.name !== null || fieldText === null) return { file: source.name, start, end };
  const json = JSON.stringify(source.text).slice(1, -1);
  const literal = [json, json.replaceAll('\\"', '"').replaceAll("'", "\\'"), json.replaceAll('\\"', '"')].find(
    (spelling) => fieldText.includes(spelling),
  );
  if (literal === undefined) return undefined;
  const at = fieldText.indexOf(literal);
  return { file: null, start: at + offsetInLiteral(literal, start), end: at + offsetInLiteral(literal, end) };
}

/** `fieldText` is the JSON of a list or dict field, and null for a text field. */
export function describeFailure(failure: Failure, fieldText: string | null): Raised | Unsupported {
  const place = placeOf(failure, fieldText);
  const message = restoreSurrogates(failure.message);
  if (!(failure instanceof PyError)) return { unsupported: message, ...(place && { place }) };
  return { error: failure.pythonClass, message, ...(failure.line && { line: failure.line }), ...(place && { place }) };
}

export interface Leaf {
  /** As Python would index it, such as `['env'][0]`. */
  path: string;
  type: string;
  text: string;
}

/** The values inside a list, tuple or dict that hold no others. */
export function* leavesOf(value: Value, path = '', depth = 0): Generator<Leaf> {
  const items = value instanceof Tuple ? value.items : value;
  const children =
    items instanceof Dict
      ? [...items.entries()]
      : Array.isArray(items)
        ? items.map((item, index) => [BigInt(index), item])
        : [];
  if (children.length > 0 && depth < 20)
    for (const [key, child] of children) yield* leavesOf(child, `${path}[${repr(key)}]`, depth + 1);
  else if (path) yield { path, type: className(value), text: restoreSurrogates(repr(value)) };
}
