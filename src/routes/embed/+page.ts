// SvelteKit focuses a page that it has to draw from nothing, which would take the focus from the host.
export const ssr = true;
