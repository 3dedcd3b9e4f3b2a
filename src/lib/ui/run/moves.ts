import type { RunSummary } from '../../airflow/run/summary';
import type { FullScenario, Scenario } from '../../scenario/scenario';
import { readRunId } from '../../scenario/typed-run';

/** An id that Airflow made belongs to one run, and goes when another is chosen. One that the user made up stays. */
export const withoutGeneratedId = ({ runId }: FullScenario): Scenario =>
  runId !== null && readRunId(runId) ? { runId: null } : {};

/** The changes that show the schedule's run at a logical date, as a backfill's if that is what is shown. */
export const toScheduledRun = (logicalDate: string, shown?: RunSummary): Scenario => ({
  logicalDate,
  runType: shown?.type === 'backfill' ? 'backfill' : 'scheduled',
  runId: null,
});
