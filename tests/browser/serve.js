import { once } from 'node:events';
import { createServer } from 'node:http';
import { siteHandler } from '../../bin/site.js';

const SUB_PATH = '/tools/playground';

/** Serves the built site under a sub-path, on a free port. */
export async function serveSite() {
  const handle = siteHandler();
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    handle(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`,
    close: () => server.close().closeAllConnections(),
  };
}
