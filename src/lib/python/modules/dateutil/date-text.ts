import { NotSimulated } from '../../errors';
import { DAY_NAMES, MONTH_NAMES, type Civil } from '../../time/calendar';
import { microsecondsOf } from '../../time/iso-format';

/** A number that is part of the date. Which part is known only for month names and long years. */
export interface DatePart {
  value: number;
  role?: 'year' | 'month';
}

export interface DateText {
  dateParts: DatePart[];
  clock: Partial<Civil>;
  weekday?: number;
  zoneName?: string;
  offset?: number;
}

const spellings = (names: string[]) =>
  names.flatMap((name, index) => [name, name.slice(0, 3)].map((form) => [form.toLowerCase(), index] as const));
const MONTHS = new Map([...spellings(MONTH_NAMES), ['sept', 8]]);
const WEEKDAYS = new Map(spellings(DAY_NAMES));
const FILLER = /^(at|on|and|ad|t|of|st|nd|rd|th)$/;
const UNITS = /^(h|hours?|m|minutes?|s|seconds?|nan|inf|infinity)$/;
const MONTH = `(?:${[...MONTHS.keys()].join('|')})(?![a-z])`;
const PART = String.raw`(\d{1,4}(?!\d)|${MONTH})`;

/** Reads the spellings of dates that people use, as dateutil does. Rarer ones are not simulated. */
class Scanner {
  readonly found: DateText = { dateParts: [], clock: {} };
  #position = 0;

  constructor(
    private readonly text: string,
    private readonly isFuzzy: boolean,
  ) {}

  /** False when dateutil finds the text to be no date. */
  run(): boolean {
    while (this.#position < this.text.length) {
      if (!(this.#clock() || this.#separatedDate() || (this.#number() ?? this.#word() ?? this.#punctuation())))
        return false;
    }
    return true;
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.text);
    if (match) this.#position = pattern.lastIndex;
    return match;
  }

  #tooRare(): never {
    throw new NotSimulated(`dateutil's reading of '${this.text}'; write the date as 2024-03-29`);
  }

  #addPart(text: string, isBare = false): true {
    const month = MONTHS.get(text.toLowerCase());
    const isYear = isBare ? Number(text) > 100 : text.length > 2;
    this.found.dateParts.push(
      month === undefined
        ? { value: Number(text), role: isYear ? 'year' : undefined }
        : { value: month + 1, role: 'month' },
    );
    return true;
  }

  #setClock(hour: string, minute?: string, second?: string, fraction?: string): true {
    const { clock } = this.found;
    clock.hour = Number(hour);
    if (minute) clock.minute = Number(minute);
    if (second) Object.assign(clock, { second: Number(second), microsecond: microsecondsOf(fraction) });
    return true;
  }

  #clock(): boolean {
    const match = this.#take(/(\d\d?):(\d\d?)(?::(\d\d?)(?:(?:\.|(?<=\d\d),)(\d+))?)?(?![\d:]|[.,]\d)/y);
    return !!match && this.#setClock(match[1], match[2], match[3], match[4]);
  }

  #separatedDate(): boolean {
    if (this.found.dateParts.length > 0) return false;
    const match = this.#take(new RegExp(String.raw`${PART}([-/.])${PART}(?:\2${PART})?`, 'iy'));
    if (match?.[2] === '.' && !match[4]) this.#tooRare();
    return !!match && [match[1], match[3], match[4]].filter(Boolean).every((part) => this.#addPart(part));
  }

  #number(): boolean | undefined {
    const [, digits, fraction] = this.#take(/(\d+)(?:\.(\d+))?/y) ?? [];
    if (!digits) return undefined;
    const { dateParts, clock } = this.found;
    const pairs = digits.match(/..?/g)!;
    if (digits.length === 6 && (dateParts.length > 0 || fraction))
      return this.#setClock(pairs[0], pairs[1], pairs[2], fraction);
    if (fraction || this.#take(/:|(?<=\d\d),\d/y)) this.#tooRare();
    if (dateParts.length === 3 && clock.hour === undefined && [2, 4].includes(digits.length))
      return this.#setClock(pairs[0], pairs[1]);
    if (digits.length === 6) return pairs.every((pair) => this.#addPart(pair));
    if ([8, 12, 14].includes(digits.length)) {
      for (const part of [digits.slice(0, 4), pairs[2], pairs[3]]) this.#addPart(part);
      return digits.length === 8 || this.#setClock(pairs[4], pairs[5], pairs[6]);
    }
    if (digits.length > 4 || this.#take(/[-/.]\w/y)) this.#tooRare();
    const meridiem = this.#take(/ ?([ap])m?(?![a-z])/iy);
    if (meridiem)
      return Number(digits) > 12 ? this.#tooRare() : this.#setClock(digits) && this.#applyMeridiem(meridiem[1]);
    if (!/^($|[\s.,;'-]|(st|nd|rd|th|t)(?![a-z]))/i.test(this.text.slice(this.#position, this.#position + 3)))
      this.#tooRare();
    return this.#addPart(digits, true);
  }

  #applyMeridiem(letter: string): true {
    this.found.clock.hour = (this.found.clock.hour! % 12) + (letter.toLowerCase() === 'p' ? 12 : 0);
    return true;
  }

  #word(): boolean | undefined {
    const word = this.#take(/\p{L}+/uy)?.[0];
    if (!word) return undefined;
    const [lower, { found }] = [word.toLowerCase(), this];
    const { hour } = found.clock;
    if (WEEKDAYS.has(lower)) found.weekday = WEEKDAYS.get(lower);
    else if (MONTHS.has(lower)) return this.#take(/[-/]| of /iy) ? this.#tooRare() : this.#addPart(lower);
    else if (/^[ap]m?$/.test(lower))
      return hour !== undefined && hour <= 12 ? this.#applyMeridiem(lower[0]) : this.isFuzzy;
    else if (UNITS.test(lower) && !(lower === 'm' && this.text[this.#position - 2] === '.')) this.#tooRare();
    else if (
      hour !== undefined &&
      found.zoneName === undefined &&
      found.offset === undefined &&
      /^([A-Z]{1,5}|z)$/.test(word)
    ) {
      if (this.#take(/[+-]/y)) this.#tooRare();
      found.zoneName = word;
    } else return FILLER.test(lower) || lower === 'm' || this.isFuzzy;
    return true;
  }

  #punctuation(): boolean {
    if (this.found.clock.hour === undefined || !/[+-]/.test(this.text[this.#position]))
      return /[\s.,;/'-]/.test(this.text[this.#position++]) || this.isFuzzy;
    const [, sign, hours, minutes = 0] =
      this.#take(/([+-])(\d\d|\d(?=:|$))(?::?(\d\d))?(?![\d:.]| \()/y) ?? this.#tooRare();
    this.found.offset = Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60) + 0;
    return true;
  }
}

export function scanDateText(text: string, isFuzzy: boolean): DateText | undefined {
  const scanner = new Scanner(text, isFuzzy);
  return scanner.run() ? scanner.found : undefined;
}
