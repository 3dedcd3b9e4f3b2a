import { PyError } from '../../errors';
import { isPython36 } from '../../runtime';
import { bracketStep, eachPythonToken, insideOf } from '../../text/tokens';

const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };
const HEADER = /^(if|elif|else|for|while|with|try|except|finally|def|class)$/;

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

  for (const scanned of eachPythonToken(text)) {
    const { type, start: index, opening, isClosed } = scanned;
    const token = opening ?? scanned.text;
    if (type === 'comment') continue;
    if (type === 'newline') {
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
    if (opening && !isClosed) {
      const isTriple = insideOf(scanned).quotes.length === 3;
      const kind = isTriple ? 'triple-quoted string literal' : 'string literal';
      const message = `unterminated ${kind} (detected at line ${lineOf(isTriple ? text.length - 1 : index)})`;
      return fault(index, message, `${isTriple ? 'EOF' : 'EOL'} while scanning ${kind}`);
    }
    if (token === ':') line.hasColon ||= brackets.length === 0;
    else if (bracketStep(scanned) > 0) brackets.push(index);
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
