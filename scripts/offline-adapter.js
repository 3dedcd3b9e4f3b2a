import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import staticAdapter from '@sveltejs/adapter-static';

const SITE = 'build';
const WORKER = 'service-worker.js';

/** Every address of the built site, relative to its root. Hosts serve no dot files. */
function addresses() {
  return readdirSync(SITE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith('.') && entry.name !== WORKER)
    .map((entry) => relative(SITE, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .map((path) => path.replace(/(^|\/)index\.html$/, '$1'))
    .sort();
}

/** The static adapter, and then the service worker is told what was built. SvelteKit's own list omits web workers. */
export default function offlineAdapter() {
  const adapter = staticAdapter({ pages: SITE });
  return {
    ...adapter,
    async adapt(builder) {
      await adapter.adapt(builder);
      const path = join(SITE, WORKER);
      writeFileSync(path, `self.SITE_FILES = ${JSON.stringify(addresses())};\n${readFileSync(path, 'utf8')}`);
    },
  };
}
