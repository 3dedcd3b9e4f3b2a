import { diffArrays } from 'diff';
import { markChanges, type Part } from '../assist/changes';
import { shorten } from '../assist/wording';
import { exactLines, type Check, type Exercise, type Verdict } from './exercise';

const SHOWN_LENGTH = 2000;

/** A mark on whitespace alone could not be seen. */
const visibleLines = (text: string) =>
  exactLines(text).map((line) => line.replace(/^\s+|\s{2,}/g, (spaces) => '·'.repeat(spaces.length)) || '(blank line)');

function markLines(text: string, other: string): Part[] {
  return diffArrays(visibleLines(other), visibleLines(text))
    .filter(({ removed }) => !removed)
    .map(({ value, added }) => ({ text: `${value.join('\n')}\n`, isChanged: added }));
}

/** What a check wanted and what it got, each with the parts marked that the other lacks. */
export function differenceOf({ isExact }: Exercise, { expected }: Check, verdict: Verdict) {
  const got = shorten(verdict.got, SHOWN_LENGTH);
  if (verdict.hasFailed) return { wanted: markChanges(expected, []), got: markChanges(got, []) };
  const mark = isExact ? markLines : (text: string, other: string) => markChanges(text, [other]);
  return { wanted: mark(expected, got), got: mark(got, expected) };
}
