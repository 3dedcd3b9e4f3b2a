import { Bytes } from '../builtins/bytes';
import { ascii, repr, str } from '../repr';
import { joinText } from '../text/code-points';
import { decodeEscapes } from '../text/escapes';
import { formatValue } from '../text/format-spec';
import { compileItems } from './expressions';
import type { Frame } from './frame';
import { childNamed, type Node } from './syntax/tree';
import type { Expression, Unit } from './unit';

type Part = string | ((frame: Frame) => string);

const CONVERSIONS = { '!r': repr, '!s': str, '!a': ascii };

const fill = (parts: Part[], frame: Frame) =>
  joinText(parts.map((part) => (typeof part === 'string' ? part : part(frame))));

/** The text between a node's replacements, as `literal` reads it, and the replacements themselves. */
function partsOf(node: Node, from: number, to: number, unit: Unit, literal: (start: number, end: number) => string) {
  const parts: Part[] = [];
  for (const child of node.children) {
    if (child.name !== 'FormatReplacement') continue;
    parts.push(literal(from, child.start), compileReplacement(child, unit));
    from = child.end;
  }
  return [...parts, literal(from, to)];
}

function compileReplacement(node: Node, unit: Unit): Part {
  const [echo, conversion, spec] = ['FormatSelfDoc', 'FormatConversion', 'FormatSpec'].map((name) =>
    childNamed(node, name),
  );
  const inner = node.children.slice(1, -1).filter((child) => ![echo, conversion, spec].includes(child));
  const value = compileItems(inner, unit);
  const label = echo ? unit.text.slice(node.start + 1, (conversion ?? spec)?.start ?? node.end - 1) : '';
  const convert = conversion ? CONVERSIONS[unit.textOf(conversion) as '!r'] : echo && !spec ? repr : undefined;
  const specParts = spec && partsOf(spec, spec.start + 1, spec.end, unit, (start, end) => unit.text.slice(start, end));
  return (frame) => {
    const result = value(frame);
    return label + formatValue(convert ? convert(result) : result, specParts ? fill(specParts, frame) : '');
  };
}

/** A string, an f-string, or several side by side. */
export function compileString(node: Node, unit: Unit): Expression {
  let isBytes = false;
  const parts = (node.name === 'ContinuedString' ? node.children : [node]).flatMap((literal) => {
    const [opening, prefix, quotes] = /^(\w*)('''|"""|'|")/.exec(unit.textOf(literal))!;
    const [isRaw, isFormat] = [/r/i.test(prefix), /f/i.test(prefix)];
    isBytes = /b/i.test(prefix);
    return partsOf(literal, literal.start + opening.length, literal.end - quotes.length, unit, (start, end) => {
      const written = unit.text.slice(start, end);
      if (
        isFormat &&
        written
          .replaceAll('}}', '')
          .replace(/\\N\{[^}]*\}/g, '')
          .includes('}')
      )
        unit.refuse("an f-string with a single '}', which is a syntax error", literal)();
      const unbraced = isFormat ? written.replace(/([{}])\1/g, '$1') : written;
      // A backslash before a replacement is just a backslash.
      const text = isRaw ? unbraced : decodeEscapes(unbraced.replace(/(?<!\\)(\\\\)*\\$/, '$&\\'), isBytes);
      unit.strings.push({ start, end, text, quotes, isRaw, isFormat });
      return text;
    });
  });
  if (parts.some((part) => typeof part !== 'string')) return (frame) => fill(parts, frame);
  const value = isBytes ? new Bytes(parts.join('')) : parts.join('');
  return () => value;
}
