import type { ClientInit } from '@sveltejs/kit';

// SvelteKit decodes the fragment as it starts, and throws on a bare %, as in `#template={% if`.
export const init: ClientInit = () => {
  const fragment = location.hash.replace(/%(?![\da-f]{2})/gi, '%25');
  if (fragment !== location.hash) history.replaceState(history.state, '', fragment);
};
