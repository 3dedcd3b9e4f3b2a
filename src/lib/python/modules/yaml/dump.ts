import { className, typeOf } from '../../attributes';
import { charge, checkTextSize, nested } from '../../budget';
import { Dict } from '../../builtins/dict';
import { Tuple } from '../../builtins/tuple';
import { sorted } from '../../compare';
import { NotSimulated, PyError, unlessRaised } from '../../errors';
import { repr, str } from '../../repr';
import { codePointLength } from '../../text/code-points';
import { encode } from '../../text/codecs';
import type { Value } from '../../value';
import { looksLikeOtherType } from './scalars';

export interface DumpOptions {
  /** Null chooses flow style for collections that hold only scalars. */
  flow: boolean | null;
  indent: number;
  width: number;
  sortKeys: boolean;
  allowUnicode: boolean;
  explicitStart: boolean;
}

const MAX_SIMPLE_KEY = 128;
const ESCAPES = new Map(
  [...'\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029'].map((character, index) => [
    character,
    `\\${'0abtnvfre"\\N_LP'[index]}`,
  ]),
);
const itemsOf = (value: Value) =>
  Array.isArray(value) ? value : typeOf(value).key === 'tuple' ? (value as Tuple).items : undefined;
const isCollection = (value: Value) => typeOf(value).key === 'dict' || !!itemsOf(value);

function scalarText(value: Value): string {
  if (value === null || typeof value === 'boolean') return String(value);
  if (typeof value === 'number')
    return repr(value)
      .replace(/(inf|nan)/, '.$1')
      .replace(/^(-?\d+)e/, '$1.0e');
  if (['str', 'int', 'date', 'datetime'].includes(typeOf(value).key)) return str(value);
  if (/Undefined$|^Markup$|^pendulum\.(Date|Interval)|^timedelta$/.test(typeOf(value).key))
    throw new PyError('RepresenterError', `('cannot represent an object', ${repr(value)})`);
  throw new NotSimulated(`yaml.dump of a ${className(value)}`);
}

/** Writes YAML as libyaml, which Airflow's `macros.yaml` uses, lays it out. */
class Emitter {
  text = '';
  /** Kept apart, since a look at the end of a growing string copies all of it. */
  #lastCharacter = '';
  #column = 0;
  /** Whether the line so far holds only indentation and `-` marks. */
  #isIndenting = true;
  readonly #seen = new Set<Value>();

  constructor(private readonly options: DumpOptions) {}

  #append(text: string): void {
    checkTextSize(this.text.length + text.length);
    this.text += text;
    this.#lastCharacter = text.at(-1) ?? this.#lastCharacter;
  }

  write(text: string, afterSpace = false): void {
    const spaced = afterSpace && !/^$|[ \n[{]$/.test(this.#lastCharacter) ? ` ${text}` : text;
    this.#append(spaced);
    this.#column += codePointLength(spaced);
    this.#isIndenting &&= text === '-' && afterSpace;
  }

  #startLine(indent: number, always = false): void {
    if (always || !this.#isIndenting || this.#column > indent) {
      this.#append('\n');
      this.#column = 0;
    }
    this.#append(' '.repeat(indent - this.#column));
    [this.#column, this.#isIndenting] = [indent, true];
  }

  /** `indent` is that of the collection around it, or negative at the top. */
  node(value: Value, indent: number, place: { inFlow: boolean; isKey?: boolean; inMapping?: boolean }): void {
    charge();
    if (typeof value === 'object' && value !== null && !(value instanceof Tuple && value.len() === 0)) {
      if (this.#seen.has(value)) throw new NotSimulated('yaml.dump of a value that occurs twice, which gets an anchor');
      this.#seen.add(value);
    }
    const deeper = indent < 0 ? this.options.indent : indent + this.options.indent;
    if (!isCollection(value)) return this.#scalar(value, deeper, place.inFlow, !!place.isKey);
    const pairs = value instanceof Dict ? [...value.entries()] : undefined;
    const entries =
      pairs && ((this.options.sortKeys && unlessRaised(['TypeError'], () => sorted(pairs, ([key]) => key))) || pairs);
    const children = entries?.map(([, item]) => item) ?? itemsOf(value)!;
    const rows = entries ?? children.map((item) => [item]);
    if (place.inFlow || rows.length === 0 || (this.options.flow ?? !children.some(isCollection))) {
      return nested(() => this.#flow(rows, entries ? '{}' : '[]', deeper));
    }
    const own = indent < 0 ? 0 : !entries && place.inMapping ? indent : deeper;
    for (const row of rows) {
      this.#startLine(own);
      if (!entries) this.write('-', true);
      nested(() => this.#row(row, own, false));
    }
  }

  #row(row: Value[], indent: number, inFlow: boolean): void {
    const [key, value] = row;
    if (row.length === 2 && isCollection(key)) throw new NotSimulated('yaml.dump of a tuple as a key');
    if (row.length === 2 && (scalarText(key).includes('\n') || encode(scalarText(key)).length > MAX_SIMPLE_KEY)) {
      this.write('?', true);
      this.node(key, indent, { inFlow });
      if (!inFlow || this.#column > this.options.width) this.#startLine(indent);
      this.write(':', true);
      this.#isIndenting = !inFlow;
      return this.node(value, indent, { inFlow });
    }
    if (row.length === 2) {
      this.node(key, indent, { inFlow, isKey: true });
      this.write(':');
    }
    this.node(row.at(-1)!, indent, { inFlow, inMapping: row.length === 2 });
  }

  #flow(rows: Value[][], brackets: string, indent: number): void {
    this.write(brackets[0], true);
    for (const [index, row] of rows.entries()) {
      if (index > 0) this.write(',');
      if (this.#column > this.options.width) this.#startLine(indent);
      this.#row(row, indent, true);
    }
    this.write(brackets[1]);
  }

  #scalar(value: Value, indent: number, inFlow: boolean, isKey: boolean): void {
    const text = scalarText(value);
    charge(10 + text.length * 3);
    const unprintable = this.options.allowUnicode
      ? /[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu
      : /[^\n -~]/gu;
    const hasIndicator =
      /^([#,[\]{}&*!|>'"%@` ]|[-?:]( |$)|---|\.\.\.)|: | #|[: ]$|\n/.test(text) || (inFlow && /[,?[\]{}:]/.test(text));
    if (typeof value !== 'string' && hasIndicator) throw new NotSimulated('yaml.dump of a datetime in flow style');
    if (text.search(unprintable) >= 0 || / \n|\n /.test(text)) {
      const hex = (character: string, code = character.codePointAt(0)!) =>
        `\\${code < 0x100 ? 'x' : code < 0x10000 ? 'u' : 'U'}${code
          .toString(16)
          .toUpperCase()
          .padStart(code < 0x100 ? 2 : code < 0x10000 ? 4 : 8, '0')}`;
      const escape = (character: string) => ESCAPES.get(character) ?? hex(character);
      return this.#folded('"', text.replace(/["\\\n]/g, escape).replace(unprintable, escape), indent, isKey);
    }
    const isPlain = !hasIndicator && !(typeof value === 'string' && looksLikeOtherType(text));
    this.#folded(isPlain ? '' : "'", isPlain ? text : text.replaceAll("'", "''"), indent, isKey);
  }

  /** Writes a scalar, turning a space past the width into a line break. */
  #folded(quote: string, body: string, indent: number, isKey: boolean): void {
    this.write(quote, true);
    this.#isIndenting = false;
    for (const { 0: part, index } of body.matchAll(/\n+| +|[^ \n]+/g)) {
      const mayFold =
        !isKey && index > 0 && index < body.length - 1 && (part === ' ' || (part[0] === ' ' && quote === '"'));
      if (part[0] === '\n') {
        this.#append(part);
        this.#startLine(indent, true);
      } else if (mayFold && this.#column > this.options.width) {
        this.#startLine(indent);
        if (part.length > 1) this.write(`\\${part.slice(1)}`);
      } else this.write(part);
    }
    this.write(quote);
  }
}

export function dumpYaml(value: Value, options: DumpOptions): string {
  const emitter = new Emitter(options);
  if (options.explicitStart) emitter.write('---');
  emitter.node(value, -1, { inFlow: false });
  return `${emitter.text}\n`;
}
