import { bracketStep, pythonTokens, type Token } from '../../text/tokens';
import type { Node } from './tree';

// Lezer misreads some Python, so it is given another spelling of the same length. Text is still read from the original.

/** It reports a false error after some 300 blank or comment lines, so each joins the line before. */
const withoutBlankLines = (text: string) => text.replace(/\n(?=[ \t\f]*(?:[#\n]|$))/g, ' ');

/** It takes the start of `f"{title:=^80}"`'s format for `:=`. */
const withoutEqualsAsFill = (text: string) => text.replace(/:=(?=[<>^])/g, ':-');

/** The tokens of the brackets that open at an index. */
function bracketsAt(tokens: Token[], start: number): Token[] {
  let end = start + 1;
  for (let depth = 1; depth > 0 && end < tokens.length; end++) depth += bracketStep(tokens[end]);
  return tokens.slice(start, end);
}

const isLayout = ({ type }: Token) => type === 'newline' || type === 'comment';

/**
 * After `with (a as b, c as d):` it loses count of the indentation, so those brackets go. It takes the brackets of
 * `with (folder / name).open():` for the same, so a sign before them makes them an expression.
 */
function withPlainManagers(text: string): string {
  if (!/\bwith *\(/.test(text)) return text;
  const tokens = pythonTokens(text);
  const characters = text.split('');
  for (let index = 0; index < tokens.length; index++) {
    if (tokens[index].type !== 'name' || tokens[index].text !== 'with' || tokens[index + 1]?.text !== '(') continue;
    const brackets = bracketsAt(tokens, index + 1);
    const [opening, first, ...rest] = brackets.filter((token) => !isLayout(token));
    index += brackets.length;
    if (tokens[index + 1]?.text === ':') {
      const trailing = rest.slice(rest.at(-2)?.text === ',' ? -2 : -1);
      for (const { start, end } of [opening, ...brackets.filter(isLayout), ...trailing])
        characters.fill(' ', start, end);
      if (first?.type === 'symbol' && first.text === '(') characters[opening.start] = '+';
    } else if (text[opening.start - 1] === ' ') characters[opening.start - 1] = '+';
  }
  return characters.join('');
}

export const respeltForLezer = (text: string) => withoutBlankLines(withoutEqualsAsFill(withPlainManagers(text)));

/** A manager of a `with`, less any sign that was put before it. */
export const managerIn = (node: Node, text: string) =>
  node.name === 'UnaryExpression' && ' ('.includes(text[node.start]) ? node.children[1] : node;
