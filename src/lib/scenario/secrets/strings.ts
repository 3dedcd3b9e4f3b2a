import type { Token } from '../../python/text/tokens';
import { aroundMasks, HOLE, merged, type Found } from './found';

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

/** Takes spans, in order, from what the literals spell to where their source has it. */
function placed(literals: Pick<Token, 'pieces'>[], found: Found[]): Found[] {
  const spans: Found[] = [];
  let offset = 0;
  let next = 0;
  for (const piece of literals.flatMap(({ pieces }) => pieces ?? [])) {
    const end = offset + piece.text.length;
    for (let one; (one = found[next]) && one.start < end; next++) {
      const isWhole = piece.isEscape || piece.code;
      const from = piece.start + (isWhole ? 0 : Math.max(one.start - offset, 0));
      const to = isWhole || one.end >= end ? piece.end : piece.start + one.end - offset;
      const partOf = one.partOf ?? one;
      const last = spans.at(-1);
      if (last?.partOf === partOf && last.end >= from) last.end = to;
      else spans.push({ ...one, start: from, end: to, partOf });
      if (one.end > end) break;
    }
    offset = end;
  }
  return spans;
}

/**
 * Runs `find` on what neighbouring literals spell together, and places its spans in the source. No span cuts an
 * escape or covers a quote or a field, so the code stays valid with placeholders in it.
 */
export function foundInStrings(
  literals: Pick<Token, 'text' | 'pieces'>[],
  find: (text: string) => Found[],
  formatting?: Formatting,
): Found[] {
  const text = withHoles(literals.map((literal) => literal.text).join(''), formatting);
  const found = aroundMasks(merged(find(text)), text);
  if (found.length === 0) return [];
  const references = found.filter(({ isReference }) => isReference).sort((a, b) => a.start - b.start);
  const secrets = found.filter(({ isReference }) => !isReference);
  return [...placed(literals, secrets), ...placed(literals, references)];
}
