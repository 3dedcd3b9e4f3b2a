import { InvalidInputs } from '../../airflow/inputs';
import { currentClockAndSeed, type ClockAndSeed } from '../../airflow/render';
import { whenLoaded } from '../../python/on-demand';
import { ScenarioError, type FullScenario } from '../../scenario/scenario';
import { answer } from './answer';
import type { Job, Reply } from './client';

type Work = (scenario: FullScenario, clockAndSeed: ClockAndSeed, ...args: never[]) => unknown;

async function perform({ name, scenario, seed, args }: Job): Promise<Reply> {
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

addEventListener('message', ({ data }: MessageEvent<Job>) => void perform(data).then(postMessage, reportError));
