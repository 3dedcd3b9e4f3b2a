import { answerIn, scenarioFor, solutionOf, startOf, type Check, type Verdict } from '../../learning/exercise';
import type { Lesson } from '../../learning/lessons';
import type { FullScenario } from '../../scenario/scenario';
import { PAUSE_MS } from '../state/assistance.svelte';
import { Playground } from '../state/playground.svelte';
import type { Work } from '../state/work';
import { EngineWorker } from '../worker/client';
import { allPass, runChecks } from './checking';
import { changesBetween, progress, scenarioOf } from './progress.svelte';

const USED_SOLUTION = 'Put in the solution.';

const haveSameAnswer = (one: FullScenario, other: FullScenario) =>
  JSON.stringify(answerIn(one)) === JSON.stringify(answerIn(other));

/** The learner's work on the open lesson, in a playground that has nothing to do with their drafts. */
export class Attempt {
  readonly playground = new Playground();
  /** One for each check, once they have all been run. */
  verdicts = $state.raw<Verdict[]>();
  readonly isSolved = $derived(allPass(this.verdicts));

  #lesson!: Lesson;
  /** Whether the lesson's tick came from Use this solution, and so goes if that is undone. */
  #isTickBySolution = false;
  #timer?: ReturnType<typeof setTimeout>;
  readonly #checker = new EngineWorker();

  constructor() {
    this.playground.onEdit = () => {
      if (this.#isTickBySolution && !this.#canUndoSolution) {
        this.#isTickBySolution = false;
        progress.setSolved(this.#lesson, false);
      }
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
    this.#putAsideFor('Started over.', startOf(this.#lesson));
  }

  useSolution(): void {
    this.#putAsideFor(USED_SOLUTION, solutionOf(this.#lesson));
  }

  /** Undo lasts only while the lesson is open, and this for good. */
  canBringBack(lesson: Lesson): boolean {
    const setAside = progress.setAside.get(lesson.slug);
    return !!setAside && !haveSameAnswer(scenarioOf(lesson, setAside), this.playground.scenario);
  }

  bringBack(): void {
    const setAside = progress.setAside.get(this.#lesson.slug)!;
    if (haveSameAnswer(this.playground.scenario, solutionOf(this.#lesson)))
      progress.setSolved(this.#lesson, setAside.solved);
    this.#putAsideFor('Brought back your earlier answer.', scenarioOf(this.#lesson, setAside));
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

  get #canUndoSolution(): boolean {
    return this.playground.history.steps.some(({ done }) => done === USED_SOLUTION);
  }

  #putAsideFor(done: string, replacement: FullScenario): void {
    const { work } = this.playground;
    const given = [startOf(this.#lesson), solutionOf(this.#lesson)];
    if (!given.some((scenario) => haveSameAnswer(scenario, work.scenario))) progress.putAside(this.#lesson, work);
    this.#replace(done, replacement);
  }

  #show({ scenario, notes }: Work): void {
    this.#isTickBySolution = false;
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
    const lesson = this.#lesson;
    const work = this.playground.scenario;
    const verdicts = await runChecks(this.#checker, lesson, work, () => work === this.playground.scenario);
    if (!verdicts) return;
    this.verdicts = verdicts;
    if (!this.isSolved || progress.solved.has(lesson.slug)) return;
    this.#isTickBySolution = this.#canUndoSolution && haveSameAnswer(work, solutionOf(lesson));
    progress.setSolved(lesson, true);
  }
}
