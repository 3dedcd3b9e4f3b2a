import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { runnerImport } from 'vite';

// The benchmarks run in plain Node, which cannot import TypeScript.
const { siteHandler } = (await runnerImport(join(import.meta.dirname, '../../src/cli/site.ts'))).module;

const SITE = join(import.meta.dirname, '../../build');
const SUB_PATH = '/tools/playground';

/** Answers with `handle` on a free port. */
export async function serve(handle) {
  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: server.address().port, close: () => server.close().closeAllConnections() };
}

/** Serves the built site under a sub-path. `deploy` puts another folder in its place. */
export async function serveSite() {
  let handle = siteHandler(SITE);
  const { port, close } = await serve((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    handle(request, response);
  });

  /** Leaves the next request for a path unanswered. When it has come, this gives the function that answers it. */
  const withhold = (path) =>
    new Promise((resolve) => {
      const answer = handle;
      handle = (request, response) => {
        if (request.url !== path) return answer(request, response);
        handle = answer;
        resolve(() => answer(request, response));
      };
    });

  const deploy = (folder) => (handle = siteHandler(folder));
  return { url: `http://127.0.0.1:${port}${SUB_PATH}/`, close, deploy, withhold };
}
