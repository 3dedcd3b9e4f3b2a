import type { Outcome, Raised } from '../../airflow/outcome';
import type { Place } from '../../airflow/place';
import { inspectRender, type ClockAndSeed, type Render } from '../../airflow/render';
import { DAG_FILE, type FullScenario } from '../../scenario/scenario';
import { hintsOf, type Hint } from '../hints';
import { Trace } from '../trace';
import { isSilenced, positionOf } from './positions';
import type { CheckFinding, CheckReport } from './report';
import { outcomesOf, tasksOfFile, type FileTask } from './tasks';

/** The report on one DAG file, with the files that it rests on. */
export interface FileCheck extends CheckReport {
  filesRead: string[];
}

type Problem = Pick<Hint, 'level' | 'kind' | 'message' | 'place'>;

const overlap = (a?: Place, b?: Place) => !!a && a.file === b?.file && a.start < b.end && b.start < a.end;

/** The errors and hints of a render. An error and the hint that explains it are one problem. */
function problemsOf(outcomes: Outcome[], hints: Hint[], kind: string): Problem[] {
  const others = new Set(hints);
  const errors = outcomes.filter((outcome): outcome is Raised => 'error' in outcome);
  const problems = errors.map(({ error, message, place, assumed }): Problem => {
    const hint = hints.find((hint) => hint.level === 'mistake' && (!hint.place || overlap(hint.place, place)));
    if (hint) others.delete(hint);
    const raised = `${error}: ${message.trim()}`;
    const explanation = [hint?.message, assumed].filter(Boolean).join(' ');
    return {
      // Code that we lack may well prevent it.
      level: assumed ? 'note' : 'mistake',
      kind: hint?.kind ?? kind,
      message: explanation ? `${raised.replace(/\.$/, '')}. ${explanation}` : raised,
      place,
    };
  });
  const isDoubtful = errors.length > 0 && errors.every(({ assumed }) => assumed);
  return [...problems, ...[...others].map((hint) => (isDoubtful ? { ...hint, level: 'note' as const } : hint))];
}

class FileChecker {
  readonly report: FileCheck = { files: [], tasks: [], findings: [], placeholders: [], filesRead: [] };
  readonly #placeholders = new Set<string>();
  readonly #filesRead = new Set<string>();
  readonly #path: string;

  constructor(
    private readonly scenario: FullScenario,
    private readonly clockAndSeed: ClockAndSeed,
  ) {
    this.#path = scenario.dagPath ?? DAG_FILE;
  }

  check(): FileCheck {
    const tasks = tasksOfFile(this.scenario, this.clockAndSeed);
    if (!tasks) this.#checkLoading();
    else if (tasks.length > 0) this.report.files.push({ path: this.#path });
    for (const task of tasks ?? []) this.#checkTask(task);
    return { ...this.report, placeholders: [...this.#placeholders], filesRead: [this.#path, ...this.#filesRead] };
  }

  #inspect(scenario: FullScenario, use: (render: Render, hints: Hint[], trace: Trace) => void): void {
    const trace = new Trace();
    const look = (render: Render) => {
      // Hints try other values, whose reads are not the task's.
      for (const mock of render.reads.placeholders) this.#placeholders.add(mock);
      for (const path of render.reads.files) this.#filesRead.add(path);
      use(render, hintsOf(render, trace, scenario, this.clockAndSeed), trace);
    };
    inspectRender(scenario, this.clockAndSeed, look, trace);
  }

  #addFindings(problems: Problem[], fallback: Place, task?: Pick<CheckFinding, 'dagId' | 'taskId'>): void {
    for (const { level, kind, message, place } of problems) {
      const position = positionOf(place?.file ? place : fallback, this.scenario);
      const finding = { level, kind, message, ...position, ...task };
      if (!isSilenced(finding, this.scenario)) this.report.findings.push(finding);
    }
  }

  #checkLoading(): void {
    this.#inspect(this.scenario, ({ outcome }, hints) => {
      this.report.files.push({ path: this.#path, outcome });
      this.#addFindings(problemsOf([outcome], hints, 'load-error'), { file: this.#path, start: 0, end: 0 });
    });
  }

  #checkTask({ summary, scenario }: FileTask): void {
    const { dagId, id: taskId, operator, place } = summary;
    this.#inspect(scenario, (render, hints, trace) => {
      const fields = outcomesOf(render);
      const hasTemplates = summary.hasTemplates || trace.renderings.some(({ source }) => /\{[{%]/.test(source.text));
      this.report.tasks.push({ file: this.#path, dagId, taskId, operator, hasTemplates, fields });
      this.#addFindings(problemsOf(Object.values(fields), hints, 'render-error'), place, { dagId, taskId });
    });
  }
}

/** Loads the scenario's DAG file once, and renders each of its tasks. It must run under `whenLoaded`. */
export const checkFile = (scenario: FullScenario, clockAndSeed: ClockAndSeed): FileCheck =>
  new FileChecker(scenario, clockAndSeed).check();
