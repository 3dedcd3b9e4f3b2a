import { RELEASES } from '../../airflow/versions/releases';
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

export const IMPORT_RULES: Record<AirflowVersion, ImportRules> = {
  '1.10': { name: RELEASES['1.10'].name },
  '2.10': { name: RELEASES['2.10'].name },
  '3.1': {
    name: RELEASES['3.1'].name,
    exportsDescriptions: true,
    readsJsonInQuery: true,
    needsJsonExtra: true,
  },
};
