import { className } from './attributes';
import { charge, nested } from './budget';
import { NotSimulated } from './errors';
import { runtime } from './runtime';
import { floatRepr, intRepr } from './text/number-text';
import { joinText, restoreSurrogate } from './text/code-points';
import { readList } from './tracked';
import type { PyObject, Value } from './value';

const SHORT_ESCAPES = new Map(Object.entries({ '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t', "'": "\\'" }));

export function escapeCharacter(character: string): string {
  const code = restoreSurrogate(character.codePointAt(0)!);
  const [letter, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return SHORT_ESCAPES.get(character) ?? `\\${letter}${code.toString(16).padStart(width, '0')}`;
}

/** Unicode's classes take several times as long to match. */
const unprintableIn = (text: string) => (/[\x80-\uffff]/.test(text) ? /[\\\p{C}]|(?! )\p{Z}/gu : /\\|[^ -~]/g);

/** Quotes text as `repr` does, escaping whatever `unprintable` matches. */
export function quote(text: string, unprintable = unprintableIn(text)): string {
  const escaped = text.replace(unprintable, escapeCharacter);
  if (!text.includes("'")) return `'${escaped}'`;
  return text.includes('"') ? `'${escaped.replaceAll("'", "\\'")}'` : `"${escaped}"`;
}

/** Prints a container, with `…` for one that holds itself. */
export function containerRepr(container: Value, open: string, close: string, parts: () => string[]): string {
  const beingPrinted = (runtime.beingPrinted ??= new Set());
  if (beingPrinted.has(container)) return `${open}...${close}`;
  beingPrinted.add(container);
  try {
    return open + joinText(nested(parts), ', ') + close;
  } finally {
    beingPrinted.delete(container);
  }
}

const listRepr = (list: Value[]) => containerRepr(list, '[', ']', () => readList(list).map(repr));

function objectRepr(value: PyObject): string {
  if (value.repr) return value.repr();
  throw new NotSimulated(
    `the text of a ${className(value)} object, which holds a memory address; use one of its attributes`,
  );
}

export function repr(value: Value): string {
  charge();
  switch (typeof value) {
    case 'string':
      return quote(value);
    case 'bigint':
      return intRepr(value);
    case 'number':
      return floatRepr(value);
    case 'boolean':
      return value ? 'True' : 'False';
  }
  if (value === null) return 'None';
  return Array.isArray(value) ? listRepr(value) : objectRepr(value);
}

export function str(value: Value): string {
  if (typeof value === 'string') return value;
  return typeof value === 'object' && value !== null && !Array.isArray(value) && value.str ? value.str() : repr(value);
}

export const ascii = (value: Value) => repr(value).replace(/\P{ASCII}/gu, escapeCharacter);
