import type { Span } from '../errors';
import { matchAt } from './pattern';

// Python's tokens with their positions, for code that needs no tree. It never fails: half-typed code has tokens too.
// Indentation and joined lines yield no token, and a line break yields one even inside brackets.

/** A run of a string's source. An escape is read as `text` and cannot be cut; a field of an f-string has `code`. */
export interface Piece extends Span {
  text: string;
  isEscape?: boolean;
  code?: Token[];
}

export interface Token extends Span {
  type: 'name' | 'number' | 'string' | 'comment' | 'symbol' | 'newline';
  /** For a string, what it spells, with `HOLE` for each field. */
  text: string;
  pieces?: Piece[];
  /** A string's prefix and opening quotes, such as `rb"""`. */
  opening?: string;
  isRaw?: boolean;
  /** Whether a string has its closing quotes. */
  isClosed?: boolean;
}

/** Stands for a part of a string that is filled in when the code runs. */
export const HOLE = '\ue000';

const MAX_FIELD_DEPTH = 20;
const SPACE = /[^\S\r\n]+|\\(?:\r\n?|\n)/y;
const STRING_START = /(?:[rbuft]|r[bft]|[bft]r)?(?:"""|'''|"|')/iy;
const ESCAPE = /\\(?:\r\n|[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[\w -]{1,90}\}|[^{}]|)/uy;
const RAW_ESCAPE = /\\(?:\r\n|[^{}]|)/uy;
const ORDINARY = /[^\\{}"'\r\n]+|[^]/y;
const SIMPLE_TOKENS: [Token['type'], RegExp][] = [
  ['newline', /[\r\n]+/y],
  ['comment', /#[^\r\n]*/y],
  ['number', /\.?\d[\w.]*(?:(?<=[\d.][eE])[-+][\d_]+[jJ]?)?/y],
  ['name', /[\w\u0080-\uffff]+/y],
  ['symbol', /\.{3}|->|(?:\*\*|\/\/|<<|>>|[-+*/%@&|^=!<>:])=?|[^]/y],
];
const ESCAPED = new Map(
  Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\n': '', '\r': '', '\r\n': '' }),
);

function readEscape(escape: string): string {
  const body = escape.slice(1);
  if (/^[\\"'/]$/.test(body)) return body;
  const code = /^[0-7]/.test(body) ? parseInt(body, 8) : /^[xuU]./.test(body) ? parseInt(body.slice(1), 16) : NaN;
  return code <= 0x10ffff ? String.fromCodePoint(code) : (ESCAPED.get(body) ?? escape);
}

/** 1 for an opening bracket, -1 for a closing one, and 0 for any other token. */
export const bracketStep = ({ type, text }: Token) =>
  type === 'symbol' ? Number('([{'.includes(text)) - Number(')]}'.includes(text)) : 0;

class Tokenizer {
  #position = 0;

  constructor(private readonly source: string) {}

  /** To the end of the source or, inside an f-string, of the field's expression. */
  *tokens(fieldDepth = 0): Generator<Token> {
    for (let brackets = 0; this.#position < this.source.length;) {
      if (this.#take(SPACE)) continue;
      if (fieldDepth > 0 && brackets <= 0 && ':}'.includes(this.source[this.#position])) break;
      const token = this.#token(fieldDepth);
      brackets += bracketStep(token);
      yield token;
    }
  }

  #take(pattern: RegExp): string | undefined {
    const text = matchAt(pattern, this.source, this.#position);
    this.#position += text?.length ?? 0;
    return text;
  }

  #token(fieldDepth: number): Token {
    const start = this.#position;
    const opening = this.#take(STRING_START);
    if (opening) return this.#string(start, opening, fieldDepth);
    const [type] = SIMPLE_TOKENS.find(([, pattern]) => this.#take(pattern))!;
    return { type, text: this.source.slice(start, this.#position), start, end: this.#position };
  }

  #string(start: number, opening: string, fieldDepth: number): Token {
    const quotes = opening.replace(/^\w*/, '');
    const isRaw = /r/i.test(opening);
    const hasFields = /[ft]/i.test(opening) && fieldDepth < MAX_FIELD_DEPTH;
    const pieces: Piece[] = [];
    let isClosed = false;
    while (this.#position < this.source.length) {
      if (quotes.length === 1 && '\r\n'.includes(this.source[this.#position])) break;
      if (this.source.startsWith(quotes, this.#position)) {
        this.#position += quotes.length;
        isClosed = true;
        break;
      }
      const from = this.#position;
      const { text, isEscape, code } = this.#piece(isRaw, hasFields, fieldDepth);
      pieces.push({ start: from, end: this.#position, text, isEscape, code });
    }
    const text = pieces.map((piece) => piece.text).join('');
    return { type: 'string', text, pieces, opening, isRaw, isClosed, start, end: this.#position };
  }

  #piece(isRaw: boolean, hasFields: boolean, fieldDepth: number): Omit<Piece, keyof Span> {
    const escape = this.#take(isRaw ? RAW_ESCAPE : ESCAPE);
    if (escape) return { text: isRaw ? escape : readEscape(escape), isEscape: true };
    const doubled = hasFields && this.#take(/\{\{|\}\}/y);
    if (doubled) return { text: doubled[0], isEscape: true };
    // A brace that nothing closes nearby is being typed, and must not swallow the rest of the file.
    if (!hasFields || !this.#take(/\{(?=[^}]{0,500}\})/y)) return { text: this.#take(ORDINARY)! };
    const code = [...this.tokens(fieldDepth + 1)];
    this.#take(/(?:[^{}\r\n]|\{[^{}\r\n]{0,99}\}){0,99}\}/y);
    return { text: HOLE, code };
  }
}

/** The tokens one by one, for a reader that may stop early. */
export const eachPythonToken = (source: string) => new Tokenizer(source).tokens();

export const pythonTokens = (source: string) => [...eachPythonToken(source)];

/** The quotes of a string token, and where the text between them is. */
export function insideOf({ opening = '', isClosed, start, end }: Token): Span & { quotes: string } {
  const quotes = opening.replace(/^\w*/, '');
  return { quotes, start: start + opening.length, end: isClosed ? end - quotes.length : end };
}
