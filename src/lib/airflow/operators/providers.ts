import type { PackedOperator } from './packed';
import { AMAZON } from './providers/amazon';
import { COMPUTE } from './providers/compute';
import { DATABASES } from './providers/databases';
import type { Provider } from './providers/describe';
import { GOOGLE } from './providers/google';
import { WEB } from './providers/web';

const PROVIDERS = [...DATABASES, ...COMPUTE, ...WEB, ...AMAZON, ...GOOGLE];

function pack({ name, module, fields, renderers = {}, extensions = [], parameters, ownRendering }: Provider) {
  return {
    name,
    modules: `airflow.providers.${module}`,
    fields: fields.map(([field, facts]) => [
      field,
      field in renderers ? { ...facts, renderer: renderers[field] } : facts,
    ]),
    extensions,
    parameters,
    ownRendering,
  } satisfies PackedOperator;
}

export const AIRFLOW_2_PROVIDERS = PROVIDERS.flatMap((provider): PackedOperator[] => {
  const operator = { ...pack(provider), checkedAgainst: 'the providers of August 2024' };
  const { [provider.name]: forwarders = '', ...renamed } = provider.forwardedAs ?? {};
  return [
    { ...operator, modules: `${operator.modules} ${forwarders}` },
    ...Object.entries(renamed).map(([name, modules]) => ({ ...operator, name, className: provider.name, modules })),
  ];
});

// Their parameters change from one provider release to the next, and 3.1 runs with many of those.
export const AIRFLOW_3_PROVIDERS = PROVIDERS.flatMap(({ airflow3, ...provider }): PackedOperator[] =>
  airflow3
    ? [{ ...pack({ ...provider, ...airflow3, parameters: '' }), checkedAgainst: `apache/airflow ${airflow3.commit}` }]
    : [],
);
