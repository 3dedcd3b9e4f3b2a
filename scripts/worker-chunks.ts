import { posix } from 'node:path';
import type { Plugin, Rolldown } from 'vite';
import { importedBy } from './first-chunks.js';

const ENTRY = /\.worker\.ts$/;
const LOAD = /\/airflow\/load\/index\.ts$/;

/** Each chunk takes what these modules import and no earlier chunk has. */
const CHUNKS: Record<string, RegExp[]> = {
  imports: [/\/load\/imports-ahead\.ts$/],
  engine: [/\/worker\/perform\.ts$/],
  codecs: [/\/text\/codecs\.ts$/],
  literals: [/\/python\/literal-reader\.ts$/],
  spans: [/\/pendulum\/spans\.ts$/],
  connections: [/\/objects\/connection-uri\.ts$/],
  objects: [/\/airflow\/objects\/(index|xcom)\.ts$/],
};

/** The same within the load stage, so that what a template can need without Python stays out of the interpreter. */
const LOAD_CHUNKS: Record<string, RegExp[]> = {
  formats: [/\/text\/formats\.ts$/],
  parser: [/\/interpreter\/syntax\/tree\.ts$/],
  classes: [/\/assets\/accessors\.ts$/, /\/airflow\/placeholders\.ts$/],
  load: [LOAD],
};

const DYNAMIC_IMPORT = /\bimport\(["`](\.[^"`]+)["`]\)/g;

/** Groups what a first output needs. Left alone, the bundler makes a chunk for each set of importers. */
export function workerChunks(): Plugin {
  const chunkOf = new Map<string, string>();
  return {
    name: 'worker-chunks',
    buildEnd() {
      const place = (name: string, ids: string[]) => ids.forEach((id) => chunkOf.has(id) || chunkOf.set(id, name));
      const entry = [...this.getModuleIds()].filter((id) => ENTRY.test(id));
      place('engine.worker', [...entry, ...importedBy(this, [ENTRY])]);
      for (const [name, roots] of Object.entries(CHUNKS)) place(name, importedBy(this, roots));
      const inLoad = new Set(importedBy(this, [LOAD]));
      for (const [name, roots] of Object.entries(LOAD_CHUNKS))
        place(
          name,
          importedBy(this, roots).filter((id) => inLoad.has(id)),
        );
    },
    outputOptions: (options): Rolldown.OutputOptions => ({
      ...options,
      // Vite keeps the marks for tree-shaking, which nothing reads after this.
      comments: { annotation: false },
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [{ debugName: 'worker', name: (id) => chunkOf.get(id) }],
      },
    }),
  };
}

/**
 * A browser learns what a chunk imports only once it has the chunk, and Vite's cure for that needs a document. So each
 * `import()` of a worker asks for its chunk's imports too, but for those that its own chunk already has.
 */
export const parallelImports = (): Plugin => ({
  name: 'parallel-imports',
  renderChunk(code, { fileName }, _, { chunks }) {
    const folder = posix.dirname(fileName);
    function withImports(name: string): Set<string> {
      const names = new Set([name]);
      for (const each of names) for (const next of chunks[each].imports) names.add(next);
      return names;
    }
    const present = withImports(fileName);
    return code.replace(DYNAMIC_IMPORT, (call, address) => {
      const [, ...imports] = withImports(posix.join(folder, address));
      const others = imports
        .filter((name) => !present.has(name) && !chunks[name].isEntry)
        .map((name) => `import("./${posix.relative(folder, name)}")`);
      return others.length > 0 ? `Promise.all([${[call, ...others]}]).then(([module]) => module)` : call;
    });
  },
});

/** nunjucks's parser shares a file with a subclass of Node's `EventEmitter`, which only its runtime uses. */
export const withoutEvents = (): Plugin => ({
  name: 'without-events',
  enforce: 'pre',
  resolveId: { filter: { id: /^events$/ }, handler: () => '\0events.cjs' },
  load: { filter: { id: /^\0events\.cjs$/ }, handler: () => 'module.exports = class {};' },
});
