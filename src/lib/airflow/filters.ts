import { filter } from '../jinja/filters/define';
import { callMethod } from '../python/attributes';
import type { Value } from '../python/value';

const dateFilter = (name: string, doc: string, write: (date: Value) => Value) =>
  filter(name, `def ${name}_filter(value)`, doc, (value) => (value === null ? null : write(value)));

const withFormat = (format: string) => (date: Value) => callMethod(date, 'strftime', format);
const isoformat = (date: Value) => callMethod(date, 'isoformat');

export const AIRFLOW_FILTERS = [
  dateFilter('ds', 'A date as YYYY-MM-DD.', withFormat('%Y-%m-%d')),
  dateFilter('ds_nodash', 'A date as YYYYMMDD.', withFormat('%Y%m%d')),
  dateFilter('ts', 'A date and time as ISO 8601 text.', isoformat),
  dateFilter('ts_nodash', 'A date and time as YYYYMMDDTHHMMSS.', withFormat('%Y%m%dT%H%M%S')),
  dateFilter('ts_nodash_with_tz', 'ISO 8601 text without its dashes and colons.', (date) =>
    (isoformat(date) as string).replace(/[-:]/g, ''),
  ),
];
