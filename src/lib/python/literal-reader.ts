import { exceeded, LIMITS } from './budget';
import { Bytes } from './builtins/bytes';
import { Dict } from './builtins/dict';
import { Complex, ELLIPSIS } from './builtins/rare-literals';
import { PySet } from './builtins/set';
import { Tuple } from './builtins/tuple';
import { unlessRaised } from './errors';
import { WORDS } from './literal';
import { parseInteger } from './numbers';
import { decodeEscapes } from './text/escapes';
import { eachPythonToken, insideOf, type Token } from './text/tokens';
import type { Value } from './value';

const DIGITS = String.raw`\d(?:_?\d)*`;
const NUMBER = new RegExp(
  String.raw`^(?:0[xob][\da-f_]+|(?:${DIGITS}(?:\.(?:${DIGITS})?)?|\.${DIGITS})(?:e[+-]?${DIGITS})?j?)$`,
);
const CLOSERS = new Map(['()', '[]', '{}'].map(([open, close]) => [open, close]));

const NOT_A_LITERAL = Symbol();

/** Values are built only once the whole text has parsed, because Python finds syntax errors before unhashable keys. */
type Builder = (() => Value) & { number?: 'unsigned' | 'signed' };

class LiteralReader {
  readonly #tokens: Iterator<Token, undefined>;
  /** The next token that counts. */
  #token?: Token;
  /** The white space just before it. */
  #space = '';
  #scannedTo = 0;
  #depth = 0;

  constructor(private readonly text: string) {
    this.#tokens = eachPythonToken(text);
    this.#advance();
  }

  read(): Value {
    this.#startLine();
    const build = this.#tupleOrItem(() => !this.#token || this.#token.type === 'newline');
    if (this.#token?.type === 'newline') this.#startLine();
    if (this.#token || this.#space.endsWith('\n')) throw NOT_A_LITERAL;
    return build();
  }

  /** Passes over blank lines, to one that must not be indented. A form feed takes back the indentation before it. */
  #startLine(): void {
    while (this.#token?.type === 'newline') this.#advance();
    if (/[ \t]/.test(this.#space.slice(this.#space.lastIndexOf('\f') + 1))) throw NOT_A_LITERAL;
  }

  #advance(): void {
    do {
      this.#token = this.#tokens.next().value;
      this.#space = this.text.slice(this.#scannedTo, this.#token?.start);
      // The scanner passes over every kind of space, and Python over only these.
      if (/[^ \t\f\\\n]/.test(this.#space)) throw NOT_A_LITERAL;
      this.#scannedTo = this.#token?.end ?? this.text.length;
    } while (this.#token?.type === 'comment' || (this.#token?.type === 'newline' && this.#depth > 0));
  }

  /** The next token, unless it is a string. */
  #peek(): string | undefined {
    return this.#token?.type === 'string' ? undefined : this.#token?.text;
  }

  #skip(symbol: string): boolean {
    if (this.#peek() !== symbol) return false;
    this.#advance();
    return true;
  }

  #restOfList<T>(first: T, atEnd: () => boolean, item: () => T): T[] {
    const items = [first];
    while (this.#skip(',')) {
      if (atEnd()) break;
      items.push(item());
    }
    return items;
  }

  #tupleOrItem(atEnd: () => boolean): Builder {
    const first = this.#sum();
    if (this.#peek() !== ',') return first;
    const items = this.#restOfList(first, atEnd, () => this.#sum());
    return () => new Tuple(items.map((build) => build()));
  }

  #sum(): Builder {
    const left = this.#signed();
    const sign = this.#skip('+') ? 1 : this.#skip('-') ? -1 : 0;
    if (sign === 0) return left;
    const right = this.#atom();
    const [real, imaginary] = left.number && right.number === 'unsigned' ? [left(), right()] : [];
    if (real instanceof Complex || !(imaginary instanceof Complex)) throw NOT_A_LITERAL;
    return () => new Complex(Number(real), sign * imaginary.imaginary);
  }

  #signed(): Builder {
    const negative = this.#skip('-');
    if (!negative && !this.#skip('+')) return this.#atom();
    const operand = this.#atom();
    if (operand.number !== 'unsigned') throw NOT_A_LITERAL;
    const value = operand() as bigint | number | Complex;
    const signed = !negative ? value : value instanceof Complex ? new Complex(-0, -value.imaginary) : -value;
    return Object.assign(() => signed, { number: 'signed' as const });
  }

  #atom(): Builder {
    const word = this.#peek() ?? '';
    const close = CLOSERS.get(word);
    if (close) return this.#bracketed(close);
    if (this.#token?.type === 'number') {
      const value = this.#number(word.toLowerCase());
      this.#advance();
      return Object.assign(() => value, { number: 'unsigned' as const });
    }
    if (this.#skip('...')) return () => ELLIPSIS;
    if (WORDS.has(word) && this.#skip(word)) return () => WORDS.get(word) ?? null;
    if (this.#skip('set')) {
      if (!this.#skip('(') || !this.#skip(')')) throw NOT_A_LITERAL;
      return () => new PySet([]);
    }
    const value = this.#strings();
    return () => value;
  }

  #number(text: string): Value {
    if (!NUMBER.test(text)) throw NOT_A_LITERAL;
    const float = Number(text.replace(/[_j]/g, ''));
    if (text.endsWith('j')) return new Complex(0, float);
    if (!text.startsWith('0x') && /[.e]/.test(text)) return float;
    const integer = unlessRaised(['ValueError'], () => parseInteger(text, 0));
    if (integer === undefined) throw NOT_A_LITERAL;
    return integer;
  }

  #strings(): Value {
    const kinds = new Set<boolean>();
    let joined = '';
    for (; this.#token?.opening; this.#advance()) {
      const { opening, isRaw, isClosed } = this.#token;
      if (!isClosed || /[ft]/i.test(opening)) throw NOT_A_LITERAL;
      const { start, end } = insideOf(this.#token);
      const body = this.text.slice(start, end);
      const isBytes = /b/i.test(opening);
      const text = isRaw ? body : unlessRaised(['UnicodeDecodeError'], () => decodeEscapes(body, isBytes));
      if (text === undefined || (isBytes && /\P{ASCII}/u.test(body))) throw NOT_A_LITERAL;
      kinds.add(isBytes);
      joined += text;
    }
    if (kinds.size !== 1) throw NOT_A_LITERAL;
    return kinds.has(true) ? new Bytes(joined) : joined;
  }

  #bracketed(close: string): Builder {
    if (++this.#depth > LIMITS.depth) throw exceeded(LIMITS.depth, 'levels of nesting');
    this.#advance();
    const build = this.#contents(close, () => this.#peek() === close);
    this.#depth--;
    if (!this.#skip(close)) throw NOT_A_LITERAL;
    return build;
  }

  #contents(close: string, atEnd: () => boolean): Builder {
    if (atEnd()) return () => (close === ')' ? new Tuple([]) : close === ']' ? [] : new Dict());
    if (close === ')') return this.#tupleOrItem(atEnd);
    const first = this.#sum();
    if (close === ']' || this.#peek() !== ':') {
      const items = this.#restOfList(first, atEnd, () => this.#sum());
      const values = () => items.map((build) => build());
      return close === ']' ? values : () => new PySet(values());
    }
    const pair = (key: Builder) => {
      if (!this.#skip(':')) throw NOT_A_LITERAL;
      return [key, this.#sum()];
    };
    const pairs = this.#restOfList(pair(first), atEnd, () => pair(this.#sum()));
    return () => new Dict(pairs.map(([key, value]) => [key(), value()]));
  }
}

export function readLiteral(text: string): Value | undefined {
  try {
    return text.includes('\0') ? undefined : new LiteralReader(text.replace(/\r\n?/g, '\n')).read();
  } catch (thrown) {
    if (thrown === NOT_A_LITERAL) return undefined;
    throw thrown;
  }
}
