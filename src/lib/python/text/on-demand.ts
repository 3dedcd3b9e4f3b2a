import { onDemand } from '../on-demand';

/** `%`, `str.format` and format specs, which most templates do without. */
export const formats = onDemand(() => import('./formats'));

export const codecs = onDemand(() => import('./codecs'));

export const literalReader = onDemand(() => import('../literal-reader'));
