import type { Source } from '../jinja/template';
import type { Span } from '../python/errors';
import { keepingLast } from '../python/memo';
import type { FullScenario } from '../scenario/scenario';

/** UTF-16 offsets into a file, or into the field's text where `file` is null. */
export interface Place extends Span {
  file: string | null;
}

/** How many of these ascending numbers are below a limit. */
export function countBelow(numbers: number[], limit: number): number {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Where each CRLF stands once those before it count as one character. All the tasks of a file ask about one text. */
const lineEndsOf = keepingLast((text: string) =>
  Array.from(text.matchAll(/\r\n/g), ({ index }, count) => index - count),
);

/** Turns an offset in text whose CRLFs count as one character into an offset in the text as typed. */
export function typedOffset(text: string, offset: number): number {
  return Math.min(offset + countBelow(lineEndsOf(text), offset), text.length);
}

/** One character of a JSON or Python string, as it is spelled. */
export const SPELLED_CHARACTER = /\\u[\da-f]{4}|\\.|[^]/gi;

/** Finds an offset of a string's value inside the text that spells the string. */
export function offsetInLiteral(literal: string, offset: number): number {
  let count = 0;
  for (const unit of literal.matchAll(SPELLED_CHARACTER)) if (count++ === offset) return unit.index;
  return literal.length;
}

/** How the text of a list or dict spells one of its strings, with the quotes. */
export function spellingIn(fieldText: string, text: string): string | undefined {
  const json = JSON.stringify(text);
  const python = `'${json.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  return [json, python].find((spelling) => fieldText.includes(spelling));
}

export const typedSpan = (text: string, span: Span) => ({
  start: typedOffset(text, span.start),
  end: typedOffset(text, span.end),
});

/** Where a span of a string lies in the text of the list or dict that holds it. */
export function placeInData(data: string, text: string, span: Span): Span | undefined {
  const spelling = spellingIn(data, text);
  if (!spelling) return undefined;
  const [at, literal, { start, end }] = [data.indexOf(spelling) + 1, spelling.slice(1, -1), typedSpan(text, span)];
  return { start: at + offsetInLiteral(literal, start), end: at + offsetInLiteral(literal, end) };
}

/** Where a span of a template lies in what the user typed. */
export function placeOf(source: Source, span: Span, { template, templateJson }: FullScenario): Place | undefined {
  if (source.locate) {
    const { file, start, end } = source.locate(span);
    return { file, start, end };
  }
  if (source.name !== null || (templateJson === null && typeof template === 'string'))
    return { file: source.name, ...typedSpan(source.text, span) };
  const found = placeInData(templateJson ?? '', source.text, span);
  return found && { file: null, ...found };
}
