import type { Outcome, Raised } from '../../airflow/outcome';
import type { Place } from '../../airflow/place';
import type { Hint } from '../hints';

export type Problem = Pick<Hint, 'level' | 'kind' | 'message' | 'place' | 'fix'>;

const overlap = (a?: Place, b?: Place) => !!a && a.file === b?.file && a.start < b.end && b.start < a.end;

/** The errors and hints of a render. An error and the hint that explains it are one problem. */
export function problemsOf(outcomes: Outcome[], hints: Hint[], kind: string): Problem[] {
  const others = new Set(hints);
  const errors = outcomes.filter((outcome): outcome is Raised => 'error' in outcome);
  const problems = errors.map(({ error, message, place, assumed }): Problem => {
    const hint = hints.find((hint) => hint.level === 'mistake' && (!hint.place || overlap(hint.place, place)));
    if (hint) others.delete(hint);
    const raised = `${error}: ${message.trim()}`;
    const explanation = [hint?.message, assumed].filter(Boolean).join(' ');
    return {
      // Code that we lack may well prevent it.
      level: assumed ? 'note' : 'mistake',
      kind: hint?.kind ?? kind,
      message: explanation ? `${raised.replace(/\.$/, '')}. ${explanation}` : raised,
      place,
      fix: hint?.fix,
    };
  });
  const isDoubtful = errors.length > 0 && errors.every(({ assumed }) => assumed);
  return [...problems, ...[...others].map((hint) => (isDoubtful ? { ...hint, level: 'note' as const } : hint))];
}
