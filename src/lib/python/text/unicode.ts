import { onDemand } from '../on-demand';

/** What Python knows of Unicode and JavaScript cannot ask: names of letters and symbols, and ideographs that are numbers. */
export const unicodeFacts = onDemand(async () => {
  const { names, numericIdeographs } = (await import('../recorded/unicode.json')).default;
  return { names: new Map(Object.entries(names)), numericIdeographs };
});
