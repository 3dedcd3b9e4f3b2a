import { judge, scenarioFor, type Verdict } from '../../learning/exercise';
import { LESSONS, type Lesson } from '../../learning/lessons';
import type { FullScenario } from '../../scenario/scenario';
import { EngineWorker } from '../worker/client';
import { progress } from './progress.svelte';

export const allPass = (verdicts?: Verdict[]) => !!verdicts?.every(({ passes }) => passes);

/** One verdict for each check, or nothing if the answer stops being the current one on the way. */
export async function runChecks(
  worker: EngineWorker,
  lesson: Lesson,
  work: FullScenario,
  isCurrent: () => boolean,
): Promise<Verdict[] | undefined> {
  const verdicts: Verdict[] = [];
  for (const check of lesson.checks) {
    const scenario = scenarioFor(lesson, check, work);
    const { result, breakdown } = await worker.ask('answer', scenario);
    if (!isCurrent() || (!result && !breakdown)) return undefined;
    const outcome = breakdown ? { unsupported: breakdown } : result!.outcome;
    verdicts.push(
      outcome
        ? judge(lesson, check, scenario, outcome)
        : { passes: false, got: result!.problems[0].problem, hasFailed: true },
    );
  }
  return verdicts;
}

/** By lesson, the answer that `tickLeftAnswers` last tried. */
const tried = new Map<Lesson, string>();

/** Ticks the lessons that were left with a right answer before their checks had run. */
export async function tickLeftAnswers(openSlug?: string): Promise<void> {
  const worker = new EngineWorker();
  for (const lesson of LESSONS) {
    const answerNow = () => progress.unsolvedAnswer(lesson);
    const answer = answerNow();
    const text = JSON.stringify(answer);
    if (!answer || lesson.slug === openSlug || tried.get(lesson) === text) continue;
    tried.set(lesson, text);
    const isCurrent = () => JSON.stringify(answerNow()) === text;
    if (allPass(await runChecks(worker, lesson, answer, isCurrent))) progress.setSolved(lesson, true);
  }
  worker.stop();
}
