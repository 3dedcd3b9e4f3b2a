import type { OperatorFacts } from '../../airflow/operators/facts';

/** An operator's template fields, each under the argument that fills it. */
export const argumentsOf = (facts?: OperatorFacts) => [
  ...new Set(facts?.fields.map(({ name, argument }) => argument ?? name)),
];

/** The one that people most likely mean. */
export const mainArgument = (names: string[]): string | undefined =>
  names.find((name) => /sql$|command$|query$|^op_kwargs$/.test(name)) ??
  names.find((name) => !/conn_id|region|verify/.test(name)) ??
  names[0];
