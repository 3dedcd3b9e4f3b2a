import type { TaskSummary } from '../../airflow/load/outline';
import { NO_DAGS } from '../../airflow/load/no-tasks';
import type { Outcome } from '../../airflow/outcome';
import { inspectRender, type ClockAndSeed, type Render } from '../../airflow/render';
import type { FullScenario } from '../../scenario/scenario';

/** One task of a DAG file, with the scenario that renders it. */
export interface FileTask {
  summary: TaskSummary;
  scenario: FullScenario;
}

/** The tasks of the scenario's DAG file: none for a file that makes no DAG, and undefined for one that does not load. */
export function tasksOfFile(scenario: FullScenario, clockAndSeed: ClockAndSeed): FileTask[] | undefined {
  const summaries = inspectRender(scenario, clockAndSeed, ({ outline, outcome }) =>
    'unsupported' in outcome && outcome.unsupported === NO_DAGS ? [] : outline?.().tasks,
  );
  return summaries?.map((summary) => ({
    summary,
    scenario: { ...scenario, dagId: summary.dagId, taskId: summary.id },
  }));
}

/** A task's template fields. One that the user never set is left out, unless its value is known. */
export function outcomesOf({ fields, outcome, simulation }: Render): Record<string, Outcome> {
  if (!fields) return { [simulation?.scenario.field ?? 'task_id']: outcome };
  const shown = fields.filter((field) => field.isTemplate && !(field.isUnset && 'unsupported' in field.outcome));
  return Object.fromEntries(shown.map((field) => [field.name, field.outcome]));
}
