import { callMethod, typeName } from '../attributes';
import type { Dict } from '../builtins/dict';
import { call, Module } from '../callable';
import { truthy } from '../compare';
import { NotSimulated, typeError, valueError } from '../errors';
import { UserClass } from '../interpreter/classes';
import type { Instance } from '../interpreter/instance';
import { refuseKeywords } from './json';
import { toIndex } from '../numbers';
import { str } from '../repr';
import { findItem, keyError, toList } from '../sequences';
import { codePointLength, joinText, splitLines, strip } from '../text/code-points';
import { capitalize } from '../text/letter-case';
import { prettyPrint } from '../text/pretty-print';
import { chunksOf, wrap } from '../text/wrap';
import { split } from '../builtins/str-splitting';
import { func, method, property } from '../type';
import { asString, type Value } from '../value';
import { isPython36 } from '../runtime';

function textArgument(value: Value, owner: string): string {
  const text = asString(value);
  if (text === undefined) throw new NotSimulated(`${owner} of a ${typeName(value)}`);
  return text;
}

function shellQuote(value: Value): string {
  if (!truthy(value)) return "''";
  const text = asString(value);
  if (text === undefined)
    throw typeError(`expected string or bytes-like object${isPython36() ? '' : `, got '${typeName(value)}'`}`);
  return /[^\w@%+=:,./-]/.test(text) ? `'${text.replaceAll("'", `'"'"'`)}'` : text;
}

function shellSplit(text: string): string[] {
  const words: string[] = [];
  let isInWord = false;
  for (const [part] of text.matchAll(/[ \t\r\n]+|'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|[^]/gu)) {
    if (/^['"\\]$/.test(part)) throw valueError(part === '\\' ? 'No escaped character' : 'No closing quotation');
    const isSpace = /^[ \t\r\n]/.test(part);
    if (!isSpace && !isInWord) words.push('');
    isInWord = !isSpace;
    if (isSpace) continue;
    const unquoted = /^['"]/.test(part) ? part.slice(1, -1) : part.replace(/^\\/, '');
    words[words.length - 1] += part[0] === '"' ? unquoted.replace(/\\(["\\])/g, '$1') : unquoted;
  }
  return words;
}

const shlexModule = new Module('shlex', () => [
  func('def quote(s)', 'Text as one word for a shell.', shellQuote),
  func('def join(split_command)', 'Words as a shell command.', (words) => joinText(toList(words).map(shellQuote), ' ')),
  func('def split(s)', 'The words of a shell command.', (text) => shellSplit(textArgument(text, 'shlex.split'))),
]);

function dedent(text: string): string {
  const lines = text.split('\n').map((line) => (/^[ \t]+$/.test(line) ? '' : line));
  const [first = '', ...indents] = lines.filter(Boolean).map((line) => /^[ \t]*/.exec(line)![0]);
  let margin = first;
  for (const indent of indents) while (!indent.startsWith(margin)) margin = margin.slice(0, -1);
  return lines.map((line) => line.slice(margin.length)).join('\n');
}

const WRAPPING =
  "text, width=70, *, break_long_words=True, break_on_hyphens=True, initial_indent: str = '', subsequent_indent: str = '', **kwargs";

function wrapLines(...[text, width, breaksWords, breaksHyphens, first, later, others]: Value[]): string[] {
  refuseKeywords(others as Dict, 'textwrap');
  const spaced = (callMethod(text, 'expandtabs') as string).replace(/[\n-\r]/g, ' ');
  return wrap(spaced, width, truthy(breaksWords), breaksHyphens, [first, later] as string[]);
}

function shorten(value: Value, widthValue: Value, placeholder: string): string {
  const [text, width] = [split(textArgument(value, 'textwrap.shorten'), null).join(' '), toIndex(widthValue)];
  if (width > 0 && codePointLength(placeholder.trimStart()) > width)
    throw valueError('placeholder too large for max width');
  const [line = '', ...more] = wrap(text, widthValue, true, true);
  if (more.length === 0) return line;
  // Whole chunks go until the placeholder fits.
  const chunks = chunksOf(line, true);
  while (chunks.length > 0 && (!strip(chunks.at(-1)!) || codePointLength(chunks.join('') + placeholder) > width))
    chunks.pop();
  return chunks.length > 0 ? chunks.join('') + placeholder : placeholder.trimStart();
}

const textwrapModule = new Module('textwrap', () => [
  func('def dedent(text)', 'Without the indentation that all lines share.', (text) =>
    dedent(textArgument(text, 'textwrap.dedent')),
  ),
  func(
    'def indent(text: str, prefix: str, predicate=None)',
    'With a prefix on each line that is not blank.',
    (text: string, prefix: string, test) =>
      joinText(
        splitLines(text, true).map((line) =>
          truthy(test === null ? strip(line) : call(test, [line])) ? prefix + line : line,
        ),
      ),
  ),
  func(`def wrap(${WRAPPING})`, 'Lines no longer than a width.', wrapLines),
  func(`def fill(${WRAPPING})`, 'The text in lines no longer than a width.', (...args) =>
    joinText(wrapLines(...args), '\n'),
  ),
  func("def shorten(text, width, *, placeholder: str = ' [...]')", 'The words that fit a width.', shorten),
]);

/** `string.Template`. `isSafe` leaves what it cannot fill as it is. */
function substitution(name: string, isSafe: boolean) {
  return method<Instance>(`def Template.${name}(self, mapping=None, /, **kws)`, '', (self, mapping, named: Dict) =>
    str(self.attributes.get('template')!).replace(
      /\$(?:(\$)|([_a-z]\w*)|\{([_a-z]\w*)\}|)/gi,
      (whole, dollar, bare, braced) => {
        const key = bare ?? braced;
        const value = key && (named.contains(key) ? named.get(key) : findItem(mapping, key));
        if (dollar || value !== undefined) return dollar ?? str(value);
        if (isSafe) return whole;
        throw key ? keyError(key) : new NotSimulated("string.Template's error for a stray $");
      },
    ),
  );
}

const templateClass = () =>
  new UserClass('Template', 'string').declare<Instance>([
    method('def Template.__init__(self, template)', '', (self, text) => (self.attributes.set('template', text), null)),
    substitution('substitute', false),
    substitution('safe_substitute', true),
  ]);

const LOWER = 'abcdefghijklmnopqrstuvwxyz';

const stringModule = new Module('string', () => [
  ...Object.entries({
    ascii_lowercase: LOWER,
    ascii_uppercase: LOWER.toUpperCase(),
    ascii_letters: LOWER + LOWER.toUpperCase(),
    digits: '0123456789',
    hexdigits: '0123456789abcdefABCDEF',
    punctuation: '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~',
    whitespace: ' \t\n\r\v\f',
  }).map(([name, text]) => property(name, 'A set of characters.', () => text)),
  property('Template', 'Text with $names to fill in.', templateClass),
  func('def capwords(s: str, sep: str = None)', 'With each word capitalized.', (text: string, separator: string) =>
    split(text, separator)
      .map(capitalize)
      .join(separator || ' '),
  ),
]);

const pprintModule = new Module('pprint', () => [
  func('def pformat(object, **kwargs)', 'A value laid out over lines.', (value, others: Dict) => {
    refuseKeywords(others, 'pformat');
    return prettyPrint(value);
  }),
  func('def pprint(*args, **kwargs)', 'Writes to the log, which is not shown.', () => null),
]);

export const MODULES = {
  shlex: () => shlexModule,
  textwrap: () => textwrapModule,
  string: () => stringModule,
  pprint: () => pprintModule,
};
