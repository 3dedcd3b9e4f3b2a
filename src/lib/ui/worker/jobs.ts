import type { ClockAndSeed } from '../../airflow/render';
import { compareVersions } from '../../assist/comparison';
import { complete, insertionAt, signatureAt } from '../../assist/completion';
import { findHints } from '../../assist/hints';
import { hoverAt } from '../../assist/hover';
import { instanceLabels } from '../../assist/instances';
import { listContext } from '../../assist/names';
import { backfillDates, backfillRows, countFailures, timeline } from '../../assist/runs';
import { EXCHANGE_JOBS } from '../../exchange/jobs';
import { onDemand } from '../../python/on-demand';
import type { FullScenario } from '../../scenario/scenario';

const folderJobs = onDemand(() => import('../folder/jobs'));
const zips = onDemand(() => import('../folder/read-zip'));

type FolderJobs = ReturnType<typeof folderJobs>;

const folderJob =
  <Name extends keyof FolderJobs>(name: Name) =>
  (scenario: FullScenario, clockAndSeed: ClockAndSeed) =>
    folderJobs()[name](scenario, clockAndSeed) as ReturnType<FolderJobs[Name]>;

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
  countFailures,
  compareVersions,
  listDagFiles: folderJob('listDagFiles'),
  loadsDags: folderJob('loadsDags'),
  markFile: folderJob('markFile'),
  foreseeUpgrade: folderJob('foreseeUpgrade'),
  keepingDates: folderJob('keepingDates'),
  readZip: (_scenario: FullScenario, _clockAndSeed: ClockAndSeed, file: File) => zips().readZip(file),
  ...EXCHANGE_JOBS,
};

export type JobName = keyof typeof JOBS;
export type JobArguments<Name extends JobName> =
  Parameters<(typeof JOBS)[Name]> extends [unknown, unknown, ...infer Rest] ? Rest : never;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
