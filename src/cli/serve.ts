import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ServeError } from './errors';
import { siteHandler } from './site';

const HOST = '127.0.0.1';

/** Serves the site in a folder to this computer only, and gives its address. */
export async function serve(folder: string, port: string): Promise<string> {
  if (!/^\d+$/.test(port) || Number(port) > 65535)
    throw new ServeError(`The port must be a number from 0 to 65535, not "${port}".`);
  if (!existsSync(folder)) throw new ServeError('The site is not built. Run "npm run build" first.');
  const server = createServer(siteHandler(folder));
  await once(server.listen(Number(port), HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new ServeError(
      error.code === 'EADDRINUSE' ? `Port ${port} is in use. Choose another with --port.` : error.message,
    );
  });
  // A connection that cannot be accepted is no reason to stop.
  server.on('error', (error) => console.error(error.message));
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
