import { diffArrays } from 'diff';

export interface Part {
  text: string;
  isChanged: boolean;
}

/** Whole values are compared, so that a date is marked as one. */
const words = (text: string) => text.split(/([\s'",()[\]{}=/]+)/).filter(Boolean);

/** The indexes of the words that `other` lacks. */
function changedWords(own: string[], other: string[]): number[] {
  // Runs of one template mostly differ word for word, which needs no search.
  if (own.length === other.length) return [...own.keys()].filter((index) => own[index] !== other[index]);
  const changes = diffArrays(other, own, { maxEditLength: 300 });
  if (!changes) return [...own.keys()];
  let position = 0;
  return changes.flatMap(({ value, added, removed }) =>
    removed ? [] : value.map(() => position++).filter(() => added),
  );
}

/** A text in parts, with those marked that any of the others does not have. */
export function markChanges(text: string, others: (string | undefined)[]): Part[] {
  const own = words(text);
  const changed = new Set(
    others.flatMap((other) => (other === undefined || other === text ? [] : changedWords(own, words(other)))),
  );
  const parts: Part[] = [];
  for (const [index, word] of own.entries()) {
    const [isChanged, last] = [changed.has(index), parts.at(-1)];
    if (last?.isChanged === isChanged) last.text += word;
    else parts.push({ text: word, isChanged });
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
