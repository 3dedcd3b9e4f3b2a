import { className } from '../../python/attributes';
import { charge, nested } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { NotSimulated } from '../../python/errors';
import { PyDate } from '../../python/time/date';
import { TimeDelta } from '../../python/time/timedelta';
import { PyObject, type Value } from '../../python/value';
import { readData } from '../../scenario/typed-data';
import { installation } from '../installation';
import type { Simulation } from '../task/simulation';

// The XComs of the run: the scenario's mocks, and then what its templates push.

export const RETURN_KEY = 'return_value';

export interface XComRow {
  taskId: string;
  key: string;
  mapIndex: number;
  read(): Value;
}

export const byMapIndex = (left: XComRow, right: XComRow) => left.mapIndex - right.mapIndex;

function mockRows(): XComRow[] {
  const { scenario, reads } = installation();
  return scenario.xcoms.map(({ taskId, key = RETURN_KEY, mapIndex = -1, value }, index) => ({
    taskId,
    key,
    mapIndex,
    read() {
      reads.xcoms.add(index);
      charge(value.length >> 2);
      if (/"__(classname|type)__?"|"__var"/.test(value)) throw new NotSimulated('XComs that hold serialized objects');
      return readData(value, `xcoms.${index}.value`);
    },
  }));
}

const pushedRows = (simulation: Simulation) => simulation.once('pushed XComs', (): XComRow[] => []);

/** The XComs under a key, or under any key, in the order that they were pushed. */
export function xcomsUnder(key: string | null): XComRow[] {
  const { simulation } = installation();
  const all = [...mockRows(), ...(simulation ? pushedRows(simulation) : [])];
  charge(all.length);
  const rows = new Map<string, XComRow>();
  for (const row of all.filter((each) => key === null || each.key === key)) {
    // Pushing again under the same name replaces the value.
    const name = JSON.stringify([row.taskId, row.key, row.mapIndex]);
    rows.delete(name);
    rows.set(name, row);
  }
  return [...rows.values()];
}

/** What storing a value and reading it back gives. Each version has its own form for what JSON lacks. */
function stored(value: Value, onOther: (other: Value) => Value): Value {
  const inner = (item: Value) => nested(() => stored(item, onOther));
  if (Array.isArray(value)) return value.map(inner);
  if (!(value instanceof PyObject)) return value;
  if (value instanceof Dict && value.isDict) {
    const entries = [...value.entries()];
    if (entries.every(([key]) => typeof key === 'string' && !key.startsWith('__')))
      return new Dict(entries.map(([key, item]) => [key, inner(item)]));
  }
  return onOther(value);
}

function checkIsStorable(value: Value): Value {
  if (value instanceof Tuple) stored(value.items, checkIsStorable);
  else if (!(value instanceof PyDate || value instanceof TimeDelta))
    throw new NotSimulated(`pushing this ${className(value)} as an XCom`);
  return value;
}

function refuseToRead(value: Value): never {
  throw new NotSimulated(`pulling a ${className(value)} that a template pushed`);
}

export function pushXCom(simulation: Simulation, key: string, value: Value): void {
  const { scenario, definition } = simulation;
  const copy = stored(value, checkIsStorable);
  const mapIndex = definition.mapIndex ?? -1;
  pushedRows(simulation).push({ taskId: scenario.taskId, key, mapIndex, read: () => stored(copy, refuseToRead) });
}
