import { BEFORE_3, byVersion, SINCE_3, RELEASES } from '../../airflow/versions/releases';
import type { AirflowVersion } from '../../scenario/scenario';

/** Where the versions' export and import commands differ. */
export interface ImportRules {
  name: string;
  /** Whether a variable with a description is exported as `{"description": …, "value": …}`. */
  exportsDescriptions?: boolean;
  /** Whether `?retries=3` in a URI gives the number. */
  readsJsonInQuery?: boolean;
  needsJsonExtra?: boolean;
}

const IMPORT_RULES = byVersion<Omit<ImportRules, 'name'>>(
  [BEFORE_3, {}],
  [SINCE_3, { exportsDescriptions: true, readsJsonInQuery: true, needsJsonExtra: true }],
);

export const importRulesOf = (version: AirflowVersion): ImportRules => ({
  ...IMPORT_RULES[version],
  name: RELEASES[version].name,
});
