import { typeName } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { equalItems, truthy } from '../../python/compare';
import { NotSimulated, typeError } from '../../python/errors';
import { toIndex } from '../../python/numbers';
import { isIterable, itemAt, sliceItems, toList } from '../../python/sequences';
import { defineType, method } from '../../python/type';
import { asInt, asString, PyObject, type Slice, type Value } from '../../python/value';
import { searchMethods } from '../../python/builtins/list';
import type { Simulation } from '../task/simulation';
import type { AirflowObject } from './airflow-object';
import { nameArgument } from './variables';
import { byMapIndex, pushXCom, xcomsUnder, type XComRow } from './xcom-table';

const DOC = "A value that a task pushed. Without a key, it is the task's return value.";

/** `wanted` names the tasks whose XComs may stand for themselves, as the pull has no default for them. */
function rowsOf({ scenario, installation }: Simulation, dagId: Value, key: string | null, wanted: Value): XComRow[] {
  const isOfOtherDag = truthy(dagId) && nameArgument(dagId, 'a DAG id') !== scenario.dagId;
  const rows = isOfOtherDag ? [] : xcomsUnder(key);
  if (!installation.placeholders || wanted === null) return rows;
  const unmocked = taskNames(wanted).filter((id) => !rows.some(({ taskId }) => taskId === id));
  return [...rows, ...installation.placeholders.xcomRows(unmocked, key, isOfOtherDag)];
}

const keyFilter = (key: Value) => (truthy(key) ? nameArgument(key, 'an XCom key') : null);
const isContainer = (value: Value) => asString(value) === undefined && isIterable(value);
const taskNames = (taskIds: Value) =>
  (isContainer(taskIds) ? toList(taskIds) : [taskIds]).map((id) => nameArgument(id, 'a task id'));

/** Airflow 1.10 */
export const pullLatest = method<AirflowObject>(
  "def xcom_pull(self, task_ids=None, dag_id=None, key='return_value', include_prior_dates=False)",
  DOC,
  ({ simulation }, taskIds, dagId, key) => {
    const rows = rowsOf(simulation, dagId, keyFilter(key), taskIds);
    const pull = (id: Value) =>
      rows.findLast((row) => !truthy(id) || row.taskId === nameArgument(id, 'a task id'))?.read() ?? null;
    return isContainer(taskIds) ? new Tuple(toList(taskIds).map(pull)) : pull(taskIds);
  },
);

export const lazySequenceType = (key: string) =>
  defineType<LazySequence>(key, () =>
    searchMethods(
      (self) => self.items,
      () => '',
    ),
  );

const lazyXComType = lazySequenceType('LazyXCom');

export class LazySequence extends PyObject {
  constructor(
    readonly items: Value[],
    readonly type = lazyXComType,
  ) {
    super();
  }

  repr = () => `LazySelectSequence([${this.items.length} item${this.items.length === 1 ? '' : 's'}])`;
  len = () => this.items.length;
  iter = () => this.items;
  item = (key: Value) => itemAt(this.items, key);
  equals = (other: Value) =>
    isIterable(other) && !(other instanceof Dict) ? equalItems(this.items, toList(other)) : undefined;

  bool() {
    if (this.items.length === 0) throw typeError('__bool__ should return bool, returned NoneType');
    return true;
  }

  slice(slice: Slice) {
    if (slice.step !== null || (slice.start !== null && slice.stop !== null && toIndex(slice.start) < 0))
      throw new NotSimulated('this slice of a lazy XCom sequence');
    return sliceItems(this.items, slice);
  }
}

/** Airflow 2 */
export const pullFromDatabase = method<AirflowObject>(
  "def xcom_pull(self, task_ids=None, dag_id=None, key='return_value', include_prior_dates=False, *, map_indexes=None, default=None)",
  DOC,
  ({ simulation }, taskIds, dagId, key, _, mapIndexes, fallback) => {
    const tasks = taskIds === null ? null : taskNames(taskIds);
    const indexes =
      mapIndexes === null ? null : (isContainer(mapIndexes) ? toList(mapIndexes) : [mapIndexes]).map(toIndex);
    const rows = rowsOf(simulation, dagId, keyFilter(key), fallback === null ? taskIds : null).filter(
      (row) => (tasks?.includes(row.taskId) ?? true) && (indexes?.includes(row.mapIndex) ?? true),
    );
    const lazily = (order: (left: XComRow, right: XComRow) => number) =>
      new LazySequence(rows.sort(order).map((row) => row.read()));
    if (!isContainer(taskIds) && !isContainer(mapIndexes)) {
      const latest = rows.at(-1);
      return !latest ? fallback : indexes || latest.mapIndex < 0 ? latest.read() : lazily(byMapIndex);
    }
    const byTask = (left: XComRow, right: XComRow) =>
      tasks
        ? tasks.lastIndexOf(left.taskId) - tasks.lastIndexOf(right.taskId)
        : Number(left.taskId > right.taskId) - Number(left.taskId < right.taskId);
    return lazily(
      (left, right) =>
        byTask(left, right) ||
        (indexes ? indexes.lastIndexOf(left.mapIndex) - indexes.lastIndexOf(right.mapIndex) : byMapIndex(left, right)),
    );
  },
);

/** Airflow 3, where no `task_ids` means this task. */
export const pullFromApi = method<AirflowObject>(
  "def xcom_pull(self, task_ids=None, dag_id=None, key='return_value', include_prior_dates=False, *, map_indexes?, default=None, run_id=None)",
  DOC,
  ({ simulation }, taskIds, dagId, key, _, mapIndexes: Value | undefined, fallback, runId) => {
    if (dagId !== null && dagId !== simulation.scenario.dagId)
      throw new NotSimulated("another DAG's XComs; remove dag_id to try it with the mocks");
    if (runId !== null && runId !== simulation.runId)
      throw new NotSimulated("another run's XComs; try it with this run's");
    const wanted = fallback === null || mapIndexes === undefined ? taskIds : null;
    const rows = rowsOf(simulation, dagId, nameArgument(key, 'an XCom key'), wanted).sort(byMapIndex);
    const perTask = taskNames(taskIds ?? simulation.scenario.taskId).map((id) =>
      rows.filter((row) => row.taskId === id),
    );
    if (mapIndexes === undefined) {
      const values = perTask.flatMap((found) => (found.length > 0 ? found.map((row) => row.read()) : [null]));
      return !isContainer(taskIds) && values.length === 1 ? values[0] : values;
    }
    const isOneIndex = mapIndexes === null || asInt(mapIndexes) !== undefined;
    if (!isOneIndex && !isIterable(mapIndexes)) {
      throw typeError(
        `Invalid type for map_indexes: expected int, iterable of ints, or None, got <class '${typeName(mapIndexes)}'>`,
      );
    }
    const indexes = (isOneIndex ? [mapIndexes] : toList(mapIndexes)).map((index) => toIndex(index ?? -1n));
    const values = perTask.flatMap((found) =>
      indexes.map((index) => found.find((row) => row.mapIndex === index)?.read() ?? fallback),
    );
    return !isContainer(taskIds) && isOneIndex ? values[0] : values;
  },
);

const PUSH_DOC = 'Stores a value for this task instance, which later pulls see. It gives None.';

function push({ simulation }: AirflowObject, key: Value, value: Value, date: Value = null): null {
  if (date !== null) throw new NotSimulated('xcom_push with an execution_date');
  pushXCom(simulation, nameArgument(key, 'an XCom key'), value);
  return null;
}

/** Airflow 1.10 and 2 */
export const pushToDatabase = method('def xcom_push(self, key, value, execution_date=None)', PUSH_DOC, push);

/** Airflow 3 */
export const pushToApi = method('def xcom_push(self, key, value)', PUSH_DOC, push);
