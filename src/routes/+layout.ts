export const prerender = true;
// What the page shows depends on the address's fragment, which no server sees.
export const ssr = false;
export const trailingSlash = 'always';
