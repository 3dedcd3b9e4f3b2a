import { nested } from '../../budget';
import { NotSimulated } from '../../errors';
import { repr } from '../../repr';
import { matchAt } from '../../text/pattern';
import { anyOf, ASCII_CATEGORIES, inAnyCase, UNICODE_CATEGORIES, type CharacterTest } from './characters';

export const FLAGS = { IGNORECASE: 2, MULTILINE: 8, DOTALL: 16, UNICODE: 32, VERBOSE: 64, ASCII: 256 };
const INLINE_FLAGS: Record<string, number> = { i: 2, m: 8, s: 16, u: 32, x: 64, a: 256 };
const CONTROLS: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
const NEWLINE = 10;

export type Anchor = (text: string, at: number) => boolean;

export type Node =
  | { kind: 'character'; test: CharacterTest }
  | { kind: 'anchor'; holds: Anchor }
  | { kind: 'reference'; group: number; ignoresCase: boolean }
  | { kind: 'sequence' | 'choice'; parts: Node[] }
  | { kind: 'group'; group: number; body: Node }
  | { kind: 'repeat'; body: Node; least: number; most: number; isLazy: boolean }
  /** `behind` is how many characters back it starts. */
  | { kind: 'look'; body: Node; behind: number; isNegated: boolean };

export interface Syntax {
  root: Node;
  flags: number;
  groupCount: number;
  names: Map<string, number>;
}

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|0[0-7]{0,2}|[0-7]{3}|[1-9]\d?|[^])/uy;
const CHARACTER = /[^]/uy;
const QUANTIFIER = /(?:[*+?]|\{(?:\d+|\d*,\d*)\})\??/y;
const GROUP_START = /\((?:\?(?:P<\w+>|<?[=!]|[ims]*(?:-[ims]+)?:))?/y;
const COMMENT = /\(\?#[^)]*\)/y;
const IGNORED_IF_VERBOSE = /[\t-\r ]+|#[^\n]*/y;

const flagsIn = (letters = '') => [...letters].reduce((flags, letter) => flags | INLINE_FLAGS[letter], 0);

/** Where the character before a position starts. */
export const before = (text: string, at: number) => at - (at > 1 && text.codePointAt(at - 2)! > 0xffff ? 2 : 1);

/** How many characters it matches, or NaN where that varies. */
function widthOf(node: Node): number {
  switch (node.kind) {
    case 'character':
      return 1;
    case 'anchor':
    case 'look':
      return 0;
    case 'reference':
      return NaN;
    case 'group':
      return widthOf(node.body);
    case 'repeat':
      return node.least === node.most ? node.least * widthOf(node.body) : NaN;
    case 'sequence':
      return node.parts.reduce((width, part) => width + widthOf(part), 0);
    case 'choice':
      return node.parts.map(widthOf).reduce((width, other) => (width === other ? width : NaN));
  }
}

function boundsOf(quantifier: string): [least: number, most: number] {
  if (quantifier[0] !== '{') return [Number(quantifier[0] === '+'), quantifier[0] === '?' ? 1 : Infinity];
  const [least, most = least] = quantifier.slice(1, quantifier.indexOf('}')).split(',');
  return [Number(least), most === '' ? Infinity : Number(most)];
}

class Parser {
  readonly #names = new Map<string, number>();
  readonly #closedGroups = new Set<number>();
  #groupCount = 0;
  #position = 0;

  constructor(
    private readonly pattern: string,
    private flags: number,
  ) {}

  parse(): Syntax {
    this.flags |= flagsIn(this.#take(/\(\?[aimsux]+\)/y)?.slice(2, -1));
    const known = Object.values(FLAGS).reduce((all, flag) => all | flag);
    if (this.flags & ~known) this.#refuse();
    const root = this.#choice();
    if (this.#position < this.pattern.length) this.#refuse();
    return { root, flags: this.flags, groupCount: this.#groupCount, names: this.#names };
  }

  #refuse(): never {
    throw new NotSimulated(
      `the regular expression ${repr(this.pattern)}, which is invalid or uses rare syntax; check it, or write it more simply`,
    );
  }

  #has(flag: keyof typeof FLAGS): boolean {
    return (this.flags & FLAGS[flag]) !== 0;
  }

  #take(pattern: RegExp): string | undefined {
    const text = matchAt(pattern, this.pattern, this.#position);
    this.#position += text?.length ?? 0;
    return text;
  }

  #choice(): Node {
    const parts = [this.#sequence()];
    while (this.#take(/\|/y)) parts.push(this.#sequence());
    return parts.length === 1 ? parts[0] : { kind: 'choice', parts };
  }

  #sequence(): Node {
    const parts: Node[] = [];
    while (this.#position < this.pattern.length && !'|)'.includes(this.pattern[this.#position])) {
      if (this.#take(COMMENT) || (this.#has('VERBOSE') && this.#take(IGNORED_IF_VERBOSE))) continue;
      const quantifier = this.#take(QUANTIFIER);
      parts.push(quantifier ? this.#repeat(parts.pop(), quantifier) : this.#atom());
    }
    return { kind: 'sequence', parts };
  }

  #repeat(body: Node | undefined, quantifier: string): Node {
    const [least, most] = boundsOf(quantifier);
    if (!body || body.kind === 'anchor' || body.kind === 'repeat' || least > most || least >= 2 ** 31) this.#refuse();
    return { kind: 'repeat', body, least, most, isLazy: /.\?$/.test(quantifier) };
  }

  #atom(): Node {
    const reference = this.#take(/\(\?P=\w+\)/y);
    if (reference) return this.#reference(this.#names.get(reference.slice(4, -1)));
    const opening = this.#take(GROUP_START);
    if (opening) return nested(() => this.#group(opening));
    const token = this.#token();
    const holds = this.#anchor(token);
    if (holds) return { kind: 'anchor', holds };
    if (/^\\[1-9]\d?$/.test(token)) return this.#reference(Number(token.slice(1)));
    if (token === '[') return { kind: 'character', test: this.#class() };
    if (token === '.')
      return { kind: 'character', test: this.#has('DOTALL') ? () => true : (code) => code !== NEWLINE };
    return { kind: 'character', test: this.#category(token) ?? this.#range(token, token) };
  }

  #token(): string {
    return this.#take(ESCAPE) ?? this.#take(CHARACTER) ?? this.#refuse();
  }

  #reference(group: number | undefined): Node {
    if (!group || !this.#closedGroups.has(group)) this.#refuse();
    return { kind: 'reference', group, ignoresCase: this.#has('IGNORECASE') };
  }

  #group(opening: string): Node {
    const { flags } = this;
    const group = opening === '(' || opening.startsWith('(?P') ? ++this.#groupCount : 0;
    const name = /<(\w+)>/.exec(opening)?.[1];
    if (name && (this.#names.has(name) || /^\d/.test(name))) this.#refuse();
    if (name) this.#names.set(name, group);
    const [, added, removed] = /^\(\?(\w*)-?(\w*):/.exec(opening) ?? [];
    this.flags = (flags | flagsIn(added)) & ~flagsIn(removed);
    const body = this.#choice();
    this.flags = flags;
    if (!this.#take(/\)/y)) this.#refuse();
    this.#closedGroups.add(group);
    if (group) return { kind: 'group', group, body };
    if (opening.endsWith(':')) return body;
    const behind = opening.includes('<') ? widthOf(body) : 0;
    return Number.isNaN(behind) ? this.#refuse() : { kind: 'look', body, behind, isNegated: opening.endsWith('!') };
  }

  #anchor(token: string): Anchor | undefined {
    const isMultiline = this.#has('MULTILINE');
    switch (token) {
      case '\\A':
        return (_, at) => at === 0;
      case '\\Z':
        return (text, at) => at === text.length;
      case '^':
        return (text, at) => at === 0 || (isMultiline && text[at - 1] === '\n');
      case '$':
        return (text, at) => at === text.length || (text[at] === '\n' && (isMultiline || at === text.length - 1));
      case '\\b':
      case '\\B': {
        const isWord = this.#category('\\w')!;
        const isWordAt = (text: string, at: number) => at >= 0 && at < text.length && isWord(text.codePointAt(at)!);
        return (text, at) =>
          text !== '' && (isWordAt(text, before(text, at)) !== isWordAt(text, at)) === (token === '\\b');
      }
    }
  }

  #category(token: string): CharacterTest | undefined {
    if (!/^\\[dsw]$/i.test(token)) return undefined;
    const letter = token[1].toLowerCase() as 'd' | 's' | 'w';
    const test = (this.#has('ASCII') ? ASCII_CATEGORIES : UNICODE_CATEGORIES)[letter];
    return letter === token[1] ? test : (code) => !test(code);
  }

  #codeOf(token: string): number {
    if (token[0] !== '\\') return token.codePointAt(0)!;
    const body = token.slice(1);
    if (/^[xuU]./.test(body) && parseInt(body.slice(1), 16) <= 0x10ffff) return parseInt(body.slice(1), 16);
    if (/^[0-7]+$/.test(body) && parseInt(body, 8) < 256) return parseInt(body, 8);
    return CONTROLS[body] ?? (/^$|^[A-Za-z\d]/.test(body) ? this.#refuse() : body.codePointAt(0)!);
  }

  #range(first: string, last: string): CharacterTest {
    const low = this.#codeOf(first);
    const high = this.#codeOf(last);
    if (low > high) this.#refuse();
    const test = (code: number) => low <= code && code <= high;
    return this.#has('IGNORECASE') ? inAnyCase(test, this.#has('ASCII')) : test;
  }

  #class(): CharacterTest {
    const isNegated = !!this.#take(/\^/y);
    const tests: CharacterTest[] = [];
    do {
      const first = this.#token();
      const last = this.#take(/-(?!\])/y) && this.#token();
      tests.push(last ? this.#range(first, last) : (this.#category(first) ?? this.#range(first, first)));
    } while (!this.#take(/\]/y));
    const test = anyOf(tests);
    return isNegated ? (code) => !test(code) : test;
  }
}

/** Refuses what Python rejects, and the rare syntax that is not simulated. */
export const parsePattern = (pattern: string, flags: number) => new Parser(pattern, flags).parse();
