import type { CallbackSummary, TaskSummary } from '../../airflow/load/outline';
import { NO_DAGS } from '../../airflow/load/no-tasks';
import type { Outcome } from '../../airflow/outcome';
import { inspectFile, inspectRender, type ClockAndSeed, type Render } from '../../airflow/render';
import { utcText } from '../../airflow/run/summary';
import { dateOf, runBefore } from '../../airflow/run/walk';
import { attempt } from '../../python/errors';
import { DAG_FILE, type FullScenario } from '../../scenario/scenario';
import { Trace } from '../trace';
import type { CheckedTask } from './report';

/** One task of a DAG file, with the scenario that renders it. */
export interface FileTask {
  summary: TaskSummary;
  scenario: FullScenario;
  mapIndex?: number;
  /** For a notifier: the callback that it is, of that task or of its DAG. */
  callback?: string;
}

function instancesOf(summary: TaskSummary, file: FullScenario): FileTask[] {
  const scenario = { ...file, dagId: summary.dagId, taskId: summary.id, mapIndex: 0 };
  const count = summary.instances?.count;
  if (!count) return [{ summary, scenario }];
  return Array.from({ length: count }, (_, mapIndex) => ({ summary, scenario: { ...scenario, mapIndex }, mapIndex }));
}

function notifierOf({ name, notifier, dagId, taskId, field, place }: CallbackSummary, file: FullScenario): FileTask {
  const summary = { id: taskId, dagId, operator: notifier!, place, hasTemplates: false, isMapped: false };
  return { summary, scenario: { ...file, dagId, taskId, field, mapIndex: 0 }, callback: name };
}

/** The tasks of the scenario's DAG file: none for a file that makes no DAG, and undefined for one that does not load. */
export function tasksOfFile(scenario: FullScenario, clockAndSeed: ClockAndSeed): FileTask[] | undefined {
  const { outline, failure } = inspectFile(scenario, clockAndSeed);
  if (failure && 'unsupported' in failure && failure.unsupported === NO_DAGS) return [];
  if (!outline) return undefined;
  const notifiers = outline.callbacks.filter(({ notifier }) => notifier !== null);
  return [
    ...outline.tasks.flatMap((summary) => instancesOf(summary, scenario)),
    ...notifiers.map((callback) => notifierOf(callback, scenario)),
  ];
}

/** A task's template fields. One that the user never set is left out, unless its value is known. */
export function outcomesOf({ fields, outcome, simulation }: Render): Record<string, Outcome> {
  if (!fields) return { [simulation?.scenario.field ?? 'task_id']: outcome };
  const shown = fields.filter((field) => field.isTemplate && !(field.isUnset && 'unsupported' in field.outcome));
  return Object.fromEntries(shown.map((field) => [field.name, field.outcome]));
}

/** The logical date of the task's last run, if its schedule ends before the scenario's date. */
function lastRunInstead({ simulation }: Render): string | undefined {
  const date = simulation?.inputs.runChoice.date ?? null;
  if (date === null || simulation!.plan.undated !== 'no such run') return undefined;
  const last = attempt(() => runBefore(simulation!.plan, date + 1n));
  return last && utcText(dateOf(last));
}

/** Renders a task at the scenario's date, or in its last run if it has none so late. `use` is told which it was. */
export function inspectFileTask<T>(
  scenario: FullScenario,
  clockAndSeed: ClockAndSeed,
  use: (render: Render, scenario: FullScenario, trace: Trace) => T,
): T {
  const trace = new Trace();
  const first = inspectRender(
    scenario,
    clockAndSeed,
    (render) => lastRunInstead(render) ?? { result: use(render, scenario, trace) },
    trace,
  );
  if (typeof first !== 'string') return first.result;
  const earlier = { ...scenario, logicalDate: first };
  const laterTrace = new Trace();
  return inspectRender(earlier, clockAndSeed, (render) => use(render, earlier, laterTrace), laterTrace);
}

export function rowOf(
  { summary, scenario, mapIndex, callback }: FileTask,
  render: Render,
  used: FullScenario,
  trace: Trace,
): CheckedTask {
  return {
    file: scenario.dagPath ?? DAG_FILE,
    dagId: summary.dagId,
    taskId: summary.id,
    operator: summary.operator,
    ...(mapIndex !== undefined && { mapIndex }),
    ...(callback && { callback }),
    ...(used.logicalDate !== scenario.logicalDate && { logicalDate: used.logicalDate! }),
    hasTemplates: summary.hasTemplates || trace.renderings.some(({ source }) => /\{[{%]/.test(source.text)),
    fields: outcomesOf(render),
  };
}
