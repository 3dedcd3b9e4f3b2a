import { allocateItems, allocateText, charge, exceeded, LIMITS } from '../budget';
import { Dict } from '../builtins/dict';
import { PyError } from '../errors';
import { codePointLength } from '../text/code-points';
import { checkDigitCount } from '../text/number-text';
import type { Value } from '../value';

const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?/y;
const WORDS: [string, Value][] = [
  ['true', true],
  ['false', false],
  ['null', null],
  ['NaN', NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
];
const [QUOTE, BACKSLASH, SPACE] = [34, 92, 32];

const ITEMS_PER_DICT = 12;

function chargeValue(depth: number): void {
  if (depth > LIMITS.depth) throw exceeded(LIMITS.depth, 'levels of nesting');
  charge(3);
  allocateItems(1);
}

/** Reads what `JSON.parse` cannot: `1.0`, big integers, `NaN`, the order of keys such as "2", and Python's errors. */
class JsonReader {
  #position = 0;

  constructor(
    private readonly text: string,
    private readonly isStrict: boolean,
  ) {}

  read(): Value {
    if (this.text.startsWith('\ufeff')) throw this.#error('Unexpected UTF-8 BOM (decode using utf-8-sig)');
    const value = this.#value(0);
    if (this.#peek() !== undefined) throw this.#error('Extra data');
    return value;
  }

  #error(problem: string, position = this.#position): PyError {
    const lines = this.text.slice(0, position).split('\n');
    const [column, index] = [codePointLength(lines.at(-1)!) + 1, codePointLength(lines.join('\n'))];
    return new PyError('JSONDecodeError', `${problem}: line ${lines.length} column ${column} (char ${index})`);
  }

  #peek(): string | undefined {
    let character = this.text[this.#position];
    while (character === ' ' || character === '\n' || character === '\t' || character === '\r')
      character = this.text[++this.#position];
    return character;
  }

  #skip(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#position++;
    return true;
  }

  #continues(close: string): boolean {
    if (this.#skip(',')) return true;
    if (this.#skip(close)) return false;
    throw this.#error("Expecting ',' delimiter");
  }

  #value(depth: number): Value {
    chargeValue(depth);
    if (this.#peek() === '"') return this.#string();
    if (this.#skip('{')) return this.#object(depth + 1);
    if (!this.#skip('[')) return this.#scalar();
    const items: Value[] = [];
    if (this.#skip(']')) return items;
    do items.push(this.#value(depth + 1));
    while (this.#continues(']'));
    return items;
  }

  #object(depth: number): Dict {
    allocateItems(ITEMS_PER_DICT);
    const dict = new Dict();
    if (this.#skip('}')) return dict;
    do {
      if (this.#peek() !== '"') throw this.#error('Expecting property name enclosed in double quotes');
      const key = this.#string();
      if (!this.#skip(':')) throw this.#error("Expecting ':' delimiter");
      dict.set(key, this.#value(depth));
    } while (this.#continues('}'));
    return dict;
  }

  #scalar(): Value {
    NUMBER.lastIndex = this.#position;
    const number = NUMBER.exec(this.text);
    if (number) {
      this.#position = NUMBER.lastIndex;
      if (number[1] || number[2]) return Number(number[0]);
      if (number[0].length < 16) return BigInt(Number(number[0]));
      checkDigitCount(number[0].replace('-', '').length, 10);
      return BigInt(number[0]);
    }
    const word = WORDS.find(([spelling]) => this.text.startsWith(spelling, this.#position));
    if (!word) throw this.#error('Expecting value');
    this.#position += word[0].length;
    return word[1];
  }

  #string(): string {
    const { text } = this;
    const start = this.#position;
    let hasEscapes = false;
    let index = start + 1;
    for (let code; (code = text.charCodeAt(index)) !== QUOTE; index++) {
      if (index >= text.length) throw this.#error('Unterminated string starting at', start);
      if (code < SPACE && this.isStrict) throw this.#error('Invalid control character at', index);
      if (code !== BACKSLASH) continue;
      hasEscapes = true;
      const letter = text[++index] ?? '';
      if (!'"\\/bfnrtu'.includes(letter)) throw this.#error('Invalid \\escape', index - 1);
      if (letter === 'u' && !/^[\da-f]{4}./is.test(text.slice(index + 1, index + 6)))
        throw this.#error('Invalid \\uXXXX escape', index);
    }
    this.#position = index + 1;
    const body = text.slice(start + 1, index);
    charge(body.length >> (hasEscapes ? 0 : 3));
    return hasEscapes ? body.replace(/\\(?:u....|.)/g, (escape) => JSON.parse(`"${escape}"`)) : body;
  }
}

/** A float that may be whole, or so long that it rounds to a whole number. */
const MAY_BE_WHOLE_FLOAT = /\d(?:[eE][-+]?\d+(?!\w)|\.(?:0+(?!\d)|\d{8}|(?<=\d{8}\.)))/;
/** `JSON.parse` takes its memory before any is charged. */
const MAX_PARSED_LENGTH = 5_000_000;

/** JavaScript puts keys such as "2" first, so the first key tells whether any has moved. */
const mayBeReordered = (keys: string[]) => keys.length > 0 && keys[0][0] >= '0' && keys[0][0] <= '9';

/** Turns what `JSON.parse` gave into Python's values, in place. Undefined if it may have lost something. */
function adopt(parsed: unknown, depth: number): Value | undefined {
  chargeValue(depth);
  if (typeof parsed === 'number' && Number.isSafeInteger(parsed)) return BigInt(parsed);
  if (typeof parsed === 'number') return Math.abs(parsed) < Number.MAX_SAFE_INTEGER ? parsed : undefined;
  if (typeof parsed !== 'object' || parsed === null) return parsed as Value;
  if (!Array.isArray(parsed)) return adoptRecord(parsed as Record<string, Value | undefined>, depth + 1);
  const items = parsed.map((item) => adopt(item, depth + 1));
  return items.includes(undefined) ? undefined : (items as Value[]);
}

function adoptRecord(record: Record<string, Value | undefined>, depth: number): Dict | undefined {
  allocateItems(ITEMS_PER_DICT);
  const keys = Object.keys(record);
  if (mayBeReordered(keys)) return undefined;
  for (const key of keys) {
    const item = record[key];
    if (typeof item !== 'string' && (record[key] = adopt(item, depth)) === undefined) return undefined;
  }
  return Dict.fromRecord(record as Record<string, Value>);
}

function readNatively(text: string): Value | undefined {
  if (text.length > MAX_PARSED_LENGTH || MAY_BE_WHOLE_FLOAT.test(text)) return undefined;
  let parsed: unknown;
  try {
    parsed = JSON.parse(text);
  } catch {
    return undefined;
  }
  charge(text.length >> 3);
  allocateText(text.length);
  return adopt(parsed, 0);
}

/** `json.loads` */
export function readJson(text: string, isStrict = true): Value {
  const value = readNatively(text);
  return value === undefined ? new JsonReader(text, isStrict).read() : value;
}
