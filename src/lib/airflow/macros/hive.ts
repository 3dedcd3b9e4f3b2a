import { Dict } from '../../python/builtins/dict';
import { Module } from '../../python/callable';
import { extreme, truthy } from '../../python/compare';
import { NotSimulated, PyError, valueError } from '../../python/errors';
import { absolute } from '../../python/numbers';
import { toList } from '../../python/sequences';
import { isoDate } from '../../python/time/calendar';
import { parseDateTime } from '../../python/time/datetime';
import { func } from '../../python/type';
import type { Value } from '../../python/value';
import type { Partition } from '../../scenario/typed-data';
import { nameArgument } from '../objects/variables';
import { installation } from '../installation';

const airflowError = (message: string) => new PyError('AirflowException', message);

function partitionsOf(tableValue: Value, schema: Value): Partition[] {
  const { inputs, reads } = installation();
  const { partitions } = inputs;
  const table = nameArgument(tableValue, "a table's name");
  if (table.split('.').length > 2) throw valueError('too many values to unpack (expected 2)');
  const name = table.includes('.') ? table : `${nameArgument(schema, "a schema's name")}.${table}`;
  const key = [name, name.replace(/^default\./, '')].find((spelling) => partitions.has(spelling));
  if (key === undefined) throw new NotSimulated(`the Hive table ${name}; add it under Hive partitions`);
  reads.partitions.add(key);
  return partitions.get(key)!;
}

function maxPartition(partitions: Partition[], field: Value, filter: Value): Value {
  if (partitions.length === 0) return null;
  const keys: Value[] = partitions[0].map(([key]) => key);
  if (keys.length > 1 && !truthy(field)) throw airflowError('Please specify the field you want the max value for.');
  if (keys.length > 1 && !keys.includes(field)) throw airflowError('Provided field is not a partition key.');
  if (filter !== null && !(filter instanceof Dict)) throw new NotSimulated('a filter_map that is not a dict');
  if (filter && !toList(filter).every((key) => keys.includes(key)))
    throw airflowError('Provided filter_map contains keys that are not partition key.');
  const matching = partitions.filter((partition) =>
    partition.every(([key, value]) => !filter?.contains(key) || filter.get(key) === value),
  );
  return matching.length === 0
    ? null
    : extreme(
        '>',
        matching.map((partition) => partition[Math.max(keys.indexOf(field), 0)][1]),
      );
}

function closestPartition(partitions: Partition[], dsValue: Value, before: Value): Value {
  if (partitions.length === 0) return null;
  const [ds, values] = [nameArgument(dsValue, 'ds'), partitions.map(([[, value]]) => value)];
  if (values.includes(ds)) return ds;
  const [target, ...dates] = [...values, ds].map((value) => parseDateTime(value, '%Y-%m-%d')).reverse();
  // Dates on the wrong side all count as endlessly far, so with none on the right side Airflow gives the first.
  const distances = dates
    .reverse()
    .map(({ wall }) =>
      before === null || wall === target.wall || wall < target.wall === truthy(before)
        ? Number(absolute(wall - target.wall))
        : Infinity,
    );
  return isoDate(dates[distances.indexOf(distances.reduce((least, distance) => Math.min(least, distance)))].civil);
}

export const hiveModule = () =>
  new Module('hive', () => [
    func(
      "def max_partition(table, schema='default', field=None, filter_map=None, metastore_conn_id='metastore_default')",
      "The greatest value of a table's partition key.",
      (table, schema, field, filter) => maxPartition(partitionsOf(table, schema), field, filter),
    ),
    func(
      "def closest_ds_partition(table, ds, before=True, schema='default', metastore_conn_id='metastore_default')",
      'The date partition nearest to ds: before it, after it, or with None, either.',
      (table, ds, before, schema) => closestPartition(partitionsOf(table, schema), ds, before),
    ),
  ]);
