import type { Rules } from '.';
import { DATABRICKS_RULES } from './databricks';
import { GOOGLE_RULES } from './google';
import { KUBERNETES_RULES } from './kubernetes';
import { SNOWFLAKE_RULES } from './snowflake';

export { kubernetesModule } from '../kubernetes-models';

export const CLOUD_RULES: Rules = { ...DATABRICKS_RULES, ...GOOGLE_RULES, ...KUBERNETES_RULES, ...SNOWFLAKE_RULES };
