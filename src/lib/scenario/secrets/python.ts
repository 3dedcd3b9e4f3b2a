import { sensitive } from '../sensitive-names';
import { spansInStrings, type Formatting } from './python-strings';
import { bracketStep, pythonTokens, type Token } from '../../python/text/tokens';
import { merged, QUOTED_PLACEHOLDER, type SecretSpan } from './spans';

/** Finds the secrets in what a string spells. `under` is the sensitive name that the whole string stands under. */
export type StringFinder = (text: string, under?: string) => SecretSpan[];

/** Calls whose first argument names a value, and whose others may be that value. */
const KEYED_CALL = /^(get|getenv|putenv|set|setdefault|pop|update)$/;
/** Calls whose arguments only say where a secret is kept or how to read it. */
const NAMING_CALL = /^(get_connection|get_hook|xcom_pull|open|encode|decode|[lr]?strip|r?split)$/;
/** `fetch_token = BashOperator(…)` holds a task, not a token. */
const TASK_CALL = /(Operator|Sensor|^DAG|^TaskGroup)$/;
const ASSIGNMENT = /^[-+|=!:]?=$/;

/** A statement, or what is inside a pair of brackets. Reasons are sensitive names. */
interface Scope {
  kind: 'statement' | 'call' | 'subscript' | 'tuple' | 'list' | 'dict';
  callee: string;
  /** For all that is inside. */
  outer?: string;
  /** For the rest of this item. */
  item?: string;
  /** A name in this item that a later `=` would assign to. */
  target?: string;
  /** A string that names a later item, as in `get("token", …)`, `name="TOKEN", value=…` or `["--token", …]`. */
  named?: { reason: string; index: number };
  keyword?: string;
  index: number;
  isAfterColon?: boolean;
}

const isSymbol = (token: Token | undefined, text: string) => token?.type === 'symbol' && token.text === text;

class Scanner {
  readonly #scopes: Scope[];
  /** The enclosing functions, since what `def api_token()` returns is a token. */
  readonly #functions: { column: number; reason?: string }[] = [];
  readonly #tokens: Token[] = [];

  constructor(
    tokens: Token[],
    private readonly find: StringFinder,
    private readonly spans: SecretSpan[],
    private readonly isData: boolean,
    private readonly under?: string,
  ) {
    this.#scopes = [{ kind: 'statement', callee: '', outer: under, index: 0 }];
    let depth = 0;
    for (const token of tokens) {
      depth = Math.max(depth + bracketStep(token), 0);
      if (token.type === 'comment') this.#comment(token);
      else if (token.type !== 'newline' || depth === 0) this.#tokens.push(token);
    }
  }

  get #scope(): Scope {
    return this.#scopes.at(-1)!;
  }

  scan(): void {
    for (let at = 0; at < this.#tokens.length; at++) {
      const { type } = this.#tokens[at];
      if (type === 'string') at = this.#strings(at);
      else if (type === 'name') this.#name(at);
      else if (type === 'number') this.#number(at);
      else this.#symbol(at);
    }
  }

  #reason(): string | undefined {
    const { outer, item, named, keyword, kind, index } = this.#scope;
    const isNamed =
      named &&
      (keyword ? /^(value|val|default|default_var)$/i.test(keyword) : kind !== 'dict' && index === named.index + 1);
    return outer ?? item ?? (isNamed ? named.reason : undefined);
  }

  #comment({ text, start }: Token): void {
    for (const span of this.find(text.slice(1)))
      this.spans.push({ ...span, start: start + 1 + span.start, end: start + 1 + span.end });
  }

  #name(at: number): void {
    const [scope, token, before, after] = [this.#scope, ...[0, -1, 1].map((step) => this.#tokens[at + step])];
    if (scope.kind === 'statement' && (!before || before.type === 'newline')) {
      const column = token.start - (before?.end ?? 0);
      while (this.#functions.length > 0 && this.#functions.at(-1)!.column >= column) this.#functions.pop();
      if (token.text === 'def' && after) this.#functions.push({ column, reason: sensitive(after.text) });
    }
    if (token.text === 'return') scope.item ??= this.#functions.at(-1)?.reason;
    else if (token.text === 'or' && before && bracketStep(before) < 0) scope.item ??= scope.target;
    else if (scope.kind === 'call' && isSymbol(after, '=')) scope.keyword ??= token.text;
    if (scope.keyword === 'task_id') scope.outer = undefined;
    if (token.text !== 'pass' && !isSymbol(after, '(')) scope.target = sensitive(token.text) ?? scope.target;
  }

  #number(at: number): void {
    const [token, before] = [this.#tokens[at], this.#tokens[at - 1]];
    const reason = this.#reason();
    const start = isSymbol(before, '-') ? before.start : token.start;
    const isWholeValue =
      this.#scope.item !== undefined &&
      /^[=:]$/.test(before.text) &&
      this.#scope.kind !== 'subscript' &&
      /^[\r\n,)};]/.test(this.#tokens[at + 1]?.text ?? '\n');
    if (reason !== undefined && (this.isData || isWholeValue))
      this.spans.push({ start, end: token.end, reason, standIn: QUOTED_PLACEHOLDER });
  }

  /** Reads literals that are joined into one string, and gives the place of the last. */
  #strings(first: number): number {
    const [tokens, scope] = [this.#tokens, this.#scope];
    const literals = [tokens[first]];
    let last = first;
    for (let next; tokens[(next = last + (isSymbol(tokens[last + 1], '+') ? 2 : 1))]?.type === 'string';)
      literals.push(tokens[(last = next)]);
    const text = literals.map((literal) => literal.text).join('');
    const isKey = scope.kind === 'dict' && !scope.isAfterColon && isSymbol(tokens[last + 1], ':');
    const isFirst = scope.index === 0 && !scope.keyword;
    const isName =
      (scope.kind === 'call' && KEYED_CALL.test(scope.callee) && (isFirst || scope.keyword === 'key')) ||
      scope.kind === 'subscript';
    const reason = isKey || isName ? undefined : this.#reason();

    for (const span of spansInStrings(literals, this.#formatting(last), (spelt) => this.find(spelt, reason)))
      this.spans.push(span);
    for (const { pieces } of literals)
      for (const { code } of pieces!) if (code) new Scanner(code, this.find, this.spans, false, reason).scan();

    const name = /^[\w .-]+$/.test(text) || isKey ? sensitive(text) : undefined;
    const startsPair = scope.kind === 'tuple' && isFirst && this.#scopes.length > 2;
    if (isKey) [scope.keyword, scope.item] = [text, name];
    else if (name && scope.kind === 'subscript') this.#scopes.at(-2)!.target = name;
    else if (name && (isName || startsPair || /^(name|key)$/i.test(scope.keyword ?? '') || /^--\S+$/.test(name)))
      scope.named = { reason: name, index: scope.index };
    return last;
  }

  #formatting(last: number): Formatting | undefined {
    const at = last + (isSymbol(this.#tokens[last + 1], ')') ? 2 : 1);
    if (isSymbol(this.#tokens[at], '%')) return '%';
    return isSymbol(this.#tokens[at], '.') && this.#tokens[at + 1]?.text === 'format' ? 'format' : undefined;
  }

  #symbol(at: number): void {
    const [scope, token] = [this.#scope, this.#tokens[at]];
    const step = bracketStep(token);
    if (step > 0) this.#open(token.text, this.#tokens[at - 1]);
    else if (step < 0) this.#close();
    else if (ASSIGNMENT.test(token.text)) scope.item ??= scope.target;
    else if (token.text === ':') scope.isAfterColon = true;
    else if (token.type === 'newline' || token.text === ';') this.#nextItem();
    else if (token.text === ',' && scope.kind !== 'statement') this.#nextItem();
    if (token.text === ':' && scope.kind === 'dict') scope.item ??= scope.target;
  }

  #nextItem(): void {
    const scope = this.#scope;
    scope.index++;
    scope.item = scope.keyword = scope.isAfterColon = undefined;
    if (scope.kind !== 'tuple' && scope.kind !== 'list') scope.target = undefined;
    if (scope.kind === 'statement') [scope.outer, scope.named] = [this.under, undefined];
  }

  #open(bracket: string, before?: Token): void {
    const followsValue =
      before?.type === 'name'
        ? !/^(return|in|if|else|and|or|not|yield)$/.test(before.text)
        : !!before && (before.type === 'string' || bracketStep(before) < 0);
    const [applied, plain] = bracket === '(' ? (['call', 'tuple'] as const) : (['subscript', 'list'] as const);
    const kind = bracket === '{' ? 'dict' : followsValue ? applied : plain;
    const callee = kind === 'call' ? before!.text : '';
    const inherited = NAMING_CALL.test(callee) || TASK_CALL.test(callee) ? undefined : this.#reason();
    const outer = inherited ?? (callee.startsWith('set_') ? sensitive(callee) : undefined);
    this.#scopes.push({ kind, callee, outer, index: 0 });
  }

  #close(): void {
    if (this.#scopes.length === 1) return;
    const { kind, target, named, index } = this.#scopes.pop()!;
    // `(user, password) = …` and `getenv("TOKEN") or …`
    if (kind === 'tuple' || kind === 'list') this.#scope.target ??= target;
    else if (kind === 'call' && named && index <= 1) this.#scope.target ??= named.reason;
  }
}

/** The secrets of Python code or, with `isData`, of JSON, where every number under a sensitive name is one too. */
export function pythonSecrets(source: string, find: StringFinder, isData = false, under?: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  new Scanner(pythonTokens(source), find, spans, isData, under).scan();
  return merged(spans);
}
