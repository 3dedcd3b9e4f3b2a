import { findMisplaced } from './misplaced';
import { parser } from '@lezer/python';
import type { TreeCursor } from '@lezer/common';
import { LimitExceeded, NotSimulated, type Span } from '../../errors';
import { findSyntaxError } from './certain-errors';
import { respeltForLezer } from './respelling';

/** A node of Lezer's tree. Keywords and punctuation are nodes too, named by their text. */
export interface Node extends Span {
  name: string;
  children: Node[];
}

export interface PythonSource {
  name: string;
  text: string;
}

/** Python that cannot be run at all, so that no opaque value can stand in for it. */
export class Unreadable extends LimitExceeded {}

/** Lezer lacks `yield` without a value, floats such as `1.` and empty patterns, but loses nothing in recovering from them. */
function isKnownGap(error: Node, { name, children }: Node): boolean {
  return (
    error.start === error.end &&
    (name === 'LiteralPattern' || /^(yield|Number \.)$/.test(children.map((child) => child.name).join(' ')))
  );
}

function readNode(cursor: TreeCursor, errors: Node[]): Node {
  const node: Node = { name: cursor.name, start: cursor.from, end: cursor.to, children: [] };
  if (!cursor.firstChild()) return node;
  do {
    if (cursor.name === 'Comment') continue;
    const isError = cursor.type.isError;
    const child = readNode(cursor, errors);
    if (isError && !isKnownGap(child, node)) errors.push(child);
    if (!isError && !(child.name === 'LiteralPattern' && child.children.length === 0)) node.children.push(child);
  } while (cursor.nextSibling());
  cursor.parent();
  return node;
}

/** The text that spans count in: a CRLF is one character, and a byte order mark is a blank that Python skips. */
export const normalizePython = (text: string) => text.replace(/^\ufeff/, '\f').replace(/\r\n?/g, '\n');

export function parsePython(source: PythonSource, text: string): Node {
  const certain = findSyntaxError(text, source.name);
  if (certain) throw Object.assign(certain, { source });
  const errors: Node[] = [];
  const root = readNode(parser.parse(respeltForLezer(text)).cursor(), errors);
  const misplaced = errors.length === 0 && findMisplaced(root, text, source.name);
  if (misplaced) throw Object.assign(misplaced, { source });
  if (errors.length === 0) return root;
  // Lezer cannot tell which of its errors Python shares, nor how Python would word them.
  const start = text.lastIndexOf('\n', errors[0].start - 1) + 1;
  throw Object.assign(
    new NotSimulated(
      'Python that cannot be read, most likely because of a syntax error; check the line that is marked',
    ),
    {
      source,
      span: { start, end: start + /.*/.exec(text.slice(start))![0].length },
    },
  );
}

/** The first `:=`, `match`, or `=` in an f-string's replacement. */
export function findNewSyntax(nodes: Node[]): Node | undefined {
  for (const node of nodes) {
    const isNew =
      /^(FormatSelfDoc|MatchStatement)$/.test(node.name) || (node.name === 'AssignOp' && node.end - node.start === 2);
    const found = isNew ? node : findNewSyntax(node.children);
    if (found) return found;
  }
  return undefined;
}

export const childNamed = (node: Node, name: string) => node.children.find((child) => child.name === name);

/** The stretches of a list between its separators, without empty ones. */
export function splitAt(nodes: Node[], isSeparator: (node: Node) => boolean): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (isSeparator(node)) groups.push([]);
    else groups.at(-1)!.push(node);
  }
  return groups.filter((group) => group.length > 0);
}

export const isComma = ({ name }: Node) => name === ',';
export const inBrackets = (node: Node) => node.children.slice(1, -1);
export const spanning = (nodes: Node[]): Span => ({ start: nodes[0].start, end: nodes.at(-1)!.end });
