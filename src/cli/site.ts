import { readFile } from 'node:fs/promises';
import type { RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';

const METHODS = ['GET', 'HEAD'];

function setHeaders(response: ServerResponse, path: string): void {
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Cache-Control', path.includes('/immutable/') ? 'max-age=31536000, immutable' : 'no-cache');
  // A page carries its policy in its HTML, but a worker takes one only from a header.
  if (path === '/service-worker.js') response.setHeader('Content-Security-Policy', "default-src 'self'");
  else if (path.endsWith('.js')) response.setHeader('Content-Security-Policy', "default-src 'none'; script-src 'self'");
}

async function sendNotFound(folder: string, response: ServerResponse): Promise<void> {
  // A rebuild may have removed it.
  const page = await readFile(join(folder, '404.html')).catch(() => 'Not found');
  setHeaders(response, '/404.html');
  response.writeHead(404, { 'Content-Type': 'text/html;charset=utf-8' }).end(page);
}

/** Answers requests with the built site in a folder. */
export function siteHandler(folder: string): RequestListener {
  const send = sirv(folder, { etag: true, setHeaders });
  return (request, response) => {
    if (!METHODS.includes(request.method ?? '')) return response.writeHead(405, { Allow: METHODS.join(', ') }).end();
    // sirv throws on some ranges and misreads others. The site needs none, and HTTP lets a server ignore them.
    delete request.headers.range;
    // sirv neither listens for a file's errors, which would end the process, nor closes it when the client leaves.
    response.on('pipe', (file) => {
      file.on('error', () => response.destroy());
      response.on('close', () => file.destroy());
    });
    send(request, response, () => sendNotFound(folder, response));
  };
}
