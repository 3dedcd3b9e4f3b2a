import type { Extension } from 'nunjucks/src/parser.js';
import { NotSimulated, type Span } from '../../python/errors';
import { strip } from '../../python/text/code-points';
import type { JinjaOptions, JinjaVersion } from '../options';
import { ExpressionParser } from './expression-parser';
import { Lexer } from './lexer';
import {
  attributeNode,
  spanOf,
  type Body,
  type Expression,
  type ImportNode,
  type MacroDefinition,
  type NodeOf,
  type Statement,
} from './nodes';
import type { Token } from './tokens';

/** The tags that nunjucks dispatches itself and Jinja has too. Its others, such as `switch`, are refused. */
const SHARED_TAGS = new Set([
  'if',
  'for',
  'block',
  'extends',
  'include',
  'set',
  'macro',
  'call',
  'import',
  'from',
  'filter',
]);

/** Jinja's class names for what cannot be assigned to. */
const JINJA_NODE_NAMES: Partial<Record<Expression['typename'], string>> = {
  Literal: 'const',
  Array: 'list',
  Dict: 'dict',
  Tuple: 'tuple',
};

type WithoutSpan<Node> = Node extends unknown ? Omit<Node, 'start' | 'end'> : never;

export class TemplateParser extends ExpressionParser {
  readonly #openTags: Token[] = [];
  readonly #awaitedTags: string[][] = [];

  constructor(
    source: string,
    options: JinjaOptions,
    private readonly version: JinjaVersion,
  ) {
    super(source, new Lexer(source, options, version));
    const optional = new Map<string, Extension>([
      ['do', { tags: ['do'], parse: () => this.tag(() => ({ typename: 'Do', value: this.parseTuple() })) }],
      [
        'loopcontrols',
        {
          tags: ['break', 'continue'],
          parse: () => this.tag((name) => ({ typename: name === 'break' ? 'Break' : 'Continue' })),
        },
      ],
    ]);
    this.extensions = [
      { tags: ['with'], parse: () => this.parseWith() },
      {
        tags: ['print'],
        parse: () =>
          this.tag(() => ({ typename: 'Output', children: this.parseUntilBlockEnd(() => this.parseExpression()) })),
      },
      {
        tags: ['autoescape'],
        parse: () =>
          this.tag(() => ({
            typename: 'Autoescape',
            value: this.parseExpression(),
            body: this.parseBody('endautoescape'),
          })),
      },
      ...options.extensions.map((path) => {
        const extension = optional.get(path.replace(/^jinja2\.ext[.:]/, ''));
        if (!extension) throw new NotSimulated(`the Jinja extension ${path}; remove it to try the rest`);
        return extension;
      }),
    ];
  }

  parse(): Statement[] {
    const statements: Statement[] = [];
    while (this.token.type !== 'eof') {
      const { type, value, start, end } = this.token;
      this.advance();
      if (type === 'data') statements.push({ typename: 'TemplateData', value, start, end });
      else if (type === 'variable-start') {
        const children = [this.parseTuple()];
        this.expect('variable-end');
        statements.push({ typename: 'Output', children, start, end: this.end });
      } else if (this.token.type === 'symbol' && this.breakOnBlocks?.includes(this.token.value)) break;
      else statements.push(this.parseStatement());
    }
    return statements;
  }

  parseStatement(): Statement {
    const { token } = this;
    if (token.type !== 'symbol') this.fail('tag name expected');
    if (!SHARED_TAGS.has(token.value) && !this.extensions.some(({ tags }) => tags.includes(token.value)))
      this.failOnTag(token.value);
    this.#openTags.push({ ...token });
    this.descend();
    const statement = super.parseStatement();
    this.ascend();
    this.#openTags.pop();
    return statement;
  }

  private failOnTag(name?: string): never {
    const awaited = this.#awaitedTags
      .at(-1)
      ?.map((tag) => `'${tag}'`)
      .join(' or ');
    const innermost = this.#openTags.at(-1);
    const sentences = [
      name ? `Encountered unknown tag '${name}'.` : 'Unexpected end of template.',
      awaited &&
        (name && this.#awaitedTags.flat().includes(name)
          ? `You probably made a nesting mistake. Jinja is expecting this tag, but currently looking for ${awaited}.`
          : `Jinja was looking for the following tags: ${awaited}.`),
      innermost && `The innermost block that needs to be closed is '${innermost.value}'.`,
    ];
    const error = this.error(sentences.filter(Boolean).join(' '));
    // Jinja blames the last line; the tag that was never closed is the better place to underline.
    if (!name && innermost) error.span = { start: innermost.start, end: innermost.end };
    throw error;
  }

  /** Parses a tag from its name to the end of its last block, and gives the node that span. */
  private tag(parseFields: (name: string) => WithoutSpan<Statement>): Statement {
    const { start } = this.token;
    const node = parseFields(this.take()) as Statement & Span;
    node.start = start;
    node.end = this.end;
    this.advanceAfterBlockEnd();
    return node;
  }

  /** Stops at the name of the closing tag. */
  parseUntilBlocks(...names: string[]): Statement[] {
    this.skipOperator(':');
    this.advanceAfterBlockEnd();
    this.#awaitedTags.push(names);
    const statements = super.parseUntilBlocks(...names);
    if (this.token.type === 'eof') this.failOnTag();
    this.#awaitedTags.pop();
    return statements;
  }

  private parseBody(closing: string): Body {
    const statements = this.parseUntilBlocks(closing);
    this.advance();
    return { statements };
  }

  private parseUntilBlockEnd<T>(parseItem: () => T): T[] {
    const items: T[] = [];
    while (this.token.type !== 'block-end') {
      if (items.length > 0) this.expect('operator', ',');
      items.push(parseItem());
    }
    return items;
  }

  private parseName(): string {
    const { start, end } = this.token;
    const name = this.expect('symbol');
    if (/^([Tt]rue|[Ff]alse|[Nn]one)$/.test(name)) this.fail("can't assign to 'name'", { start, end });
    return name;
  }

  private parseTarget(allowsNamespace = false): Expression {
    const namespaced = new Set<Expression>();
    const target = this.parseTuple(() => {
      const node = this.parsePrimary();
      if (!allowsNamespace || node.typename !== 'Symbol' || !this.skipOperator('.')) return node;
      const attribute = attributeNode(node, this.expect('symbol'), node.start, this.end);
      namespaced.add(attribute);
      return attribute;
    });
    const isAssignable = (node: Expression): boolean =>
      node.typename === 'Tuple'
        ? node.children.every(isAssignable)
        : node.typename === 'Symbol' || namespaced.has(node);
    if (!isAssignable(target))
      this.fail(`can't assign to '${JINJA_NODE_NAMES[target.typename] ?? 'getattr'}'`, spanOf(target));
    return target;
  }

  private parseFilterChain(first: Expression | null): Expression | null {
    let node = first;
    while (this.skipOperator('|')) node = this.parseFilter(node, this.token.start);
    return node;
  }

  parseIf() {
    return this.tag(() => {
      const branches: NodeOf<'If'>['branches'] = [];
      let closing: string;
      do {
        const cond = this.parseTuple(() => this.parseOr());
        branches.push({ cond, body: this.parseUntilBlocks('elif', 'else', 'endif') });
        closing = this.take();
      } while (closing === 'elif');
      return { typename: 'If', branches, else_: closing === 'else' ? this.parseBody('endif').statements : [] };
    });
  }

  parseFor() {
    return this.tag(() => {
      const name = this.parseTarget();
      this.expect('symbol', 'in');
      const arr = this.parseTuple(() => this.parseOr());
      const test = this.skipSymbol('if') ? this.parseExpression() : null;
      const recursive = this.skipSymbol('recursive');
      const body = { statements: this.parseUntilBlocks('endfor', 'else') };
      const else_ = this.take() === 'else' ? this.parseBody('endfor') : null;
      return { typename: 'For', name, arr, test, recursive, usesLoop: recursive, body, else_ };
    });
  }

  parseSet() {
    return this.tag(() => {
      const target = this.parseTarget(true);
      if (this.skipOperator('=')) return { typename: 'Set', target, value: this.parseTuple() };
      return { typename: 'Capture', target, filter: this.parseFilterChain(null), body: this.parseBody('endset') };
    });
  }

  parseFilterStatement() {
    return this.tag(() => {
      const filter = this.parseFilterChain(this.parseFilter(null, this.token.start));
      return { typename: 'Capture', target: null, filter, body: this.parseBody('endfilter') };
    });
  }

  private parseWith() {
    return this.tag(() => {
      const bindings = this.parseUntilBlockEnd((): [Expression, Expression] => {
        const target = this.parseTarget();
        this.expect('operator', '=');
        return [target, this.parseExpression()];
      });
      return { typename: 'With', bindings, body: this.parseBody('endwith') };
    });
  }

  private parseParameters(): MacroDefinition['parameters'] {
    this.expect('operator', '(');
    let sawDefault = false;
    const parseParameter = (): [string, Expression | null] => {
      const name = this.parseName();
      const fallback = this.skipOperator('=') ? this.parseExpression() : null;
      if (sawDefault && !fallback) this.fail('non-default argument follows default argument');
      sawDefault = !!fallback;
      return [name, fallback];
    };
    return this.parseList(')', parseParameter, false);
  }

  parseMacro() {
    return this.tag(() => {
      const [name, parameters] = [this.parseName(), this.parseParameters()];
      return {
        typename: 'Macro',
        macro: { name, parameters, body: this.parseBody('endmacro'), specialNames: new Set<string>() },
      };
    });
  }

  parseCall() {
    const opening = { ...this.token };
    return this.tag(() => {
      const parameters = this.at('(') ? this.parseParameters() : [];
      const call = this.parseExpression();
      if (call.typename !== 'FunCall') this.fail('expected call', opening);
      return {
        typename: 'Caller',
        call,
        macro: { name: null, parameters, body: this.parseBody('endcall'), specialNames: new Set<string>() },
      };
    });
  }

  parseBlock() {
    return this.tag(() => {
      const name = this.expect('symbol');
      const [scoped, required] = [this.skipSymbol('scoped'), this.version !== 2 && this.skipSymbol('required')];
      if (this.at('-')) {
        this.fail(
          'Block names in Jinja have to be valid Python identifiers and may not contain hyphens, use an underscore instead.',
        );
      }
      const body = this.parseBody('endblock');
      if (required && body.statements.some((node) => node.typename !== 'TemplateData' || strip(node.value))) {
        this.fail('Required blocks can only contain comments or whitespace');
      }
      this.skipSymbol(name);
      return { typename: 'Block', name, scoped, required, body };
    });
  }

  parseWithContext(): boolean | undefined {
    if (this.skipSymbols('with', 'context')) return true;
    return this.skipSymbols('without', 'context') ? false : undefined;
  }

  parseInclude() {
    return this.tag(() => {
      const template = this.parseExpression();
      const ignoreMissing = this.skipSymbols('ignore', 'missing');
      return { typename: 'Include', template, ignoreMissing, withContext: this.parseWithContext() ?? true };
    });
  }

  parseImport() {
    return this.tag(() => {
      const template = this.parseExpression();
      this.expect('symbol', 'as');
      return {
        typename: 'Import',
        template,
        names: [[null, this.parseName()]],
        withContext: this.parseWithContext() ?? false,
      };
    });
  }

  parseFrom() {
    return this.tag(() => {
      const template = this.parseExpression();
      this.expect('symbol', 'import');
      const names: ImportNode['names'] = [];
      let withContext: boolean | undefined;
      while ((withContext = this.parseWithContext()) === undefined) {
        const token = { ...this.token };
        const name = this.parseName();
        if (name.startsWith('_'))
          this.fail('names starting with an underline can not be imported', token, 'TemplateAssertionError');
        names.push([name, this.skipSymbol('as') ? this.parseName() : name]);
        if ((withContext = this.parseWithContext()) !== undefined || !this.skipOperator(',')) break;
      }
      return { typename: 'Import', template, names, withContext: withContext ?? false };
    });
  }
}
