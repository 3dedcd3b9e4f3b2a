import { onDemand } from '../../../python/on-demand';

/** The longer rules, which only a file that imports their providers needs. */
export const cloud = onDemand(() => import('./cloud'));

/** Whether a dotted path leads into one of those providers, or to the models of Kubernetes. */
export const isCloudPath = (path: string) =>
  /^(kubernetes|airflow\.(contrib|providers\.(cncf|databricks|google|snowflake)))\b/.test(path);
