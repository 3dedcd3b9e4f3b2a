import { Dict } from '../../../python/builtins/dict';
import { ordered, sorted } from '../../../python/compare';
import { NotSimulated } from '../../../python/errors';
import { Opaque } from '../../../python/opaque';
import { unary } from '../../../python/operators';
import { str } from '../../../python/repr';
import { toList } from '../../../python/sequences';
import type { Value } from '../../../python/value';
import type { ConstructorCall } from '../recorded-constructor';
import { isSet, orOpaque } from '../values';
import type { Rule, Rules } from '.';

// These operators build their queries in the constructor, and the queries are template fields.

const refused = (name: string) => new NotSimulated(`Airflow's error for this ${name}`);

function dictOf(value: Value, name: string): Dict {
  if (value instanceof Dict) return value;
  if (value instanceof Opaque) value.fail();
  throw refused(name);
}

function source(call: ConstructorCall, check: Dict): string {
  const shared = call.value('partition_clause');
  const clauses = [
    ...(isSet(shared) ? [shared] : []),
    ...(check.contains('partition_clause') ? [check.get('partition_clause')!] : []),
  ];
  return `${str(call.value('table'))} ${clauses.length > 0 ? `WHERE ${clauses.map(str).join(' AND ')}` : ''}`;
}

const MEASURES = new Map<Value, (column: string) => string>([
  ['null_check', (column) => `SUM(CASE WHEN ${column} IS NULL THEN 1 ELSE 0 END)`],
  ['distinct_check', (column) => `COUNT(DISTINCT(${column}))`],
  ['unique_check', (column) => `COUNT(${column}) - COUNT(DISTINCT(${column}))`],
  ['min', (column) => `MIN(${column})`],
  ['max', (column) => `MAX(${column})`],
]);

/** A check has `equal_to`, or else at most one bound on each side, with room between them. */
function hasSoundBounds(check: Dict): boolean {
  const lower = ['greater_than', 'geq_to'].filter((name) => check.contains(name));
  const upper = ['less_than', 'leq_to'].filter((name) => check.contains(name));
  const count = lower.length + upper.length;
  if (check.contains('equal_to') || count === 0) return check.contains('equal_to') && count === 0;
  if (lower.length > 1 || upper.length > 1) return false;
  const mayTouch = lower[0] === 'geq_to' && upper[0] === 'leq_to';
  return count === 1 || ordered(mayTouch ? '<=' : '<', check.get(lower[0])!, check.get(upper[0])!);
}

function columnQuery(call: ConstructorCall, column: string, kind: Value, check: Dict): string {
  const measure = MEASURES.get(kind);
  if (!measure || !hasSoundBounds(check)) throw refused('column_mapping');
  const alias = `${column}_${str(kind)}`;
  return `
        SELECT '${column}' AS col_name, '${str(kind)}' AS check_type, ${alias} AS check_result
        FROM (SELECT ${measure(column)} AS ${alias} FROM ${source(call, check)}) AS sq
    `;
}

function tableQuery(call: ConstructorCall, name: string, check: Dict): string {
  const statement = check.get('check_statement');
  if (statement === undefined) throw refused('checks');
  return `
    SELECT '${name}' AS check_name, MIN(${name}) AS check_result
    FROM (SELECT CASE WHEN ${str(statement)} THEN 1 ELSE 0 END AS ${name}
          FROM ${source(call, check)}) AS sq
    `;
}

function columnsQuery(call: ConstructorCall): string {
  const asDict = (value: Value) => dictOf(value, 'column_mapping');
  const queries = Array.from(asDict(call.value('column_mapping')).entries(), ([column, checks]) =>
    Array.from(asDict(checks).entries(), ([kind, check]) => columnQuery(call, str(column), kind, asDict(check))).join(
      'UNION ALL',
    ),
  );
  return `SELECT col_name, check_type, check_result FROM (${queries.join('UNION ALL')}) AS check_columns`;
}

function checksQuery(call: ConstructorCall): string {
  const queries = Array.from(dictOf(call.value('checks'), 'checks').entries(), ([name, check]) =>
    tableQuery(call, str(name), dictOf(check, 'checks')),
  );
  return `SELECT check_name, check_result FROM (${queries.join('UNION ALL')}) AS check_table`;
}

function metricsQuery(call: ConstructorCall, day: string): string {
  const metrics = sorted(toList(call.value('metrics_thresholds')), (name) => name).map(str);
  const column = str(call.value('date_filter_column'));
  return `SELECT ${metrics.join(', ')} FROM ${str(call.value('table'))} WHERE ${column}='{{ ${day} }}'`;
}

/** A query that cannot be built leaves the other fields as they are, unless Airflow would refuse its arguments. */
const buildsQuery = (argument: string, build: (call: ConstructorCall) => string): Rule => ({
  checks: [argument],
  construct(call) {
    const sql = orOpaque(() => build(call));
    if (sql instanceof Opaque && sql.reason === refused(argument).message) sql.fail();
    call.self.attributes.set('sql', sql);
  },
});

export const SQL_CHECK_RULES: Rules = {
  SQLColumnCheckOperator: buildsQuery('column_mapping', columnsQuery),
  SQLTableCheckOperator: buildsQuery('checks', checksQuery),
  SQLIntervalCheckOperator: {
    construct(call) {
      const earlier = () => `macros.ds_add(ds, ${str(unary('-', unary('abs', call.value('days_back'))))})`;
      call.self.attributes
        .set(
          'sql1',
          orOpaque(() => metricsQuery(call, 'ds')),
        )
        .set(
          'sql2',
          orOpaque(() => metricsQuery(call, earlier())),
        );
    },
  },
};
