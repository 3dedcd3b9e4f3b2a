import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

const SITE = fileURLToPath(new URL('../build', import.meta.url));

/** Answers requests with the built site; undefined if there is none. */
export function siteHandler(folder = SITE) {
  if (!existsSync(folder)) return undefined;
  return sirv(folder, {
    etag: true,
    setHeaders(response, path) {
      response.setHeader('X-Content-Type-Options', 'nosniff');
      response.setHeader('Cache-Control', path.includes('/immutable/') ? 'max-age=31536000, immutable' : 'no-cache');
      // A page carries its policy in its HTML, but a worker takes one only from a header.
      if (path === '/service-worker.js') response.setHeader('Content-Security-Policy', "default-src 'self'");
      else if (path.endsWith('.js'))
        response.setHeader('Content-Security-Policy', "default-src 'none'; script-src 'self'");
    },
  });
}
