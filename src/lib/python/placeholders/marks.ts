import { NotSimulated } from '../errors';
import { runtime } from '../runtime';

// A mock without a value may stand for itself, as `‹var.value.bucket›`. Such a mark is plain text, so it goes wherever
// text does. The few operations that look into a text ask here first.

export const MARK = /‹(?:var\.(?:value|json)|conn|conf|xcom|environment|dag_run\.conf|params)[.[][^‹›]*›/g;

/** Without the characters that quoting, Jinja or `format` would change. */
export const markOf = (name: string) => `‹${name.replace(/[‹›{}%"'\\\p{C}]/gu, '_')}›`;

export const nameIn = (mark: string) => mark.slice(1, -1);

export const marksIn = (text: string): string[] =>
  runtime.placeholders && text.includes('‹') ? (text.match(MARK) ?? []) : [];

export const textsAroundMarks = (text: string) => text.split(MARK);

/** Whether a text is one mark and nothing else. */
export const isMark = (text: string) => marksIn(text)[0] === text;

export const undecided = (mark: string) => new NotSimulated(`the value of ${mark}; give that mock a value`);

/** For an operation whose answer rests on every character of a text. */
export function refuseMarks(text: string): void {
  const [mark] = marksIn(text);
  if (mark) throw undecided(mark);
}
