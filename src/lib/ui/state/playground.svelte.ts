import { createContext, untrack } from 'svelte';
import type { Place } from '../../airflow/place';
import type { Hint } from '../../assist/hints';
import {
  defaultScenario,
  hasDagFile,
  type Field,
  type FullScenario,
  type Scenario,
  type View,
} from '../../scenario/scenario';
import { noReads, type Reads } from '../../scenario/reads';
import type { Control, EmbedOptions } from '../embed/options';
import type { Answer, Problem } from '../worker/answer';
import { EngineWorker } from '../worker/client';
import { boxesToFill, type Mocks } from './secret-boxes';
import { reverted, UndoHistory } from './undo.svelte';
import { noNotes, type Notes, type Work } from './work';

/** A list or dict is edited as text, so that `1.0` and the order of keys survive. */
function editable(scenario: FullScenario): FullScenario {
  if (typeof scenario.template === 'string') return scenario;
  return {
    ...scenario,
    template: '',
    templateJson: scenario.templateJson ?? JSON.stringify(scenario.template, null, 2),
  };
}

/** The scenario on screen and what it renders to. */
export class Playground {
  /** The page's own, and never an embed's. Work that can wait does so until it has painted. */
  static latest?: Playground;

  scenario = $state.raw(defaultScenario());
  notes = $state.raw(noNotes());
  /** The mocks that a lesson came with. Their made-up passwords are nobody's secrets. */
  given = $state.raw<Mocks>();
  /** The last answer that had an outcome. It stays, marked as stale, while a field cannot be read. */
  answer = $state.raw<Answer>();
  problems = $state.raw<Problem[]>([]);
  reads = $state.raw<Reads>(noReads());
  /** Whether `answer` is still the one from before a field became unreadable. */
  isStale = $state(false);
  /** Whether the first answer has been painted, so that what can wait may load. */
  hasPainted = $state(false);
  /** Counts the scenarios opened, so that editors can start afresh with each. */
  generation = $state(0);
  readonly history = new UndoHistory();
  /** The `{{ }}` that the pointer is on, or whose output it is on. */
  pointed = $state.raw<Place>();
  /** With the scenario that they are about, since a fix is good for that one only. */
  hints = $state.raw<{ scenario: FullScenario; all: Hint[] }>();
  /** Explains the scenario in a worker of its own, so that it never holds up a render. */
  readonly assistant = new EngineWorker();
  onEdit?: () => void;
  /** Opens a scenario as a draft of its own, on a page that keeps drafts. `done` tells the user so. */
  onNewDraft?: (done: string, scenario: FullScenario, notes?: Partial<Notes>) => void;

  #answered = $state.raw<FullScenario>();
  #taskIndex = 0;
  #waiters: (() => void)[] = [];
  readonly #engine = new EngineWorker();

  /** With `embedding`, it never loads Monaco, and shows only the controls listed there. */
  constructor(readonly embedding?: EmbedOptions) {
    if (!embedding) Playground.latest = this;
    this.#engine.start();
  }

  shows(control: Control): boolean {
    if (hasDagFile(this.scenario) && /^(schedule|timezone)$/.test(control)) return false;
    return this.embedding?.controls.includes(control) ?? true;
  }

  /** The scenario that was last rendered, once there is an outcome to explain. */
  get settled(): FullScenario | undefined {
    return this.isStale || !this.answer ? undefined : this.#answered;
  }

  /** The scenario on screen with the clock that its output saw, so that explanations agree with the output. */
  pinned(scenario = this.scenario): FullScenario {
    return { ...scenario, clock: scenario.clock ?? untrack(() => this.reads.clock) ?? null };
  }

  get isRendering(): boolean {
    return this.#answered !== this.scenario;
  }

  get work(): Work {
    return { scenario: this.scenario, notes: this.notes };
  }

  open(scenario: FullScenario, notes = noNotes()): void {
    this.answer = this.hints = undefined;
    this.history.reset();
    const toFill = Object.fromEntries(boxesToFill(scenario, notes).map(({ id, lacks }) => [id, lacks]));
    this.notes = { ...notes, toFill };
    this.generation++;
    void this.#render((this.scenario = editable(scenario)));
  }

  update(changes: Scenario): void {
    void this.#render((this.scenario = { ...this.scenario, ...changes }));
    this.onEdit?.();
  }

  updateNotes(changes: Partial<Notes>): void {
    this.notes = { ...this.notes, ...changes };
    this.onEdit?.();
  }

  updateView(changes: View): void {
    this.update({
      view: Object.fromEntries(Object.entries({ ...this.scenario.view, ...changes }).filter(([, value]) => value)),
    });
  }

  remove(what: string, changes: Scenario): void {
    this.overwrite(`Removed ${what}.`, changes);
  }

  /** An update that drops something typed, and so can be undone. */
  overwrite(done: string, changes: Scenario): void {
    const takeBack = this.#updateReversibly(changes);
    this.history.add({
      done,
      undo: () => {
        const takeAgain = this.#updateReversibly(takeBack());
        return () => this.overwrite(done, takeAgain());
      },
    });
  }

  /** Gives a function that works out the changes which take this one back. */
  #updateReversibly(changes: Scenario): () => Scenario {
    const before = this.scenario;
    this.update(changes);
    return () => reverted(before, changes, this.scenario);
  }

  problemAt(field: string): string | undefined {
    return this.problems.find((problem) => problem.field === field)?.problem;
  }

  hasProblemIn(...fields: Field[]): boolean {
    return this.problems.some((problem) => fields.includes(problem.field.split('.')[0] as Field));
  }

  /** Resolves once the scenario on screen has been rendered. */
  async rendered(): Promise<void> {
    if (this.isRendering) await new Promise<void>((resolve) => this.#waiters.push(resolve));
  }

  /** For when a DAG file like this one is about to be opened. */
  loadAheadFor(dagFile: string): void {
    this.#engine.loadAhead({ airflow: this.scenario.airflow, dagFile });
  }

  close(): void {
    this.#engine.stop();
    this.assistant.stop();
  }

  async #render(scenario: FullScenario): Promise<void> {
    const { result, breakdown } = await this.#engine.ask('answer', scenario);
    const answer: Answer | undefined = breakdown
      ? { outcome: { unsupported: breakdown }, problems: [], reads: noReads() }
      : result;
    if (!answer) return;
    if (answer.outline?.chosen === -1) {
      // The chosen task has been renamed or removed, so the one in its place takes over.
      const { tasks } = answer.outline;
      const { id, dagId } = tasks[Math.min(this.#taskIndex, tasks.length - 1)];
      if (scenario === this.scenario) void this.#render((this.scenario = { ...scenario, taskId: id, dagId }));
      return;
    }
    if (answer.outline && answer.problems[0]?.field === 'mapIndex') {
      // The task has fewer instances than it had, so its last takes over.
      const mapIndex = answer.outline.tasks[answer.outline.chosen].instances!.count! - 1;
      if (scenario === this.scenario) void this.#render((this.scenario = { ...scenario, mapIndex }));
      return;
    }
    this.#taskIndex = answer.outline?.chosen ?? this.#taskIndex;
    this.#answered = scenario;
    if (!this.hasPainted) requestAnimationFrame(() => setTimeout(() => (this.hasPainted = true)));
    [this.problems, this.reads, this.isStale] = [answer.problems, answer.reads, !answer.outcome];
    if (answer.outcome) this.answer = answer;
    if (!this.isRendering) for (const resolve of this.#waiters.splice(0)) resolve();
  }
}

export const [getPlayground, setPlayground] = createContext<Playground>();
