import { Failure, PyError } from '../../python/errors';
import { escapeCharacter, repr } from '../../python/repr';
import { codePointLength, isSpace, strip } from '../../python/text/code-points';
import { decodeEscapes } from '../../python/text/escapes';
import type { JinjaOptions, JinjaVersion } from '../options';
import { delimitersFor, type Delimiters, type TagKind } from './delimiters';
import { syntaxError, type Token } from './tokens';

const DIGITS = String.raw`\d+(?:_\d+)*`;
const FLOAT = new RegExp(String.raw`(?<!\.)${DIGITS}(?:(?:\.${DIGITS})?e[+-]?${DIGITS}|\.${DIGITS})`, 'iy');
const INTEGERS = {
  2: new RegExp(DIGITS, 'y'),
  3: /0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9](?:_?\d)*|0(?:_?0)*/iy,
};
const UNICODE_NAME = /[\p{L}\p{N}\p{XID_Continue}]+/uy;
const TWO_CHARACTER_OPERATORS = new Set(['//', '**', '==', '!=', '>=', '<=']);
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));

const isDigit = (code: number) => code >= 48 && code <= 57;
const isAsciiNamePart = (code: number) =>
  (code >= 97 && code <= 122) || code === 95 || (code >= 65 && code <= 90) || isDigit(code);

/** The text as Jinja reads it: one kind of line end, and none after the last line. */
export function normalizeSource(text: string, options: JinjaOptions, version: JinjaVersion): string {
  // eslint-disable-next-line no-control-regex -- Jinja 2 ends lines wherever Python's splitlines does.
  const lineEnds = version === 2 ? /\r\n|[\v-\r\x1c-\x1e\x85\u2028\u2029]/g : text.includes('\r') && /\r\n?/g;
  const source = lineEnds ? text.replace(lineEnds, '\n') : text;
  return !options.keep_trailing_newline && source.endsWith('\n') ? source.slice(0, -1) : source;
}

/** Few enough to be collected young, and so never copied. */
const TOKENS_AT_ONCE = 500;

/** Reads a normalized source. */
export class Lexer {
  #tokens: Token[] = [];
  readonly #delimiters: Delimiters;
  /** For the brackets now open. */
  readonly #closers: string[] = [];
  #position = 0;

  constructor(
    private readonly source: string,
    private readonly options: JinjaOptions,
    private readonly version: JinjaVersion,
  ) {
    this.#delimiters = delimitersFor(options, version);
  }

  /** The next tokens, to the end of a tag. The very last is `eof`, or `failure` where the text cannot be read. */
  read(): Token[] {
    const before = this.#tokens.at(-1);
    const tokens = (this.#tokens = [] as Token[]);
    try {
      if (this.#readTags()) return tokens;
      this.#data(this.source.slice(this.#position));
      // Jinja reports the end of the template on the line where the last token starts.
      const { start = 0, end = 0 } = tokens.at(-1) ?? before ?? {};
      tokens.push({ type: 'eof', value: '', start, end });
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      tokens.push({ type: 'failure', value: '', start: 0, end: 0, failure });
    }
    return tokens;
  }

  /** Whether it stopped for having enough. */
  #readTags(): boolean {
    const { source } = this;
    const { lead, start } = this.#delimiters;
    for (let from = this.#position; this.#tokens.length < TOKENS_AT_ONCE || from >= source.length;) {
      start.lastIndex = from;
      const at = lead ? source.indexOf(lead, from) : (start.exec(source)?.index ?? -1);
      if (at < 0) return false;
      from = this.#tagAt(at) ? this.#position : at + 1;
    }
    return true;
  }

  /** Reads the tag that starts here, if one does, and the text before it. */
  #tagAt(at: number): boolean {
    const { source } = this;
    for (const { kind, text, pattern } of this.#delimiters.openings) {
      const followsIndent = kind === 'lineStatement' || kind === 'lineComment';
      if (!followsIndent && !source.startsWith(text, at)) continue;
      if (pattern) pattern.lastIndex = at;
      if (pattern && !pattern.test(source)) continue;
      const signAt = followsIndent ? pattern!.lastIndex : at + text.length;
      const sign = source[signAt] === '-' || source[signAt] === '+' ? source[signAt] : '';
      this.#dataBefore(at, kind === 'raw' ? pattern!.lastIndex : signAt + sign.length, sign, kind !== 'variable');
      if (kind === 'raw' || kind === 'comment' || kind === 'lineComment') this.#skipTo(kind, at);
      else this.#tag(kind, at);
      return true;
    }
    return false;
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#position;
    return pattern.exec(this.source);
  }

  #emit(type: Token['type'], value: string, end: number, start = this.#position): void {
    this.#tokens.push({ type, value, start, end });
    this.#position = end;
  }

  #fail(message: string, end = this.#position + 1, start = this.#position): PyError {
    return syntaxError(message, this.source, { start, end });
  }

  #withLineEnds(text: string): string {
    return this.options.newline_sequence === '\n' ? text : text.replaceAll('\n', this.options.newline_sequence);
  }

  #data(text: string): void {
    if (text) this.#emit('data', this.#withLineEnds(text), this.#position + text.length);
  }

  #dataBefore(start: number, end: number, sign: string, isBlock: boolean): void {
    let text = this.source.slice(this.#position, start);
    if (sign === '-') text = strip(text, null, 'right');
    else if (sign !== '+' && isBlock && this.options.lstrip_blocks) {
      const lineStart = text.lastIndexOf('\n') + 1;
      const startsLine = lineStart > 0 || this.#position === 0 || this.source[this.#position - 1] === '\n';
      if (startsLine && !strip(text.slice(lineStart))) text = text.slice(0, lineStart);
    }
    this.#data(text);
    this.#position = end;
  }

  #skipTo(kind: TagKind, start: number): void {
    const closing = this.#match(this.#delimiters.ends[kind]);
    if (closing && kind === 'raw') this.#dataBefore(closing.index, closing.index + closing[0].length, closing[1], true);
    else if (closing) this.#position = closing.index + closing[0].length;
    else if (this.#position < this.source.length) {
      const error = this.#fail(`Missing end of ${kind === 'raw' ? 'raw directive' : 'comment tag'}`);
      error.span = { start, end: this.#position };
      throw error;
    }
  }

  #tag(kind: TagKind, start: number): void {
    const { source } = this;
    const { ends, endCharacters } = this.#delimiters;
    const isPrint = kind === 'variable';
    const end = isPrint ? ends.variable : kind === 'block' ? ends.block : ends.lineStatement;
    // Most tags end in just the delimiter, and then need no pattern.
    const plainEnd = isPrint
      ? this.options.variable_end_string
      : kind === 'block' && !this.options.trim_blocks && this.options.block_end_string;
    const closers = this.#closers;
    this.#emit(isPrint ? 'variable-start' : 'block-start', '', this.#position, start);
    for (;;) {
      const at = this.#position;
      const code = source.charCodeAt(at);
      if (closers.length === 0 && (kind === 'lineStatement' || endCharacters.includes(code))) {
        const isPlain = plainEnd && source.startsWith(plainEnd, at);
        end.lastIndex = at;
        if (isPlain || end.test(source))
          return this.#emit(isPrint ? 'variable-end' : 'block-end', '', isPlain ? at + plainEnd.length : end.lastIndex);
      }
      if (at >= source.length) return;
      if (code === 32) this.#position++;
      else if (isDigit(code)) this.#number();
      else if (isAsciiNamePart(code)) this.#name();
      else if (code === 34 || code === 39) this.#string(source[at]);
      else if (code > 32 && code < 127) this.#operator(source[at], closers);
      else if (isSpace(source[at])) this.#position++;
      else this.#name();
    }
  }

  #unexpectedCharacter(): PyError {
    const character = String.fromCodePoint(this.source.codePointAt(this.#position)!);
    const index = codePointLength(this.source.slice(0, this.#position));
    return this.#fail(`unexpected char ${repr(character)} at ${index}`, this.#position + character.length);
  }

  #number(): void {
    const float = this.#match(FLOAT);
    const [text] = float ?? this.#match(INTEGERS[this.version])!;
    this.#emit(float ? 'float' : 'int', text, this.#position + text.length);
  }

  #name(): void {
    let end = this.#position;
    while (isAsciiNamePart(this.source.charCodeAt(end))) end++;
    if (end === this.#position || this.source.charCodeAt(end) > 127) {
      const name = this.#match(UNICODE_NAME)?.[0];
      if (!name) throw this.#unexpectedCharacter();
      end = this.#position + name.length;
      if (!/^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name)) throw this.#fail('Invalid character in identifier', end);
    }
    this.#emit('symbol', this.source.slice(this.#position, end), end);
  }

  #string(quote: string): void {
    let end = this.#position + 1;
    for (; this.source[end] !== quote; end += this.source[end] === '\\' ? 2 : 1) {
      if (end >= this.source.length) throw this.#unexpectedCharacter();
    }
    const body = this.#withLineEnds(this.source.slice(this.#position + 1, end));
    try {
      // Jinja escapes what is not ASCII before it reads escapes, so '\é' comes out as the text \xe9.
      const escaped = body.includes('\\') && body.replace(/\P{ASCII}/gu, escapeCharacter);
      this.#emit('string', escaped ? decodeEscapes(escaped) : body, end + 1);
    } catch (error) {
      throw error instanceof PyError ? this.#fail(error.message.split(': ').at(-1)!, end + 1) : error;
    }
  }

  #operator(character: string, closers: string[]): void {
    if (character === '.') return this.#emit('operator', character, this.#position + 1);
    const next = this.source[this.#position + 1];
    if ((next === '=' || next === character) && TWO_CHARACTER_OPERATORS.has(character + next)) {
      return this.#emit('operator', character + next, this.#position + 2);
    }
    if (character === ')' || character === ']' || character === '}') {
      const expected = closers.pop();
      if (character !== expected)
        throw this.#fail(`unexpected '${character}'${expected ? `, expected '${expected}'` : ''}`);
    } else if (CLOSERS.has(character)) closers.push(CLOSERS.get(character)!);
    else if (!'|,=:+-/*%~><;'.includes(character)) throw this.#unexpectedCharacter();
    this.#emit('operator', character, this.#position + 1);
  }
}
