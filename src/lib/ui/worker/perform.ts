import { InvalidInputs } from '../../airflow/inputs';
import { currentClockAndSeed, type ClockAndSeed } from '../../airflow/render';
import { whenLoaded } from '../../python/on-demand';
import { ScenarioError, type FullScenario } from '../../scenario/scenario';
import { answer } from './answer';
import type { PostedJob, Reply } from './client';
import { withFileChanges } from './file-changes';

type Work = (scenario: FullScenario, clockAndSeed: ClockAndSeed, ...args: never[]) => unknown;

/** They stay the same object until they change, and the engine indexes each object once. */
let files: FullScenario['files'] = {};

export async function perform({ name, scenario: posted, changes, seed, args }: PostedJob): Promise<Reply> {
  if (changes) files = withFileChanges(files, changes);
  const scenario = { ...posted, files };
  // Only a render is needed for the first output.
  const run: Work = name === 'answer' ? answer : (await import('./jobs')).JOBS[name];
  const clockAndSeed = { now: currentClockAndSeed().now, seed };
  try {
    return { result: await whenLoaded(() => run(scenario, clockAndSeed, ...(args as never[]))) };
  } catch (error) {
    const problem = error instanceof InvalidInputs ? error.problems[0] : error;
    if (problem instanceof ScenarioError) return { problem: { field: problem.field, problem: problem.problem } };
    throw error;
  }
}
