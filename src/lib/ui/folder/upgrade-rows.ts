import type { Outcome } from '../../airflow/outcome';
import type { FileUpgrade, UpgradedTask } from '../../assist/check/upgrade';
import { VERDICTS, type Verdict } from '../../assist/check/verdicts';

/** A task, or a file that did not load. */
export type UpgradeRow = { dagPath: string; verdict: Verdict } & ({ task: UpgradedTask } | { outcome: Outcome });

/** The worst come first. */
export function upgradeRows(paths: string[], upgrades: ReadonlyMap<string, FileUpgrade>): UpgradeRow[] {
  const rows = paths.flatMap((dagPath): UpgradeRow[] => {
    const { files = [], tasks = [] } = upgrades.get(dagPath) ?? {};
    const outcome = files[0]?.outcome;
    if (outcome) return [{ dagPath, verdict: 'not simulated', outcome }];
    return tasks.map((task) => ({ dagPath, verdict: task.verdict, task }));
  });
  const order = [...VERDICTS.filter((verdict) => verdict !== 'same'), 'same'];
  return order.flatMap((verdict) => rows.filter((row) => row.verdict === verdict));
}
