import { judge, scenarioFor, startOf, type Check, type Verdict } from '../../learning/exercise';
import type { Lesson } from '../../learning/lessons';
import type { FullScenario } from '../../scenario/scenario';
import { PAUSE_MS } from '../state/assistance.svelte';
import { Playground } from '../state/playground.svelte';
import type { Work } from '../state/work';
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
      progress.save(this.#lesson, this.playground.work);
      this.#checkAfter(PAUSE_MS);
    };
  }

  open(lesson: Lesson): void {
    this.#lesson = lesson;
    this.playground.given = startOf(lesson);
    this.#show(progress.workOn(lesson));
    const older = progress.takeOlderAnswer(lesson);
    if (older)
      this.playground.history.add({
        done: 'Another tab has a newer answer than the one typed here.',
        undo: () => this.#replace('Put in the answer typed here.', older),
      });
  }

  /** Takes over what another tab has made of the answer, so that an edit here builds on it. */
  followOtherTabs(): void {
    if (progress.hasChangedElsewhere(this.#lesson)) this.#show(progress.workOn(this.#lesson));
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

  #show({ scenario, notes }: Work): void {
    this.verdicts = undefined;
    this.playground.open(scenario, notes);
    this.#checkAfter(0);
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
    if (this.isSolved) progress.markSolved(lesson);
  }
}
