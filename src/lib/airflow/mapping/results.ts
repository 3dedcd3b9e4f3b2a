import { className } from '../../python/attributes';
import { Dict } from '../../python/builtins/dict';
import { NotSimulated, PyError } from '../../python/errors';
import { getItem, length } from '../../python/sequences';
import type { Value } from '../../python/value';
import { installation } from '../installation';
import type { Task } from '../load/registry';
import { LazySequence } from '../objects/xcom';
import { byMapIndex, RETURN_KEY, xcomsUnder, type XComRow } from '../objects/xcom-table';
import { countInstances, countOfGroup, mappedGroupsOf } from './counts';
import { mappingRules, type TaskInstance, type XComReference } from './run-time-value';
import { lazyResults } from './sequences';

// What `task.output` stands for, read from the XCom mocks.

const DEFAULT_MAX_MAP_LENGTH = 1024;

const rowsOf = ({ task, key }: XComReference) => xcomsUnder(key).filter(({ taskId }) => taskId === task.id);
const readAll = (rows: XComRow[]) => rows.toSorted(byMapIndex).map((row) => row.read());
const rowAt = (rows: XComRow[], index: number) => rows.find(({ mapIndex }) => mapIndex === index);

/** The mocks that say how long a task's result is: one for each of its instances, or else the only one. */
export const resultRows = (task: Task) =>
  rowsOf({ task, key: RETURN_KEY }).filter(({ mapIndex }) => mapIndex >= 0 === !!task.mapping);

/** The errors are those of the task that returned the value. What is mapped over it then never starts. */
export function lengthOfResult(task: Task): number {
  if (task.isMapped && !task.mapping)
    throw new NotSimulated(`mapping over ${task.id}, whose result Airflow cannot count since its group is mapped`);
  const values = readAll(resultRows(task));
  if (values.length === 0) {
    const mocks = task.mapping ? 'an XCom for each of its map indexes' : 'it as an XCom';
    throw new NotSimulated(`mapping over what ${task.id} returns; add ${mocks}`);
  }
  if (task.mapping) return values.length;
  const [value] = values;
  if (value === null) throw new PyError('XComForMappingNotPushed', 'did not push XCom for task mapping');
  if (!Array.isArray(value) && !(value instanceof Dict))
    throw new PyError('UnmappableXComTypePushed', `unmappable return type '${className(value)}'`);
  const most = Number(installation().override('core.max_map_length') ?? DEFAULT_MAX_MAP_LENGTH);
  if (!(length(value) > most)) return length(value);
  if (mappingRules()!.pullsFromApi)
    throw new NotSimulated(`the API server's error for a result longer than core.max_map_length, ${most}`);
  throw new PyError('UnmappableXComLengthPushed', `unmappable return value length: ${length(value)} > ${most}`);
}

/** With placeholders, what stands for an item of a result that has no mock. */
export function placeholderItem(task: Task, index: number): Value | undefined {
  const whole = resultRows(task).length === 0 ? installation().placeholders?.valueFor(`xcom.${task.id}`) : undefined;
  return whole && getItem(whole, BigInt(index));
}

/** Airflow 2. Inside a mapped group, an instance sees the instances of that group's same index. */
function fromDatabase(reference: XComReference, { task, mapIndex }: TaskInstance): Value | undefined {
  const rows = rowsOf(reference);
  const [ours, theirs] = [task, reference.task].map(mappedGroupsOf);
  const shared = theirs.find((group) => ours.includes(group));
  if (!shared) {
    const latest = rows.at(-1);
    return latest && (latest.mapIndex < 0 ? latest.read() : new LazySequence(readAll(rows)));
  }
  if (shared === ours[0] && shared === theirs[0]) return rowAt(rows, mapIndex)?.read();
  const each = countInstances(task, 'worker') / countOfGroup(shared, 'worker');
  const index = Math.floor(mapIndex / each);
  if (shared === theirs[0]) return rowAt(rows, index)?.read();
  return new LazySequence(readAll(rows.filter((row) => Math.floor(row.mapIndex / each) === index)));
}

/** Airflow 3, which takes a pushed None for no XCom. */
function fromApi(reference: XComReference, { task, mapIndex }: TaskInstance): Value | undefined {
  const rows = rowsOf(reference);
  if (reference.task.mapping) return lazyResults(readAll(rows));
  const valueAt = (index: number) => rowAt(rows, index)?.read() ?? undefined;
  const [group] = mappedGroupsOf(reference.task);
  if (!group) return valueAt(-1);
  if (group === mappedGroupsOf(task)[0]) return valueAt(mapIndex);
  const values: Value[] = [];
  for (let index = 0, count = countOfGroup(group, 'scheduler'); index < count; index++) {
    const value = valueAt(index);
    if (value === undefined)
      throw new NotSimulated(`the results of ${reference.task.id}; add its XCom for map index ${index}`);
    values.push(value);
  }
  return values;
}

export function resolveResult(reference: XComReference, instance: TaskInstance): Value {
  const { task, key } = reference;
  const standIn = rowsOf(reference).length === 0 && installation().placeholders?.xcomRows([task.id], key, false)[0];
  if (standIn) return standIn.read();
  const value = (mappingRules()?.pullsFromApi ? fromApi : fromDatabase)(reference, instance);
  if (value !== undefined) return value;
  if (key === RETURN_KEY || task.object.attributes.get('multiple_outputs') === true) return null;
  // Whether a missing key fails depends on the return annotation of the task's function.
  throw new NotSimulated(`the XCom ${key} of ${task.id}, which is not among the mocks; add it under XComs`);
}
