import { Parser } from 'nunjucks/src/parser.js';
import { exceeded, LIMITS } from '../../python/budget';
import type { Span } from '../../python/errors';
import type { Lexer } from './lexer';
import { describeToken, describeType, syntaxError, type Token } from './tokens';

function overwrite(token: Token, { type, value, start, end }: Token): void {
  token.type = type;
  token.value = value;
  token.start = start;
  token.end = end;
}

/** nunjucks's parser, reading our tokens and failing in Jinja's words. */
export class TokenParser extends Parser {
  /** The lexer's, which changes as the parser advances. To keep it, copy it. */
  protected readonly token: Token;
  /** Where the last token read ends. */
  protected end = 0;
  /** The token after `token`, if it has been looked at. */
  private second?: Token = undefined;
  private depth = 0;

  constructor(
    protected readonly source: string,
    private readonly lexer: Lexer,
  ) {
    super();
    this.token = lexer.token;
    lexer.advance();
  }

  peekToken(): Token {
    return this.token;
  }

  protected peekSecond(): Token {
    if (this.second) return this.second;
    const first = { ...this.token };
    this.lexer.advance();
    this.second = { ...this.token };
    overwrite(this.token, first);
    return this.second;
  }

  protected advance(): void {
    this.end = this.token.end;
    if (!this.second) return this.lexer.advance();
    overwrite(this.token, this.second);
    this.second = undefined;
  }

  /** Advances, and gives the text of the token that it passed. */
  protected take(): string {
    const { value } = this.token;
    this.advance();
    return value;
  }

  protected at(operator: string): boolean {
    return this.token.type === 'operator' && this.token.value === operator;
  }

  protected atSymbol(name: string, token = this.token): boolean {
    return token.type === 'symbol' && token.value === name;
  }

  skipSymbol(name: string): boolean {
    if (!this.atSymbol(name)) return false;
    this.advance();
    return true;
  }

  protected skipOperator(operator: string): boolean {
    if (!this.at(operator)) return false;
    this.advance();
    return true;
  }

  protected skipSymbols(first: string, second: string): boolean {
    if (!this.atSymbol(first) || !this.atSymbol(second, this.peekSecond())) return false;
    this.advance();
    this.advance();
    return true;
  }

  protected expect(type: Token['type'], value?: string): string {
    if (this.token.type === type && (value === undefined || this.token.value === value)) return this.take();
    const wanted = value ?? describeType(type);
    if (this.token.type === 'eof') this.fail(`unexpected end of template, expected '${wanted}'.`);
    this.fail(`expected token '${wanted}', got '${describeToken(this.token)}'`);
  }

  advanceAfterBlockEnd(): void {
    this.expect('block-end');
  }

  error(message: string, span: Span = this.token, pythonClass?: string) {
    return syntaxError(message, this.source, span, pythonClass);
  }

  fail(message: string, span?: Span, pythonClass?: string): never {
    throw this.error(message, span, pythonClass);
  }

  protected descend(): void {
    if (++this.depth > LIMITS.depth) throw exceeded(LIMITS.depth, 'levels of nesting');
  }

  protected ascend(): void {
    this.depth--;
  }
}
