import { Parser } from 'nunjucks/src/parser.js';
import { exceeded, LIMITS } from '../../python/budget';
import type { Span } from '../../python/errors';
import type { Lexer } from './lexer';
import { describeToken, describeType, syntaxError, type Token } from './tokens';

/** Jinja reports the end of the template on the line where the last token starts. */
const endAfter = ({ start, end }: Span): Token => ({ type: 'eof', value: '', start, end });

/** nunjucks's parser, reading our tokens and failing in Jinja's words. */
export class TokenParser extends Parser {
  protected token: Token;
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
    this.token = lexer.read() ?? endAfter({ start: 0, end: 0 });
  }

  peekToken(): Token {
    return this.token;
  }

  protected peekSecond(): Token {
    return (this.second ??= this.lexer.read() ?? endAfter(this.token));
  }

  nextToken(): Token {
    const { token } = this;
    this.end = token.end;
    this.token = this.second ?? this.lexer.read() ?? endAfter(token);
    this.second = undefined;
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

  protected skipSymbols(first: string, second: string): boolean {
    if (!this.atSymbol(first) || !this.atSymbol(second, this.peekSecond())) return false;
    this.nextToken();
    this.nextToken();
    return true;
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
    if (++this.depth > LIMITS.depth) throw exceeded(LIMITS.depth, 'levels of nesting');
  }

  protected ascend(): void {
    this.depth--;
  }
}
