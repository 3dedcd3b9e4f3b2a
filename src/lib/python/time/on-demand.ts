import { onDemand } from '../on-demand';

/** Reads dates with % codes. */
export const dateReader = onDemand(() => import('./strptime'));
