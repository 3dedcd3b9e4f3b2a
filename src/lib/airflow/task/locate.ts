import type { Source, Written } from '../../jinja/template';
import type { Span } from '../../python/errors';
import type { Site } from '../../python/interpreter/session';
import { normalizePython, type PythonSource } from '../../python/interpreter/syntax/tree';
import type { StringPiece } from '../../python/interpreter/unit';
import { typedSpan, type Place } from '../place';

export const placeOfSite = ({ source, ...span }: Site): Place => ({
  file: source.name,
  ...typedSpan(source.text, span),
});

const ESCAPE = /\\(?:\n|[0-7]{1,3}|x..|u.{4}|U.{8}|N\{[^}]*\}|[\\'"abfnrtv])/y;

/** Turns an offset in a literal's value into an offset in the file. */
function offsetIn(piece: StringPiece, fileText: string, offset: number): number {
  let at = piece.start;
  for (let count = 0; count < offset && at < piece.end;) {
    ESCAPE.lastIndex = at;
    const escape = piece.isRaw ? undefined : ESCAPE.exec(fileText)?.[0];
    if (escape !== '\\\n') count += escape?.[1] === 'U' && piece.text.codePointAt(count)! > 0xffff ? 2 : 1;
    at += escape?.length ?? (piece.isFormat && /\{\{|\}\}/.test(fileText.slice(at, at + 2)) ? 2 : 1);
  }
  return at;
}

/** Text as it must be written inside a literal, if it can be. */
function spelledIn({ quotes, isRaw, isFormat }: StringPiece, text: string): string | undefined {
  const braced = isFormat ? text.replace(/[{}]/g, '$&$&') : text;
  const special = new RegExp(`[\\\\${quotes[0]}${quotes.length === 1 ? '\\n' : ''}]`, 'g');
  if (isRaw) return special.test(braced) ? undefined : braced;
  return braced.replace(special, (character) => (character === '\n' ? '\\n' : `\\${character}`));
}

/** A literal that `.format()` is called on loses braces as an f-string does. */
function asFormatted(piece: StringPiece, fileText: string): StringPiece {
  const isFormatted = /^['"]+[\s)]*\.format\(/.test(fileText.slice(piece.end, piece.end + 80));
  return isFormatted ? { ...piece, isFormat: true, text: piece.text.replace(/([{}])\1/g, '$1') } : piece;
}

/** Ever smaller surroundings of a span: the whole text, its line, its tag, itself. */
function surroundings(text: string, { start, end }: Span): Span[] {
  const lineEnd = text.indexOf('\n', end);
  const line = { start: text.lastIndexOf('\n', start - 1) + 1, end: lineEnd < 0 ? text.length : lineEnd };
  const [open, close] = [text.lastIndexOf('{', start), text.indexOf('}', Math.max(end - 1, start))];
  const tag = { start: open < 0 ? start : open, end: close < 0 ? end : close + 1 };
  return [{ start: 0, end: text.length }, line, tag, { start, end }];
}

/**
 * A string of a task's field. Python may have built it from several literals, so a span is traced by finding its
 * surroundings in one of them: in the field's own argument first, and else in the nearest before it.
 */
export function tracedSource(
  text: string,
  argument: Site,
  literalsOf: (source: PythonSource) => StringPiece[],
): Source {
  const { source } = argument;
  const distance = ({ start }: Span) => (start > argument.end ? start : Math.max(argument.start - start, 0));

  function locate(span: Span): Written {
    const fileText = normalizePython(source.text);
    const literals = literalsOf(source).map((piece) => asFormatted(piece, fileText));
    for (const around of surroundings(text, span)) {
      const wanted = text.slice(around.start, around.end);
      const holders = wanted ? literals.filter((piece) => piece.text.includes(wanted)) : [];
      const [piece] = holders.sort((a, b) => distance(a) - distance(b));
      if (!piece) continue;
      const shift = piece.text.indexOf(wanted) - around.start;
      const [start, end] = [span.start, span.end].map((offset) => offsetIn(piece, fileText, offset + shift));
      return {
        ...placeOfSite({ source, start, end }),
        file: source.name,
        halvesBraces: piece.isFormat,
        spell: (inserted) => spelledIn(piece, inserted),
      };
    }
    return { ...placeOfSite(argument), file: source.name };
  }

  return { name: null, text, locate };
}
