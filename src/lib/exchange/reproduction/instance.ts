import type { Render } from '../../airflow/render';
import { callbackNameIn, LABEL_FIELD } from '../../airflow/task/definition';

/** What the render command cannot show of a mapped task, of events and of callbacks. */
export function instanceNotes({ simulation, reads, outline }: Render): string[] {
  const { field } = simulation!.scenario;
  const { tasks = [], chosen = -1 } = outline?.() ?? {};
  return [
    tasks[chosen]?.instances?.isOverXComs &&
      'The script may not give this output: Airflow makes the instances of a task that is mapped over an XCom only when the task before it has really run.',
    reads.assetEvents.size > 0 &&
      "The script may not give this output: it stores no events, so Airflow's render command finds none.",
    field === LABEL_FIELD &&
      `Airflow renders ${LABEL_FIELD} only after the task has run, so the script does not print it.`,
    callbackNameIn(field) &&
      "Airflow's render command prints the task's own fields, and never a notifier's or an email.",
  ].filter((note): note is string => !!note);
}
