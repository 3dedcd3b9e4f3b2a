import { compareVersions } from '../../assist/comparison';
import { complete, insertionAt, signatureAt } from '../../assist/completion';
import { findHints } from '../../assist/hints';
import { hoverAt } from '../../assist/hover';
import { listContext } from '../../assist/names';
import { backfillDates, backfillRows, timeline } from '../../assist/runs';
import { EXCHANGE_TASKS } from '../../exchange/tasks';

/** What the page can ask of a worker besides a render. Each takes the scenario and the clock and seed first. */
export const TASKS = {
  findHints,
  complete,
  signatureAt,
  insertionAt,
  hoverAt,
  listContext,
  timeline,
  backfillDates,
  backfillRows,
  compareVersions,
  ...EXCHANGE_TASKS,
};

export type TaskName = keyof typeof TASKS;
export type TaskArguments<Name extends TaskName> =
  Parameters<(typeof TASKS)[Name]> extends [unknown, unknown, ...infer Rest] ? Rest : never;
export type TaskResult<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;
