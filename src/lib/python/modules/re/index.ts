import { typeName } from '../../attributes';
import { allocateItems, charge, chargeScan, COSTS } from '../../budget';
import { Bytes } from '../../builtins/bytes';
import { Dict } from '../../builtins/dict';
import { PyIterator } from '../../builtins/iterator';
import { Tuple } from '../../builtins/tuple';
import { call, made, Module } from '../../callable';
import { indexError, NotSimulated, typeError } from '../../errors';
import { toIndex } from '../../numbers';
import { repr } from '../../repr';
import { isPython36 } from '../../runtime';
import { codePointLength, joinText } from '../../text/code-points';
import { decodeEscapes } from '../../text/escapes';
import { defineType, func, method, property, type PyType } from '../../type';
import { asInt, asString, PyObject, type Value } from '../../value';
import { chargedByCharacter } from '../arguments';
import { Matcher } from './matcher';
import { FLAGS, parsePattern, type Syntax } from './syntax';

const STEPS_PER_PATTERN_CHARACTER = 8;

class Match extends PyObject {
  constructor(
    readonly pattern: Pattern,
    readonly subject: string,
    /** The start and end of each group, as the matcher gives them. */
    readonly offsets: number[],
  ) {
    super();
    allocateItems(4 + offsets.length);
  }

  get text(): string {
    return this.subject.slice(this.offsets[0], this.offsets[1]);
  }

  get type(): PyType {
    return matchType;
  }

  #spanOf(key: Value): number[] | undefined {
    const { names, groupCount } = this.pattern.syntax;
    const number = (typeof key === 'string' ? names.get(key) : Number(asInt(key))) ?? NaN;
    if (!(number >= 0 && number <= groupCount)) throw indexError('no such group');
    return this.offsets[number * 2 + 1] < 0 ? undefined : this.offsets.slice(number * 2, number * 2 + 2);
  }

  group(key: Value, fallback: Value = null): Value {
    const offsets = this.#spanOf(key);
    return offsets ? this.subject.slice(offsets[0], offsets[1]) : fallback;
  }

  groups(fallback: Value): Value[] {
    return Array.from({ length: this.pattern.syntax.groupCount }, (_, index) =>
      this.group(BigInt(index + 1), fallback),
    );
  }

  span(key: Value): bigint[] {
    chargeScan(this.offsets[1]);
    return this.#spanOf(key)?.map((offset) => BigInt(codePointLength(this.subject.slice(0, offset)))) ?? [-1n, -1n];
  }

  item = (key: Value) => this.group(key);
  repr = () => `<${typeName(this)} object; span=(${this.span(0n).join(', ')}), match=${repr(this.text).slice(0, 50)}>`;

  /** A replacement text with its `\1` and `\g<name>` filled in. */
  expand(template: string): string {
    charge(template.length);
    return template.replace(
      /\\(?:g<(\w+)>|([1-9]\d?)(?!\d)|([abfnrtv\\])|([A-Za-z\d]|$))/g,
      (whole, name, number, control, bad) => {
        if (control) return decodeEscapes(whole);
        const key = /^\d+$/.test(name ?? number) ? BigInt(name ?? number) : name;
        const { names, groupCount } = this.pattern.syntax;
        if (bad !== undefined || !(names.has(key) || key <= groupCount))
          throw new NotSimulated(
            `the replacement ${repr(template)}, which is invalid or uses rare syntax; check it, or write it more simply`,
          );
        return made(this.group(key, '') as string);
      },
    );
  }
}

const matchType = defineType<Match>('re.Match', () => [
  method('group(*groups)', 'The text of a group, or of several.', (self, keys: Value[]) =>
    keys.length > 1 ? new Tuple(keys.map((key) => self.group(key))) : self.group(keys[0] ?? 0n),
  ),
  method('groups(default=None)', 'The text of every group.', (self, fallback) => new Tuple(self.groups(fallback))),
  method(
    'groupdict(default=None)',
    'The text of the named groups.',
    (self, fallback) =>
      new Dict(Array.from(self.pattern.syntax.names.keys(), (name) => [name, self.group(name, fallback)])),
  ),
  method('span(group=0, /)', 'Where a group starts and ends.', (self, key) => new Tuple(self.span(key))),
  ...['start', 'end'].map((name, side) =>
    method<Match>(`${name}(group=0, /)`, `Where a group ${name}s.`, (self, key) => self.span(key)[side]),
  ),
  method('expand(template: str)', 'A text with the groups filled in.', (self, template: string) =>
    self.expand(template),
  ),
  property('string', 'The text that was searched.', (self) => self.subject),
  property('re', 'The pattern.', (self) => self.pattern),
]);

function subjectOf(value: Value): string {
  const text = asString(value);
  if (text !== undefined) return text;
  if (value instanceof Bytes) throw typeError('cannot use a string pattern on a bytes-like object');
  throw typeError(`expected string or bytes-like object${isPython36() ? '' : `, got '${typeName(value)}'`}`);
}

class Pattern extends PyObject {
  readonly syntax: Syntax;
  readonly #matcher: Matcher;

  constructor(
    readonly text: string,
    flags: number,
  ) {
    super();
    charge(text.length * STEPS_PER_PATTERN_CHARACTER);
    allocateItems(text.length * 12);
    this.syntax = parsePattern(text, flags);
    this.#matcher = new Matcher(this.syntax);
  }

  get type(): PyType {
    return patternType;
  }

  repr() {
    if (this.syntax.flags) throw new NotSimulated('the text of a pattern with flags');
    return `re.compile(${repr(this.text).slice(0, 200)})`;
  }

  #find(text: string, from: number, isAnchored: boolean, accepts: (end: number) => boolean): Match | null {
    const offsets = this.#matcher.find(text, from, isAnchored, accepts);
    return offsets ? new Match(this, text, offsets) : null;
  }

  first(subject: Value, kind: 'search' | 'match' | 'fullmatch'): Match | null {
    const text = subjectOf(subject);
    return this.#find(text, 0, kind !== 'search', (end) => kind !== 'fullmatch' || end === text.length);
  }

  *all(subject: Value, limit = 0): Generator<Match> {
    const text = subjectOf(subject);
    let start = -1;
    let end = 0;
    for (let count = 0; count < limit || !limit; count++) {
      // After an empty match Python looks for a longer one at the same place.
      const match = this.#find(text, end, false, (next) => start < end || next > end);
      if (!match) return;
      charge(COSTS.call);
      yield match;
      [start, end] = match.offsets;
      if (start === end && isPython36()) throw new NotSimulated("Python 3.6's treatment of empty matches");
    }
  }

  /** The text between the matches, and what `fill` gives for each match. */
  cut(subject: Value, limit: number, fill: (match: Match) => Value[]): Value[] {
    const [text, parts] = [subjectOf(subject), [] as Value[]];
    let position = 0;
    for (const match of this.all(text, limit)) {
      parts.push(text.slice(position, match.offsets[0]), ...fill(match));
      position = match.offsets[1];
    }
    return [...parts, text.slice(position)];
  }

  substitute(replacement: Value, subject: Value, limit: number): [string, bigint] {
    const template = asString(replacement);
    const parts = this.cut(subject, limit, (match) => {
      const result = template === undefined ? (call(replacement, [match]) ?? '') : match.expand(template);
      if (asString(result) === undefined) throw new NotSimulated(`a ${typeName(result)} as a replacement`);
      return [asString(result)!];
    });
    return [joinText(parts as string[]), BigInt(parts.length >> 1)];
  }
}

function textsOf(match: Match): Value {
  const groups = match.groups('');
  return groups.length > 1 ? new Tuple(groups) : (groups[0] ?? match.text);
}

/** Each is a method of a pattern, and a function of the module that takes the pattern first and flags last. */
const SEARCHES = [
  method<Pattern>('search(string)', 'The first match, or None.', (self, text) => self.first(text, 'search')),
  method<Pattern>('match(string)', 'A match at the start, or None.', (self, text) => self.first(text, 'match')),
  method<Pattern>('fullmatch(string)', 'A match of the whole text, or None.', (self, text) =>
    self.first(text, 'fullmatch'),
  ),
  method<Pattern>('findall(string)', 'The text of every match.', (self, text) => Array.from(self.all(text), textsOf)),
  method<Pattern>(
    'finditer(string)',
    'Every match.',
    (self, text) => new PyIterator(self.all(text), 'callable_iterator'),
  ),
  method<Pattern>('split(string, maxsplit: int = 0)', 'The parts between matches.', (self, text, limit: number) =>
    self.cut(text, limit, (match) => match.groups(null)),
  ),
  method<Pattern>(
    'sub(repl, string, count: int = 0)',
    'With matches replaced.',
    (self, replacement, text, limit: number) => self.substitute(replacement, text, limit)[0],
  ),
  method<Pattern>(
    'subn(repl, string, count: int = 0)',
    'With matches replaced, and how many.',
    (self, replacement, text, limit: number) => new Tuple(self.substitute(replacement, text, limit)),
  ),
];

const patternType = defineType<Pattern>('re.Pattern', () => [
  ...SEARCHES.map((search) =>
    search.signature!.endsWith('(string)')
      ? method<Pattern>(search.signature!.replace(')', ', pos?, endpos?)'), search.doc, (self, text, start, end) => {
          if (start !== undefined || end !== undefined) throw new NotSimulated('pos and endpos');
          return search.run(self, text);
        })
      : search,
  ),
  property('pattern', 'Its text.', (self) => self.text),
  property('groups', 'How many groups it has.', (self) => BigInt(self.syntax.groupCount)),
]);

/** Flags combine as integers do, but print in a way of their own. */
class Flag extends PyObject {
  readonly type = defineType('re.RegexFlag');

  constructor(readonly plain: () => bigint) {
    super();
  }
}

function compile(pattern: Value, flags: Value): Pattern {
  if (pattern instanceof Pattern && flags === 0n) return pattern;
  const text = asString(pattern);
  if (text !== undefined) return new Pattern(text, toIndex(flags));
  if (pattern instanceof Bytes || pattern instanceof Pattern) throw new NotSimulated('this kind of pattern');
  throw typeError('first argument must be string or compiled pattern');
}

export const reModule = new Module('re', () => [
  ...Object.entries(FLAGS).flatMap(([name, bit]) =>
    [name, { DOTALL: 'S', VERBOSE: 'X' }[name] ?? name[0]].map((alias) =>
      property(alias, 'A flag.', () => new Flag(() => BigInt(bit))),
    ),
  ),
  ...SEARCHES.map(({ signature, doc, run }) =>
    func(`def ${signature!.replace('(', '(pattern, ').replace(/\)$/, ', flags=0)')}`, doc, (pattern, ...args) =>
      run(compile(pattern, args.pop()!), ...args),
    ),
  ),
  func('def compile(pattern, flags=0)', 'A pattern to use many times.', compile),
  func('def escape(pattern: str)', 'A pattern that matches just this text.', (text: string) =>
    chargedByCharacter(text, 3).replace(isPython36() ? /\W/gu : /[()[\]{}?*+\-|^$\\.&~#\t-\r ]/g, '\\$&'),
  ),
]);
