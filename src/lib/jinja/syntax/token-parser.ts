import { Parser } from 'nunjucks/src/parser.js';
import { exceeded, LIMITS } from '../../python/budget';
import type { Span } from '../../python/errors';
import type { Lexer } from './lexer';
import { describeToken, describeType, syntaxError, type Token } from './tokens';

/** nunjucks's parser, reading our tokens and failing in Jinja's words. */
export class TokenParser extends Parser {
  protected token: Token;
  /** Where the last token read ends. */
  protected end = 0;
  #tokens: Token[];
  #index = 0;
  #depth = 0;

  constructor(
    protected readonly source: string,
    private readonly lexer: Lexer,
  ) {
    super();
    this.#tokens = lexer.read();
    this.token = this.#tokens[0];
    if (this.token.failure) throw this.token.failure;
  }

  peekToken(): Token {
    return this.token;
  }

  protected peekSecond(): Token {
    return this.#tokens[this.#index + 1] ?? this.token;
  }

  nextToken(): Token {
    const token = this.token;
    if (token.type === 'eof') return token;
    this.end = token.end;
    if (++this.#index === this.#tokens.length) {
      this.#tokens = this.lexer.read();
      this.#index = 0;
    }
    this.token = this.#tokens[this.#index];
    if (this.token.type === 'failure') throw this.token.failure;
    return token;
  }

  protected at(operator: string): boolean {
    return this.token.type === 'operator' && this.token.value === operator;
  }

  protected atSymbol(name: string, token = this.token): boolean {
    return token.type === 'symbol' && token.value === name;
  }

  skipValue(type: Token['type'], value: string): boolean {
    if (this.token.type !== type || this.token.value !== value) return false;
    this.nextToken();
    return true;
  }

  protected skipOperator(operator: string): boolean {
    return this.skipValue('operator', operator);
  }

  expect(type: Token['type'], value?: string): Token {
    if (this.token.type === type && (value === undefined || this.token.value === value)) return this.nextToken();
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
    if (++this.#depth > LIMITS.depth) throw exceeded(LIMITS.depth, 'levels of nesting');
  }

  protected ascend(): void {
    this.#depth--;
  }
}
