import { callMethod } from '../attributes';
import type { Dict } from '../builtins/dict';
import { split } from '../builtins/str-splitting';
import { call, Module } from '../callable';
import { truthy } from '../compare';
import { valueError } from '../errors';
import { toIndex } from '../numbers';
import { codePointLength, joinText, splitLines, strip } from '../text/code-points';
import { chunksOf, wrap } from '../text/wrap';
import { func } from '../type';
import { type Value } from '../value';
import { chargedByCharacter, textArgument } from './arguments';
import { refuseKeywords } from './json';

function dedent(text: string): string {
  const lines = chargedByCharacter(text)
    .split('\n')
    .map((line) => (/^[ \t]+$/.test(line) ? '' : line));
  const [first = '', ...indents] = lines.filter(Boolean).map((line) => /^[ \t]*/.exec(line)![0]);
  let margin = first;
  for (const indent of indents) {
    let length = 0;
    while (length < margin.length && indent[length] === margin[length]) length++;
    margin = margin.slice(0, length);
  }
  return lines.map((line) => line.slice(margin.length)).join('\n');
}

const WRAPPING =
  "text, width=70, *, break_long_words=True, break_on_hyphens=True, initial_indent: str = '', subsequent_indent: str = '', **kwargs";

function wrapLines(...[text, width, breaksWords, breaksHyphens, first, later, others]: Value[]): string[] {
  refuseKeywords(others as Dict, 'textwrap');
  const spaced = chargedByCharacter(callMethod(text, 'expandtabs') as string, 4).replace(/[\n-\r]/g, ' ');
  return wrap(spaced, width, truthy(breaksWords), breaksHyphens, [first, later] as string[]);
}

function shorten(value: Value, widthValue: Value, placeholder: string): string {
  const [text, width] = [
    split(chargedByCharacter(textArgument(value, 'textwrap.shorten'), 4), null).join(' '),
    toIndex(widthValue),
  ];
  if (width > 0 && codePointLength(placeholder.trimStart()) > width)
    throw valueError('placeholder too large for max width');
  const [line = '', ...more] = wrap(text, widthValue, true, true);
  if (more.length === 0) return line;
  // Whole chunks go until the placeholder fits.
  const chunks = chunksOf(line, true);
  let length = codePointLength(line + placeholder);
  while (chunks.length > 0 && (!strip(chunks.at(-1)!) || length > width)) length -= codePointLength(chunks.pop()!);
  return chunks.length > 0 ? chunks.join('') + placeholder : placeholder.trimStart();
}

export const textwrapModule = new Module('textwrap', () => [
  func('def dedent(text)', 'Without the indentation that all lines share.', (text) =>
    dedent(textArgument(text, 'textwrap.dedent')),
  ),
  func(
    'def indent(text: str, prefix: str, predicate=None)',
    'With a prefix on each line that is not blank.',
    (text: string, prefix: string, test) =>
      joinText(
        splitLines(chargedByCharacter(text), true).map((line) =>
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
