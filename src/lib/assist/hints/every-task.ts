import { inspectRender, type ClockAndSeed } from '../../airflow/render';
import { defaultScenario, hasDagFile, type FullScenario } from '../../scenario/scenario';
import { findHints, type Hint } from '.';

export type TaskHint = Hint & { dagId?: string; taskId?: string };

/** The hints for each task of a DAG file, or for the one that the scenario names. Those that tasks share come once. */
export function findHintsOfTasks(scenario: FullScenario, clockAndSeed: ClockAndSeed): TaskHint[] {
  const isOneTask = !hasDagFile(scenario) || scenario.taskId !== defaultScenario().taskId;
  const tasks = isOneTask ? undefined : inspectRender(scenario, clockAndSeed, ({ outline }) => outline?.().tasks);
  if (!tasks) return findHints(scenario, clockAndSeed);
  const hints = new Map<string, TaskHint>();
  for (const { id: taskId, dagId } of tasks) {
    for (const hint of findHints({ ...scenario, dagId, taskId }, clockAndSeed)) {
      const key = JSON.stringify([hint.message, hint.place]);
      if (!hints.has(key)) hints.set(key, { ...hint, dagId, taskId });
    }
  }
  return [...hints.values()].sort((a, b) => Number(a.level === 'note') - Number(b.level === 'note'));
}
