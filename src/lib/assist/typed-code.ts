// Reads the inside of a tag backwards from the caret, where no parser can help.

const STRING = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|['"][^]*$/g;

/** The code with the insides of its strings blanked, and where a string that is still open starts. */
export function blankStrings(code: string): { blanked: string; openQuote?: number } {
  let openQuote: number | undefined;
  const blanked = code.replace(STRING, (text, index: number) => {
    const isOpen = !/^(['"])(?:(?!\1)[^\\]|\\.)*\1$/.test(text);
    if (isOpen) openQuote = index;
    return `'${'_'.repeat(text.length - (isOpen ? 1 : 2))}${isOpen ? '' : "'"}`;
  });
  return { blanked, openQuote };
}

/** The innermost bracket that is not closed. */
export function openBracket(blanked: string): number | undefined {
  for (let [at, depth] = [blanked.length - 1, 0]; at >= 0; at--) {
    if (')]}'.includes(blanked[at])) depth++;
    else if ('([{'.includes(blanked[at]) && depth-- === 0) return at;
  }
  return undefined;
}

/** The chain of names, dots, calls and indexes that the code ends in. */
export function trailingOperand(code: string): string {
  const { blanked } = blankStrings(code);
  let start = blanked.length;
  while (start > 0) {
    if (/[\p{L}\p{N}_.']/u.test(blanked[start - 1])) start--;
    else if (')]}'.includes(blanked[start - 1])) start = openBracket(blanked.slice(0, start - 1)) ?? 0;
    else break;
  }
  return code.slice(start);
}

export interface OpenCall {
  callee: string;
  kind: 'filter' | 'test' | 'function';
  /** The argument being typed: its position, and its keyword if it has one. */
  index: number;
  keyword?: string;
}

/** The call whose arguments the code ends in, through any list or dict inside them. */
export function openCall(code: string): OpenCall | undefined {
  const { blanked } = blankStrings(code);
  for (let end = blanked.length, at; (at = openBracket(blanked.slice(0, end))) !== undefined; end = at) {
    const callee = trailingOperand(code.slice(0, at));
    if (blanked[at] !== '(' || !callee) continue;
    let typed = blanked.slice(at + 1, end);
    for (let before; before !== typed;) [before, typed] = [typed, typed.replace(/[([{][^()[\]{}]*[)\]}]/g, '_')];
    const [parts, lead] = [typed.split(','), blanked.slice(0, at - callee.length)];
    const kind = /\|\s*$/.test(lead) ? 'filter' : /\bis\s+(not\s+)?$/.test(lead) ? 'test' : 'function';
    return { callee, kind, index: parts.length - 1, keyword: /^\s*(\w+)\s*=(?!=)/.exec(parts.at(-1)!)?.[1] };
  }
  return undefined;
}

export const isIdentifier = (name: string) => /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name);
