import type { Plugin, Rolldown } from 'vite';

const SHELL = [
  /\/runtime\/client\/entry\.js$/,
  /\/client-optimized\/app\.js$/,
  /\/routes\/\+layout\.\w+$/,
  /\/error\.svelte$/,
];
const PLAYGROUND = /\/routes\/\+page\.svelte$/;
const EMBED = /\/routes\/embed\/\+page\.svelte$/;

/** The modules that match, with all that they import, but for entry points. */
export function importedBy(graph: Rolldown.PluginContext, roots: RegExp[]): string[] {
  const found = new Set([...graph.getModuleIds()].filter((id) => roots.some((root) => root.test(id))));
  for (const id of found) for (const next of graph.getModuleInfo(id)?.importedIds ?? []) found.add(next);
  return [...found].filter((id) => !graph.getModuleInfo(id)?.isEntry);
}

/**
 * Puts what every page needs in one chunk, what the playground shares with the embed in a second, and the rest of the
 * playground in a third. Left alone, the bundler makes a chunk for each set of importers, and small files
 * compress badly.
 */
export function firstChunks(): Plugin {
  const chunkOf = new Map<string, string>();
  return {
    name: 'first-chunks',
    apply: 'build',
    applyToEnvironment: ({ config }) => config.consumer === 'client',
    buildEnd() {
      const inEmbed = new Set(importedBy(this, [EMBED]));
      for (const id of importedBy(this, [PLAYGROUND])) chunkOf.set(id, inEmbed.has(id) ? 'panes' : 'playground');
      for (const id of importedBy(this, SHELL)) chunkOf.set(id, 'shell');
    },
    outputOptions: (options): Rolldown.OutputOptions => ({
      ...options,
      codeSplitting: {
        groups: ['shell', 'panes', 'playground'].map((name) => ({ name, test: (id) => chunkOf.get(id) === name })),
      },
    }),
  };
}

/**
 * SvelteKit links in a page's head the styles of whatever its server code might import, lazily or not. Components load
 * their lazy parts only in a browser, so the server's build leaves those out.
 */
export const lazyStyles = (): Plugin => ({
  name: 'lazy-styles',
  apply: 'build',
  enforce: 'pre',
  applyToEnvironment: ({ config }) => config.consumer === 'server',
  resolveId: (id, importer, { kind }) =>
    kind === 'dynamic-import' && importer?.includes('/src/lib/ui/') ? { id, external: true } : undefined,
});
