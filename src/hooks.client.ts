import type { ClientInit } from '@sveltejs/kit';

export const init: ClientInit = () => {
  // Some hosts serve a folder only by the name of its index.html, for which the router has no page.
  const path = location.pathname.replace(/\/index\.html$/, '/');
  // SvelteKit decodes the fragment as it starts, and throws on a bare %, as in `#template={% if`.
  const fragment = location.hash.replace(/%(?![\da-f]{2})/gi, '%25');
  if (path !== location.pathname || fragment !== location.hash)
    history.replaceState(history.state, '', path + location.search + fragment);
};
