import { charge } from '../../python/budget';
import { session } from '../../python/interpreter/session';
import type { Branch } from '../../python/interpreter/uncertainty';
import type { Opaque } from '../../python/opaque';
import type { Dag } from './registry';

// Tasks and groups that only some branches make.

export interface UncertainId {
  cause: Opaque;
  /** Inside the branch that made it, it is certain. */
  branch?: Branch;
  /** Whether a later one has been named after it. */
  isContested?: boolean;
}

const withoutSuffix = (id: string) => id.replace(/__\d+$/, '');

/** Notes a new task or group, if it might not be made. */
export function noteIfUncertain(dag: Dag, id: string): void {
  const { uncertainty, branches } = session();
  if (uncertainty && !dag.uncertainIds.get(withoutSuffix(id))?.isContested)
    dag.uncertainIds.set(withoutSuffix(id), { cause: uncertainty, branch: branches.at(-1) });
}

/** Why an id that is taken here may be free in Airflow. */
export function whyPossiblyFree(dag: Dag, id: string): Opaque | undefined {
  const earlier = dag.uncertainIds.get(withoutSuffix(id));
  const isInItsBranch = earlier?.branch && !earlier.isContested && session().branches.includes(earlier.branch);
  return isInItsBranch ? undefined : earlier?.cause;
}

/** Why a generated id may belong to another task or group than here. The tasks that have it so far become unknown. */
export function contestId(dag: Dag | undefined, id: string): Opaque | undefined {
  const cause = dag && whyPossiblyFree(dag, id);
  if (!cause) return undefined;
  const base = withoutSuffix(id);
  const earlier = dag.uncertainIds.get(base)!;
  if (earlier.isContested) return cause;
  earlier.isContested = true;
  charge(dag.tasks.size);
  for (const task of dag.tasks.values())
    if (task.id.startsWith(base) && /^(__\d+)?(\.|$)/.test(task.id.slice(base.length))) task.unknown ??= cause;
  return cause;
}
