import { marksIn } from '../placeholders/marks';
import { callMethod, className } from '../attributes';
import { charge, nested } from '../budget';
import { Bytes } from '../builtins/bytes';
import { Dict } from '../builtins/dict';
import { Tuple } from '../builtins/tuple';
import { call, Module } from '../callable';
import { sorted, truthy } from '../compare';
import { NotSimulated, typeError, valueError } from '../errors';
import { binary } from '../operators';
import { repr } from '../repr';
import { isPython36 } from '../runtime';
import { unpack } from '../sequences';
import { joinText, repeatText, restoreSurrogates } from '../text/code-points';
import { codecs } from '../text/on-demand';
import { func } from '../type';
import { asString, plain, unproxied, type Value } from '../value';
import { readJson } from './json-reader';

export interface JsonOptions {
  indent?: Value;
  separators?: [item: string, key: string];
  sortKeys?: boolean;
  keepUnicode?: boolean;
  refuseNan?: boolean;
  skipKeys?: boolean;
  fallback?: Value;
}

function writeString(text: string, { keepUnicode }: JsonOptions): string {
  charge(text.length >> 3);
  if (keepUnicode) return JSON.stringify(text);
  const escape = (unit: string) => {
    charge(4);
    return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  };
  const escaped = marksIn(text).length > 0 ? /(?![‹›])[\x7f-\uffff]/g : /[\x7f-\uffff]/g;
  return JSON.stringify(restoreSurrogates(text)).replace(escaped, escape);
}

function writeScalar(value: Value, options: JsonOptions): string | undefined {
  if (value === null || typeof value === 'boolean') return String(value);
  if (typeof value === 'bigint' || Number.isFinite(value)) return repr(value);
  if (typeof value !== 'number') return undefined;
  if (options.refuseNan) throw valueError(`Out of range float values are not JSON compliant: ${repr(value)}`);
  return String(value);
}

/** `json.dumps` */
export function writeJson(root: Value, options: JsonOptions = {}): string {
  const { indent = null, fallback = null } = options;
  const [itemSeparator, keySeparator] = options.separators ?? [indent === null ? ', ' : ',', ': '];
  const open = new Set<Value>();

  const container = (value: Value, brackets: string, parts: () => string[]) => {
    if (open.has(value)) throw valueError('Circular reference detected');
    const unit = indent === null ? null : (asString(indent) ?? (binary('*', ' ', indent) as string));
    const lineAt = (level: number) => (unit === null ? '' : `\n${repeatText(unit, level)}`);
    open.add(value);
    const [inner, items] = [lineAt(open.size), nested(parts)];
    open.delete(value);
    return items.length === 0
      ? brackets
      : brackets[0] + inner + joinText(items, itemSeparator + inner) + lineAt(open.size) + brackets[1];
  };

  const entry = ([key, value]: [Value, Value]) => {
    const name = asString(key) ?? writeScalar(plain(key), options);
    if (name !== undefined) return [writeString(name, options) + keySeparator + write(value)];
    if (options.skipKeys) return [];
    throw typeError(`keys must be str, int, float, bool or None, not ${className(key)}`);
  };

  const write = (original: Value): string => {
    charge();
    const value = plain(original);
    if (typeof value === 'string') return writeString(value, options);
    const items = value instanceof Tuple ? value.items : value;
    if (Array.isArray(items)) return container(value, '[]', () => items.map(write));
    if (value instanceof Dict && value.isDict) {
      const entries = [...value.entries()];
      return container(value, '{}', () =>
        (options.sortKeys ? sorted(entries, ([key]) => key) : entries).flatMap(entry),
      );
    }
    const scalar = writeScalar(value, options);
    if (scalar !== undefined) return scalar;
    if (fallback !== null) return nested(() => write(call(fallback, [value])));
    const name = className(unproxied(value));
    throw typeError(`Object of type ${isPython36() ? `'${name}'` : name} is not JSON serializable`);
  };

  return write(root);
}

export function refuseKeywords(keywords: Dict, name: string): void {
  for (const [keyword] of keywords.entries()) throw new NotSimulated(`the argument ${keyword} of ${name}`);
}

export const jsonModule: Module = new Module('json', () => [
  func('def load(fp)', 'The value that a file of JSON spells.', (file) =>
    callMethod(jsonModule, 'loads', callMethod(file, 'read')),
  ),
  func('def loads(s, *, strict=True, **kw)', 'The value that JSON text spells.', (source, strict, others: Dict) => {
    refuseKeywords(others, 'json.loads');
    const text = source instanceof Bytes ? codecs().decode(source.data, 'utf-8-sig') : asString(source);
    if (text === undefined)
      throw typeError(`the JSON object must be str, bytes or bytearray, not ${className(source)}`);
    return readJson(text, truthy(strict));
  }),
  func(
    'def dumps(obj, *, skipkeys=False, ensure_ascii=True, allow_nan=True, indent=None, separators=None, default=None, sort_keys=False, **kw)',
    'A value as JSON text.',
    (value, skipKeys, ensureAscii, allowNan, indent, separators, fallback, sortKeys, others: Dict) => {
      refuseKeywords(others, 'json.dumps');
      const pair = separators === null ? undefined : unpack(separators, 2).map(asString);
      if (pair?.includes(undefined)) throw new NotSimulated('separators that are not strings');
      const flags = {
        skipKeys: truthy(skipKeys),
        keepUnicode: !truthy(ensureAscii),
        refuseNan: !truthy(allowNan),
        sortKeys: truthy(sortKeys),
      };
      return writeJson(value, { ...flags, indent, fallback, separators: pair as [string, string] | undefined });
    },
  ),
]);
