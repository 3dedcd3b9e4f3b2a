import { onDemand } from '../../python/on-demand';

/** `dag`, `ti` and Airflow's other objects, which a template of dates, params and variables does without. */
export const objects = onDemand(() => import('.'));

/** The mappings of events, which few templates read. */
export const eventAccessors = onDemand(() => import('../assets/accessors'));

/** Reads connections, which most scenarios do not have. */
export const connectionReader = onDemand(() => import('./connection-uri'));
