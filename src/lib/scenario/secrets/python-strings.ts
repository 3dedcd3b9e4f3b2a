import { PLACEHOLDER } from '../scenario';
import { HOLE, type Token } from '../../python/text/tokens';
import { isFiller, type SecretSpan } from './spans';

const FORMAT_FIELDS = {
  '%': /%(?:\(\w*\))?[-#0+]?\d{0,9}(?:\.\d{1,9})?[sdrfi%]/g,
  format: /\{\{|\}\}|\{[^{}]*\}/g,
};
export type Formatting = keyof typeof FORMAT_FIELDS;

/** Fields become holes, and a doubled character reads as one, in text of the same length. */
function withHoles(text: string, formatting?: Formatting): string {
  if (!formatting) return text;
  const holed = text.replace(FORMAT_FIELDS[formatting], (field) =>
    /^(\{\{|\}\}|%%)$/.test(field) ? field : HOLE.repeat(field.length),
  );
  return holed.replaceAll('{{{{', '{{  ').replaceAll('}}}}', '  }}');
}

/**
 * Runs `find` on what neighbouring literals spell together, and places its spans in the source. No span cuts an
 * escape or covers a quote or a field, so the code stays valid with placeholders in it.
 */
export function spansInStrings(
  literals: Token[],
  formatting: Formatting | undefined,
  find: (text: string) => SecretSpan[],
): SecretSpan[] {
  const text = withHoles(literals.map((literal) => literal.text).join(''), formatting);
  const found = find(text).flatMap((span) => {
    const value = text.slice(span.start, span.end);
    if (!value.includes(HOLE)) return [span];
    return [...value.matchAll(/[^\ue000]+/g)]
      .filter(([part]) => !isFiller(part))
      .map(({ 0: part, index }) => ({ ...span, start: span.start + index, end: span.start + index + part.length }));
  });

  const spans: SecretSpan[] = [];
  let [offset, next] = [0, 0];
  for (const { pieces, isRaw } of literals) {
    for (const piece of pieces!) {
      const end = offset + piece.text.length;
      for (let span; (span = found[next]) && span.start < end; next++) {
        const from = piece.start + (piece.isEscape ? 0 : Math.max(span.start - offset, 0));
        const to = piece.isEscape || span.end >= end ? piece.end : piece.start + span.end - offset;
        const last = spans.at(-1);
        // An escaped quote is valid whichever quotes the literal has.
        const standIn = span.standIn && !isRaw ? `\\"${PLACEHOLDER}\\"` : undefined;
        if (last && last.end >= from) last.end = to;
        else spans.push({ start: from, end: to, reason: span.reason, standIn });
        if (span.end > end) break;
      }
      offset = end;
    }
  }
  return spans;
}
