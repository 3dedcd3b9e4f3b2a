import { isSpace, strip } from '../../python/text/code-points';
import type { JinjaOptions, JinjaVersion } from '../options';
import { MINUS, NOT_ASCII, PLUS, SPACE } from './characters';
import { delimitersFor, type Closing, type Delimiters, type Opening } from './delimiters';
import { ExpressionLexer } from './expression-lexer';
import type { Token } from './tokens';

/** The text as Jinja reads it: one kind of line end, and none after the last line. */
export function normalizeSource(text: string, options: JinjaOptions, version: JinjaVersion): string {
  // eslint-disable-next-line no-control-regex -- Jinja 2 ends lines wherever Python's splitlines does.
  const lineEnds = version === 2 ? /\r\n|[\v-\r\x1c-\x1e\x85\u2028\u2029]/g : text.includes('\r') && /\r\n?/g;
  const source = lineEnds ? text.replace(lineEnds, '\n') : text;
  return !options.keep_trailing_newline && source.endsWith('\n') ? source.slice(0, -1) : source;
}

/** Reads a normalized source a token at a time, as Jinja does, so that an earlier parse error comes first. */
export class Lexer extends ExpressionLexer {
  private readonly delimiters: Delimiters;
  /** What starts here, once the text before it has been read. */
  private opening?: Opening = undefined;
  /** Where the text after that opening starts. */
  private afterOpening = 0;
  /** What ends the tag that is being read. */
  private closing?: Closing = undefined;

  constructor(source: string, options: JinjaOptions, version: JinjaVersion) {
    super(source, options, version);
    this.delimiters = delimitersFor(options, version);
  }

  advance(): void {
    if (this.read()) return;
    // Jinja reports the end of the template on the line where the last token starts.
    this.token.type = 'eof';
    this.token.value = '';
  }

  private read(): Token | undefined {
    if (this.closing) return this.readUpTo(this.closing);
    let token: Token | undefined;
    while (!token && (this.opening || this.position < this.source.length))
      token = this.opening ? this.enter(this.opening) : this.readText();
    return token;
  }

  private readUpTo(closing: Closing): Token | undefined {
    const { source, codes } = this;
    for (; this.position < source.length; this.position++) {
      const code = codes[this.position];
      const mayClose = code === closing.firstCode || code === MINUS || code === PLUS || closing.isLineEnd;
      const closed = mayClose && this.readClosing(closing);
      if (closed) return closed;
      if (code === SPACE) continue;
      if ((code > SPACE && code < NOT_ASCII) || !isSpace(source[this.position])) return this.readInTag(code);
    }
    return this.readClosing(closing);
  }

  private readClosing({ type, plain, pattern }: Closing): Token | undefined {
    if (this.closers.length > 0) return undefined;
    const found = plain?.isAt(this.position, this.source, this.codes) ? plain.text : this.match(pattern)?.[0];
    if (found === undefined) return undefined;
    this.closing = undefined;
    return this.take(type, '', this.position + found.length);
  }

  /** Reads up to the next opening, and notes it. */
  private readText(): Token | undefined {
    const { source } = this;
    const { lead, start } = this.delimiters;
    for (let at = this.position; ; at++) {
      if (!lead) start.lastIndex = at;
      at = lead ? source.indexOf(lead, at) : (start.exec(source)?.index ?? -1);
      if (at < 0) return this.takeText(source.length, '', false);
      const opening = this.openingAt(at);
      if (!opening) continue;
      const signAt = this.afterOpening;
      const code = this.codes[signAt];
      const sign = code === MINUS || code === PLUS ? source[signAt] : '';
      this.opening = opening;
      this.afterOpening += sign.length;
      return this.takeText(at, sign, opening.kind !== 'variable');
    }
  }

  private openingAt(at: number): Opening | undefined {
    const { source } = this;
    const { openings } = this.delimiters;
    for (let index = 0; index < openings.length; index++) {
      const { kind, delimiter, pattern } = openings[index];
      const followsIndent = kind === 'lineStatement' || kind === 'lineComment';
      if (!followsIndent && !delimiter.isAt(at, source, this.codes)) continue;
      if (pattern) pattern.lastIndex = at;
      if (pattern && !pattern.test(source)) continue;
      this.afterOpening = followsIndent ? pattern!.lastIndex : at + delimiter.codes.length;
      return openings[index];
    }
  }

  /** The text up to a tag, less the space that the tag's sign or `lstrip_blocks` removes. */
  private takeText(end: number, sign: string, isBlock: boolean): Token | undefined {
    const { source, position: start } = this;
    let text = source.slice(start, end);
    if (sign === '-') text = strip(text, null, 'right');
    else if (isBlock && this.options.lstrip_blocks && sign !== '+') {
      const lineStart = text.lastIndexOf('\n') + 1;
      const startsLine = lineStart > 0 || start === 0 || source[start - 1] === '\n';
      if (startsLine && !strip(text.slice(lineStart))) text = text.slice(0, lineStart);
    }
    const token = text.length > 0 ? this.take('data', this.withLineEnds(text), start + text.length) : undefined;
    this.position = end;
    return token;
  }

  private enter(opening: Opening): Token | undefined {
    this.opening = undefined;
    if (!opening.closing) return this.skip(opening);
    this.closing = opening.closing;
    return this.take(opening.kind === 'variable' ? 'variable-start' : 'block-start', '', this.afterOpening);
  }

  /** Passes over a comment, or gives the text of a `raw` block. */
  private skip({ kind, pattern }: Opening): Token | undefined {
    const start = this.position;
    this.position = kind === 'raw' ? start + this.match(pattern!)![0].length : this.afterOpening;
    const found = this.match(this.delimiters.ends[kind]);
    if (found) {
      const text = kind === 'raw' ? this.takeText(found.index, found[1], true) : undefined;
      this.position = found.index + found[0].length;
      return text;
    }
    if (this.position === this.source.length) return undefined;
    const error = this.error(`Missing end of ${kind === 'raw' ? 'raw directive' : 'comment tag'}`);
    error.span = { start, end: this.position };
    throw error;
  }
}
