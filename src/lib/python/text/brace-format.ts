import { getAttribute } from '../attributes';
import { indexError, valueError } from '../errors';
import { ascii, repr, str } from '../repr';
import { runtime } from '../runtime';
import { getItem } from '../sequences';
import type { Value } from '../value';
import { joinText } from './code-points';
import { formatValue } from './format-spec';

/** How a replacement field reaches into its argument. Jinja's sandbox puts its own lookups here. */
export interface FieldAccess {
  attribute(value: Value, name: string): Value;
  item(value: Value, key: Value): Value;
}

const PYTHON_ACCESS: FieldAccess = { attribute: getAttribute, item: getItem };

interface Field {
  name: string;
  conversion?: string;
  spec: string;
  end: number;
}

function readField(template: string, start: number): Field {
  const namePattern = /(?:\[[^\]]*\]?|[^[{}:!])*/y;
  namePattern.lastIndex = start;
  const name = namePattern.exec(template)![0];
  let position = start + name.length;
  if (template[position] === '{') throw valueError("unexpected '{' in field name");
  if (position >= template.length) throw valueError("expected '}' before end of string");
  let conversion: string | undefined;
  if (template[position] === '!') {
    conversion = template[position + 1];
    if (conversion === undefined) throw valueError('end of string while looking for conversion specifier');
    position += 2;
    if (/[^:}]/.test(template[position] ?? '')) throw valueError("expected ':' after conversion specifier");
  }
  if (template[position] === '}') return { name, conversion, spec: '', end: position + 1 };
  for (let index = position + 1, depth = 1; index < template.length; index++) {
    depth += Number(template[index] === '{') - Number(template[index] === '}');
    if (depth === 0) return { name, conversion, spec: template.slice(position + 1, index), end: index + 1 };
  }
  throw valueError("unmatched '{' in format spec");
}

class Formatter {
  #numbering?: 'automatic' | 'manual';
  #nextIndex = 0;

  constructor(
    private readonly args: Value[] | null,
    private readonly keywords: Value,
    private readonly formatField: (value: Value, spec: string) => string,
  ) {}

  format(template: string, depth: number): string {
    if (depth > 2 && !(runtime.sandboxAccess && depth === 3)) throw valueError('Max string recursion exceeded');
    const parts: string[] = [];
    const brace = /[{}]/g;
    let position = 0;
    for (let match; (brace.lastIndex = position), (match = brace.exec(template));) {
      parts.push(template.slice(position, match.index));
      position = match.index + 1;
      if (template[position] === match[0]) parts.push(template[position++]);
      else if (match[0] === '}' || position === template.length) {
        throw valueError(`Single '${match[0]}' encountered in format string`);
      } else {
        const { name, conversion, spec, end } = readField(template, position);
        const value = this.#convert(this.#lookUp(name), conversion);
        parts.push(this.formatField(value, spec.includes('{') ? this.format(spec, depth + 1) : spec));
        position = end;
      }
    }
    return joinText([...parts, template.slice(position)]);
  }

  #convert(value: Value, conversion: string | undefined): Value {
    if (conversion === undefined) return value;
    const convert = { s: str, r: repr, a: ascii }[conversion];
    if (!convert) throw valueError(`Unknown conversion specifier ${conversion}`);
    return convert(value);
  }

  #argument(first: string, isWholeName: boolean): Value {
    // The sandbox formats with string.Formatter, which numbers a field only if nothing follows the number.
    const isNumbered = /^\d*$/.test(first) && (isWholeName || !runtime.sandboxAccess);
    if (isNumbered) {
      const numbering = first ? 'manual' : 'automatic';
      if ((this.#numbering ??= numbering) !== numbering) {
        const kinds = ['manual field specification', 'automatic field numbering'];
        if (numbering === 'manual' && !runtime.sandboxAccess) kinds.reverse();
        throw valueError(`cannot switch from ${kinds[0]} to ${kinds[1]}`);
      }
    } else if (!/^\d+$/.test(first)) return getItem(this.keywords, first);
    const index = first ? Number(first) : this.#nextIndex++;
    if (!this.args && !runtime.sandboxAccess) throw valueError('Format string contains positional fields');
    if (this.args && index < this.args.length) return this.args[index];
    throw indexError(
      runtime.sandboxAccess
        ? 'tuple index out of range'
        : `Replacement index ${index} out of range for positional args tuple`,
    );
  }

  #lookUp(name: string): Value {
    const access = runtime.sandboxAccess ?? PYTHON_ACCESS;
    const first = /^[^.[]*/.exec(name)![0];
    let value = this.#argument(first, first === name);
    for (const [step, attribute, key, close] of name.slice(first.length).matchAll(/\.([^.[]*)|\[([^\]]*)(\]?)|./gs)) {
      if (!'.['.includes(step[0])) throw valueError("Only '.' or '[' may follow ']' in format field specifier");
      if (close === '') throw valueError("Missing ']' in format string");
      if (!attribute && !key) throw valueError('Empty attribute in format string');
      value = attribute
        ? access.attribute(value, attribute)
        : access.item(value, /^\d+$/.test(key) ? BigInt(key) : key);
    }
    return value;
  }
}

/** `str.format`, or `str.format_map` when `args` is null. */
export function braceFormat(
  template: string,
  args: Value[] | null,
  keywords: Value,
  formatField = formatValue,
): string {
  return new Formatter(args, keywords, formatField).format(template, 1);
}
