import { compareVersions } from '../../assist/comparison';
import { complete, insertionAt, signatureAt } from '../../assist/completion';
import { findHints } from '../../assist/hints';
import { hoverAt } from '../../assist/hover';
import { instanceLabels } from '../../assist/instances';
import { listContext } from '../../assist/names';
import { backfillDates, backfillRows, timeline } from '../../assist/runs';
import { EXCHANGE_JOBS } from '../../exchange/jobs';

/** What the page can ask of a worker besides a render. Each takes the scenario and the clock and seed first. */
export const JOBS = {
  findHints,
  complete,
  signatureAt,
  insertionAt,
  hoverAt,
  listContext,
  instanceLabels,
  timeline,
  backfillDates,
  backfillRows,
  compareVersions,
  ...EXCHANGE_JOBS,
};

export type JobName = keyof typeof JOBS;
export type JobArguments<Name extends JobName> =
  Parameters<(typeof JOBS)[Name]> extends [unknown, unknown, ...infer Rest] ? Rest : never;
export type JobResult<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;
