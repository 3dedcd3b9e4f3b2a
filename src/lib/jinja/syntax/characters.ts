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

/** A code for each of a text's units, and then a zero. Bytes are read two or three times as fast as a string. */
export function codesOf(text: string): Uint8Array {
  const codes = new Uint8Array(text.length + 1);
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
