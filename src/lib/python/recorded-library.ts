import { onDemand } from './on-demand';

/** By version of Python, the recorded attributes of what only users' Python can reach. */
export const LIBRARY_FACTS = {
  '3.6': onDemand(async () => (await import('./recorded/library-3.6.json')).default),
  '3.12': onDemand(async () => (await import('./recorded/library-3.12.json')).default),
};
