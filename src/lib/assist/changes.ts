import { diffArrays } from 'diff';

export interface Part {
  text: string;
  isChanged: boolean;
}

/** Whole values are compared, so that a date is marked as one. */
const words = (text: string) => text.split(/([\s'",()[\]{}=/]+)/).filter(Boolean);

/** A text in parts, with those marked that `other` does not have. Where only `other` has something, the part is empty. */
export function markChanges(text: string, other: string): Part[] {
  if (text === other) return [{ text, isChanged: false }];
  const [before, after] = [words(other), words(text)];
  // Runs of one template mostly differ word for word, which needs no search.
  const changes =
    before.length === after.length
      ? after.map((word, index) => ({ value: [word], added: word !== before[index], removed: false }))
      : (diffArrays(before, after, { maxEditLength: 300 }) ?? [{ value: after, added: true, removed: false }]);
  const parts: Part[] = [];
  for (const { value, added, removed } of changes) {
    const [piece, isChanged, last] = [removed ? '' : value.join(''), added || removed, parts.at(-1)];
    if (last?.isChanged === isChanged) last.text += piece;
    else parts.push({ text: piece, isChanged });
  }
  return parts;
}

const CONTEXT = 14;
const LINE_LENGTH = 240;

/** The changed parts on one line, each with a little of the text before it. */
export function abridge(parts: Part[]): Part[] {
  let room = LINE_LENGTH;
  return parts.flatMap(({ text: whole, isChanged }, index) => {
    if (room <= 0) return [];
    let text = whole;
    if (!isChanged && parts.length > 1 && text.length > CONTEXT + 4)
      text = `${index > 0 ? `${/^\S?/.exec(text)} ` : ''}…${index < parts.length - 1 ? ` ${text.slice(-CONTEXT).replace(/^\S*\s+(?=\S)/, '')}` : ''}`;
    text = text.slice(0, room).replace(/\s+/g, ' ');
    room -= text.length + 1;
    return { text, isChanged };
  });
}
