import { exceeded, LIMITS } from './budget';
import { Bytes } from './builtins/bytes';
import { Dict } from './builtins/dict';
import { Complex, ELLIPSIS } from './builtins/rare-literals';
import { PySet } from './builtins/set';
import { Tuple } from './builtins/tuple';
import { unlessRaised } from './errors';
import { parseInteger } from './numbers';
import { decodeEscapes } from './text/escapes';
import type { Value } from './value';

const DIGITS = String.raw`\d(?:_?\d)*`;
const NUMBER = new RegExp(
  String.raw`0[xob][\da-f_]+|(?:${DIGITS}(?:\.(?:${DIGITS})?)?|\.${DIGITS})(?:e[+-]?${DIGITS})?j?`,
  'iy',
);
const STRING_START = /(u|rb?|br?)?('''|"""|'|")/iy;
const WORD = /(?:True|False|None)\b|\.\.\.|set[ \t]*\(\s*\)/y;
const SPACE_ON_LINE = /(?:[ \t\f]|\\\n|#[^\n]*)*/y;
const SPACE_IN_BRACKETS = /(?:[ \t\f\n]|\\\n|#[^\n]*)*/y;
const BLANK_LINES = /(?:[ \t\f]*(?:#[^\n]*)?\n)*/y;

const NOT_A_LITERAL = Symbol();

/** Values are built only once the whole text has parsed, because Python finds syntax errors before unhashable keys. */
type Builder = (() => Value) & { number?: 'unsigned' | 'signed' };

class LiteralReader {
  #position = 0;
  #depth = 0;

  constructor(private readonly text: string) {}

  read(): Value {
    this.#match(BLANK_LINES);
    if (/[ \t]/.test(this.text[this.#position] ?? '')) throw NOT_A_LITERAL;
    const build = this.#tupleOrItem(() => this.#position >= this.text.length || this.text[this.#position] === '\n');
    this.#match(BLANK_LINES);
    this.#match(/[ \t\f]*#[^\n]*/y);
    if (this.#position < this.text.length) throw NOT_A_LITERAL;
    return build();
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.text);
    if (match) this.#position = pattern.lastIndex;
    return match;
  }

  #peek(): string | undefined {
    this.#match(this.#depth > 0 ? SPACE_IN_BRACKETS : SPACE_ON_LINE);
    return this.text[this.#position];
  }

  #skip(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#position++;
    return true;
  }

  #restOfList<T>(first: T, atEnd: () => boolean, item: () => T): T[] {
    const items = [first];
    while (this.#skip(',')) {
      this.#peek();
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
    const close = { '(': ')', '[': ']', '{': '}' }[this.#peek() as '('];
    if (close) return this.#bracketed(close);
    const number = this.#match(NUMBER)?.[0];
    if (number) {
      const value = this.#number(number.toLowerCase());
      return Object.assign(() => value, { number: 'unsigned' as const });
    }
    const word = this.#match(WORD)?.[0];
    if (word?.startsWith('set')) return () => new PySet([]);
    const value = word ? (word === '...' ? ELLIPSIS : word === 'None' ? null : word === 'True') : this.#strings();
    return () => value;
  }

  #number(text: string): Value {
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
    for (let start; this.#peek() && (start = this.#match(STRING_START));) {
      const [, prefix = '', quotes] = start;
      const begin = this.#position;
      while (!this.text.startsWith(quotes, this.#position)) {
        const character = this.text[this.#position];
        if (character === undefined || (character === '\n' && quotes.length === 1)) throw NOT_A_LITERAL;
        this.#position += character === '\\' ? 2 : 1;
      }
      const [body, isBytes] = [this.text.slice(begin, this.#position), /b/i.test(prefix)];
      this.#position += quotes.length;
      const text = /r/i.test(prefix) ? body : unlessRaised(['UnicodeDecodeError'], () => decodeEscapes(body, isBytes));
      if (text === undefined || (isBytes && /\P{ASCII}/u.test(body))) throw NOT_A_LITERAL;
      kinds.add(isBytes);
      joined += text;
    }
    if (kinds.size !== 1) throw NOT_A_LITERAL;
    return kinds.has(true) ? new Bytes(joined) : joined;
  }

  #bracketed(close: string): Builder {
    if (++this.#depth > LIMITS.depth) throw exceeded(LIMITS.depth, 'levels of nesting');
    this.#position++;
    const build = this.#contents(close, () => this.#peek() === close);
    if (!this.#skip(close)) throw NOT_A_LITERAL;
    this.#depth--;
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

/** `ast.literal_eval`, with undefined for text that is no literal. Leading spaces make it none, as they do in Jinja. */
export function literalEval(text: string): Value | undefined {
  try {
    return text.includes('\0') ? undefined : new LiteralReader(text.replace(/\r\n?/g, '\n')).read();
  } catch (thrown) {
    if (thrown === NOT_A_LITERAL) return undefined;
    throw thrown;
  }
}
