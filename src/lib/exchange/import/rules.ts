import { RELEASES } from '../../airflow/versions/releases';
import type { AirflowVersion } from '../../scenario/scenario';

/** Where the versions' import commands differ. */
export interface ImportRules {
  name: string;
  /** Whether `{"description": …, "value": …}` stands for its value. */
  readsDescriptions?: boolean;
  /** 3.1 reads variables as its secrets backend does, which takes a list for several values of one name. */
  unwrapsLists?: boolean;
  /** Whether `?retries=3` in a URI gives the number. */
  readsJsonInQuery?: boolean;
  needsJsonExtra?: boolean;
}

export const IMPORT_RULES: Record<AirflowVersion, ImportRules> = {
  '1.10': { name: RELEASES['1.10'].name },
  '2.10': { name: RELEASES['2.10'].name },
  '3.1': {
    name: RELEASES['3.1'].name,
    readsDescriptions: true,
    unwrapsLists: true,
    readsJsonInQuery: true,
    needsJsonExtra: true,
  },
};
