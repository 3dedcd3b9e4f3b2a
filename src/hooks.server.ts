import type { Handle } from '@sveltejs/kit';

const DEFAULTS = [/<title>.*?<\/title>/s, /<meta\s+name="description".*?>/s, /<noscript>.*?<\/noscript>/s];

/** app.html speaks for the pages that only a browser can draw. A prerendered one has its own title and description. */
function withoutDefaults(html: string): string {
  if (html.split('<title>').length <= 2) return html;
  return DEFAULTS.reduce((page, pattern) => page.replace(pattern, ''), html);
}

export const handle: Handle = ({ event, resolve }) =>
  resolve(event, { transformPageChunk: ({ html }) => withoutDefaults(html) });
