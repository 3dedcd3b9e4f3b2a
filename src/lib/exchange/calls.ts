import { InvalidInputs } from '../airflow/inputs';
import { currentClockAndSeed, type ClockAndSeed } from '../airflow/render';
import { whenLoaded } from '../python/on-demand';
import { hasDagFile, ScenarioError, type FullScenario, type Scenario } from '../scenario/scenario';
import { completeScenario } from '../scenario/schema';

// How the library's functions call the engine.

export async function run<T>(
  scenario: FullScenario,
  task: (scenario: FullScenario, clockAndSeed: ClockAndSeed) => T,
): Promise<T | InvalidInputs> {
  const clockAndSeed = currentClockAndSeed();
  try {
    return await whenLoaded(() => task(scenario, clockAndSeed));
  } catch (error) {
    if (error instanceof InvalidInputs) return error;
    throw error;
  }
}

export async function strictly<T>(
  scenario: Scenario,
  task: (scenario: FullScenario, clockAndSeed: ClockAndSeed) => T,
): Promise<T> {
  const complete = completeScenario(scenario);
  if ((scenario.template ?? scenario.templateJson ?? null) === null && !hasDagFile(scenario))
    throw new ScenarioError('template', 'A scenario needs a template');
  const result = await run(complete, task);
  if (result instanceof InvalidInputs) throw result.problems[0];
  return result;
}

/** A scenario that holds a folder, whose mocks stand for themselves by default. */
export function completeFolder(scenario: Scenario): FullScenario {
  const complete = completeScenario(scenario);
  return { ...complete, missingMocks: scenario.missingMocks ?? 'placeholder' };
}
