export const SPACE = 32;
export const QUOTE = 34;
export const APOSTROPHE = 39;
export const PLUS = 43;
export const MINUS = 45;
export const POINT = 46;
export const BACKSLASH = 92;
/** Stands for every character past ASCII, and for DEL, whose code it is. */
export const NOT_ASCII = 127;

const encoder = new TextEncoder();

const POOL_SIZE = 65_536;
let pool = new ArrayBuffer(POOL_SIZE);
let poolUsed = 0;

/** Cuts small arrays from a shared buffer, since making a buffer takes longer than parsing a line. */
function zeros(length: number): Uint8Array {
  if (length > POOL_SIZE / 4) return new Uint8Array(length);
  if (poolUsed + length > POOL_SIZE) [pool, poolUsed] = [new ArrayBuffer(POOL_SIZE), 0];
  poolUsed += length;
  return new Uint8Array(pool, poolUsed - length, length);
}

/** A code for each of a text's units, and then a zero. Bytes are read two or three times as fast as a string. */
export function codesOf(text: string): Uint8Array {
  const codes = zeros(text.length + 1);
  const { read, written } = encoder.encodeInto(text, codes);
  if (read === text.length && written === read) return codes;
  return codesOf(text.replace(/[\x80-\uffff]/g, String.fromCharCode(NOT_ASCII)));
}

export const isDigit = (code: number) => code >= 48 && code <= 57;

export const isAsciiNamePart = (code: number) =>
  (code >= 97 && code <= 122) || code === 95 || (code >= 65 && code <= 90) || isDigit(code);

/** A text to look for. */
export class Delimiter {
  readonly codes: Uint8Array;
  private readonly isAscii: boolean;

  constructor(readonly text: string) {
    this.codes = codesOf(text).slice(0, -1);
    this.isAscii = !this.codes.includes(NOT_ASCII);
  }

  isAt(at: number, source: string, sourceCodes: Uint8Array): boolean {
    const { codes } = this;
    if (at + codes.length > source.length) return false;
    for (let index = 0; index < codes.length; index++) if (sourceCodes[at + index] !== codes[index]) return false;
    return this.isAscii || source.startsWith(this.text, at);
  }
}

const NAME_SLOTS = 64;

/** Gives the same string for a name that a source repeats. A new one would have to be hashed for its first lookup. */
export class Names {
  private readonly names = new Array<string | undefined>(NAME_SLOTS);
  private readonly starts = new Array<number>(NAME_SLOTS);

  constructor(
    private readonly source: string,
    private readonly codes: Uint8Array,
  ) {}

  between(start: number, end: number): string {
    const { codes } = this;
    const length = end - start;
    const slot = (codes[start] * 7 + codes[end - 1] + length * 13) % NAME_SLOTS;
    const name = this.names[slot];
    if (name?.length === length && this.repeats(this.starts[slot], start, length)) return name;
    this.starts[slot] = start;
    return (this.names[slot] = this.source.slice(start, end));
  }

  private repeats(first: number, second: number, length: number): boolean {
    const { codes } = this;
    for (let index = 0; index < length; index++) if (codes[first + index] !== codes[second + index]) return false;
    return true;
  }
}
