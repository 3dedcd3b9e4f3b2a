import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { marksIn } from '../../python/placeholders/marks';
import { asString, PyObject, type Value } from '../../python/value';
import { isXComArg } from '../mapping/run-time-value';

// The kinds of value that constructors were tried with, as in tests/oracle/operator_samples.py.

export const holdsPlaceholder = (value: Value | undefined) => marksIn(asString(value ?? null) ?? '').length > 0;

function matches(text: string, choice: string): boolean {
  const part = choice.slice(1);
  if (choice.startsWith('^')) return text.startsWith(part);
  if (choice.startsWith('$')) return text.endsWith(part);
  return choice.startsWith('~') && text.includes(part);
}

function kindOfText(text: string, choices: string[]): string | undefined {
  if (choices.includes(`=${text}`)) return `=${text}`;
  const [kind = 'str', ...others] = choices.filter((choice) => matches(text, choice));
  return others.length > 0 || (choices.length > 0 && holdsPlaceholder(text)) ? undefined : kind;
}

function kindOfNumber(number: bigint | number): string {
  if (number < 0) return 'negative';
  if (Number(number) === 0) return 'zero';
  return typeof number === 'bigint' ? 'int' : 'float';
}

function kindOfObject(value: PyObject): string | undefined {
  if (value instanceof Dict) return value.len() > 0 ? 'dict' : '{}';
  if (value instanceof Tuple) return value.len() > 0 ? 'tuple' : '()';
  if (value.call) return 'function';
  // Its `__iter__` only raises.
  if (isXComArg(value)) return 'object';
  if (value.len || value.iter || value.bool?.() === false) return undefined;
  const name = value.type.facts.name.toLowerCase();
  if (name === 'duration') return 'timedelta';
  return ['timedelta', 'datetime', 'time'].includes(name) ? name : 'object';
}

/** Undefined for a value unlike any that was tried. That of an unknown value is not simulated. */
export function kindOf(value: Value | undefined, choices: string[] = []): string | undefined {
  if (value === undefined) return 'unset';
  if (value === null) return 'none';
  const text = asString(value);
  if (text === '') return "''";
  if (text !== undefined) return kindOfText(text, choices);
  if (value instanceof PyObject) return kindOfObject(value);
  if (typeof value === 'bigint' || typeof value === 'number') return kindOfNumber(value);
  if (!Array.isArray(value)) return String(value);
  if (value.length === 0) return '[]';
  return value.every((item) => asString(item) !== undefined) ? 'strings' : 'list';
}
