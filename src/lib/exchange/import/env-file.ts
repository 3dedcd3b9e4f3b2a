import { lineAt } from '../../jinja/syntax/tokens';
import { fromEnvironment, ImportError, MAX_FILE_SIZE, type Entry, type Notes } from './entries';

/**
 * Who a file is written for. Airflow's import takes all after the `=`. A shell reads quotes and comments. Compose and
 * the dotenv libraries also fill in references to earlier lines, and read `\n`.
 */
export type EnvSyntax = 'airflow' | 'shell' | 'dotenv';

/** What a shell, a Dockerfile or a list in a Compose file puts before a name. */
const PREFIX = String.raw`[^\S\n]*(?:(?:export|declare -x|set|ENV|-)[^\S\n]+)?`;
const ASSIGNMENT = new RegExp(String.raw`${PREFIX}([^\s=]+)([^\S\n]*)=`, 'y');
const FIRST_ASSIGNMENT = new RegExp(String.raw`^${PREFIX}[\w.-]+[^\S\n]*=`);
const AIRFLOW_MOCK = new RegExp(`^${PREFIX}AIRFLOW_(VAR|CONN)_`, 'im');
const BARE_NAME = new RegExp(String.raw`${PREFIX}([A-Za-z_]\w*)[^\S\n]*(?:\n|$)`, 'y');
const SHELL_OPTIONS = /[^\S\n]*set [-+][^\n=]*(?:\n|$)/y;
const NOTHING = /[^\S\n]*(?:#[^\n]*)?(?:\n|$)/y;
const REST_OF_LINE = /[^\n]*/y;
const SPACES = /[^\S\n]*/y;
const ESCAPE_OR_REFERENCE = /\\([^])|\$(?:\{(\w+)(?:(:?-)([^{}$]*))?\}|([A-Za-z_]\w*)|[{(])/g;
const SHELL_ESCAPES: Record<string, string> = { '"': '"', '\\': '\\', $: '$', '`': '`', '\n': '' };
const DOTENV_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

export const looksLikeEnvFile = (text: string) =>
  FIRST_ASSIGNMENT.test(/^[ \t]*(?!set [-+])[^\s#].*/m.exec(text)?.[0] ?? '');

export const namesAirflowMocks = (text: string) => AIRFLOW_MOCK.test(text);

class EnvReader {
  readonly #entries = new Map<string, Entry & { value: string }>();
  /** Whether a shell is to run the file. It keeps `\n` as two characters. */
  readonly #isScript: boolean;
  readonly #allowsRepeats: boolean;
  #at = 0;
  #filledIn = 0;

  constructor(
    private readonly text: string,
    private readonly syntax: EnvSyntax,
    private readonly notes: Notes,
  ) {
    this.#allowsRepeats = syntax === 'dotenv' || namesAirflowMocks(text);
    this.#isScript = syntax !== 'dotenv' || /^(#!|[ \t]*export )/m.test(text);
  }

  read(): Entry[] {
    while (this.#at < this.text.length) {
      if (this.#take(NOTHING) || this.#take(SHELL_OPTIONS)) continue;
      const bare = this.syntax === 'dotenv' && this.#take(BARE_NAME);
      if (!bare) this.#readAssignment();
      else if (!this.#entries.has(bare[1])) this.notes.add('skipped, as the file gives it no value.', bare[1]);
    }
    return [...this.#entries.values()];
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.text);
    this.#at += match?.[0].length ?? 0;
    return match;
  }

  #readAssignment(): void {
    const start = this.#at;
    const line = () => lineAt(this.text, start);
    const [, name, padding] = this.#take(ASSIGNMENT) ?? [];
    if (!name) throw new ImportError('Expected name=value, with no space in the name.', line());
    if (padding) this.#take(SPACES);
    const value = this.syntax === 'airflow' ? this.#readVerbatim(name) : this.#readValue(name, line);
    const earlier = this.#entries.get(name);
    if (earlier && !this.#allowsRepeats)
      throw new ImportError(`${name} is already on line ${earlier.line()}. Airflow refuses that too.`, line());
    this.#entries.set(name, { name, value, line });
  }

  #readVerbatim(name: string): string {
    const value = this.#take(REST_OF_LINE)?.[0] ?? '';
    if (/^["']|\s#|\s$/.test(value))
      this.notes.add(
        "Airflow's import takes quotes, spaces and a # after the = for part of the value, and so does this.",
        name,
      );
    return value;
  }

  #readValue(name: string, line: () => number): string {
    const spaces = this.#take(SPACES)?.[0] ?? '';
    if (/["']/.test(this.text.charAt(this.#at))) return this.#readQuoted(name, line);
    const rest = spaces + (this.#take(REST_OF_LINE)?.[0] ?? '');
    // A # in JSON is part of a string.
    const comment = /^\s*[[{].*[\]}]$/.test(rest.trimEnd()) ? -1 : rest.search(/\s#/);
    if (comment >= 0 && this.syntax === 'shell' && fromEnvironment(name))
      this.notes.add('what follows the # was read as a comment.', name);
    const value = (comment < 0 ? rest : rest.slice(0, comment)).trim();
    if (/^[“‘]/.test(value)) this.notes.add('curly quotes are part of the value. Plain ones would not be.', name);
    return this.#interpolate(value, name, false);
  }

  /** As in a shell, quoted and bare parts that touch are one value. */
  #readQuoted(name: string, line: () => number): string {
    const { text } = this;
    let value = '';
    while (this.#at < text.length && !/[\s;]/.test(text[this.#at])) {
      const first = text[this.#at++];
      if (first !== '"' && first !== "'") {
        value += first === '\\' ? text.charAt(this.#at++) : first;
        continue;
      }
      let close = this.#at;
      while (close < text.length && text[close] !== first) close += first === '"' && text[close] === '\\' ? 2 : 1;
      if (close >= text.length) throw new ImportError(`This value's ${first} is never closed.`, line());
      const inside = text.slice(this.#at, close);
      value += first === "'" ? inside : this.#interpolate(inside, name, true);
      this.#at = close + 1;
    }
    if (text[this.#at] === ';') this.#at++;
    if (this.#at < text.length && !this.#take(NOTHING))
      throw new ImportError("Text follows this value's closing quote. Is a quote missing or unescaped?", line());
    return value;
  }

  #interpolate(text: string, name: string, isQuoted: boolean): string {
    return text.replace(ESCAPE_OR_REFERENCE, (written, escaped, braced, operator, fallback, bare) => {
      if (escaped !== undefined) return isQuoted ? (this.#unescape(escaped, name) ?? written) : written;
      const value = this.syntax === 'dotenv' ? this.#valueOf(braced ?? bare, operator, fallback, name) : undefined;
      if (value === undefined && (this.syntax === 'dotenv' || fromEnvironment(name)))
        this.notes.add('a shell would fill in the $ part; here it stays as written.', name);
      return value ?? written;
    });
  }

  #unescape(character: string, name: string): string | undefined {
    if (!(character in DOTENV_ESCAPES)) return SHELL_ESCAPES[character];
    if (this.syntax === 'dotenv')
      this.notes.add(
        this.#isScript
          ? String.raw`\n, \r and \t stay as written, as in a shell. Compose and dotenv would read line breaks and tabs.`
          : String.raw`\n, \r and \t became line breaks and tabs, as in Compose and dotenv. A shell would keep them.`,
        name,
      );
    return this.#isScript ? undefined : DOTENV_ESCAPES[character];
  }

  /** What `$reference`, `${reference-fallback}` or `${reference:-fallback}` stands for in the value of `name`. */
  #valueOf(reference: string, operator: string | undefined, fallback: string, name: string): string | undefined {
    const value = this.#entries.get(reference)?.value;
    if (value === undefined && operator)
      this.notes.add('took its default, since the file does not set the name that it refers to.', name);
    if (operator && (value === undefined || (value === '' && operator === ':-'))) return fallback;
    this.#filledIn += value?.length ?? 0;
    if (this.#filledIn > MAX_FILE_SIZE)
      throw new ImportError(`Its $ references add more than ${MAX_FILE_SIZE / 1e6} MB.`, lineAt(this.text, this.#at));
    return value;
  }
}

export const readEnvFile = (text: string, syntax: EnvSyntax, notes: Notes) => new EnvReader(text, syntax, notes).read();
