import { className } from '../../python/attributes';
import { charge } from '../../python/budget';
import { Dict } from '../../python/builtins/dict';
import { Tuple } from '../../python/builtins/tuple';
import { call } from '../../python/callable';
import { indexError, NotSimulated, unlessRaised, valueError } from '../../python/errors';
import { OwnType } from '../../python/own-type';
import { getItem, length, toList } from '../../python/sequences';
import type { PyType } from '../../python/type';
import { asInt, type Value } from '../../python/value';
import { isSequence, XComSequence } from './run-time-value';

/** A sequence that works out each item when it is asked for. */
class Computed extends XComSequence {
  readonly type: PyType;

  constructor(
    name: string,
    readonly len: () => number,
    readonly at: (index: number) => Value,
    private readonly text?: () => string,
  ) {
    super();
    this.type = new OwnType(name, 'airflow.models.xcom_arg', name);
  }

  repr(): string {
    if (!this.text)
      throw new NotSimulated(`the text of a ${className(this)}, which holds a memory address; add | list`);
    return this.text();
  }

  item(key: Value): Value {
    const index = Number(asInt(key) ?? -1n);
    if (index < 0 || index >= this.len()) throw new NotSimulated(`this index of a ${className(this)}`);
    return this.at(index);
  }

  *iter() {
    for (let index = 0; index < this.len(); index++) {
      charge();
      yield this.at(index);
    }
  }

  dynamicAttribute(name: string): never {
    throw new NotSimulated(`${className(this)}.${name}`);
  }
}

export const itemOf = (sequence: Value, index: number) =>
  sequence instanceof XComSequence ? sequence.at(index) : getItem(sequence, BigInt(index));

function checkInputs(operation: string, values: Value[]): void {
  for (const value of values)
    if (!isSequence(value) && !(value instanceof Dict) && typeof value !== 'string')
      throw valueError(`XCom ${operation} expects sequence or dict, not ${className(value)}`);
}

export function mapped(source: Value, callable: Value): XComSequence {
  checkInputs('map', [source]);
  const at = (index: number) => call(callable, [itemOf(source, index)]);
  return new Computed('_MapResult', () => length(source), at);
}

/** As long as the shortest, or with a fill value as the longest. */
export const zippedLength = (lengths: number[], fill: Value | undefined) =>
  fill === undefined ? Math.min(...lengths) : Math.max(...lengths);

export function zipped(sources: Value[], fill: Value | undefined): XComSequence {
  checkInputs('zip', sources);
  const size = () => zippedLength(sources.map(length), fill);
  function part(source: Value, index: number): Value {
    const item = unlessRaised(['IndexError', 'KeyError'], () => itemOf(source, index));
    if (item !== undefined) return item;
    if (fill === undefined) throw new NotSimulated('zip over a dict, whose keys Airflow takes for indexes');
    return fill;
  }
  return new Computed('_ZipResult', size, (index) => {
    if (index >= size()) throw indexError(String(index));
    return new Tuple(sources.map((source) => part(source, index)));
  });
}

export const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
export const product = (numbers: number[]) => numbers.reduce((total, each) => total * each, 1);

export function concatenated(sources: Value[]): XComSequence {
  checkInputs('concat', sources);
  function at(index: number): Value {
    for (const source of sources) {
      if (index < length(source)) return itemOf(source instanceof Dict ? toList(source) : source, index);
      index -= length(source);
    }
    throw indexError('list index out of range');
  }
  return new Computed('_ConcatResult', () => sum(sources.map(length)), at);
}

/** Airflow 3's results of a mapped task. It prints its length only once that has been asked for. */
export function lazyResults(items: Value[]): XComSequence {
  let shown = '<unevaluated length>';
  function size(): number {
    shown = `[${items.length} item${items.length === 1 ? '' : 's'}]`;
    return items.length;
  }
  function at(index: number): Value {
    if (index >= items.length) throw indexError(String(index));
    return items[index];
  }
  const sequence = new Computed('LazyXComSequence', size, at, () => `LazyXComSequence(${shown})`);
  return Object.assign(sequence, { iter: () => items, item: (key: Value) => getItem(items, key) });
}
