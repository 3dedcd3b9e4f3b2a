import type { Reply } from '../worker/client';

/** Why a worker gave no result. */
export function refusalOf({ problem, breakdown }: Reply): string {
  if (problem) return problem.field === 'scenario' ? problem.problem : `${problem.field}: ${problem.problem}`;
  return breakdown ? 'The engine stopped, or could not be loaded. Try again.' : 'It was interrupted. Try again.';
}
