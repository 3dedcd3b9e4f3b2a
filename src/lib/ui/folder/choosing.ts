import type { Place } from '../../airflow/place';
import { offsetOf } from '../../assist/check/positions';
import type { Position } from '../../assist/check/report';
import { defaultScenario } from '../../scenario/scenario';
import type { Playground } from '../state/playground.svelte';
import type { MarkedFile, MarkedTask } from './jobs';

export type Reveal = (place: Place) => Promise<void>;

/** The date that the user chose, even while a task whose DAG had ended by then is shown in its last run. */
export function folderDate({ scenario, notes: { lastRun } }: Playground): string | null {
  return lastRun?.shown === scenario.logicalDate ? lastRun.chosen : scenario.logicalDate;
}

/** Shows a task of a DAG file. Without one, it is the file's first, or why the file does not load. */
export function choose(playground: Playground, dagPath: string, task?: MarkedTask): void {
  const { scenario, notes } = playground;
  const { dagId, taskId, field, mapIndex = 0 } = task ?? defaultScenario();
  const chosen = folderDate(playground);
  const shown = task?.logicalDate;
  if (shown || notes.lastRun) playground.updateNotes({ lastRun: shown ? { shown, chosen } : undefined });
  playground.update({
    ...(scenario.dagPath !== null && { dagPath }),
    dagId,
    taskId,
    field,
    mapIndex,
    logicalDate: shown ?? chosen,
    view: { ...scenario.view, file: dagPath },
  });
}

export const findTask = (check: MarkedFile | undefined, wanted: Partial<MarkedTask>) =>
  check?.tasks.find(
    ({ dagId, taskId, callback, mapIndex }) =>
      dagId === wanted.dagId &&
      taskId === wanted.taskId &&
      callback === wanted.callback &&
      (wanted.mapIndex === undefined || mapIndex === wanted.mapIndex),
  );

export function placeAt(position: Position, { scenario }: Playground): Place {
  const start = offsetOf(position, scenario);
  return { file: position.file, start, end: start };
}
