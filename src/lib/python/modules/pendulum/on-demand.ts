import { onDemand } from '../../on-demand';

/** pendulum's lengths of time, which a template first meets as the difference of two dates. */
export const spans = onDemand(() => import('./spans'));
