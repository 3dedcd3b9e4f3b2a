import { className } from '../python/attributes';
import { Dict } from '../python/builtins/dict';
import { PyError, unlessRaised } from '../python/errors';
import { literalEval } from '../python/literal';
import { writeJson } from '../python/modules/json';
import { readJson } from '../python/modules/json-reader';
import type { Value } from '../python/value';
import { ScenarioError, type FullScenario } from './scenario';

/** JSON, or a Python literal that JSON could hold. */
export function readData(typed: string, field: string): Value {
  // A space for the byte order mark keeps the columns in error messages right.
  const text = typed.replace(/^\ufeff/, ' ');
  try {
    return readJson(text);
  } catch (error) {
    if (!(error instanceof PyError)) throw error;
    const literal = unlessRaised(['TypeError'], () => literalEval(text.trim()));
    if (literal === undefined)
      throw new ScenarioError(field, `Not JSON or a Python literal. ${error.message.replace(/ \(char \d+\)$/, '')}.`);
    const json = unlessRaised(['TypeError'], () => writeJson(literal));
    if (json === undefined)
      throw new ScenarioError(field, 'This Python literal holds a value that JSON cannot, such as a set or bytes.');
    return readJson(json);
  }
}

export function readDict(typed: string, field: string): Dict {
  const value = typed === '{}' || typed.trim() === '' ? new Dict() : readData(typed, field);
  if (value instanceof Dict) return value;
  throw new ScenarioError(field, `Expected an object, such as {"name": "value"}, but this is a ${className(value)}.`);
}

export type Partition = [key: string, value: string][];

/** A table's partitions: a list of objects, or lines such as `ds=2024-01-01/region=eu`, as SHOW PARTITIONS prints them. */
export function readPartitions(given: FullScenario['partitions'][string], field: string): Partition[] {
  const fail = (problem: string): never => {
    throw new ScenarioError(field, problem);
  };
  const fromLine = (line: string): Partition =>
    line.split('/').map((pair) => {
      const [, key, value] =
        /^\s*([^=\s]+)\s*=\s*(.*)$/.exec(pair.trimEnd()) ??
        fail(`"${line.trim()}" is not a partition, such as ds=2024-01-01/region=eu.`);
      return [key, value];
    });
  const fromJson = (item: Value): Partition =>
    item instanceof Dict
      ? Array.from(item.entries(), ([key, value]) => [
          key as string,
          typeof value === 'string' ? value : writeJson(value),
        ])
      : fail('Each partition must be an object.');

  let partitions: Partition[];
  if (typeof given !== 'string') partitions = given.map(Object.entries<string>);
  else if (given.trim().startsWith('[')) partitions = [readData(given, field)].flat().map(fromJson);
  else
    partitions = given
      .split('\n')
      .filter((line) => line.trim())
      .map(fromLine);
  const keysOf = (partition: Partition) => partition.map(([key]) => key).join(', ');
  const odd = partitions.find((partition) => keysOf(partition) !== keysOf(partitions[0]));
  return odd
    ? fail(`Every partition needs the same keys, but one has ${keysOf(partitions[0])} and another ${keysOf(odd)}.`)
    : partitions;
}
