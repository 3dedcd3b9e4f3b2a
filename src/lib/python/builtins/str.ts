import { typeName } from '../attributes';
import { truthy } from '../compare';
import { typeError, valueError } from '../errors';
import { findItem, isIterable, sliceBound, toList } from '../sequences';
import { codecs, formats } from '../text/on-demand';
import {
  codePointLength,
  fromCodePoint,
  joinText,
  pad,
  repeatText,
  SPACES,
  splitLines,
  strip,
  substring,
} from '../text/code-points';
import { capitalize, foldCase, isLower, isTitle, isUpper, swapCase, title } from '../text/letter-case';
import { defineType, func, method, type Member } from '../type';
import { asInt, asString, type Value } from '../value';
import { Bytes } from './bytes';
import { Dict } from './dict';
import { replace, split } from './str-splitting';
import { Tuple } from './tuple';
import { unicodeFacts } from '../text/unicode';

function required(value: Value, complaint = 'must be str'): string {
  const text = asString(value);
  if (text === undefined) throw typeError(`${complaint}, not ${typeName(value)}`);
  return text;
}

/** The part of a text between two optional indexes and where it starts, or undefined when they cross. */
function searchWindow(text: string, start: Value, end: Value): [part: string, offset: number] | undefined {
  if (start === null && end === null) return [text, 0];
  const size = codePointLength(text);
  const [first, last] = [sliceBound(start) ?? 0, sliceBound(end) ?? size].map((index) =>
    index < 0 ? Math.max(index + size, 0) : index,
  );
  return first > Math.min(last, size) ? undefined : [substring(text, first, last), first];
}

function finder(name: string, doc: string): Member<string> {
  return method(`${name}(sub, start=None, end=None, /)`, doc, (self, sub, start, end) => {
    const [part, offset] = searchWindow(self, start, end) ?? [];
    const wanted = required(sub);
    const at = part === undefined ? -1 : name.startsWith('r') ? part.lastIndexOf(wanted) : part.indexOf(wanted);
    if (at < 0 && name.endsWith('index')) throw valueError('substring not found');
    return BigInt(at < 0 ? -1 : offset! + codePointLength(part!.slice(0, at)));
  });
}

function affixTest(name: 'startswith' | 'endswith', doc: string): Member<string> {
  return method(`${name}(affix, start=None, end=None, /)`, doc, (self, affix, start, end) => {
    const part = searchWindow(self, start, end)?.[0];
    const matches = (text: string) => !!(name === 'startswith' ? part?.startsWith(text) : part?.endsWith(text));
    if (!(affix instanceof Tuple)) return matches(required(affix, `${name} first arg must be str or a tuple of str`));
    return affix.items.some((item) => matches(required(item, `tuple for ${name} must only contain str`)));
  });
}

function stripper(name: string, sides: 'both' | 'left' | 'right', doc: string): Member<string> {
  return method(`${name}(chars=None, /)`, doc, (self, chars) => {
    if (chars !== null && asString(chars) === undefined) throw typeError(`${name} arg must be None or str`);
    return strip(self, asString(chars), sides);
  });
}

function splitter(name: string, doc: string): Member<string> {
  return method(`${name}(sep=None, maxsplit: int = -1)`, doc, (self, separator, limit: number) =>
    split(self, separator === null ? null : required(separator, 'must be str or None'), limit, name === 'rsplit'),
  );
}

function partitioner(name: string, doc: string): Member<string> {
  return method(`${name}(sep, /)`, doc, (self, separator) => {
    const [before, after] = split(self, required(separator), 1, name === 'rpartition');
    if (after !== undefined) return new Tuple([before, required(separator), after]);
    return new Tuple(name === 'rpartition' ? ['', '', self] : [self, '', '']);
  });
}

function justifier(name: string, align: '<' | '>' | '^', doc: string): Member<string> {
  return method(`${name}(width: int, fillchar=' ', /)`, doc, (self, width: number, fillchar) => {
    const fill = required(fillchar, 'The fill character must be a unicode character');
    if (codePointLength(fill) !== 1) throw typeError('The fill character must be exactly one character long');
    // Unlike format(), center() puts the odd space on the left when the width is odd.
    const size = codePointLength(self);
    const leansRight = align === '^' && width > size && (width - size) % 2 === 1 && width % 2 === 1;
    return pad(leansRight ? fill + self : self, width, align, fill);
  });
}

const classTest = (name: string, doc: string, outsider: RegExp, whenEmpty = false) =>
  method<string>(`${name}()`, `Whether ${doc}.`, (self) => (self === '' ? whenEmpty : !outsider.test(self)));

function expandTabs(text: string, size: number): string {
  let column = 0;
  const expand = (part: string) => {
    const expanded = part === '\t' ? repeatText(' ', size > 0 ? size - (column % size) : 0) : part;
    column = part === '\n' || part === '\r' ? 0 : column + codePointLength(expanded);
    return expanded;
  };
  return joinText(text.split(/([\t\n\r])/).map(expand));
}

function translationTable(from: Value, to?: string, removed = ''): Dict {
  const code = (character: string) => BigInt(character.codePointAt(0)!);
  if (to === undefined) {
    if (!(from instanceof Dict)) throw typeError('if you give only one argument to maketrans it must be a dict');
    const keyOf = (key: Value) => {
      if (typeof key === 'bigint') return key;
      if (typeof key !== 'string') throw typeError('keys in translate table must be strings or integers');
      if (codePointLength(key) !== 1) throw valueError('string keys in translate table must be of length 1');
      return code(key);
    };
    return new Dict(Array.from(from.entries(), ([key, value]) => [keyOf(key), value]));
  }
  if (asString(from) === undefined)
    throw typeError('first maketrans argument must be a string if there is a second argument');
  const [sources, targets] = [[...required(from)], [...to]];
  if (sources.length !== targets.length) throw valueError('the first two maketrans arguments must have equal length');
  const table = new Dict(sources.map((source, index) => [code(source), code(targets[index])]));
  for (const character of removed) table.set(code(character), null);
  return table;
}

function translate(text: string, table: Value): string {
  if (text && !isIterable(table)) throw typeError(`'${typeName(table)}' object is not subscriptable`);
  const translated = Array.from(text, (character) => {
    const found = findItem(table, BigInt(character.codePointAt(0)!));
    if (found === undefined || found === null) return found === null ? '' : character;
    const code = asInt(found);
    if (code !== undefined && (code < 0n || code > 0x10ffffn))
      throw valueError('character mapping must be in range(0x110000)');
    const replacement = code === undefined ? asString(found) : fromCodePoint(Number(code));
    if (replacement === undefined) throw typeError('character mapping must return integer, None or str');
    return replacement;
  });
  return joinText(translated);
}

function isNumeric(text: string): boolean {
  const isNumber = (character: string) =>
    /\p{N}/u.test(character) || (character > '\u3000' && unicodeFacts().numericIdeographs.includes(character));
  return text !== '' && [...text].every(isNumber);
}

export const strMembers = (): Member<string>[] => [
  method('upper()', 'In upper case.', (self) => self.toUpperCase()),
  method('lower()', 'In lower case.', (self) => self.toLowerCase()),
  method('capitalize()', 'With the first letter in upper case and the rest in lower.', capitalize),
  method('title()', 'With each word capitalized.', title),
  method('swapcase()', 'With upper and lower case swapped.', swapCase),
  method('casefold()', 'In a lower case meant for comparing.', foldCase),
  stripper('strip', 'both', 'Without spaces, or the given characters, at either end.'),
  stripper('lstrip', 'left', 'Without spaces, or the given characters, at the start.'),
  stripper('rstrip', 'right', 'Without spaces, or the given characters, at the end.'),
  method('removeprefix(prefix: str, /)', 'Without the prefix, if it has it.', (self, prefix: string) =>
    self.startsWith(prefix) ? self.slice(prefix.length) : self,
  ),
  method('removesuffix(suffix: str, /)', 'Without the suffix, if it has it.', (self, suffix: string) =>
    self.endsWith(suffix) ? self.slice(0, self.length - suffix.length) : self,
  ),
  splitter('split', 'The parts between separators, or between spaces.'),
  splitter('rsplit', 'Like split, counting maxsplit from the end.'),
  method('splitlines(keepends=False)', 'The lines.', (self, keepEnds) => splitLines(self, truthy(keepEnds))),
  partitioner('partition', 'The text before the first separator, the separator, and the text after.'),
  partitioner('rpartition', 'The text before the last separator, the separator, and the text after.'),
  method('join(iterable, /)', 'The strings joined, with this one between them.', (self, items) => {
    if (!isIterable(items)) throw typeError('can only join an iterable');
    const parts = toList(items).map((item, index) => {
      const text = asString(item);
      if (text === undefined) throw typeError(`sequence item ${index}: expected str instance, ${typeName(item)} found`);
      return text;
    });
    return joinText(parts, self);
  }),
  method('replace(old: str, new: str, count: int = -1, /)', 'With one text replaced by another.', replace),
  finder('find', 'Where a text first stands, or -1.'),
  finder('rfind', 'Where a text last stands, or -1.'),
  finder('index', 'Where a text first stands; an error if it does not.'),
  finder('rindex', 'Where a text last stands; an error if it does not.'),
  method('count(sub, start=None, end=None, /)', 'How often a text occurs.', (self, sub, start, end) => {
    const [part, wanted] = [searchWindow(self, start, end)?.[0], required(sub)];
    return BigInt(part === undefined ? 0 : wanted ? split(part, wanted).length - 1 : codePointLength(part) + 1);
  }),
  affixTest('startswith', 'Whether it starts with a text, or with one of a tuple.'),
  affixTest('endswith', 'Whether it ends with a text, or with one of a tuple.'),
  justifier('ljust', '<', 'Padded on the right to a width.'),
  justifier('rjust', '>', 'Padded on the left to a width.'),
  justifier('center', '^', 'Padded on both sides to a width.'),
  method('zfill(width: int, /)', 'Padded with zeros on the left, after any sign.', (self, width: number) => {
    const sign = /^[+-]?/.exec(self)![0];
    return sign + pad(self.slice(sign.length), width - sign.length, '>', '0');
  }),
  method('expandtabs(tabsize: int = 8)', 'With tabs turned into spaces.', expandTabs),
  method('format(*args, **kwargs)', 'With each {} filled from the arguments.', (self, args: Value[], keywords) =>
    formats().braceFormat(self, args, keywords),
  ),
  method('format_map(mapping, /)', 'With each {name} filled from a dict.', (self, mapping) =>
    formats().braceFormat(self, null, mapping),
  ),
  method(
    "encode(encoding: str = 'utf-8', errors: str = 'strict')",
    'The text as bytes.',
    (self, encoding: string, errors: string) => new Bytes(codecs().encode(self, encoding, errors)),
  ),
  func('maketrans(x, y?: str, z?: str, /)', 'A table for translate.', (from, to: string, removed: string) =>
    translationTable(from, to, removed),
  ),
  method('translate(table, /)', 'With characters replaced through a table.', translate),
  method('islower()', 'Whether its letters are all lower case.', isLower),
  method('isupper()', 'Whether its letters are all upper case.', isUpper),
  method('istitle()', 'Whether each word is capitalized.', isTitle),
  method('isnumeric()', 'Whether it holds only characters with a numeric value.', isNumeric),
  classTest('isalpha', 'it holds only letters', /\P{L}/u),
  classTest('isalnum', 'it holds only letters and digits', /[^\p{L}\p{N}]/u),
  classTest('isdecimal', 'it holds only decimal digits', /\P{Nd}/u),
  classTest('isdigit', 'it holds only digits', /[^\p{Nd}²³¹፩-፱᧚⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒]/u),
  classTest('isspace', 'it holds only whitespace', new RegExp(`[^${SPACES}]`)),
  classTest('isidentifier', 'it is a valid Python name', /^[^\p{XID_Start}_]|\P{XID_Continue}/u),
  classTest('isascii', 'it holds only ASCII', /\P{ASCII}/u, true),
  classTest('isprintable', 'repr would escape none of it', /\p{C}|(?! )\p{Z}/u, true),
];

export const strType = defineType('str', strMembers);

/** The str methods, for a subclass whose instances have a `plain` text. */
export function inheritedStrMembers(): Member[] {
  return strMembers().map((member) => ({ ...member, run: (self, ...args) => member.run(asString(self)!, ...args) }));
}
