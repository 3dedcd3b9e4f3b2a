import { judge, scenarioFor, startOf, type Check, type Verdict } from '../../learning/exercise';
import type { Lesson } from '../../learning/lessons';
import type { FullScenario } from '../../scenario/scenario';
import { PAUSE_MS } from '../state/assistance.svelte';
import { Playground } from '../state/playground.svelte';
import { EngineWorker } from '../worker/client';
import { changesBetween, progress } from './progress.svelte';

/** The learner's work on the open lesson, in a playground that has nothing to do with their drafts. */
export class Attempt {
  readonly playground = new Playground();
  /** One for each check, once they have all been run. */
  verdicts = $state.raw<Verdict[]>();
  readonly isSolved = $derived(!!this.verdicts?.every(({ passes }) => passes));

  #lesson!: Lesson;
  #timer?: ReturnType<typeof setTimeout>;
  readonly #checker = new EngineWorker();

  constructor() {
    this.playground.onEdit = () => {
      progress.save(this.#lesson, this.playground.scenario);
      this.#checkAfter(PAUSE_MS);
    };
  }

  open(lesson: Lesson): void {
    this.#lesson = lesson;
    this.verdicts = undefined;
    this.playground.open(progress.workOn(lesson));
    this.#checkAfter(0);
  }

  startOver(): void {
    this.#replace('Started over.', startOf(this.#lesson));
  }

  useSolution(): void {
    this.#replace('Put in the solution.', { ...startOf(this.#lesson), ...this.#lesson.solution });
  }

  showRunOf(check: Check): void {
    const { scenario } = this.playground;
    this.#replace(`Showing: ${check.label}.`, { ...scenarioFor(this.#lesson, check, scenario), view: scenario.view });
  }

  close(): void {
    clearTimeout(this.#timer);
    this.playground.close();
    this.#checker.stop();
  }

  #replace(done: string, scenario: FullScenario): void {
    const changes = changesBetween(this.playground.scenario, scenario);
    if (Object.keys(changes).length > 0) this.playground.overwrite(done, changes);
  }

  #checkAfter(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), delay);
  }

  async #check(): Promise<void> {
    const [lesson, work] = [this.#lesson, this.playground.scenario];
    const verdicts: Verdict[] = [];
    for (const check of lesson.checks) {
      const scenario = scenarioFor(lesson, check, work);
      const { result, breakdown } = await this.#checker.ask('answer', scenario);
      if (work !== this.playground.scenario || (!result && !breakdown)) return;
      const outcome = breakdown ? { unsupported: breakdown } : result!.outcome;
      verdicts.push(
        outcome
          ? judge(lesson, check, scenario, outcome)
          : { passes: false, got: result!.problems[0].problem, hasFailed: true },
      );
    }
    this.verdicts = verdicts;
    if (this.isSolved) progress.markSolved(lesson, work);
  }
}
