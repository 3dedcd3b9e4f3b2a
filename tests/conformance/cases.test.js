import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { render } from '../../src/lib/index';
import { AREAS, essence, recordedOutcomes } from './recorded.js';

function itMatches(cases) {
  for (const { id, scenario, expected } of cases) {
    it(id, async () => {
      const outcome = await render(scenario);
      expect({ ...essence(outcome), message: outcome.message }).toEqual({
        ...essence(expected),
        message: expected.message,
      });
    });
  }
}

describe.each(AREAS)('%s', (area) => itMatches(recordedOutcomes(area)));

describe.each([
  ['America/Los_Angeles', 480],
  ['Asia/Kathmandu', -345],
  ['Australia/Lord_Howe', -660],
])('on a computer set to %s', (zone, minutesBehindUtc) => {
  beforeAll(() => {
    vi.stubEnv('TZ', zone);
    expect(new Date('2024-01-15').getTimezoneOffset()).toBe(minutesBehindUtc);
  });
  afterAll(() => vi.unstubAllEnvs());
  itMatches(['basics', 'context', 'schedules', 'dates'].flatMap(recordedOutcomes));
});
