import type { Token } from '../../python/text/tokens';
import { PLACEHOLDER } from '../scenario';
import { isDescribingName, isSecretName } from '../sensitive-names';
import { isSymbol, lastNameOf, splitAtCommas, statementsOf, stringOf, type Group, type Node } from './brackets';
import { checkCount, HOLE, moved, weakened, type Clue, type Found, type Search } from './found';
import { foundInStrings, type Formatting } from './strings';
import { secretsInValue } from './values';

// The literals of Python, JSON and Jinja's expressions, which share their tokens, and the names that they stand under.

export interface CodeSearch extends Search {
  /** Searches what a string spells, all of which stands under the clue. */
  inString(text: string, clue?: Clue): Found[];
  /** Whether the code is JSON or a Python literal, whose keys are part of its shape. */
  isData?: boolean;
  /** Whether quotes may be added, as they may not be inside another string or a Jinja tag. */
  isOutermost?: boolean;
}

const ASSIGNMENT = /^[+|:]?=$/;
const KEYWORD = /^(return|in|if|elif|else|and|or|not|yield|for|is|assert)$/;
/** Calls that give back their argument in another form. */
const WRAPPER = /^(str|bytes|dict|list|Param|SecretStr|Markup|\w*b64(en|de)code|quote(_plus)?|dumps|loads|dedent)$/;
/** Calls whose first argument names a value, and whose next is that value or its default. */
const KEYED_CALL =
  /^(get|getenv|putenv|set|setdefault|pop|option|config|env|env_var|add_header|set_?[pP]roperty|\w*EnvVar|\w*Param(eter)?)$/;
/** Calls whose arguments say where a secret is kept, or have nothing to do with the name that they are assigned to. */
const NAMING_CALL = /(Operator|Sensor|^DAG|^TaskGroup|^Secret|^V1Secret\w*|^xcom_pull|^get_connection|^open)$/;
const KNOWN_PARAMETERS: [callee: RegExp, names: string[]][] = [
  [/^(\w*(Basic|Digest|Ntlm|Proxy)Auth|PlainTextAuthProvider|PlainCredentials|basic_auth|login)$/, ['', 'password']],
  [/^(FTP|FTP_TLS)$/, ['', '', 'password']],
  [/^Fernet$/, ['fernet_key']],
  [/^ClientSecretCredential$/, ['', '', 'client_secret']],
];
const NAME_KEY = /^(parameter_?)?(name|key)$/i;
const VALUE_KEY = /^(parameter_?)?(value|val|default|default_var|default_value)$/i;

interface Item {
  /** The keyword or key, with any annotation. */
  target: Node[];
  name: string;
  value: Node[];
}

function itemOf(nodes: Node[], isInDict: boolean): Item {
  const at = isInDict
    ? nodes.findIndex((node) => isSymbol(node, ':'))
    : nodes.findLastIndex((node) => node.type === 'symbol' && ASSIGNMENT.test(node.text));
  if (at < 0) return { target: [], name: '', value: nodes };
  const target = nodes.slice(0, at);
  const isAnnotated = isSymbol(target[1], ':') && !/^(else|try|finally)$/.test(target[0].text);
  return { target, name: lastNameOf(target, isAnnotated ? 1 : at), value: nodes.slice(at + 1) };
}

function formattingAt(nodes: Node[], at: number): Formatting | undefined {
  if (isSymbol(nodes[at], '%')) return '%';
  return isSymbol(nodes[at], '.') && nodes[at + 1]?.text === 'format' ? 'format' : undefined;
}

class CodeReader {
  readonly found: Found[] = [];
  /** The parameters of the functions that the code defines. */
  readonly #parameters = new Map<string, string[]>();

  constructor(private readonly search: CodeSearch) {}

  read(tokens: Token[], clue?: Clue): void {
    for (const { type, text, start } of tokens)
      if (type === 'comment') this.#add(moved(this.search.inText(text), start));
    const statements = statementsOf(tokens);
    for (const { nodes } of statements) this.#noteParameters(nodes);
    const functions: { column: number; name: string }[] = [];
    for (const { nodes, column } of statements) {
      while (column <= (functions.at(-1)?.column ?? -1)) functions.pop();
      if (nodes[0].text === 'def') functions.push({ column, name: nodes[1]?.text ?? '' });
      const returns = nodes.some(({ type, text }) => type === 'name' && text === 'return');
      // What `def api_token()` returns is a token.
      const returned = returns ? weakened(this.search.clueIn(functions.at(-1)?.name ?? ''), 'likely') : undefined;
      this.#statement(itemOf(nodes, false), returned ?? clue);
    }
  }

  #add(found: Found[]): void {
    for (const one of found) checkCount(this.found.push(one));
  }

  #noteParameters([keyword, name, group]: Node[]): void {
    if (keyword.text !== 'def' || group?.type !== 'group') return;
    const names = group.items.map(([first]) => first?.text ?? '');
    this.#parameters.set(name.text, names[0] === 'self' ? names.slice(1) : names);
  }

  #statement(item: Item, clue?: Clue): void {
    const targets = splitAtCommas(item.target);
    const values = splitAtCommas(item.value);
    if (targets.length < 2 || targets.length !== values.length) return this.#item(item, clue);
    for (const [index, target] of targets.entries())
      this.#item({ target, name: lastNameOf(target), value: values[index] });
  }

  #item({ target, name, value }: Item, inherited?: Clue): void {
    if (!this.search.isData) this.#expression(target);
    const own = this.search.clueIn(name);
    const isPlainFact = isDescribingName(name) && !VALUE_KEY.test(name);
    const clue = own?.strength === 'certain' || isPlainFact ? own : (inherited ?? own);
    const [only] = value;
    if (value.length === 1 && only.type === 'name' && clue?.strength === 'certain')
      this.#add([{ start: only.start, end: only.end, reason: clue.reason, isReference: true }]);
    // requests and others take `auth=(user, password)`.
    if (
      /auth$/i.test(name) &&
      value.length === 1 &&
      only.type === 'group' &&
      only.text !== '{' &&
      only.items.length === 2
    )
      this.#items(only, (index) => (index === 1 ? this.search.clueIn('password') : undefined));
    else this.#expression(value, clue);
  }

  #expression(nodes: Node[], outer?: Clue, formatting?: Formatting): void {
    let clue = outer;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      if (node.type === 'group') this.#group(nodes, at, node, clue);
      else if (node.type === 'string') at = this.#strings(nodes, at, clue, formatting);
      else if (node.type === 'number') this.#number(node, nodes, at, clue);
      else if (node.text === 'if' || node.text === 'for') clue = undefined;
      else if (node.text === 'else' || node.text === 'and' || node.text === ':' || node.text === ',') clue = outer;
      else if (node.text === 'or') clue = outer ?? weakened(this.search.clueIn(lastNameOf(nodes, at)), 'likely');
      else if (node.text === '==' || node.text === '!=')
        clue = weakened(this.search.clueIn(lastNameOf(nodes, at)), 'likely');
    }
  }

  #number({ start, end, text }: Token, nodes: Node[], at: number, clue?: Clue): void {
    const sign = at === 1 && isSymbol(nodes[0], '-') ? nodes[0] : undefined;
    if (nodes.length > (sign ? 2 : 1)) return;
    const [named] = clue ? secretsInValue(text, 0, clue) : [];
    const [found] = named ? [named] : this.search.inText(text).filter((one) => one.end - one.start === text.length);
    if (!found) return;
    if (!named || !this.search.isOutermost) return this.#add([{ ...found, start, end, standIn: '0' }]);
    this.#add([{ ...found, start: sign?.type === 'symbol' ? sign.start : start, end, standIn: `"${PLACEHOLDER}"` }]);
  }

  /** Reads literals that are joined into one string, and gives the place of the last. */
  #strings(nodes: Node[], first: number, clue?: Clue, formatting?: Formatting): number {
    const literals: Token[] = [];
    let last = first;
    for (let at = first, node; (node = nodes[at])?.type === 'string'; at += isSymbol(nodes[at + 1], '+') ? 2 : 1) {
      literals.push(node);
      last = at;
    }
    // Beside a value that is joined on, plain words are a prefix or a suffix.
    const isJoined = [nodes[first - 1], nodes[last + 1]].some((node) => isSymbol(node, '+') || isSymbol(node, '~'));
    const under = isJoined ? weakened(clue, 'likely') : clue;
    this.#add(
      foundInStrings(
        literals,
        (text) => this.search.inString(text, under),
        formattingAt(nodes, last + 1) ?? formatting,
      ),
    );
    for (const { code } of literals.flatMap(({ pieces }) => pieces ?? []))
      if (code) this.#add(foundInCode(code, { ...this.search, isOutermost: false }, weakened(clue, 'possible')));
    return last;
  }

  #group(nodes: Node[], at: number, group: Group, clue?: Clue): void {
    const before = nodes[at - 1];
    const isApplied = before && before.type !== 'symbol' && !(before.type === 'name' && KEYWORD.test(before.text));
    if (group.text === '{') this.#items(group, () => clue);
    else if (isApplied && group.text === '[') this.#items(group, () => undefined);
    else if (isApplied) this.#call(nodes, at, group, clue);
    else if (group.items.length === 1 && formattingAt(nodes, at + 1))
      this.#expression(group.items[0], clue, formattingAt(nodes, at + 1));
    else this.#sequence(group, clue);
  }

  /** Reads each item under its clue, or under the name that a `name` item gives to a `value` item. */
  #items(group: Group, clueAt: (index: number, item: Item) => Clue | undefined): void {
    const items = group.items.map((nodes) => itemOf(nodes, group.text === '{'));
    const named = items
      .filter(({ name }) => NAME_KEY.test(name))
      .map(({ value }) => this.search.clueIn(stringOf(value) ?? ''))
      .find(Boolean);
    for (const [index, item] of items.entries())
      this.#item(item, (VALUE_KEY.test(item.name) ? named : undefined) ?? clueAt(index, item));
  }

  #sequence(group: Group, clue?: Clue): void {
    const first = stringOf(group.items[0]) ?? '';
    // `("password", "email")` is as likely to be two columns as a name and its value.
    const paired = group.items.length === 2 ? weakened(this.search.clueIn(first), 'likely') : undefined;
    this.#items(group, (index) => clue ?? (index === 1 ? paired : undefined));
    if (group.items.length > 1) this.#commandLine(group.items);
  }

  /** Reads `["mysql", "--password", "…"]` as the command that it is. */
  #commandLine(items: Node[][]): void {
    if (!items.some((nodes) => /^-|^set$/.test(stringOf(nodes) ?? ''))) return;
    const between = (text: string) => ({ text, pieces: [{ text, start: 0, end: 0 }] });
    const words = items.flatMap(([node, ...rest]) => {
      const isWord = node?.type === 'string' && rest.length === 0 && !/\s|\{[{%#]/.test(node.text);
      return [isWord ? node : between(HOLE), between(' ')];
    });
    this.#add(foundInStrings(words, this.search.inText));
  }

  #call(nodes: Node[], at: number, group: Group, clue?: Clue): void {
    const { clueIn } = this.search;
    const callee = nodes[at - 1].text;
    if (NAMING_CALL.test(callee)) {
      const readsName = callee.includes('Secret');
      for (const item of group.items.map((nodes) => itemOf(nodes, false)))
        this.#item(readsName ? { ...item, name: '' } : item);
      return;
    }
    const parameters =
      this.#parameters.get(callee) ?? KNOWN_PARAMETERS.find(([known]) => known.test(callee))?.[1] ?? [];
    const named = clueIn(stringOf(group.items[0]) ?? '');
    const isKeyed = KEYED_CALL.test(callee);
    const isFallback = /^(default|d)$/.test(callee) && isSymbol(nodes[at - 2], '|');
    const fallback = isFallback ? (clue ?? clueIn(lastNameOf(nodes, at - 2))) : undefined;
    const passed = WRAPPER.test(callee) ? clue : weakened(clue, 'possible');
    const byCallee = /^(set|with)_?/.test(callee)
      ? clueIn(callee)
      : weakened(clueIn(/^(connect|Client|encode|decode)$/.test(callee) ? 'credentials' : ''), 'possible');
    this.#items(group, (index, { name, value }) => {
      if (name) return isKeyed && VALUE_KEY.test(name) ? (named ?? clue) : passed;
      // configparser's `get(section, option)` takes two names.
      if (isKeyed && index === 1)
        return named ?? (isSecretName(stringOf(value) ?? '') ? undefined : weakened(clue, 'likely'));
      if (isKeyed && index === 0 && group.items.length > 1 && callee !== 'Param') return undefined;
      const afterName = index === 1 ? weakened(named, 'possible') : undefined;
      return clueIn(parameters[index] ?? '') ?? fallback ?? byCallee ?? passed ?? afterName;
    });
  }
}

/** What a search finds in the literals and comments of code, all of which may stand under a clue. */
export function foundInCode(tokens: Token[], search: CodeSearch, clue?: Clue): Found[] {
  const reader = new CodeReader(search);
  reader.read(tokens, clue);
  return reader.found;
}
