// The playground's views of a schedule, to set beside a walk of Airflow's own timetable.
import { summarizeRun } from '../../src/lib/airflow/run/summary';
import { inspectTask } from '../../src/lib/airflow/render';
import { backfillDates } from '../../src/lib/assist/runs';
import { whenLoaded } from '../../src/lib/python/on-demand';
import { completeScenario } from '../../src/lib/scenario/schema';

const CLOCK_AND_SEED = { now: 0n, seed: 1 };

export const listRuns = (scenario, from, to) =>
  whenLoaded(() => backfillDates(completeScenario(scenario), CLOCK_AND_SEED, from, to));

/** The runs shown by pressing one of the stepper's buttons again and again. */
function step(scenario, from, button, count) {
  const shown = [];
  for (let logicalDate = from; logicalDate && shown.length < count;) {
    const run = inspectTask({ ...scenario, logicalDate }, CLOCK_AND_SEED, summarizeRun);
    shown.push(run.logicalDate);
    logicalDate = run[button];
  }
  return shown;
}

/** Each of these should equal `dates`. */
export async function viewsOf(fields, dates) {
  const scenario = completeScenario(fields);
  return {
    backfill: await listRuns(scenario, dates[0], dates.at(-1)),
    forwards: await whenLoaded(() => step(scenario, dates[0], 'nextRun', dates.length)),
    backwards: await whenLoaded(() => step(scenario, dates.at(-1), 'previousRun', dates.length).reverse()),
  };
}
