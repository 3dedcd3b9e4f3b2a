import type { Section } from '$lib/learning/reference';
import type { PageLoad } from './$types';

export const ssr = true;

// The answer is written into the prerendered page under this very path, so no browser fetches it, wherever the site is
// hosted. A server `load` would do the same, but adds 2 kB to the router on every page.
export const load: PageLoad = async ({ fetch }) => ({
  sections: (await (await fetch('/reference/entries.json')).json()) as Section[],
});
