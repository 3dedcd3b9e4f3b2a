import { typeName } from '../attributes';
import { Module } from '../callable';
import { truthy } from '../compare';
import { typeError, valueError } from '../errors';
import { isPython36 } from '../runtime';
import { toList } from '../sequences';
import { joinText } from '../text/code-points';
import { func } from '../type';
import { asString, type Value } from '../value';
import { chargedByCharacter, textArgument } from './arguments';

function shellQuote(value: Value): string {
  if (!truthy(value)) return "''";
  const text = asString(value);
  if (text === undefined)
    throw typeError(`expected string or bytes-like object${isPython36() ? '' : `, got '${typeName(value)}'`}`);
  return /[^\w@%+=:,./-]/.test(text) ? `'${chargedByCharacter(text).replaceAll("'", `'"'"'`)}'` : text;
}

function shellSplit(text: string): string[] {
  const words: string[] = [];
  let isInWord = false;
  for (const [part] of chargedByCharacter(text, 3).matchAll(/[ \t\r\n]+|'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|[^]/gu)) {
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

export const shlexModule = new Module('shlex', () => [
  func('def quote(s)', 'Text as one word for a shell.', shellQuote),
  func('def join(split_command)', 'Words as a shell command.', (words) => joinText(toList(words).map(shellQuote), ' ')),
  func('def split(s)', 'The words of a shell command.', (text) => shellSplit(textArgument(text, 'shlex.split'))),
]);
