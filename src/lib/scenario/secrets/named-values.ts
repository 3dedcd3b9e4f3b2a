import { matchAt } from '../../python/text/pattern';
import { isSecretName } from '../sensitive-names';
import { checkCount, weakened, type Clue, type Found, type Search } from './found';
import { looksRandom, secretsInValue } from './values';
import { valueAt, type WrittenValue } from './written-value';

// Values under a secret's name, in text whose language is not known: shell, SQL, YAML, INI, XML, URLs and prose.

/** A name, the quote or bracket that closes it, and what joins it to a value. */
const NAMING =
  /(?<![\w.-])([\w.-]{1,120})(\\{0,7}["'`]\]?)?([ \t]*(?::=|=>|==?|:-|:(?![:/]))[ \t]*|>|[ \t]+(?:is +)?)/g;
const SQL = /\bselect\s[^;]{0,2000}?\bfrom\b|\bupdate\s+\S+\s+set\b|\b(?:merge|insert)\s+into\b|\bdelete\s+from\b/i;
const CONDITION = /\b(?:where|and|or|when|on|if|having)[\s(]+$/i;
const CODE = /^[A-Za-z_][\w.]*(?:[([]|::)|^[:@?!*&]\w*$|^[-=[(]/;
const LINE_END = /[ \t\ue001]*(?:$|[\r\n"'\\,;}]|#|--|\*\/)/y;
const YAML_BLOCK = /[|>][-+]?\r?\n([ \t]+)(?=\S)/y;

interface Naming {
  name: string;
  clue: Clue;
  isNameQuoted: boolean;
  joiner: string;
  /** The line up to the name. */
  before: string;
}

/** In `echo "Password: " && read "x"`, the quote after the name closes a string. */
function closesString(text: string, { before, isNameQuoted }: Naming, value: WrittenValue): boolean {
  const quote = text[value.start - 1];
  if (/^[\s,)+|;]/.test(value.text)) return true;
  if (isNameQuoted || text[value.start - 2] === '\\') return false;
  return before.replace(/\\.|\w'\w/g, '').split(quote).length % 2 === 0;
}

function clueForQuoted(text: string, naming: Naming, value: WrittenValue): Clue | undefined {
  const { name, clue, joiner, before } = naming;
  if (closesString(text, naming, value)) return weakened(clue, 'possible');
  if (/pass|pwd/i.test(name))
    return /pass$/i.test(name) && (joiner === '' || CONDITION.test(before)) ? weakened(clue, 'likely') : clue;
  const isCompared = joiner === '==' || CONDITION.test(before);
  return isCompared || (joiner === '' && !/^-|_/.test(name)) ? weakened(clue, 'likely') : clue;
}

function clueForBare(text: string, naming: Naming, value: WrittenValue, isSql: () => boolean): Clue | undefined {
  const { name, clue, isNameQuoted, joiner, before } = naming;
  const word = value.text;
  if (CODE.test(word) && !looksRandom(word.replace(/[([].*/, ''))) return undefined;
  if (/^[\ue000$]/.test(word)) return joiner || name.startsWith('-') ? clue : undefined;
  if (joiner === '' && !name.startsWith('-'))
    return /^\s*(?:ENV|setenv)\s+$|\b(?:set|login \S+) +$/.test(before)
      ? weakened(clue, 'likely')
      : weakened(clue, 'possible');
  const isIdentifier = /^[A-Za-z_][\w.]*$/.test(word);
  const isArgument = matchAt(/\s*[,)]/y, text, value.end) !== undefined;
  const isColumn = /^[a-z_]\w*\.[a-z_][\w.]*$/i.test(word) && (isSql() || isSecretName(word));
  if (isColumn || (isIdentifier && (isSql() || CONDITION.test(before) || (isArgument && isSecretName(word)))))
    return weakened(clue, /^\w+\.|_/.test(word) ? 'possible' : 'likely');
  const isTight = text[value.start - 1] !== ' ' && text[value.start - 1] !== '\t';
  if (joiner === ':' && isTight && !isNameQuoted) return weakened(clue, before.endsWith(':') ? 'possible' : 'likely');
  if (isTight || name.startsWith('-')) return clue;
  const startsLine = /(?:^|\ue001)[\s-]*$|["'{]$/.test(before) || /[_.-]/.test(name);
  return startsLine && matchAt(LINE_END, text, value.end) !== undefined ? clue : weakened(clue, 'likely');
}

/** The lines that are indented under YAML's `|` or `>`. */
function blockAt(text: string, position: number): WrittenValue | undefined {
  YAML_BLOCK.lastIndex = position;
  const [opening, indent] = YAML_BLOCK.exec(text) ?? [];
  if (!opening) return undefined;
  const start = position + opening.length;
  const lines = matchAt(new RegExp(String.raw`.*(?:\r?\n${indent}.*)*`, 'y'), text, start) ?? '';
  return { text: lines, start, end: start + lines.length, isQuoted: true };
}

/** The secrets that follow a name, and where they end. */
function secretsAfter(text: string, position: number, naming: Naming, isSql: () => boolean): Found[] {
  const { name, clue, joiner, isNameQuoted, before } = naming;
  const inValue = (value: WrittenValue, under?: Clue) => (under ? secretsInValue(value.text, value.start, under) : []);
  if (joiner === '>') {
    const content = /<[\w:]*$/.test(before) && matchAt(/[^<\n]{1,5000}(?=<\/)/y, text, position);
    return content ? secretsInValue(content, position, clue) : [];
  }
  const block = joiner === ':' && blockAt(text, position);
  if (block) return inValue(block, clue);
  const list = joiner && matchAt(/\[(?:\s*\\*["'][^"'\n]{0,500}["']\s*,?){1,100}/y, text, position);
  if (list)
    return [...list.matchAll(/\\*["'][^"'\n]*["']/g)].flatMap(({ index }) =>
      inValue(valueAt(text, position + index), clue),
    );
  // ODBC puts a value in braces.
  const braced = before.endsWith(';') && matchAt(/\{(?![a-z_]*\}|[A-Z_]*\}|\{)[^}\n]{1,500}(?=\})/y, text, position);
  if (braced) return secretsInValue(braced.slice(1), position + 1, clue);

  const scheme =
    /authorization$/i.test(name) && joiner ? (matchAt(/[A-Za-z][\w-]{2,20} +(?=[^\s"'-])/y, text, position) ?? '') : '';
  const value = valueAt(text, position + scheme.length);
  if (value.isQuoted) return inValue(value, clueForQuoted(text, naming, value));
  if (scheme)
    return inValue(
      value,
      /^[A-Z]/.test(scheme) && !/^[a-z]+ /.test(text.slice(value.start, value.end + 1))
        ? clue
        : weakened(clue, 'likely'),
    );
  const found = inValue(value, clueForBare(text, naming, value, isSql));
  // A number in JSON stays one, whatever quotes are around that JSON.
  return isNameQuoted && /^-?\d+$/.test(value.text) ? found.map((one) => ({ ...one, standIn: '0' })) : found;
}

export function namedValues(text: string, clueIn: Search['clueIn']): Found[] {
  const found: Found[] = [];
  let sql: boolean | undefined;
  const isSql = () => (sql ??= SQL.test(text.slice(0, 100_000)));
  const pattern = new RegExp(NAMING);
  for (let match; (match = pattern.exec(text));) {
    const [, name, quote, written] = match;
    const joiner = written.replace(/\s|is/g, '');
    // `--secret` takes the name of one in gcloud, docker and others.
    const clue = name === '--secret' ? weakened(clueIn(name), 'possible') : clueIn(name);
    if (!clue || (quote && !joiner)) continue;
    const before =
      text
        .slice(Math.max(match.index - 300, 0), match.index)
        .split('\n')
        .at(-1) ?? '';
    const naming = { name, clue, isNameQuoted: !!quote, joiner, before };
    for (const one of secretsAfter(text, pattern.lastIndex, naming, isSql)) {
      checkCount(found.push(one));
      if (!one.isReference) pattern.lastIndex = Math.max(pattern.lastIndex, one.end);
    }
  }
  return found;
}
