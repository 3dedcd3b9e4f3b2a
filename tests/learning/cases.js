// What the lessons, examples and reference show, as cases for real Airflow to answer.
import { scenarioFor, solutionOf, startOf } from '../../src/lib/learning/exercise';
import { LESSONS } from '../../src/lib/learning/lessons';
import { buildReference } from '../../src/lib/learning/reference';
import { defaultScenario, withoutDefaults } from '../../src/lib/scenario/scenario';

/** The oracle has the Hive macros in 1.10 only. */
const usesHive = (scenario) => JSON.stringify(scenario).includes('macros.hive');

const MODULES = { BashOperator: 'bash', PythonOperator: 'python' };

/** A scenario for each field. The oracle has one BashOperator with one field, unless it is given a DAG file. */
function byField(scenario) {
  const { operator, field, otherFields, template, templateJson, ...run } = scenario;
  if (scenario.dagFile) return [[field, scenario]];
  // One string renders alike in any template field.
  if (templateJson === null && Object.keys(otherFields).length === 0)
    return [[field, { ...defaultScenario(), ...run, template }]];
  const fields = { [field]: templateJson ?? JSON.stringify(template), ...otherFields };
  const given = Object.entries({ ...fields, ...(operator === 'PythonOperator' && { python_callable: 'print' }) });
  const dagFile = `import pendulum
from airflow.providers.standard.operators.${MODULES[operator]} import ${operator}
from airflow.sdk import DAG

with DAG("${run.dagId}", schedule="${run.schedule}", start_date=pendulum.datetime(1990, 1, 1)):
    ${operator}(task_id="${run.taskId}", ${given.map((pair) => pair.join('=')).join(', ')})
`;
  return Object.keys(fields).map((name) => [name, { ...defaultScenario(), ...run, dagFile, field: name }]);
}

const forOracle = (scenario) => ({ ...withoutDefaults(scenario), ...(usesHive(scenario) && { airflow: '1.10' }) });

/** The solution on one check: a case for its field, and then one for each other field. */
export const checkCases = (lesson, check) =>
  byField(scenarioFor(lesson, check, solutionOf(lesson))).map(([field, scenario]) => ({
    id: `lessons/${lesson.slug}/check-${lesson.checks.indexOf(check) + 1}-${field}`,
    field,
    scenario: forOracle(scenario),
  }));

/** Each has the `output` that the prose says that it gives. */
export function sampleCases(lesson) {
  const { operator, field, otherFields, templateJson, dagFile } = defaultScenario();
  return lesson.prose
    .flatMap((block) => block.samples ?? [])
    .filter(({ output }) => output !== undefined)
    .map(({ code, output }, index) => ({
      id: `lessons/${lesson.slug}/sample-${index + 1}`,
      scenario: forOracle({ ...startOf(lesson), operator, field, otherFields, templateJson, dagFile, template: code }),
      output,
    }));
}

const lessonCases = (lesson) => [
  ...lesson.checks.flatMap((check) => checkCases(lesson, check)),
  ...sampleCases(lesson),
];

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
