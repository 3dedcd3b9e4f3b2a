/** The part of nunjucks's parser that we inherit. Its tokens and nodes are ours; see `tokens.ts` and `nodes.ts`. */
declare module 'nunjucks/src/parser.js' {
  type Token = import('./tokens').Token;
  type Expression = import('./nodes').Expression;
  type Statement = import('./nodes').Statement;

  export interface Extension {
    tags: string[];
    parse(): Statement;
  }

  export class Parser {
    extensions: Extension[];
    breakOnBlocks: string[] | null;

    peekToken(): Token;
    skipSymbol(name: string): boolean;

    parseExpression(): Expression;
    parseOr(): Expression;
    parseExtends(): Statement;
    parseStatement(): Statement;
    parseUntilBlocks(...names: string[]): Statement[];
  }
}
