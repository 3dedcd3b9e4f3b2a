import { inspectFile, type ClockAndSeed } from '../../airflow/render';
import { DEFAULTS, hasDagFile, type FullScenario } from '../../scenario/scenario';
import { findHints, type Hint } from '.';

export type TaskHint = Omit<Hint, 'setup'> & { dagId?: string; taskId?: string };

/** A setup needs someone at the page to fill it in. */
const hintsOfTask = (scenario: FullScenario, clockAndSeed: ClockAndSeed) =>
  findHints(scenario, clockAndSeed).map((hint) => (delete hint.setup, hint));

/** The hints for each task of a DAG file, or for the one that the scenario names. Those that tasks share come once. */
export function findHintsOfTasks(scenario: FullScenario, clockAndSeed: ClockAndSeed): TaskHint[] {
  const isOneTask = !hasDagFile(scenario) || scenario.taskId !== DEFAULTS.taskId;
  const tasks = isOneTask ? undefined : inspectFile(scenario, clockAndSeed).outline?.tasks;
  if (!tasks) return hintsOfTask(scenario, clockAndSeed);
  const hints = new Map<string, TaskHint>();
  for (const { id: taskId, dagId } of tasks) {
    for (const hint of hintsOfTask({ ...scenario, dagId, taskId }, clockAndSeed)) {
      const key = JSON.stringify([hint.message, hint.place]);
      if (!hints.has(key)) hints.set(key, { ...hint, dagId, taskId });
    }
  }
  return [...hints.values()].sort((a, b) => Number(a.level === 'note') - Number(b.level === 'note'));
}
