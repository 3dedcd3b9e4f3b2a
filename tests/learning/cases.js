// What the lessons, examples and reference show, as cases for real Airflow to answer.
import { scenarioFor, startOf } from '../../src/lib/learning/exercise';
import { LESSONS } from '../../src/lib/learning/lessons';
import { buildReference } from '../../src/lib/learning/reference';
import { withoutDefaults } from '../../src/lib/scenario/scenario';

/** The oracle has the Hive macros in 1.10 only. */
export const usesHive = (scenario) => JSON.stringify(scenario).includes('macros.hive');

export const solutionOf = (lesson) => ({ ...startOf(lesson), ...lesson.solution });

/** Each has the `text` that its lesson says that it gives. */
export function lessonCases(lesson) {
  const checks = lesson.checks.map((check, index) => ({
    id: `lessons/${lesson.slug}/check-${index + 1}`,
    scenario: scenarioFor(lesson, check, solutionOf(lesson)),
    check,
  }));
  const samples = lesson.prose
    .flatMap((block) => block.samples ?? [])
    .filter(({ output }) => output !== undefined)
    .map(({ code, output }, index) => ({
      id: `lessons/${lesson.slug}/sample-${index + 1}`,
      scenario: { ...startOf(lesson), template: code },
      output,
    }));
  return [...checks, ...samples].map(({ scenario, ...rest }) => ({
    ...rest,
    scenario: { ...withoutDefaults(scenario), ...(usesHive(scenario) && { airflow: '1.10' }) },
  }));
}

const canBeRecorded = ({ scenario, outcome }) =>
  !scenario.clock && !scenario.seed && !outcome.unsupported && (scenario.airflow === '1.10' || !usesHive(scenario));

/** A scenario that several versions share is one case. */
function asCases(items) {
  const cases = new Map();
  for (const {
    id,
    scenario: { airflow, ...scenario },
  } of items) {
    const key = JSON.stringify([id, scenario]);
    const isVariant = [...cases.values()].some((other) => other.id === id);
    if (!cases.has(key)) cases.set(key, { id: isVariant ? `${id}-since-${airflow}` : id, scenario, versions: [] });
    cases.get(key).versions.push(airflow);
  }
  return [...cases.values()];
}

/** By the name of their file in `tests/conformance/cases`. */
export async function casesToRecord() {
  const sections = await buildReference();
  const formsIn = (area, isRecipe) =>
    sections
      .filter(({ id }) => (id === 'recipe') === isRecipe)
      .flatMap(({ entries }) => entries)
      .flatMap(({ anchor, forms }) =>
        forms.filter(canBeRecorded).map(({ scenario }) => ({ id: `${area}/${anchor}`, scenario })),
      );
  return {
    lessons: asCases(LESSONS.flatMap(lessonCases)),
    examples: asCases(formsIn('examples', true)),
    reference: asCases(formsIn('reference', false)),
  };
}
