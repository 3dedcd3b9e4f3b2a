import { inspectRender, renderScenario, type ClockAndSeed } from '../airflow/render';
import type { Outcome } from '../airflow/outcome';
import { LABEL_FIELD, MAX_LISTED_INSTANCES } from '../airflow/task/definition';
import type { FullScenario } from '../scenario/scenario';

/** The outcome of `map_index_template` for each instance of the chosen task. None if it has no such template. */
export function instanceLabels(scenario: FullScenario, clockAndSeed: ClockAndSeed): Outcome[] {
  const task = inspectRender(scenario, clockAndSeed, ({ outline }) => {
    const { tasks = [], chosen = -1 } = outline?.() ?? {};
    return tasks[chosen];
  });
  const length = task?.hasLabel ? Math.min(task.instances?.count ?? 0, MAX_LISTED_INSTANCES) : 0;
  return Array.from(
    { length },
    (_, mapIndex) => renderScenario({ ...scenario, mapIndex, field: LABEL_FIELD }, clockAndSeed).outcome,
  );
}
