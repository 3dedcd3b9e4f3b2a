import { charge } from '../../budget';
import { SPACES } from '../../text/code-points';

/** Whether a code point is one of some set. */
export type CharacterTest = (code: number) => boolean;

function testOf(pattern: RegExp): CharacterTest {
  const test = (code: number) => pattern.test(String.fromCodePoint(code));
  const ascii = Array.from({ length: 128 }, (_, code) => test(code));
  return (code) => ascii[code] ?? (charge(), test(code));
}

export const UNICODE_CATEGORIES = {
  d: testOf(/\p{Nd}/u),
  s: testOf(new RegExp(`[${SPACES}]`, 'u')),
  w: testOf(/[\p{L}\p{N}_]/u),
};

export const ASCII_CATEGORIES = { d: testOf(/\d/), s: testOf(/[\t-\r ]/), w: testOf(/\w/) };

export const lower = (code: number) => String.fromCodePoint(code).toLowerCase().codePointAt(0)!;

function upper(code: number): number {
  const [first, ...more] = String.fromCodePoint(code).toUpperCase();
  return more.length === 0 ? first.codePointAt(0)! : code;
}

/** A test that also passes the other cases of each letter. */
export function inAnyCase(test: CharacterTest, isAscii: boolean): CharacterTest {
  return (code) => {
    if (test(code)) return true;
    if (code < 128) return (code | 32) >= 97 && (code | 32) <= 122 && test(code ^ 32);
    charge(2);
    return !isAscii && [lower(code), upper(code), lower(upper(code)), upper(lower(code))].some(test);
  };
}

/** Any of several tests. Each answer is kept, since a class may be long. */
export function anyOf(tests: CharacterTest[]): CharacterTest {
  const answers = new Map<number, boolean>();
  return (code) => {
    let answer = answers.get(code);
    if (answer === undefined) {
      charge(tests.length + 4);
      answers.set(code, (answer = tests.some((test) => test(code))));
    }
    return answer;
  };
}
