import { Dict } from '../../python/builtins/dict';
import { repr } from '../../python/repr';
import type { Value } from '../../python/value';

const WIDTH = 88;
const INDENT = '    ';

/** Only for source whose strings have no real line breaks, which is all that this file writes. */
export const indented = (source: string) => source.replace(/^(?=.)/gm, INDENT);

/** Items between brackets: on one line if they fit, or else one to a line. */
export function bracketed(open: string, items: string[], close: string, fitsIn = WIDTH - 30): string {
  const line = open + items.join(', ') + close;
  if (line.length <= fitsIn && !line.includes('\n')) return line;
  return `${open}\n${items.map((item) => `${indented(item)},\n`).join('')}${close}`;
}

/** A call with keyword arguments, leaving out those that are undefined or false. */
export function callOf(callee: string, keywords: Record<string, string | undefined | false>): string {
  const items = Object.entries(keywords).flatMap(([name, source]) => (source ? `${name}=${source}` : []));
  return bracketed(`${callee}(`, items, ')');
}

/** Python source for a value that JSON can hold. Text keeps its lines, each as a literal of its own. */
export function literal(value: Value): string {
  if (typeof value === 'string') {
    const lines = value.split(/(?<=\n)/);
    return lines.length > 1 ? `(\n${lines.map((line) => `${INDENT}${repr(line)}\n`).join('')})` : repr(value);
  }
  if (Array.isArray(value)) return bracketed('[', value.map(literal), ']');
  if (value instanceof Dict)
    return bracketed(
      '{',
      Array.from(value.entries(), ([key, item]) => `${repr(key)}: ${literal(item)}`),
      '}',
    );
  return typeof value === 'number' && !Number.isFinite(value) ? `float('${repr(value)}')` : repr(value);
}
