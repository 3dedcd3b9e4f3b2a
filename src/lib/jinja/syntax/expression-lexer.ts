import { PyError } from '../../python/errors';
import { escapeCharacter, repr } from '../../python/repr';
import { codePointLength } from '../../python/text/code-points';
import { decodeEscapes } from '../../python/text/escapes';
import type { JinjaOptions, JinjaVersion } from '../options';
import { APOSTROPHE, BACKSLASH, codesOf, isAsciiNamePart, isDigit, Names, NOT_ASCII, POINT, QUOTE } from './characters';
import { syntaxError, type Token } from './tokens';

const DIGITS = String.raw`\d+(?:_\d+)*`;
const FLOAT = new RegExp(String.raw`(?<!\.)${DIGITS}(?:(?:\.${DIGITS})?e[+-]?${DIGITS}|\.${DIGITS})`, 'iy');
const INTEGERS = {
  2: new RegExp(DIGITS, 'y'),
  3: /0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9](?:_?\d)*|0(?:_?0)*/iy,
};
const UNICODE_NAME = /[\p{L}\p{N}\p{XID_Continue}]+/uy;

/** Reads the tokens between a tag's delimiters. */
export class ExpressionLexer {
  /** The last token read. Each is written over the one before, as they would otherwise be most of a parse's garbage. */
  readonly token: Token = { type: 'eof', value: '', start: 0, end: 0 };
  protected position = 0;
  protected readonly codes: Uint8Array;
  /** For the brackets now open. */
  protected readonly closers: string[] = [];
  private readonly names: Names;

  constructor(
    protected readonly source: string,
    protected readonly options: JinjaOptions,
    protected readonly version: JinjaVersion,
  ) {
    this.codes = codesOf(source);
    this.names = new Names(source, this.codes);
  }

  /** The token that starts here, with the character of this code. */
  protected readInTag(code: number): Token {
    if (code === POINT) return this.take('operator', '.', this.position + 1);
    if (isDigit(code)) return this.readNumber();
    if (isAsciiNamePart(code) || code === NOT_ASCII) return this.readName();
    return code === QUOTE || code === APOSTROPHE ? this.readString(code) : this.readOperator();
  }

  protected take(type: Token['type'], value: string, end: number): Token {
    const { token } = this;
    token.type = type;
    token.value = value;
    token.start = this.position;
    token.end = this.position = end;
    return token;
  }

  protected match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    return pattern.exec(this.source);
  }

  protected error(message: string, end = this.position + 1): PyError {
    return syntaxError(message, this.source, { start: this.position, end });
  }

  protected withLineEnds(text: string): string {
    return this.options.newline_sequence === '\n' ? text : text.replaceAll('\n', this.options.newline_sequence);
  }

  private unexpectedCharacter(): PyError {
    const character = String.fromCodePoint(this.source.codePointAt(this.position)!);
    const index = codePointLength(this.source.slice(0, this.position));
    return this.error(`unexpected char ${repr(character)} at ${index}`, this.position + character.length);
  }

  private readNumber(): Token {
    const float = this.match(FLOAT);
    const text = (float ?? this.match(INTEGERS[this.version])!)[0];
    return this.take(float ? 'float' : 'int', text, this.position + text.length);
  }

  private readName(): Token {
    const { codes, position: start } = this;
    let end = start;
    while (isAsciiNamePart(codes[end])) end++;
    return codes[end] === NOT_ASCII ? this.readUnicodeName() : this.take('symbol', this.names.between(start, end), end);
  }

  private readUnicodeName(): Token {
    const name = this.match(UNICODE_NAME)?.[0];
    if (!name) throw this.unexpectedCharacter();
    const end = this.position + name.length;
    if (!/^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name)) throw this.error('Invalid character in identifier', end);
    return this.take('symbol', name, end);
  }

  private readString(quote: number): Token {
    const { source, codes } = this;
    let hasEscapes = false;
    for (let end = this.position + 1; end < source.length; end++) {
      const code = codes[end];
      if (code === quote) {
        const body = this.withLineEnds(source.slice(this.position + 1, end));
        return this.take('string', hasEscapes ? this.unescaped(body, end + 1) : body, end + 1);
      }
      if (code !== BACKSLASH) continue;
      hasEscapes = true;
      end++;
    }
    throw this.unexpectedCharacter();
  }

  private unescaped(body: string, end: number): string {
    try {
      // Jinja escapes what is not ASCII before it reads escapes, so '\é' comes out as the text \xe9.
      return decodeEscapes(body.replace(/\P{ASCII}/gu, escapeCharacter));
    } catch (error) {
      throw error instanceof PyError ? this.error(error.message.split(': ').at(-1)!, end) : error;
    }
  }

  private readOperator(): Token {
    const operator = this.operatorHere();
    return this.take('operator', operator, this.position + operator.length);
  }

  private operatorHere(): string {
    const character = this.source[this.position];
    switch (character) {
      case '|':
      case ',':
      case '~':
      case ':':
      case '+':
      case '-':
      case '%':
      case ';':
        return character;
      case '(':
        return this.open(character, ')');
      case '[':
        return this.open(character, ']');
      case '{':
        return this.open(character, '}');
      case ')':
      case ']':
      case '}':
        return this.close(character);
      case '=':
        return this.longer('==') ?? character;
      case '<':
        return this.longer('<=') ?? character;
      case '>':
        return this.longer('>=') ?? character;
      case '*':
        return this.longer('**') ?? character;
      case '/':
        return this.longer('//') ?? character;
    }
    if (character === '!' && this.longer('!=')) return '!=';
    throw this.unexpectedCharacter();
  }

  private longer(operator: string): string | undefined {
    return this.source[this.position + 1] === operator[1] ? operator : undefined;
  }

  private open(bracket: string, closer: string): string {
    this.closers.push(closer);
    return bracket;
  }

  private close(bracket: string): string {
    const expected = this.closers.pop();
    if (bracket === expected) return bracket;
    throw this.error(`unexpected '${bracket}'${expected ? `, expected '${expected}'` : ''}`);
  }
}
