import { describe, expect, it } from 'vitest';
import { currentClockAndSeed } from '../../src/lib/airflow/render';
import { findHints } from '../../src/lib/assist/hints';
import { render } from '../../src/lib/index';
import { differenceOf } from '../../src/lib/learning/difference';
import { judge, scenarioFor, solutionOf, startOf } from '../../src/lib/learning/exercise';
import { LESSONS } from '../../src/lib/learning/lessons';
import { whenLoaded } from '../../src/lib/python/on-demand';
import { patched } from '../../src/lib/scenario/patch';
import { recordedOutcomes } from '../conformance/recorded.js';
import { FIXES_AT_START, OTHER_ANSWERS } from '../learning/answers.js';
import { checkCases, sampleCases } from '../learning/cases.js';

const RECORDED = recordedOutcomes('lessons');
const recordedFor = ({ id, scenario }) => RECORDED.find((one) => one.id === `${id} on ${scenario.airflow}`).expected;

async function verdictsOn(lesson, work) {
  const verdicts = [];
  for (const check of lesson.checks) {
    const scenario = scenarioFor(lesson, check, work);
    verdicts.push(judge(lesson, check, scenario, await render(scenario)));
  }
  return verdicts;
}

const failuresOf = async (lesson, work) => (await verdictsOn(lesson, work)).filter(({ passes }) => !passes);

async function fixesFor(lesson, work) {
  const hints = [];
  for (const check of lesson.checks)
    hints.push(...(await whenLoaded(() => findHints(scenarioFor(lesson, check, work), currentClockAndSeed()))));
  return hints.flatMap(({ fix, level }) => (fix ? { ...fix, level } : []));
}

it('keeps the names that addresses and stored progress rely on', () => {
  expect(LESSONS.map(({ slug }) => slug)).toEqual(Object.keys(OTHER_ANSWERS));
});

describe.each(LESSONS)('$slug', (lesson) => {
  const { right, wrong } = OTHER_ANSWERS[lesson.slug];
  const withAnswer = (answer) => ({
    ...solutionOf(lesson),
    ...(typeof answer === 'string' ? { template: answer } : answer),
  });

  it('passes its solution', async () => expect(await failuresOf(lesson, solutionOf(lesson))).toEqual([]));

  it('fails its start', async () => expect(await failuresOf(lesson, startOf(lesson))).not.toEqual([]));

  it('fails the right output of any one check, typed in', async () => {
    for (const [index, check] of lesson.checks.entries()) {
      const { text, otherFields = {} } = await render(scenarioFor(lesson, check, solutionOf(lesson)));
      const typed = Object.entries(otherFields).map(([name, outcome]) => [name, outcome.text]);
      const verdicts = await verdictsOn(
        lesson,
        withAnswer({ template: text, templateJson: null, dagFile: null, otherFields: Object.fromEntries(typed) }),
      );
      expect(verdicts[index].passes).toBe(true);
      expect(verdicts.every(({ passes }) => passes)).toBe(false);
    }
  });

  it.each(right)('passes another right answer (%#)', async (answer) =>
    expect(await failuresOf(lesson, withAnswer(answer))).toEqual([]),
  );

  it.each(wrong)('fails a near miss (%#)', async (answer) =>
    expect(await failuresOf(lesson, withAnswer(answer))).not.toEqual([]),
  );

  it('offers only fixes that lead to the answer', async () => {
    const labels = (await fixesFor(lesson, startOf(lesson))).map(({ label }) => label);
    expect([...new Set(labels)]).toEqual(FIXES_AT_START[lesson.slug] ?? []);
  });

  it('offers no fix that makes a check fail which passed', async () => {
    const nearMisses = wrong.map(withAnswer);
    for (const work of [startOf(lesson), solutionOf(lesson), ...right.map(withAnswer), ...nearMisses]) {
      const before = await verdictsOn(lesson, work);
      for (const { label, changes, level } of await fixesFor(lesson, work)) {
        // A near miss may pass a check by two faults that cancel out, of which a note mends one.
        if (level === 'note' && nearMisses.includes(work)) continue;
        const after = await verdictsOn(lesson, patched(work, changes));
        const harmed = after.filter(({ passes }, index) => !passes && before[index].passes);
        expect(harmed, `${label} on ${work.template}`).toEqual([]);
      }
    }
  });

  it.each(lesson.checks)('wants what real Airflow gives for $label', (check) => {
    const [own, ...others] = checkCases(lesson, check);
    const otherFields = Object.fromEntries(others.map((other) => [other.field, recordedFor(other)]));
    const scenario = scenarioFor(lesson, check, solutionOf(lesson));
    expect(judge(lesson, check, scenario, { ...recordedFor(own), otherFields })).toMatchObject({ passes: true });
  });

  it.each(sampleCases(lesson))('shows what real Airflow gives in $id', (sample) =>
    expect(recordedFor(sample).text).toBe(sample.output),
  );
});

it('ignores what the learner has done to the run and the mocks', async () => {
  const lesson = LESSONS.find(({ slug }) => slug === 'variables');
  const meddled = { ...solutionOf(lesson), variables: {}, logicalDate: 'no date', airflow: '1.10' };
  expect(await failuresOf(lesson, meddled)).toEqual([]);
});

it.each([
  ['\nSELECT * FROM sales_uk\n\n', ['(blank line)\n']],
  ['  SELECT * FROM sales_uk ', ['··SELECT * FROM sales_uk\n']],
  ['SELECT * FROM sales_uk\n \nUNION ALL', ['(blank line)\nUNION ALL\n']],
])('marks the whitespace that fails %j so that it can be seen', (got, marked) => {
  const lesson = LESSONS.find(({ slug }) => slug === 'loops');
  const parts = differenceOf(lesson, lesson.checks.at(-1), { got }).got;
  expect(parts.filter(({ isChanged }) => isChanged).map(({ text }) => text)).toEqual(marked);
});
