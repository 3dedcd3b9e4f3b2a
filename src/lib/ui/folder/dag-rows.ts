import { statusOf, type Status } from '../../assist/check/report';
import { oncePer } from '../../python/once-per';
import type { MarkedFile, MarkedTask } from './jobs';

/** A task with all its instances. `task` is the one to show: the first that is as bad as any. */
export interface ListedTask {
  name: string;
  task: MarkedTask;
  instanceCount?: number;
}

/** A DAG, or a file whose DAGs are not known, because it did not load or has not been checked yet. */
export interface ListedDag {
  key: string;
  name: string;
  path: string;
  status?: Status;
  tasks: ListedTask[];
}

export interface DagRow {
  key: string;
  dag: ListedDag;
  isOpen?: boolean;
  listed?: ListedTask;
}

const WORST_FIRST: Status[] = ['failing', 'not simulated', 'fine'];

const worstOf = (tasks: MarkedTask[]) =>
  tasks.reduce((worst, task) => (WORST_FIRST.indexOf(task.status) < WORST_FIRST.indexOf(worst.status) ? task : worst));

function groups<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const byKey = new Map<string, Item[]>(items.map((item) => [keyOf(item), []]));
  for (const item of items) byKey.get(keyOf(item))!.push(item);
  return [...byKey.values()];
}

function listedTask(instances: MarkedTask[]): ListedTask {
  const task = worstOf(instances);
  const name = task.callback?.replace('_callback', '') ?? task.taskId;
  return { name, task, instanceCount: task.mapIndex === undefined ? undefined : instances.length };
}

export const dagKey = (path: string, dagId: string) => `${path}\n${dagId}`;
export const taskKey = (ofDag: string, taskId: string, callback = '') => `${ofDag}\n${taskId}\n${callback}`;

const dagsIn = oncePer(({ tasks }: MarkedFile): ListedDag[] =>
  groups(tasks, ({ dagId }) => dagId).map((ofDag) => {
    const [{ file, dagId }] = ofDag;
    const listed = groups(ofDag, ({ taskId, callback }) => `${taskId} ${callback}`).map(listedTask);
    return { key: dagKey(file, dagId), name: dagId, path: file, status: worstOf(ofDag).status, tasks: listed };
  }),
);

/** In the order of their files, so that rows stay where they are as results arrive. */
export function listDags(paths: string[], checks: ReadonlyMap<string, MarkedFile>): ListedDag[] {
  return paths.flatMap((path) => {
    const check = checks.get(path);
    if (check && !check.outcome) return dagsIn(check);
    const status = check?.outcome && statusOf([check.outcome]);
    return { key: path, name: path.slice(path.lastIndexOf('/') + 1), path, status, tasks: [] };
  });
}

/** The rows that hold every word of the search. A DAG unfolds for tasks that match where it does not by itself. */
export function dagRows(dags: ListedDag[], search: string, isUnfolded: (dag: ListedDag) => boolean): DagRow[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const lackedBy = (text: string, wanted: string[]) => wanted.filter((word) => !text.toLowerCase().includes(word));
  return dags.flatMap((dag) => {
    const rest = lackedBy(`${dag.name} ${dag.path} ${dag.tasks.length > 0 ? '' : dag.status}`, words);
    const isOpen = rest.length > 0 || isUnfolded(dag);
    const matches = ({ name, task }: ListedTask) =>
      lackedBy(`${name} ${task.operator} ${task.status}`, rest).length === 0;
    const tasks = isOpen ? dag.tasks.filter(matches) : [];
    if (rest.length > 0 && tasks.length === 0) return [];
    const taskRows = tasks.map((listed) => ({
      key: taskKey(dag.key, listed.task.taskId, listed.task.callback),
      dag,
      listed,
    }));
    return [{ key: dag.key, dag, isOpen }, ...taskRows];
  });
}
