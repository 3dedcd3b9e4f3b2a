import { InvalidInputs } from '../airflow/inputs';
import { currentClockAndSeed, type ClockAndSeed } from '../airflow/render';
import { whenLoaded } from '../python/on-demand';
import { hasDagFile, ScenarioError, type FullScenario, type Scenario } from '../scenario/scenario';
import { completeScenario } from '../scenario/schema';

// How the library's functions call the engine.

const copies = new WeakMap<object, FullScenario['files']>();

/** The engine indexes a set of files once, and a caller may change its own object between calls. */
function unchanging(files: FullScenario['files']): FullScenario['files'] {
  const copy = copies.get(files);
  const paths = Object.keys(files);
  if (copy && Object.keys(copy).length === paths.length && paths.every((path) => copy[path] === files[path]))
    return copy;
  return copies.set(files, { ...files }).get(files)!;
}

export async function run<T>(
  scenario: FullScenario,
  task: (scenario: FullScenario, clockAndSeed: ClockAndSeed) => T,
): Promise<T | InvalidInputs> {
  const clockAndSeed = currentClockAndSeed();
  const files = unchanging(scenario.files);
  try {
    return await whenLoaded(() => task({ ...scenario, files }, clockAndSeed));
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
  return { ...complete, missingMocks: scenario.missingMocks ?? 'placeholder', files: unchanging(complete.files) };
}
