// The page uses these too, so this file imports nothing of the engine.
import { latestIn, ONLY_2, SINCE_3 } from '../../airflow/versions/releases';

/** The files load as this version, so that it works before their Python is migrated. */
export const UPGRADE_FROM = latestIn(ONLY_2);
export const UPGRADE_TO = latestIn(SINCE_3);

export const VERDICTS = ['breaks', 'changes', 'same', 'not simulated'] as const;
export type Verdict = (typeof VERDICTS)[number];

const VERDICT_WORDS: Record<Verdict, [one: string, several: string]> = {
  breaks: ['breaks', 'break'],
  changes: ['changes', 'change'],
  same: ['stays the same', 'stay the same'],
  'not simulated': ['is not simulated', 'are not simulated'],
};

/** Such as "2 break, 1 changes, 19 stay the same". */
export function upgradeSummary({ tasks }: { tasks: { verdict: Verdict }[] }): string {
  const counts = VERDICTS.map((verdict) => [verdict, tasks.filter((task) => task.verdict === verdict).length] as const);
  const parts = counts
    .filter(([, count]) => count > 0)
    .map(([verdict, count]) => `${count.toLocaleString('en-US')} ${VERDICT_WORDS[verdict][Number(count > 1)]}`);
  return parts.join(', ') || 'No tasks';
}
