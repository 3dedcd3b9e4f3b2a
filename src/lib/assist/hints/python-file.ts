import { textIn } from '../../airflow/documents';
import { registry } from '../../airflow/load/registry';
import type { Source } from '../../jinja/template';
import type { Span } from '../../python/errors';
import { keepingLast } from '../../python/memo';
import { bracketStep, pythonTokens, type Token } from '../../python/text/tokens';
import { DAG_FILE, hasDagFile, type FullScenario } from '../../scenario/scenario';
import type { Edit, Stretch } from './finding';

export interface Argument extends Span {
  keyword?: string;
  value: Token[];
}

export interface Call extends Span {
  callee: Token;
  arguments: Argument[];
}

export const spanOfTokens = (tokens: Token[]): Span => ({ start: tokens[0].start, end: tokens.at(-1)!.end });

export const keywordOf = (call: Call, ...names: string[]) =>
  call.arguments.find(({ keyword }) => keyword !== undefined && names.includes(keyword));

function argumentOf(tokens: Token[]): Argument {
  const isNamed = tokens[0].type === 'name' && tokens[1]?.text === '=' && tokens[2]?.text !== '=';
  return {
    ...spanOfTokens(tokens),
    ...(isNamed ? { keyword: tokens[0].text, value: tokens.slice(2) } : { value: tokens }),
  };
}

/** The call that `tokens[at]` is the name in, if it is one. */
export function callAt(tokens: Token[], at: number): Call | undefined {
  if (tokens[at].type !== 'name' || tokens[at + 1]?.text !== '(') return undefined;
  const groups: Token[][] = [[]];
  let depth = 1;
  for (let index = at + 2; index < tokens.length; index++) {
    const token = tokens[index];
    depth += bracketStep(token);
    if (depth === 0) {
      const given = groups.filter((group) => group.length > 0).map(argumentOf);
      return { callee: tokens[at], start: tokens[at].start, end: token.end, arguments: given };
    }
    if (depth === 1 && token.type === 'symbol' && token.text === ',') groups.push([]);
    else groups.at(-1)!.push(token);
  }
  return undefined;
}

/** One of the user's Python files, for the fixes that write into it. Its spans count in the text as typed. */
export class PythonFile {
  /** Without comments and line ends. */
  readonly tokens: Token[];
  readonly #source: Source;
  readonly lineEnd: string;

  constructor(
    readonly name: string,
    readonly text: string,
  ) {
    this.tokens = pythonTokens(text).filter(({ type }) => type !== 'comment' && type !== 'newline');
    this.#source = { name, text, locate: ({ start, end }) => ({ file: name, start, end, spell: (code) => code }) };
    this.lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  }

  at({ start, end }: Span): Stretch {
    return { tree: { source: this.#source }, start, end };
  }

  textAt({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  replacing(span: Span, text: string): Edit {
    return { at: this.at(span), text };
  }

  inserting(offset: number, text: string): Edit {
    return this.replacing({ start: offset, end: offset }, text);
  }

  /** Whether a token stands at the very start of its line. */
  isAtMargin({ start }: Token): boolean {
    return start === 0 || '\r\n\ufeff'.includes(this.text[start - 1]);
  }

  /** Where the file itself first defines a name with `def`, `class` or `=`. */
  definitionOf(name: string): Token | undefined {
    return this.tokens.find((token, at) => {
      if (token.type !== 'name' || token.text !== name) return false;
      const before = this.tokens[at - 1];
      if (before && /^(def|class)$/.test(before.text)) return this.isAtMargin(before);
      return this.isAtMargin(token) && /^[=:]$/.test(this.tokens[at + 1]?.text);
    });
  }

  /** Adds an import statement beside Airflow's, unless the file has that line. */
  importing(statement: string): Edit[] {
    if (this.text.split(/\r?\n/).includes(statement)) return [];
    const imports = this.tokens.flatMap((token, at) => {
      const module = this.tokens[at + 1]?.text;
      const isImport = token.type === 'name' && /^(from|import)$/.test(token.text) && this.isAtMargin(token);
      return isImport && module !== '__future__' ? { start: token.start, module } : [];
    });
    const { start } = imports.find(({ module }) => module === 'airflow') ?? imports[0] ?? this.tokens[0];
    return [this.inserting(start, statement + this.lineEnd)];
  }

  /** Adds an argument after a call's last, on a line of its own if that one has. */
  passing(call: Call, argument: string): Edit {
    const last = call.arguments.at(-1);
    if (!last) return this.inserting(call.end - 1, argument);
    const indent = /\r?\n[ \t]*$/.exec(this.text.slice(Math.max(last.start - 100, 0), last.start))?.[0] ?? ' ';
    return this.inserting(last.end, `,${indent}${argument}`);
  }

  /** Takes an argument out with its comma, and with its line if it has one to itself. */
  removing(argument: Span): Edit {
    const [before] = /(\r?\n)?[ \t]*$/.exec(this.text.slice(Math.max(argument.start - 100, 0), argument.start))!;
    const [comma] = /^(\s*,)?/.exec(this.text.slice(argument.end, argument.end + 100))!;
    const end = argument.end + comma.length;
    const start =
      /^[\r\n]/.test(before) && !/[\r\n]/.test(this.text[end]) ? argument.start : argument.start - before.length;
    return this.replacing({ start, end }, '');
  }

  /** The keyword argument of a name in a stretch of the file, if there is only one. */
  argumentIn({ start, end }: Span, keyword: string): Argument | undefined {
    const tokens = this.tokens.filter((token) => start <= token.start && token.end <= end);
    const found = tokens.flatMap(
      (_, at) => callAt(tokens, at)?.arguments.filter((one) => one.keyword === keyword) ?? [],
    );
    return found.length === 1 ? found[0] : undefined;
  }

  /** The calls of `DAG` and `@dag`. */
  dagCalls(): Call[] {
    return this.tokens.flatMap(({ text }, at) => {
      const before = this.tokens[at - 1]?.text;
      const makesDag = text === 'DAG' ? before !== 'class' : text === 'dag' && before === '@';
      return (makesDag && callAt(this.tokens, at)) || [];
    });
  }
}

/** All the tasks of a file ask for the same one. */
const readFile = keepingLast((name: string, text: string) => new PythonFile(name, text));

export function pythonFile(name: string | null, scenario: FullScenario): PythonFile | undefined {
  const text = name === null ? undefined : textIn(name, scenario);
  return name === null || text === undefined ? undefined : readFile(name, text);
}

export interface DagCall {
  file: PythonFile;
  call: Call;
}

/** Where the DAG file makes the scenario's DAG. Undefined where a change there might reach another DAG, or be overridden. */
export function findDagCall(scenario: FullScenario): DagCall | undefined {
  const file = hasDagFile(scenario) && pythonFile(scenario.dagFile === null ? scenario.dagPath : DAG_FILE, scenario);
  if (!file) return undefined;
  const calls = file.dagCalls();
  const namesDag = (call: Call) => {
    const id = (keywordOf(call, 'dag_id') ?? call.arguments.find(({ keyword }) => !keyword))?.value;
    const decorated = /^\s*def\s+(\w+)/.exec(file.text.slice(call.end))?.[1];
    return (id ? id.length === 1 && id[0].type === 'string' && id[0].text : decorated) === scenario.dagId;
  };
  const call = calls.length === 1 && registry().dags.size === 1 ? calls[0] : calls.find(namesDag);
  const isSpread = call?.arguments.some(({ value }) => value[0].type === 'symbol' && value[0].text.startsWith('*'));
  return call && !isSpread ? { file, call } : undefined;
}

/** What to put after a dict's opening brace so that an entry comes first in it. `rest` is what follows the brace. */
export function firstEntry(entry: string, rest: string): string {
  const [space] = /^\s*/.exec(rest)!;
  if (rest[space.length] === '}') return entry;
  return space.includes('\n') ? `${space}${entry},` : `${entry}, `;
}

/** Adds an entry to a dict argument of the DAG, or the argument itself. Undefined unless the dict is written there. */
export function addingEntry({ file, call }: DagCall, keyword: string, entry: string): Edit | undefined {
  const opening = keywordOf(call, keyword)?.value[0];
  if (!opening) return file.passing(call, `${keyword}={${entry}}`);
  const isLiteral = opening.type === 'symbol' && opening.text === '{';
  const isComprehension = keywordOf(call, keyword)!.value.some(({ type, text }) => type === 'name' && text === 'for');
  return isLiteral && !isComprehension
    ? file.inserting(opening.end, firstEntry(entry, file.text.slice(opening.end)))
    : undefined;
}
