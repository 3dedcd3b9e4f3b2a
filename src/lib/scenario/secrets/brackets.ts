import { bracketStep, type Token } from '../../python/text/tokens';

/** What a pair of brackets holds, cut at its commas. */
export interface Group {
  type: 'group';
  /** The opening bracket. */
  text: string;
  items: Node[][];
}

export type Node = Token | Group;

export interface Statement {
  nodes: Node[];
  column: number;
}

/** Deeper brackets are read as if they were not there, which keeps recursion short. */
const MAX_DEPTH = 100;

export const isSymbol = (node: Node | undefined, text: string) => node?.type === 'symbol' && node.text === text;

/** Tokens as statements of nested brackets, without comments. Brackets need not be closed, or match. */
export function statementsOf(tokens: Token[]): Statement[] {
  const statements: Statement[] = [{ nodes: [], column: 0 }];
  const open: Group[] = [];
  let tooDeep = 0;
  for (const [index, token] of tokens.entries()) {
    const group = open.at(-1);
    const step = bracketStep(token);
    const nodes = group ? group.items[group.items.length - 1] : statements[statements.length - 1].nodes;
    if (token.type === 'comment' || (token.type === 'newline' && group)) continue;
    if (step > 0 && open.length === MAX_DEPTH) tooDeep++;
    else if (step > 0) {
      const inner: Group = { type: 'group', text: token.text, items: [[]] };
      nodes.push(inner);
      open.push(inner);
    } else if (step < 0 && tooDeep > 0) tooDeep--;
    else if (step < 0) open.pop();
    else if (group && isSymbol(token, ',')) group.items.push([]);
    else if (!group && (token.type === 'newline' || isSymbol(token, ';')))
      statements.push({ nodes: [], column: (tokens[index + 1]?.start ?? token.end) - token.end });
    else nodes.push(token);
  }
  return statements.filter(({ nodes }) => nodes.length > 0);
}

/** The text of an item that is one string. */
export const stringOf = (nodes: Node[] = []) =>
  nodes.length === 1 && nodes[0].type === 'string' ? nodes[0].text : undefined;

/** The name that ends an expression: `b` in `a.b`, `a["b"]` and `a.get("b")`. */
export function lastNameOf(nodes: Node[], end = nodes.length): string {
  const last = nodes[end - 1];
  if (last?.type === 'group') return (end > 1 && stringOf(last.items[0])) || '';
  return last?.type === 'name' || last?.type === 'string' ? last.text : '';
}

export function splitAtCommas(nodes: Node[]): Node[][] {
  const [first] = nodes;
  if (nodes.length === 1 && first.type === 'group' && first.text !== '{') return first.items;
  const items: Node[][] = [[]];
  for (const node of nodes) {
    if (isSymbol(node, ',')) items.push([]);
    else items[items.length - 1].push(node);
  }
  return items;
}
