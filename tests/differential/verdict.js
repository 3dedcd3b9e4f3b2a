import { isDeepStrictEqual } from 'node:util';
import { essence } from '../conformance/recorded.js';

export function verdictOn(outcome, expected) {
  if (outcome.unsupported) return 'not simulated';
  // The library refuses a cron that croniter refuses, as an invalid scenario.
  if (outcome.invalid)
    return outcome.invalid === 'schedule' && /^Croniter(BadCron|NotAlpha|Unsupported)/.test(expected.error)
      ? 'same'
      : 'different';
  if (!isDeepStrictEqual(essence(outcome), essence(expected))) return 'different';
  return outcome.message === expected.message ? 'same' : 'same class, other message';
}
