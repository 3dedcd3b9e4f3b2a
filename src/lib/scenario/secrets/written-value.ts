import { matchAt } from '../../python/text/pattern';

/** A value as a shell, SQL or a configuration file writes it. */
export interface WrittenValue {
  text: string;
  /** Where its text starts, inside any quotes. */
  start: number;
  /** Where what follows it starts. */
  end: number;
  isQuoted: boolean;
}

/** A quote has backslashes before it where the text is itself inside a string. */
const OPENING_QUOTE = /[bruNE]?(\\{0,7})("""|'''|["'])/y;
const INSIDE = new Map([
  ['"', /[^"\\\n]*(?:\\.[^"\\\n]*)*(?=")/y],
  ["'", /[^'\\\n]*(?:(?:\\.|''(?=\w))[^'\\\n]*)*(?=')/y],
]);
/** How far other closing quotes are looked for. */
const MAX_LENGTH = 10_000;
/** A password may hold `;`, `&` or `,`, so those end a word only before another setting. */
const BARE =
  /(?:\$\{[^}\n]{0,200}\}|\$\([^)\n]{0,500}\)|<[\w -]{1,60}>|[^\s"'`\\<>|$;&,\ue001]+|\$|\ue001+(?![\w\ue001.-]{1,40}=|\ue001)|[;&,](?![\w .-]{1,40}=|&)){1,200}/y;
const CLOSERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

/** The text from `start` to the closing quote. One that is not closed runs to the end of its word. */
export function quotedValue(text: string, start: number, quote: string): WrittenValue {
  const inside = INSIDE.get(quote);
  const close = inside ? -1 : text.slice(start, start + MAX_LENGTH).indexOf(quote);
  const closed = close < 0 ? inside && matchAt(inside, text, start) : text.slice(start, start + close);
  const value = closed ?? matchAt(/[^\s"'\\]*/y, text, start) ?? '';
  return { text: value, start, end: start + value.length + (closed === undefined ? 0 : quote.length), isQuoted: true };
}

function withoutTrailingSyntax(word: string): string {
  let end = word.length;
  const isSyntax = (last: string) =>
    ',;&'.includes(last) || (last in CLOSERS && word.lastIndexOf(CLOSERS[last], end - 1) < 0);
  while (end > 0 && isSyntax(word[end - 1])) end--;
  return word.slice(0, end);
}

/** The quoted text or the bare word that starts here. */
export function valueAt(text: string, position: number): WrittenValue {
  OPENING_QUOTE.lastIndex = position;
  const opening = OPENING_QUOTE.exec(text);
  if (opening) return quotedValue(text, position + opening[0].length, opening[1] + opening[2]);
  const word = withoutTrailingSyntax(matchAt(BARE, text, position) ?? '');
  return { text: word, start: position, end: position + word.length, isQuoted: false };
}
