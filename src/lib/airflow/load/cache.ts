import { LIMITS } from '../../python/budget';
import type { Failure } from '../../python/errors';
import type { UserModule } from '../../python/interpreter/module';
import { loadLibraryFacts } from '../../python/modules';
import { withRuntime } from '../../python/runtime';
import { isoInstant } from '../../python/time/calendar';
import { addReads, noReads, type Reads } from '../../scenario/reads';
import { ScenarioError, own, type FullScenario } from '../../scenario/scenario';
import type { Installation } from '../installation';
import type { Masker } from '../masking';
import { asFailure } from '../outcome';
import { InvalidInputs } from '../inputs';
import { PROFILES } from '../versions';
import type { Profile } from '../versions/profile';
import { readsTheSameFiles, runPythonFiles } from './files';
import { Registry } from './registry';

/** What running a scenario's Python left behind. Renders undo their changes to it, so later calls may share it. */
export interface Load extends Pick<Installation, 'session' | 'budget' | 'missing' | 'draws' | 'dependsOnSetOrder'> {
  registry: Registry;
  /** The file's module, or why it did not load. */
  module: UserModule | Failure;
  reads: Reads;
  /** The mocks that it read, as JSON. */
  mocks: string;
  masker?: Masker;
  /** While a render has changes in it that are not yet undone. */
  isInUse: boolean;
}

/** Enough for one file in every version and set order. */
const MAX_LOADS = 12;

/** The most recently used comes last. */
const loads = new Map<string, Load>();

function runFiles(installation: Installation): Load {
  const registry = (installation.registry = new Registry(installation.profile.version));
  let module: Load['module'];
  try {
    module = runPythonFiles(installation.scenario);
  } catch (error) {
    module = asFailure(error);
  }
  const { scenario, session, budget, missing, draws, dependsOnSetOrder, reads, masker } = installation;
  return {
    mocks: mocksOf(scenario, reads),
    session,
    registry,
    module,
    budget: { ...budget },
    missing,
    draws,
    dependsOnSetOrder,
    reads: addReads(noReads(), reads),
    masker: masker?.copy(),
    isInUse: false,
  };
}

function mocksOf({ variables, connections, partitions, settings, missingMocks }: FullScenario, reads: Reads): string {
  const named = <T>(mocks: Record<string, T>, names: Set<string>) => Array.from(names, (name) => own(mocks, name));
  return JSON.stringify([
    named(variables, reads.variables),
    named(connections, reads.connections),
    named(partitions, reads.partitions),
    settings,
    missingMocks,
  ]);
}

function isCurrent({ mocks, reads, session, isInUse }: Load, installation: Installation): boolean {
  const { scenario } = installation;
  return (
    !isInUse &&
    !session!.isSpent &&
    readsTheSameFiles(session!, scenario) &&
    (reads.clock === undefined || reads.clock === isoInstant(installation.clock)) &&
    (reads.seed === undefined || reads.seed === installation.seed) &&
    mocks === mocksOf(scenario, reads)
  );
}

/** Leaves the installation as if it had just run the files itself. */
function resume(load: Load, installation: Installation): void {
  const { session, registry, missing, draws, dependsOnSetOrder } = load;
  Object.assign(installation, {
    session,
    registry,
    missing,
    draws,
    dependsOnSetOrder,
    budget: { ...load.budget },
  });
  addReads(installation.reads, load.reads);
  if (load.masker) installation.masker?.addAll(load.masker);
}

function keep(key: string, load: Load): void {
  loads.delete(key);
  loads.set(key, load);
  let memory = [...loads.values()].reduce((sum, { budget }) => sum + budget.memory, 0);
  for (const [oldest, { budget }] of loads) {
    if (loads.size <= MAX_LOADS && memory <= LIMITS.memory) break;
    loads.delete(oldest);
    memory -= budget.memory;
  }
}

/** Loads the files on one version for a render on another, which must have the same Python to share their objects. */
function loadOn(profile: Profile, installation: Installation): Load {
  if (profile.python !== installation.python) {
    const problem = `Airflow ${profile.version} has another Python than ${installation.profile.version}, so it cannot load files for it.`;
    throw new InvalidInputs([new ScenarioError('loadAs', problem)]);
  }
  const loader = installation.withVersion(profile);
  const load = withRuntime(loader, () => loadPython(loader));
  resume(load, installation);
  return load;
}

/** Runs the scenario's Python, unless an earlier call has and nothing that it read has changed since. */
export function loadPython(installation: Installation): Load {
  loadLibraryFacts();
  const { loadAs, airflow } = installation.scenario;
  if (loadAs !== null && loadAs !== airflow) return loadOn(PROFILES[loadAs], installation);
  const key = `${installation.profile.version} ${installation.setOrder}`;
  const known = loads.get(key);
  const load = known && isCurrent(known, installation) ? known : runFiles(installation);
  if (load === known) resume(load, installation);
  keep(key, load);
  return load;
}
