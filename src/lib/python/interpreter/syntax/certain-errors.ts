import { PyError } from '../../errors';
import { isPython36 } from '../../runtime';

const TOKEN = /#.*|\\\n|\n|[()[\]{}:]|(?:\b([a-z]{1,2}))?('''|"""|'|")|\w+|\S/gi;
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };
const HEADER = /^(if|elif|else|for|while|with|try|except|finally|def|class)$/;

/** Where a string ends, or -1. In an f-string, a replacement may hold strings with the same quotes. */
function endOfString(text: string, from: number, quotes: string, isFormat: boolean): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (character === '\\') at += isFormat && /[{}]/.test(text[at + 1]) ? 0 : 1;
    else if (depth > 0 && /['"]/.test(character) && text.includes(character, at + 1))
      at = text.indexOf(character, at + 1);
    else if (text.startsWith(quotes, at)) return at + quotes.length;
    else if (character === '\n' && quotes.length === 1 && depth === 0) return -1;
    else if (isFormat && character === '{' && depth === 0 && text[at + 1] === '{') at++;
    else if (isFormat && character === '{') depth++;
    else if (character === '}' && depth > 0) depth--;
  }
  return isFormat ? endOfString(text, from, quotes, false) : -1;
}

const blockName = (word: string) =>
  word === 'def' ? 'function definition' : word === 'class' ? 'class definition' : `'${word}' statement`;

const lineAt = (text: string, offset: number) => text.slice(0, offset).split('\n').length;

export function syntaxError(
  text: string,
  fileName: string,
  start: number,
  message: string,
  pythonClass = 'SyntaxError',
) {
  const error = new PyError(pythonClass, `${message} (${fileName}, line ${lineAt(text, start)})`);
  return Object.assign(error, { span: { start, end: start + Math.max(/\w*/.exec(text.slice(start))![0].length, 1) } });
}

/** The faults of quotes, brackets, colons and indentation, which Lezer passes over or cannot name. */
export function findSyntaxError(text: string, fileName: string): PyError | undefined {
  const lineOf = (offset: number) => lineAt(text, offset);
  const fault = (start: number, message: string, oldMessage = message, pythonClass?: string) =>
    syntaxError(text, fileName, start, isPython36() ? oldMessage : message, pythonClass);
  const badIndent = (start: number, message: string, oldMessage?: string) =>
    fault(start, message, oldMessage, 'IndentationError');

  const brackets: number[] = [];
  const indents = [''];
  let line: { word: string; start: number; last: string; hasColon: boolean } | undefined;
  let header: typeof line;
  const missingBlock = (at: number) =>
    badIndent(
      at,
      `expected an indented block after ${blockName(header!.word)} on line ${lineOf(header!.start)}`,
      'expected an indented block',
    );

  const tokens = new RegExp(TOKEN);
  for (let match; (match = tokens.exec(text));) {
    const { 0: token, 1: prefix = '', 2: quotes, index } = match;
    if (token[0] === '#' || token === '\\\n') continue;
    if (token === '\n') {
      if (!line || brackets.length > 0) continue;
      if (HEADER.test(line.word) && !line.hasColon && /[\w)\]'"]$/.test(line.last))
        return fault(index - 1, "expected ':'", 'invalid syntax');
      [header, line] = [line.last === ':' ? line : undefined, undefined];
      continue;
    }
    if (!line) {
      const indent = text.slice(text.lastIndexOf('\n', index) + 1, index).replace(/.*\f/, '');
      const [outer, width] = [indents.at(-1)!, indent.replaceAll('\t', ' '.repeat(8)).length];
      const outerWidth = () => indents.at(-1)!.replaceAll('\t', ' '.repeat(8)).length;
      const isDeeper = width > outerWidth();
      if (isDeeper) indents.push(indent);
      else while (width < outerWidth()) indents.pop();
      if (width !== outerWidth()) return badIndent(index, 'unindent does not match any outer indentation level');
      if (isDeeper ? indent.length <= outer.length : indent.length !== indents.at(-1)!.length)
        return fault(index, 'inconsistent use of tabs and spaces in indentation', undefined, 'TabError');
      if (isDeeper && !header) return badIndent(index, 'unexpected indent');
      if (!isDeeper && header && HEADER.test(header.word)) return missingBlock(index);
      line = { word: token, start: index, last: '', hasColon: false };
    }
    line.last = token;
    if (quotes) {
      const end = endOfString(text, tokens.lastIndex, quotes, /f/i.test(prefix));
      if (end < 0 && quotes.length === 1)
        return fault(
          index,
          `unterminated string literal (detected at line ${lineOf(index)})`,
          'EOL while scanning string literal',
        );
      if (end < 0)
        return fault(
          index,
          `unterminated triple-quoted string literal (detected at line ${lineOf(text.length - 1)})`,
          'EOF while scanning triple-quoted string literal',
        );
      tokens.lastIndex = end;
    } else if (token === ':') line.hasColon ||= brackets.length === 0;
    else if ('([{'.includes(token)) brackets.push(index);
    else if (Object.hasOwn(OPENERS, token)) {
      const open = brackets.pop();
      if (open === undefined) return fault(index, `unmatched '${token}'`, 'invalid syntax');
      if (text[open] === OPENERS[token]) continue;
      const where = lineOf(open) === lineOf(index) ? '' : ` on line ${lineOf(open)}`;
      const message = `closing parenthesis '${token}' does not match opening parenthesis '${text[open]}'${where}`;
      return fault(index, message, 'invalid syntax');
    }
  }
  const open = brackets.at(-1);
  if (open !== undefined) return fault(open, `'${text[open]}' was never closed`, 'invalid syntax');
  header = line ? (line.last === ':' ? line : undefined) : header;
  return header && HEADER.test(header.word) ? missingBlock(header.start) : undefined;
}
