import type { Outcome } from '../lib/airflow/outcome';
import type { CheckedFile, CheckedTask } from '../lib/assist/check/report';
import type { Target } from './targets';

// Parts of a report, with their paths as the user knows them.

export function shownOutcome(outcome: Outcome, { shown }: Target): Outcome {
  const place = 'place' in outcome ? outcome.place : undefined;
  return place?.file ? { ...outcome, place: { ...place, file: shown(place.file) } } : outcome;
}

export const shownFile = ({ path, outcome }: CheckedFile, target: Target): CheckedFile => ({
  path: target.shown(path),
  ...(outcome && { outcome: shownOutcome(outcome, target) }),
});

export const shownTask = (task: CheckedTask, target: Target): CheckedTask => ({
  ...task,
  file: target.shown(task.file),
  fields: Object.fromEntries(
    Object.entries(task.fields).map(([name, outcome]) => [name, shownOutcome(outcome, target)]),
  ),
});
