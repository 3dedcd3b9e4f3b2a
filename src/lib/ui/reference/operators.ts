import { findOperator, listOperators, popularOperators, replacementOf } from '../../airflow/operators/catalog';
import type { OperatorFacts } from '../../airflow/operators/facts';
import { whenLoaded } from '../../python/on-demand';
import { AIRFLOW_VERSIONS, type AirflowVersion, type Scenario } from '../../scenario/scenario';
import { argumentsOf, mainArgument } from '../task/operator-fields';
import { searchOperators } from '../task/operator-search';

/** An operator as it is in one version. */
export interface OperatorForm {
  airflow: AirflowVersion;
  facts: OperatorFacts;
  /** Absent for a notifier, and for an operator that renders nothing. */
  example?: Scenario;
}

export interface OperatorEntry {
  name: string;
  /** The oldest version first. */
  forms: OperatorForm[];
  /** For the versions that lack it, the path of the class to use. */
  replacements: { airflow: AirflowVersion; path: string }[];
}

/** A value of the shape that the field most likely takes. */
function sampleFor(field: string, renderer = ''): Scenario {
  if (/sql$|query$/.test(field)) return { template: "SELECT * FROM events WHERE day = '{{ ds }}'" };
  if (field === 'bucket_key') return { template: 's3://lake/{{ ds }}/done' };
  if (field.endsWith('command')) return { template: 'echo {{ ds }}' };
  if (/kwargs$|dict$|^(json|body|configuration)$/.test(field) || renderer === 'json')
    return { templateJson: '{"day": "{{ ds }}"}' };
  return /args$|arguments$|cmds$/.test(field) ? { templateJson: '["{{ ds }}"]' } : { template: '{{ ds }}' };
}

function exampleOf(airflow: AirflowVersion, facts: OperatorFacts): Scenario | undefined {
  const field = mainArgument(argumentsOf(facts));
  if (facts.isNotifier || !field) return undefined;
  const renderer = facts.fields.find(({ name }) => name === field)?.renderer;
  return { airflow, operator: facts.name, field, ...sampleFor(field, renderer) };
}

function entryOf(name: string): OperatorEntry {
  const forms = AIRFLOW_VERSIONS.flatMap((airflow) => {
    const facts = findOperator(airflow, name);
    return facts ? { airflow, facts, example: exampleOf(airflow, facts) } : [];
  });
  const replacements = AIRFLOW_VERSIONS.filter((airflow) => !forms.some((form) => form.airflow === airflow)).flatMap(
    (airflow) => {
      const path = forms.map(({ facts }) => replacementOf(airflow, `${facts.module}.${name}`)).findLast(Boolean);
      return path ? { airflow, path } : [];
    },
  );
  return { name, forms, replacements };
}

/** The names that answer a search, the best first. It loads only the indexes. An empty search gives the most used. */
export function findOperators(query: string): Promise<string[]> {
  const newestFirst = AIRFLOW_VERSIONS.toReversed();
  return whenLoaded(() => {
    const popular = popularOperators(newestFirst[0]);
    return searchOperators(query, newestFirst.flatMap(listOperators), popular).map(({ name }) => name);
  });
}

/** It loads the operator's own provider. */
export const loadOperator = (name: string) => whenLoaded(() => entryOf(name));
