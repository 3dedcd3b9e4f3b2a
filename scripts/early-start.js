import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SITE = 'build';
const WORKERS = '_app/immutable/workers';
/** The pages that open links, each with its way to the site's root. */
const PAGES = { 'index.html': '.', 'embed/index.html': '..' };
const POLICY = /(<meta http-equiv="content-security-policy" content="[^"]*script-src 'self')([^>]*>)/;

/** `ui/worker/client.ts` takes this worker over. One that cannot load is forgotten, and the client reports its own. */
const scriptFor = (address) =>
  `window.earlyWorker=new Worker(${JSON.stringify(address)},{type:"module"});` +
  `earlyWorker.onerror=()=>{window.earlyWorker=undefined};earlyWorker.postMessage(location.hash)`;

/** Adds the script straight after the Content-Security-Policy, and its hash to that. */
function withWorker(html, address) {
  const script = scriptFor(address);
  if (!POLICY.test(html)) throw new Error('A page has no Content-Security-Policy to add a script to.');
  const hash = createHash('sha256').update(script).digest('base64');
  // Browsers ask for the head's links before they run its scripts, and the worker must not queue behind those.
  const link = `<link href="${address}" rel="modulepreload">`;
  return html.replace(POLICY, `$1 'sha256-${hash}'$2${link}<script>${script}</script>`);
}

/** Has the built pages start the engine's worker from their HTML, so that it loads beside their code and not after. */
export const withEarlyStart = (adapter) => ({
  ...adapter,
  async adapt(builder) {
    await adapter.adapt(builder);
    const worker = readdirSync(join(SITE, WORKERS)).find((name) => /^engine\.worker.*\.js$/.test(name));
    for (const [page, root] of Object.entries(PAGES)) {
      const path = join(SITE, page);
      writeFileSync(path, withWorker(readFileSync(path, 'utf8'), `${root}/${WORKERS}/${worker}`));
    }
  },
});
