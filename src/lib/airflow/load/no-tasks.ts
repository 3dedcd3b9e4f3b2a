import type { UserModule } from '../../python/interpreter/module';
import { Opaque } from '../../python/opaque';
import type { Registry } from './registry';

/** For a file that loads and makes no DAG, such as a helper. */
export const NO_DAGS = 'a file that makes no DAG; open one that does, or add a DAG to it';

/** By the package that a file imports. */
const DAG_LIBRARIES = new Map(
  Object.entries({
    dagfactory: 'dag-factory',
    gusty: 'gusty',
    cosmos: 'Cosmos',
    astro: 'the Astro SDK',
    blueprint: 'Blueprint',
  }),
);

/** What is not simulated about a file in which no task was found. */
export function whyNoTasks(module: UserModule, registry: Registry): string {
  const unknown = [...module.variables].filter((entry): entry is [string, Opaque] => entry[1] instanceof Opaque);
  const library = unknown.map(([, { path }]) => DAG_LIBRARIES.get(path?.split('.')[0] ?? '')).find(Boolean);
  if (library)
    return `the DAGs that ${library} makes, as the playground does not have that library; try their templates one at a time`;
  const maker = unknown.find(([name, { path, reason }]) => !path?.startsWith('airflow') && /dag/i.test(name + reason));
  if (maker) return `the DAGs of this file, which depend on ${maker[1].reason}`;
  return registry.dags.size > 0 ? 'a DAG in which no task can be found; add one, or the file that makes them' : NO_DAGS;
}
